/* Solves for a body whose free rigid motions take no part. They are those in newton->rigid. */
#ifndef FX_NEUTRAL_H
#define FX_NEUTRAL_H

#include "analysis/newton.h"

/* The multiple of the mass that keeps the tangent regular: just above its round-off. */
double fx_least_shift(fx_newton *newton);

/* Takes out of nodal forces the part that would accelerate those motions. */
void fx_balance_by_inertia(fx_newton *newton, double *f);

#endif
