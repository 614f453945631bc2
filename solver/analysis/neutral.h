/* Solves for a body whose free rigid motions take no part. They are those in newton->rigid. */
#ifndef FX_NEUTRAL_H
#define FX_NEUTRAL_H

#include "analysis/newton.h"

/* The multiple of the mass that keeps the tangent regular: just above its round-off. */
double fx_least_shift(fx_newton *newton);

/* The same for a test of stability, under loads whose sizes have this sum. It may hide a weak
 * instability, but must cover the stiffness that round-off in the stress gives a free turn. */
double fx_neutral_shift(const flexy_model *model, double load);

/* As fx_solver_solve and fx_solver_precondition. The forces first lose the part that would
 * accelerate those motions, and the solution has none of them. */
void fx_solve_elastic(fx_newton *newton, double *x);
void fx_precondition_elastic(fx_newton *newton, double *x);

/* Whether nodal forces would accelerate one of a piece's. `load` is the sum of their sizes. */
bool fx_is_pushed(const flexy_state *state, const fx_rigid_modes *rigid, const double *f,
                  double load);

/* Writes them all, on to nodal vectors that are zero. */
void fx_list_free_modes(const fx_newton *newton, double *vectors);

#endif
