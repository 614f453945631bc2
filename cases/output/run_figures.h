/* The figures and findings of one scene's run, for `run` and for `verify`. */
#ifndef CASES_RUN_FIGURES_H
#define CASES_RUN_FIGURES_H

#include "cases/output/history.h"
#include "reports/text.h"

/* The scene's description, then its grid, method and analysis. */
phrase scene_setup(const scene *of);

/* The names of the figures start with the prefix. */
void draw_run(json_t *result, const char *prefix, const simulation *run, const json_t *history);

#endif
