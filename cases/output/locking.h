/* Locking makes a thin or nearly incompressible body too stiff, and spoils its stresses. Where
 * cheap signs of it show, the scene is solved again at the next degree, and the results are
 * compared. */
#ifndef CASES_LOCKING_H
#define CASES_LOCKING_H

#include "cases/output/simulation.h"

/* Of a run that has finished. It adds a warning to the state if a result changes, or, without
 * a second solve, if the signs are strong. */
void check_locking(simulation *run, bool may_solve_again);

#endif
