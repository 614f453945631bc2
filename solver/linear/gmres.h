/* GMRES without restarts, for a system that is already well preconditioned. */
#ifndef FX_GMRES_H
#define FX_GMRES_H

#include "base/pool.h"

typedef struct {
    size_t size;
    double *basis, *hessenberg;
} fx_gmres;

/* Check the pool after. */
fx_gmres fx_gmres_make(fx_pool *pool, size_t size);

/* Writes y = A x. */
typedef void fx_linear_map(void *context, const double *x, double *y);

typedef struct {
    int steps;
    bool is_converged;
    bool has_negative_determinant; /* within the space that it searched */
} fx_gmres_result;

/* Replaces the right side by the solution, whose residual is at most that share of it. */
fx_gmres_result fx_gmres_solve(const fx_gmres *space, fx_linear_map *A, void *context,
                               double tolerance, double *x);

#endif
