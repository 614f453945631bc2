/* Solves an operator's equations under multigrid: by conjugate gradients, or by GMRES if they are
 * not symmetric. Start from a zeroed one, with its limit and its counter set. */
#ifndef FX_ITERATIVE_H
#define FX_ITERATIVE_H

#include "linear/gmres.h"
#include "linear/multigrid.h"

typedef enum {
    FX_CONVERGES,
    FX_STALLS,
    FX_TOO_INDEFINITE, /* or not finite */
    FX_LACKS_MEMORY
} fx_iterative_status;

typedef struct {
    int most_cycles;  /* in one solve */
    uint64_t *cycles; /* counts them all */
    fx_multigrid multigrid;
    const fx_operator *A;
    bool is_symmetric;
    double *r, *z, *p, *q; /* nodal vectors */
    fx_gmres gmres;
    bool has_remainder; /* in the solve in hand */
    bool is_indefinite; /* as some solve has shown */
} fx_iterative;

/* Copies A, whose remainder must last. The rest is as in fx_solver, and must not change. */
fx_iterative_status fx_iterative_build(fx_iterative *solver, const fx_operator *A, int reach,
                                       const bool *constrained, const tensor *const *axes);
void fx_iterative_free(fx_iterative *solver);

/* Writes the solution for a nodal right side, with a relative error of about `accuracy`. */
fx_iterative_status fx_iterative_solve(fx_iterative *solver, bool has_remainder, double accuracy,
                                       const double *right_side, double *x);

/* One cycle: see fx_multigrid_cycle. */
void fx_iterative_precondition(fx_iterative *solver, const double *f, double *x);

/* Settles `is_indefinite`, in the sense that factors give it. It needs two nodal vectors. */
fx_iterative_status fx_iterative_test(fx_iterative *solver, double *right_side, double *x);

/* Writes A x for any nodal vector, in the free components. */
void fx_iterative_lift(const fx_iterative *solver, const double *x, double *y);

#endif
