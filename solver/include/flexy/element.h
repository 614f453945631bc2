/* The reference elements, for Flexy's own programs. Neither installed nor promised.
 *
 * Each lies in the unit cube, with a corner at the origin. Nodes are ordered as in flexy_block. */
#ifndef FLEXY_ELEMENT_H
#define FLEXY_ELEMENT_H

#include "flexy/mesh.h"
#include "flexy/method.h"

enum {
    FLEXY_MAX_SIMPLEX_DEGREE = 3,
    FLEXY_MAX_NODES = (FLEXY_MAX_DEGREE + 1) * (FLEXY_MAX_DEGREE + 1) * (FLEXY_MAX_DEGREE + 1)
};

/* Files have equispaced nodes. A model's lie at Lobatto's points along each edge, so that triangles
 * and quadrilaterals meet; they differ from degree 3 on. */
typedef enum { FLEXY_EQUISPACED, FLEXY_LOBATTO } flexy_spacing;

typedef struct {
    flexy_shape shape;
    int degree; /* up to 6; for a simplex with Lobatto's spacing, up to 3 */
    flexy_spacing spacing;
} flexy_element;

static inline int flexy_shape_dim(flexy_shape shape) {
    return shape >= FLEXY_TETRAHEDRON ? 3 : shape >= FLEXY_TRIANGLE ? 2 : (int)shape;
}

/* A line and a vertex count as tensor products. */
static inline bool flexy_is_simplex(flexy_shape shape) {
    return shape == FLEXY_TRIANGLE || shape == FLEXY_TETRAHEDRON;
}

/* The number of nodes. At degree 1 they are the corners. */
size_t flexy_shape_nodes(flexy_shape shape, int degree);

/* The node that is a corner. */
size_t flexy_shape_corner(flexy_shape shape, int degree, int corner);

/* A node's (i, j, k), and the node that has them. These two take any degree. */
void flexy_node_indices(flexy_shape shape, int degree, size_t node, int indices[3]);
size_t flexy_indexed_node(flexy_shape shape, int degree, const int indices[3]);

/* A node's reference coordinates. */
void flexy_node_at(flexy_element element, size_t node, double at[3]);

/* Each shape function's value; and, unless that is NULL, its slopes along the reference axes. */
void flexy_basis(flexy_element element, const double at[3], double *value, double (*slope)[3]);

enum { FLEXY_MAX_RULE_ORDER = 17, FLEXY_MAX_RULE_POINTS = 1000 };

/* A quadrature rule with positive weights, exact to that order: along each axis, or on a simplex in
 * all. Up to order 6 it has the shape's symmetry. Returns the number of points. */
size_t flexy_rule(flexy_shape shape, int order, double (*at)[3], double *weight);

#endif
