/* Multigrid's finest level: a copy of an operator, less its remainder, that stays as it is while
 * the state moves on. Above degree 1 it is matrix-free where the operator can be. */
#ifndef FX_FINEST_H
#define FX_FINEST_H

#include "linear/block_list.h"
#include "linear/constraints.h"
#include "linear/corners.h"
#include "linear/operator.h"

typedef struct {
    fx_pool pool;
    const fx_mesh *mesh;
    fx_constraints constraints;
    /* NULL if it is assembled. The next three go with it. */
    const fx_matrix_free *kernels;
    void *stored;
    fx_block_list others;
    fx_corners corners;
    /* The matrix, its nodes' constraints: the operator's own, or those of the corners. */
    fx_blocks matrix;
    fx_constraints matrix_constraints;
} fx_finest;

/* Start from a zeroed one. The rest is as in fx_solver. Each returns false without memory. */
bool fx_finest_prepare(fx_finest *finest, const fx_operator *A, int reach, const bool *constrained,
                       const tensor *const *axes);
bool fx_finest_copy(fx_finest *finest, const fx_operator *A);
void fx_finest_free(fx_finest *finest);

/* Writes each node's diagonal block, and completes the matrix. Both are constrained. */
void fx_finest_assemble(const fx_finest *finest, double *diagonal);

/* y += s A x, from a motion to a force. Unless it is precise, it has about seven digits, and may
 * leave out what is not symmetric. */
void fx_finest_apply(const fx_finest *finest, bool is_precise, double s, const double *x,
                     double *y);

#endif
