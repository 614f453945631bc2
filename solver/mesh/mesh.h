/* The mesh: nodes, blocks of elements, boundary facets and named regions. box.h and arrays.h each
 * make one. */
#ifndef FX_MESH_H
#define FX_MESH_H

#include "base/pool.h"
#include "flexy/problem.h"
#include "flexy/status.h"
#include "math/basis.h"
#include "math/lanes.h"
#include "math/tensor.h"
#include "mesh/index.h"

enum { FX_MAX_ELEMENT_NODES = FX_MAX_POINTS * FX_MAX_POINTS * FX_MAX_POINTS };

/* Indices are ints, as LAPACK's are. */
enum { FX_MOST_NODES = 200000000 };

/* A linear map of the values along one line of an element: [to][from]. */
typedef struct {
    double m[FX_MAX_POINTS][FX_MAX_POINTS];
} fx_line_map;

/* Elements of one shape and degree. The reference element is the unit square or cube, with its
 * nodes at Lobatto's points and the first axis fastest. Simplices have only their table of nodes.
 */
typedef struct {
    flexy_shape shape;
    int dim, degree;
    size_t nodes;        /* of one element */
    fx_index local;      /* the same, along each reference axis */
    fx_rule line;        /* where they lie along one */
    fx_line_map slope;   /* the derivative along it, from the nodes to themselves */
    size_t count, first; /* of its elements; the mesh's number for the first */
    /* Where each node starts in a nodal vector: by batch of FX_LANES elements, local node and lane.
     * The last element stands in for the lanes past it. */
    int *dof;
    unsigned char *outer; /* for each element, bit 2 a + side marks a facet on the boundary */
    size_t reach;         /* the most by which two elements that share a node differ in number */
} fx_block;

/* An element, or what is left of it where some reference coordinates are fixed: a facet, an edge, a
 * section or a point. */
typedef struct {
    const fx_block *block;
    size_t element;
    double at[3]; /* NaN where free */
    double share; /* under 1 where other elements have the same part */
} fx_part;

typedef struct {
    const char *name;
    size_t count;
    fx_part *parts;
} fx_region;

typedef struct {
    int dim;
    size_t nodes, dofs, elements;
    double *rest;          /* a nodal vector */
    double *volume, *mass; /* of each node */
    fx_block *blocks;
    size_t block_count;
    fx_block *simplices; /* the same body cut into simplices, or NULL */
    fx_region facets;    /* the boundary, periodic faces included */
    fx_region *regions;
    size_t region_count;
    const struct fx_lattice *lattice; /* NULL unless it is a mapped box */
    size_t *master;    /* the node of which each is an image; NULL if nothing is periodic */
    vector period[3];  /* from a node to its image */
    vector low, high;  /* the bounding box */
    double size;       /* its diagonal */
    double handedness; /* the sign of the elements' Jacobians */
    double spacing;    /* the least distance between neighbours that do not coincide */
    double total_volume, total_mass;
} fx_mesh;

/* With a table of nodes that is still to be filled. Check the pool after each. */
fx_block fx_block_make(fx_pool *pool, flexy_shape shape, int degree, size_t count);
fx_mesh fx_mesh_make(fx_pool *pool, int dim, size_t nodes, size_t blocks);

/* Checks the rest positions, and finds the bounding box. */
flexy_status fx_mesh_bound(fx_mesh *mesh, flexy_error *error);

/* Once the blocks have their nodes and outer facets: finds all the rest but volumes and masses. */
flexy_status fx_mesh_finish(fx_mesh *mesh, fx_pool *pool, flexy_error *error);

/* The member of the problem that an error in the mesh is charged to. */
static inline const char *fx_mesh_subject(const fx_mesh *mesh) {
    return mesh->lattice ? "body.map" : "body.mesh";
}

static inline int *fx_block_entry(const fx_block *block, size_t element, size_t local) {
    return block->dof + lanes_index(element, block->nodes, local);
}

static inline size_t fx_block_node(const fx_block *block, size_t element, size_t local) {
    const unsigned dof = (unsigned)*fx_block_entry(block, element, local);
    return block->dim == 2 ? dof / 2 : dof / 3;
}

/* The whole of the element that has this number in the mesh. */
fx_part fx_element_part(const fx_mesh *mesh, size_t number);

static inline bool fx_is_free(const fx_part *part, int axis) {
    return axis < part->block->dim && isnan(part->at[axis]);
}

/* The local nodes of a part that lies on nodes: from low up to but not including high. */
void fx_part_range(const fx_part *part, fx_index *low, fx_index *high);

static inline size_t fx_master(const fx_mesh *mesh, size_t node) {
    return mesh->master ? mesh->master[node] : node;
}

/* Gives each periodic image its master's value. */
void fx_periodic_copy(const fx_mesh *mesh, int width, double *field);

/* Gives a master and its images their sum. */
void fx_periodic_sum(const fx_mesh *mesh, int width, double *field);

#endif
