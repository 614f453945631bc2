/* Quadrature at the elements' own nodes. It gives stresses to probes, and on a mapped box it lumps
 * mass and loads.
 *
 * Under finite differences a node takes its slopes from those, and not from an element. Where cells
 * are cut into simplices, a corner's weight is its share of them. */
#ifndef FX_NODAL_RULE_H
#define FX_NODAL_RULE_H

#include "mesh/location.h"

/* One node of one element. */
typedef struct {
    const fx_block *block;
    size_t element, node;
    fx_index local;
    double weight; /* in the reference element, along the free axes of its part */
} fx_nodal_point;

/* The points of a part, the first axis fastest. Returns their number. A section inside an element
 * gives those of the side before it. */
size_t fx_part_points(const fx_mesh *mesh, const fx_part *part, fx_nodal_point *points);

/* Another node of the same element, with the same weight. */
static inline fx_nodal_point fx_point_moved(fx_nodal_point point, fx_index local) {
    point.local = local;
    point.node =
        fx_block_node(point.block, point.element, fx_index_flat(local, point.block->local));
    return point;
}

/* Steps through the whole body's points, from one that is all zero. Under finite differences the
 * elements around a node agree, so it comes once, with the weight of all. */
bool fx_next_point(const fx_mesh *mesh, fx_nodal_point *point);

/* Those points as an alignment sees them, and each one's number there. Check the pool after. */
size_t fx_nodal_point_count(const fx_mesh *mesh);
flexy_lattice fx_nodal_points(const fx_mesh *mesh, fx_pool *pool);
size_t fx_point_number(const fx_mesh *mesh, const fx_nodal_point *point);

/* On a tensor product, the derivative at a point along one reference axis, as weights on nodes. */
typedef struct {
    int count;
    size_t node[FX_MAX_POINTS];
    double weight[FX_MAX_POINTS];
} fx_line_stencil;

fx_line_stencil fx_point_stencil(const fx_mesh *mesh, const fx_nodal_point *point, int axis);

/* Column a is the derivative of a nodal vector along reference axis a. */
tensor fx_point_slopes(const fx_mesh *mesh, const fx_nodal_point *point, const double *field);

/* Column a is G_a; in 2D the third is the unit normal. The rows of its inverse are the G^a. */
tensor fx_point_jacobian(const fx_mesh *mesh, const fx_nodal_point *point);

/* The rest volume that it stands for. */
double fx_point_volume(const fx_mesh *mesh, const fx_nodal_point *point);

/* Whether a gradient can be taken there, given its Jacobian. It cannot where the map squeezes the
 * element to nothing, as u^2 does at u = 0, or all but stands still across an outer face. */
bool fx_point_is_regular(const fx_mesh *mesh, const fx_nodal_point *point, tensor G);

/* Whether it has no volume, to round-off. */
bool fx_is_degenerate(const fx_mesh *mesh, tensor G);

/* Whether a Jacobian is regular and has the body's handedness; and the error if it has not. */
bool fx_is_unfolded(const fx_mesh *mesh, tensor G);
flexy_status fx_refuse_fold(const fx_mesh *mesh, size_t element, tensor G, flexy_point where,
                            flexy_error *error);

/* The subject of an error in an element of a mesh of arrays. */
fx_location fx_element_subject(const fx_mesh *mesh, size_t element);

/* For a scheme that needs such a Jacobian at every node. */
flexy_status fx_require_unfolded_nodes(const fx_mesh *mesh, flexy_error *error);

/* Finds a mapped box's handedness, and the volume of each node. */
flexy_status fx_find_volumes(fx_mesh *mesh, flexy_error *error);

#endif
