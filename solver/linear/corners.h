/* The same elements at degree 1, as a coarse level of multigrid. Its nodes are their corners. */
#ifndef FX_CORNERS_H
#define FX_CORNERS_H

#include "linear/blocks.h"
#include "mesh/mesh.h"

typedef struct {
    int *node; /* of each corner; no periodic image is one */
    /* From the corners to the nodes, by a weight each. */
    fx_blocks prolongation;
    fx_blocks pattern; /* the corners that share an element */
} fx_corners;

/* Check the pool after. */
fx_corners fx_corners_make(fx_pool *pool, const fx_mesh *mesh);

#endif
