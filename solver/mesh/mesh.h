/* The mesh: nodes, blocks of elements, boundary facets and named regions. box.h and arrays.h each
 * make one. */
#ifndef FX_MESH_H
#define FX_MESH_H

#include "base/pool.h"
#include "flexy/element.h"
#include "flexy/problem.h"
#include "flexy/status.h"
#include "math/basis.h"
#include "math/lanes.h"
#include "math/tensor.h"
#include "mesh/index.h"

#include <stdint.h>

enum { FX_MAX_ELEMENT_NODES = FLEXY_MAX_NODES, FX_MAX_SIMPLEX_NODES = 20 };

/* Indices are ints, as LAPACK's are. */
enum { FX_MOST_NODES = 200000000 };

/* A linear map of the values along one line of an element: [to][from]. */
typedef struct {
    double m[FX_MAX_POINTS][FX_MAX_POINTS];
} fx_line_map;

/* Elements of one shape and degree, with their nodes as in flexy/element.h. */
typedef struct {
    flexy_shape shape;
    int dim, degree;
    size_t nodes;      /* of one element */
    fx_index local;    /* the same, along each reference axis; a simplex has them in one row */
    fx_rule line;      /* where they lie along one */
    fx_line_map slope; /* the derivative along it, from the nodes to themselves */
    /* Of a simplex: the shape functions' slopes at the nodes, as [at][of]; and the shares of a
     * lumped mass, for a triangle and for a tetrahedron. */
    double (*node_slope)[3], lumped[2][FX_MAX_SIMPLEX_NODES];
    size_t count, first; /* of its elements; the mesh's number for the first */
    /* Where each node starts in a nodal vector: by batch of FX_LANES elements, local node and lane.
     * The last element stands in for the lanes past it. */
    int *dof;
    unsigned char
        *outer;      /* for each element, a bit for each facet on the boundary: see fx_facet_of */
    bool *is_curved; /* for each simplex of degree 2 or 3; NULL in other blocks */
    size_t reach;    /* the most by which two elements that share a node differ in number */
} fx_block;

/* A point of quadrature, in its element's reference coordinates, and the length, area or volume
 * that it stands for. */
typedef struct {
    double at[3], measure;
} fx_sample;

/* An element, or a facet, an edge, a section or a point of it. */
typedef struct {
    const fx_block *block;
    size_t element;
    double at[3]; /* of a tensor product: the reference coordinates that are fixed, and NaN where
                     free */
    double share; /* 1/n, where n elements have the same part. They are listed together */
    unsigned corners; /* of a simplex: a bit for each that spans the part */
    /* Where only some of it is meant, these stand for that. */
    unsigned sample_count;
    const fx_sample *samples;
} fx_part;

/* One entry of flexy_arrays' regions. */
typedef struct {
    const char *name; /* or NULL */
    int number, dim;
    size_t count, width;
    int *items; /* elements, or else `width` corners each */
} fx_region;

/* A body that shares no node with any other. */
typedef struct {
    size_t first, end; /* its nodes */
    double size, mass;
} fx_piece;

/* Node n has item[start[n]], up to but not including item[start[n + 1]]. */
typedef struct {
    size_t *start;
    int *item;
} fx_adjacency;

/* The rule by which loads are integrated over one shape. Each measure is a weight. */
typedef struct {
    size_t count;
    fx_sample *point;
} fx_shape_rule;

typedef struct {
    int dim;
    size_t nodes, dofs, elements;
    double *rest;          /* a nodal vector */
    double *volume, *mass; /* of each node */
    fx_block *blocks;
    size_t block_count;
    fx_block *simplices; /* the same body cut into simplices, or NULL */
    fx_part *facets;     /* the boundary, periodic faces included */
    size_t facet_count;
    fx_piece *pieces;
    size_t piece_count;
    uint16_t *material; /* of each element; NULL if there is only one */
    /* These six are for a mesh of arrays. */
    fx_region *regions;
    size_t region_count;
    fx_adjacency around; /* the elements of each node */
    fx_shape_rule rule[FLEXY_HEXAHEDRON + 1];
    int *given_element; /* for each element, its number in the arrays */
    int *node_of;       /* for each node of the arrays, its number here; -1 unless it is a corner */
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
fx_mesh fx_mesh_make(fx_pool *pool, int dim, size_t nodes, size_t blocks, size_t pieces);

/* For a table of nodes that has been filled. `first` is room for a number at each node. */
void fx_fill_spare_lanes(const fx_block *block);
size_t fx_block_reach(const fx_mesh *mesh, const fx_block *block, size_t *first);

/* Checks the rest positions, and finds the bounding box. */
flexy_status fx_mesh_bound(fx_mesh *mesh, flexy_error *error);

/* Once the blocks have their nodes and outer facets, and the pieces theirs: finds the reach, the
 * spacing, the list of facets and the pieces' sizes. */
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

static inline flexy_element fx_block_element(const fx_block *block) {
    return (flexy_element){block->shape, block->degree, FLEXY_LOBATTO};
}

static inline size_t fx_material_number(const fx_mesh *mesh, size_t element) {
    return mesh->material ? mesh->material[element] : 0;
}

size_t fx_piece_of(const fx_mesh *mesh, size_t node);

/* Whether each node's volume is the integral of its shape function. Simplices of degree 2 and 3
 * have another, since that integral is not positive. */
bool fx_lumps_by_rows(const fx_mesh *mesh);

static inline size_t fx_master(const fx_mesh *mesh, size_t node) {
    return mesh->master ? mesh->master[node] : node;
}

/* Gives each periodic image its master's value. */
void fx_periodic_copy(const fx_mesh *mesh, int width, double *field);

/* Gives a master and its images their sum. */
void fx_periodic_sum(const fx_mesh *mesh, int width, double *field);

#endif
