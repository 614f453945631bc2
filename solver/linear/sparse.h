/* Factors for a wide mesh: CHOLMOD's, or UMFPACK's where that does not serve. Each library analyses
 * the pattern once, when it is first needed. */
#ifndef FX_SPARSE_H
#define FX_SPARSE_H

#include "linear/equations.h"
#include "linear/matrix.h"

typedef struct fx_sparse fx_sparse;

/* For equations that are numbered for it, and have their graph. NULL if there is not enough memory.
 */
fx_sparse *fx_sparse_new(const fx_equations *equations);
void fx_sparse_free(fx_sparse *sparse);

/* Clears its storage for assembly: one triangle for Cholesky's method, or both for LU. The matrix
 * has no values if memory has run out. */
fx_matrix fx_sparse_matrix(fx_sparse *sparse, bool is_cholesky);

/* Each factors that, and returns false if it is not positive definite, or is singular, or if memory
 * has run out. */
bool fx_sparse_cholesky(fx_sparse *sparse);
bool fx_sparse_lu(fx_sparse *sparse, bool *negative_determinant);

bool fx_sparse_is_out_of_memory(const fx_sparse *sparse);

/* In place, with the last factors. */
void fx_sparse_solve(fx_sparse *sparse, double *x);

#endif
