/* Takes a simulation from one stage to the next. */
#ifndef CASES_STAGING_H
#define CASES_STAGING_H

#include "cases/output/simulation.h"

/* Gives the run the model of a stage and the problem's initial state. */
flexy_status staging_start(simulation *run, const scene *stage);

/* Whether the body must first come to rest, without what has left. */
bool staging_settles(const scene *stage);

/* Gives the run a stage's model and state, which follow from those that it has; or, if `settles`,
 * those of the statics that must come first. On failure it keeps its own. */
flexy_status staging_enter(simulation *run, const scene *stage, bool settles);

/* Frees all the models and states. */
void staging_free(simulation *run);

/* check_locking, for the stage in hand. */
void staging_check_locking(simulation *run);

#endif
