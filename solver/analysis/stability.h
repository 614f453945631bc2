/* Whether small motion about an equilibrium grows. A failed Cholesky factorisation proves it of a
 * symmetric tangent; for any other, the eigenvalues nearest to zero must show it. */
#ifndef FX_STABILITY_H
#define FX_STABILITY_H

#include "analysis/newton.h"

#include <complex.h>

typedef enum { FX_STABLE, FX_FLUTTERS, FX_DIVERGES } fx_growth;

typedef struct {
    fx_growth growth;
    double complex eigenvalue; /* a squared circular frequency; 0 if it was not found */
    size_t dof;                /* that moves the most in its mode */
} fx_stability;

/* An eigenvalue within `neutral` of zero is a rigid motion's. */
fx_growth fx_growth_of(double complex eigenvalue, double neutral);

/* Whether the last factorisation settles it by itself. */
bool fx_factors_show_stability(const fx_newton *newton);

/* On the last factors, whose shift must cover any rigid motion. */
flexy_status fx_find_stability(fx_newton *newton, fx_stability *found, flexy_error *error);

/* Warns of an instability that was found at that time. `subject` is what is unstable. */
void fx_warn_unstable(flexy_state *state, const char *subject, double time, fx_stability found);

#endif
