/* A scene's exact field on one model: its error columns, and the loads that manufacture it. */
#ifndef CASES_EXACT_RUN_H
#define CASES_EXACT_RUN_H

#include "cases/input/scene.h"
#include "cases/output/manufacture.h"

typedef struct exact_run exact_run;

/* Call it before the model has a state. FLEXY_INVALID says why the field will not do. Free it
 * whatever comes back, and after the states. */
flexy_status exact_run_new(const scene *of, flexy_model *model, exact_run **made,
                           flexy_error *error);
void exact_run_free(exact_run *run);

/* Has statics start from a manufactured field, so that it finds that equilibrium among others. */
void exact_run_begin(const exact_run *run, flexy_state *state);

void exact_run_errors(const exact_run *run, const flexy_state *state, double errors[NORMS]);

/* After a solve: warns of what makes the errors doubtful, and names the field as the cause of a
 * failure if its loads were not finite. */
void exact_run_conclude(const exact_run *run, flexy_state *state, flexy_status status,
                        flexy_error *error);

/* The time spent so far on the loads, which is none of the method's. 0 for NULL. */
double exact_run_seconds(const exact_run *run);

/* For each node, the projector on to the directions that supports hold. `space` is a nodal vector.
 */
void find_held(const flexy_model *model, const cell_mesh *mesh, double time, double *space,
               matrix *held);

#endif
