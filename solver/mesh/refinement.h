#ifndef FX_REFINEMENT_H
#define FX_REFINEMENT_H

#include "mesh/mesh.h"

/* Cuts each element of sound arrays into 2^dim, which follow each other and have just its shape.
 * Check the pool after. */
flexy_arrays fx_refine(fx_pool *pool, int dim, const flexy_arrays *coarse);

#endif
