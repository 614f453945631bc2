/* What the cases share for trying a plug-in's method, the run's plug-in. Where the case's own work
 * has been done first, it joins the tables and figures that are there. */
#ifndef CASES_PLUGIN_CHECKS_H
#define CASES_PLUGIN_CHECKS_H

#include "cases/harness/deviation.h"
#include "cases/harness/refinement.h"
#include "cases/plugin/plugin.h"

/* The default method with the plug-in in its place, and of that degree if its scheme has one. */
variant plugin_variant(const case_run *t, int degree);

/* That one is solved with a differenced tangent, so that no verdict rests on its own. This is not.
 */
variant plugin_with_own_tangent(const case_run *t, int degree);

/* The step at which differences of fourth order balance its noise against their truncation. */
double plugin_difference_step(const case_run *t);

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

/* What the case has made already. NULL if there is none, and then what is added to it is dropped.
 */
json_t *panel_named(const case_run *t, const char *figure, int panel);

/* The case's own of that name, or else a new one. */
refinement_report plugin_refinement_report(case_run *t, const char *name, const char *caption,
                                           const char *level_label, const char *value_label);

/* Adds a column under the plug-in's name, shown like the last, with a value for each row. */
void plugin_add_column(const case_run *t, json_t *table, const double *values);

/* Each adds a row to the table of plug-ins, and a check only if the plug-in has promised all of
 * `promises`, or an order. One that its kind cannot promise is left out, since it could not fail.
 */
void promise_below(case_run *t, unsigned promises, const char *name, deviation found, double most,
                   const char *reason);

/* For the order in the descriptor, and any other promises. `order` is what it comes to here; for a
 * plug-in that promises none, the order that is only tried. */
void promise_order(case_run *t, unsigned promises, const char *name, int order,
                   refinement_result found);

/* A row for something that no promise covers. */
void plugin_measured(case_run *t, const char *name, double value, const char *what);

/* That table. An outcome is indexed by whether it was promised, and whether it holds. */
extern const char PLUGIN_TABLE[], *const OUTCOMES[2][2];
enum {
    METHOD_COLUMN,
    PROPERTY_COLUMN,
    MEASURE_COLUMN,
    VALUE_COLUMN,
    LOW_COLUMN,
    HIGH_COLUMN,
    OUTCOME_COLUMN,
    WHERE_COLUMN
};

/* The tests of plug-ins that are too long for their cases' files. */
void test_plugin_extractor(case_run *t);
void test_plugin_tumbling(case_run *t);
void test_plugin_moduli(case_run *t);
void test_integrator_steps(case_run *t);
void test_integrator_tumbling(case_run *t);

#endif
