/* Carries out an analysis of type path, and presents it: see analyses.h. */
#ifndef CASES_PATH_RUN_H
#define CASES_PATH_RUN_H

#include "cases/output/simulation.h"
#include "reports/figure.h"

flexy_status solve_path(simulation *run);
void tabulate_events(json_t *result, const char *name, const simulation *run);

bool path_has_events(const simulation *run);

/* At its first critical point, or else at its end. */
double path_first_factor(const simulation *run);

/* The figure of the load factor against a displacement. */
void draw_path(json_t *result, const char *name, const simulation *run);

/* Adds a path to a panel: the factor against `scale` times a column, dashed where it is unstable,
 * with its critical points. `explains` puts the dashes and the markers in the legend. */
void plot_path(json_t *panel, const simulation *run, size_t column, double scale, pen with,
               bool explains);

#endif
