/* The linear equations for the components that are free to move: on a band, or sparse where that
 * takes less work. */
#ifndef FX_SYSTEM_H
#define FX_SYSTEM_H

#include "solve/band.h"
#include "solve/sparse.h"

typedef struct {
    const fx_grid *grid;
    fx_pool pool;
    bool *held;
    fx_equations equations;
    fx_band band;
    fx_sparse *sparse; /* NULL where the band serves */
    double *right_side;
    bool wants_definite; /* a symmetric matrix that is not is then left unfactored */
    bool indefinite;     /* proved by the last factorisation to have a negative eigenvalue */
} fx_system;

/* Numbers the equations for the supports that hold at that time. Start from a zeroed system, and do
 * not move it afterwards. */
flexy_status fx_system_prepare(fx_system *system, const fx_supports *supports,
                               const fx_matrix *pattern, double time, fx_cholesky *cholesky,
                               flexy_error *error);
void fx_system_free(fx_system *system);

/* Factors K + shift M. Returns false if that is singular, or there is no memory for its factors. */
bool fx_system_factor(fx_system *system, const fx_matrix *K, double shift, bool symmetric);

/* Fails if it was the memory. */
flexy_status fx_system_check_memory(const fx_system *system, flexy_error *error);

/* Both are nodal vectors, and may be the same. Held components of x come back 0. */
void fx_system_solve(fx_system *system, const double *b, double *x);

#endif
