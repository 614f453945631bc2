/* The lowest eigenvalues of a symmetric operator, by locally optimal block preconditioned conjugate
 * gradients (Knyazev, SIAM Journal on Scientific Computing 23, 2001), on an orthonormal basis. */
#ifndef FX_LOBPCG_H
#define FX_LOBPCG_H

#include "base/pool.h"
#include "linear/gmres.h"

typedef struct {
    size_t rows;
    int wanted, block; /* the pairs past those wanted only speed them up */
    fx_linear_map *A;
    fx_linear_map *precondition; /* about A's inverse, and positive definite */
    void *context;
    /* The basis and its image: the Ritz vectors, their last steps, and the new directions. */
    int steps;
    double *S, *AS;
    double *theta; /* the Ritz values, ascending */
    double *error; /* of each pair when it was last measured, relative, in the energy norm */
    double *small, *other, *values, *work;
    int converged; /* so many, from the lowest up */
    bool is_done;
} fx_lobpcg;

/* It is given its first six members. Check the pool after. */
fx_lobpcg fx_lobpcg_make(fx_pool *pool, fx_lobpcg problem);

/* The first starts from random vectors. Each returns false if it has broken down. */
bool fx_lobpcg_start(fx_lobpcg *search);
bool fx_lobpcg_step(fx_lobpcg *search);

#endif
