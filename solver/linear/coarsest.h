/* Multigrid's coarsest level, which CHOLMOD factors. */
#ifndef FX_COARSEST_H
#define FX_COARSEST_H

#include "linear/blocks.h"

typedef struct fx_coarsest fx_coarsest;

/* Factors A's symmetric part, with as much more diagonal as makes it positive definite. Returns
 * NULL if none does; or if there is no memory, and then the pool has failed. Free it before that.
 */
fx_coarsest *fx_coarsest_new(fx_pool *pool, const fx_blocks *A);
void fx_coarsest_free(fx_coarsest *coarsest);

/* x += the solution for r */
void fx_coarsest_solve(fx_coarsest *coarsest, double *r, double *x);

#endif
