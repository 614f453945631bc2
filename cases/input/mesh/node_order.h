/* The orders in which Gmsh and VTK list an element's equispaced nodes. */
#ifndef CASES_NODE_ORDER_H
#define CASES_NODE_ORDER_H

#include "flexy/element.h"

#include <stdbool.h>

/* VTK files before version 2.1 swap two edges of a Lagrange hexahedron. */
typedef enum { GMSH_ORDER, VTK_ORDER, OLD_VTK_ORDER } node_order;

typedef struct {
    flexy_shape shape;
    int degree;
    node_order order;
    bool is_incomplete; /* it has nodes on its edges alone, as a 20-node hexahedron has */
} cell_kind;

static inline size_t cell_corners(flexy_shape shape) {
    const int dim = flexy_shape_dim(shape);
    return flexy_is_simplex(shape) ? (size_t)dim + 1 : (size_t)1 << dim;
}

/* Returns the number of its nodes, corners first. Unless `place` is NULL it receives the place of
 * each among those of a flexy_block. */
size_t cell_places(cell_kind kind, size_t *place);

/* How an incomplete element's nodes give the one at a place of the complete element. Its edges are
 * blended, which for quadrilaterals and hexahedra is the serendipity map itself. */
void cell_completion(cell_kind kind, size_t place, double *weight);

#endif
