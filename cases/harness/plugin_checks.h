/* What the cases share for trying a plug-in's method, the run's plug-in. It comes after a case's
 * own work, and joins the tables and figures that are there. */
#ifndef CASES_PLUGIN_CHECKS_H
#define CASES_PLUGIN_CHECKS_H

#include "cases/harness/refinement.h"
#include "cases/plugin/plugin.h"

/* The default method with the plug-in in its place, and of that degree if its scheme has one. */
variant plugin_variant(const case_run *t, int degree);

/* As it states it; 1e-13 if it does not. */
double plugin_accuracy(const case_run *t);

/* Whether it should solve the equations of Hooke's law in the aligned frame, as `local` does. */
bool plugin_is_aligned_hooke(const case_run *t);

/* The dimensions in which it works. */
int plugin_first_dim(const case_run *t);
int plugin_last_dim(const case_run *t);
#define EACH_PLUGIN_DIM(t, dim)                                                                    \
    for (int(dim) = plugin_first_dim(t); (dim) <= plugin_last_dim(t); (dim)++)

/* Begins a part that --quick makes only in its first dimension. */
void plugin_part(case_run *t, int dim);

/* What the case has made already. NULL if there is none. */

json_t *panel_named(const case_run *t, const char *figure, int panel);
refinement_report refinement_report_named(const case_run *t, const char *name);

/* Adds a column under the plug-in's name, shown like the last, with a value for each row. */
void plugin_add_column(const case_run *t, json_t *table, const double *values);

/* Each adds a row to the table of plug-ins, and a check only if the plug-in has promised all of
 * `promises`, or an order. One that its kind cannot promise is left out, since it could not fail.
 */
void promise_below(case_run *t, unsigned promises, const char *name, double value, double most,
                   const char *reason);
void promise_order(case_run *t, const char *name, const variant *method, refinement_result found);

/* A row for something that no promise covers. */
void plugin_measured(case_run *t, const char *name, double value, const char *what);

/* That table. An outcome is indexed by whether it was promised, and whether it holds. */
extern const char PLUGIN_TABLE[], *const OUTCOMES[2][2];
enum { METHOD_COLUMN = 0, PROPERTY_COLUMN = 1, OUTCOME_COLUMN = 6 };

/* The tests of plug-ins that are too long for their cases' files. */
void test_plugin_extractor(case_run *t);
void test_plugin_tumbling(case_run *t);

#endif
