/* The lowest modes of a symmetric tangent, with multigrid in place of factors. */
#ifndef FX_ITERATIVE_MODES_H
#define FX_ITERATIVE_MODES_H

#include "analysis/newton.h"

#include <complex.h>

typedef struct {
    int wanted, rigid;           /* the second is how many motions the supports leave free */
    double complex *eigenvalues; /* the caller's room for them, and for a nodal vector each */
    double *shapes;
    bool are_found;
    double highest; /* an elastic mode's eigenvalue, a little over those wanted */
} fx_modes;

/* Multigrid must have been built on the tangent. It is no failure if they are not found. */
flexy_status fx_find_modes_by_multigrid(fx_newton *newton, fx_modes *modes, flexy_error *error);

#endif
