/* The rows and columns of a mapped box's nodes. Finite differences, springs, windows and users'
 * force routines need them. */
#ifndef FX_LATTICE_H
#define FX_LATTICE_H

#include "mesh/mesh.h"

/* How a scheme differentiates at a node. */
typedef enum { FX_WITHIN_ELEMENTS, FX_CENTRAL, FX_FORWARD } fx_differencing;

typedef struct fx_lattice {
    int degree;
    fx_index shape, cells; /* each is 1 along the third axis of a 2D body */
    bool periodic[3];      /* the last node is then an image of the first */
    double *coordinate[3]; /* of the nodes, in the box */
    size_t stride[3];      /* from one element's number to the next along each axis */
    fx_differencing differencing;
} fx_lattice;

static inline bool fx_takes_differences(const fx_mesh *mesh) {
    return mesh->lattice && mesh->lattice->differencing != FX_WITHIN_ELEMENTS;
}

static inline fx_index fx_lattice_index(const fx_mesh *mesh, size_t node) {
    return fx_index_of(node, mesh->lattice->shape);
}

/* How many periods an index lies past the nodes along a periodic axis. */
static inline int fx_lattice_laps(const fx_lattice *lattice, fx_index at, int a) {
    const int i = at.i[a], last = lattice->shape.i[a] - 1;
    return last == 0 ? 0 : i < 0 ? (i + 1) / last - 1 : i > last ? (i - 1) / last : 0;
}

/* The node at an index that may lie past a periodic seam. */
static inline size_t fx_lattice_node(const fx_mesh *mesh, fx_index at) {
    const fx_lattice *lattice = mesh->lattice;
    for (int a = 0; a < 3; a++)
        at.i[a] -= fx_lattice_laps(lattice, at, a) * (lattice->shape.i[a] - 1);
    return fx_index_flat(at, lattice->shape);
}

/* Its rest position, carried on across the seam. */
vector fx_lattice_rest(const fx_mesh *mesh, fx_index at);

/* Any nodal vector there. All but the rest shape repeat across the seam. */
static inline vector fx_lattice_value(const fx_mesh *mesh, const double *field, fx_index at) {
    return field == mesh->rest ? fx_lattice_rest(mesh, at)
                               : vector_at(field, mesh->dim, fx_lattice_node(mesh, at));
}

static inline size_t fx_cell_element(const fx_lattice *lattice, fx_index cell) {
    return (size_t)cell.i[0] * lattice->stride[0] + (size_t)cell.i[1] * lattice->stride[1] +
           (size_t)cell.i[2] * lattice->stride[2];
}

fx_index fx_element_cell(const fx_lattice *lattice, size_t element);

/* The first difference at a node, per unit of the box. It starts `first` nodes from that one. */
typedef struct {
    int first, count;
    double weight[3];
} fx_difference;

fx_difference fx_difference_at(const fx_lattice *lattice, int axis, int node);

/* Column a is that difference of a nodal vector along axis a. */
tensor fx_lattice_slopes(const fx_mesh *mesh, fx_index at, const double *field);

/* The elements' own nodes, or as many points in each, are numbered along the lattice, or without
 * one element by element. A point's number is its element's first plus its own offset. */
size_t fx_first_point(const fx_mesh *mesh, const fx_block *block, size_t element);
size_t fx_point_offset(const fx_mesh *mesh, const fx_block *block, fx_index local);

/* So many points as an alignment sees them, which on a lattice a rule puts in each element. They
 * have no masses, and each is still to be labelled with its element. Check the pool after. */
flexy_lattice fx_element_points(const fx_mesh *mesh, const fx_rule *rule, size_t count,
                                fx_pool *pool);
void fx_label_point(const fx_mesh *mesh, const flexy_lattice *points, size_t point,
                    const fx_block *block, size_t element);

/* The same for the lattice's own nodes. */
flexy_lattice fx_lattice_points(const fx_mesh *mesh);

#endif
