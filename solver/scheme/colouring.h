/* Colours the nodes so that no force depends on two of one colour. One change of force then gives
 * the tangent's column for each node of that colour. */
#ifndef FX_COLOURING_H
#define FX_COLOURING_H

#include "mesh/incidence.h"

typedef struct {
    int count;
    int *colour;          /* of each node */
    fx_adjacency coupled; /* the nodes that each one's force depends on; a periodic image is a node
                             of its own */
} fx_colouring;

/* For `reach`, see incidence.h. Check the pool afterwards. */
fx_colouring fx_colour_nodes(fx_pool *pool, const fx_mesh *mesh, int reach);

#endif
