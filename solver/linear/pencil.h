/* The eigenvalues of G x = theta K x that have the greatest real parts, where K is positive
 * definite and G is not. By Davidson's method on blocks, which finds repeated ones too. */
#ifndef FX_PENCIL_H
#define FX_PENCIL_H

#include "base/pool.h"

#include <complex.h>

/* Each function is handed the context. */
typedef struct {
    size_t rows;
    bool is_symmetric;
    void *context;
    void (*by_K)(void *context, const double *x, double *y);
    void (*by_G)(void *context, const double *x, double *y);
    /* Roughly solves with K - s G, for any s that leaves it definite. The vectors that it can give
     * are the space that is searched. */
    void (*precondition)(void *context, double *x);
} fx_pencil;

typedef struct {
    double complex theta;
    double residual; /* in the energy norm, and so about the most that theta may be wrong by */
} fx_ritz_pair;

typedef struct {
    fx_pencil pencil;
    int block, most, size; /* columns: added in a step, that fit, and in use */
    double tolerance;      /* on a residual, over its eigenvalue: within it, a pair is left alone */
    double *directions;    /* to be added next; zero for such a pair */
    double *V, *KV, *GV;
    double *projected_K, *projected_G, *Z, *real, *imaginary, *beta, *key, *work;
    size_t *rank;
    /* What it has found, from the greatest real part down. */
    int count;
    fx_ritz_pair *pairs;
} fx_davidson;

/* Check the pool after. Then fill the `block` directions with any vectors that `precondition` has
 * given. */
fx_davidson fx_davidson_make(fx_pool *pool, fx_pencil pencil, int block, double tolerance);

/* Adds the directions, and finds the pairs and the next directions. False if they are not finite.
 */
bool fx_davidson_step(fx_davidson *search);

/* The vector of a pair that is real. */
void fx_davidson_vector(const fx_davidson *search, int pair, double *x);

#endif
