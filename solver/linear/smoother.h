/* Multigrid's smoother: Jacobi's method on diagonal blocks, accelerated by Chebyshev's polynomials
 * of the fourth kind, which need only the largest eigenvalue (Lottes, Numerical Linear Algebra with
 * Applications 30, 2023). */
#ifndef FX_SMOOTHER_H
#define FX_SMOOTHER_H

#include "linear/blocks.h"

typedef struct {
    size_t rows; /* of blocks */
    int size, degree;
    /* y += s A x. It may fill in x's periodic images. */
    void (*apply)(const void *context, double s, double *x, double *y);
    const void *context;
    double *inverse; /* of each diagonal block */
    double largest;  /* a bound on the eigenvalues of those times A */
    double *step;    /* a vector for its own use */
} fx_smoother;

/* Inverts the diagonal blocks that have been put in `inverse`. An unknown that has no entry at all
 * is left as it is. False if a block is not positive definite. */
bool fx_smoother_invert(const fx_smoother *smoother);

/* Then finds the bound. It is given a random right side, and one more vector; it spoils both. False
 * if the bound is not finite. */
bool fx_smoother_bound(fx_smoother *smoother, double *right_side, double *spare);

/* Improves x, given its residual r. That is kept up to date if it is wanted, and else spoilt. */
void fx_smooth(const fx_smoother *smoother, double *x, double *r, bool wants_residual);

#endif
