/* Finite differences at a node, and the geometry that they give. */
#ifndef FX_STENCIL_H
#define FX_STENCIL_H

#include "math/lanes.h"
#include "scheme/scheme.h"

/* A field's first and second differences along the box axes. */
typedef struct {
    vector first[3], second[3][3];
} fx_jet;

/* One neighbour's weight in each difference. */
typedef struct {
    fx_index offset;
    double first[3], second[3][3];
} fx_tap;

typedef struct {
    int side[3]; /* the outward sign of the face across each axis; 0 for none */
    int taps;
    fx_tap tap[27];
} fx_stencil;

typedef struct {
    const fx_stencil *stencil;
    fx_jet X;     /* G_a and X,ab */
    tensor duals; /* row a is G^a */
} fx_node;

/* The same for the vector kernels, a node a lane. Those past the last node repeat it. */
typedef struct {
    double duals[3][3][FX_LANES], X_first[3][3][FX_LANES];
    double X_second[6][3][FX_LANES]; /* by fx_pair */
    double side[3][FX_LANES], volume[FX_LANES];
    /* The neighbours before and after along each axis: their weights in the first difference. */
    double weight[3][2][FX_LANES];
    /* Where the node starts in a nodal vector; where those neighbours do; and the four across the
     * corners of each plane, by fx_pair less 3. A step that would leave the grid is not taken. */
    int own[FX_LANES], neighbour[3][2][FX_LANES], corner[3][2][2][FX_LANES];
} fx_node_block;

static inline int fx_pair(int a, int b) {
    return a == b ? a : 2 + a + b;
}

typedef struct {
    fx_node *node;
    fx_node_block *block;
} fx_nodes;

static inline const fx_node *fx_node_at(const fx_discretisation *discrete, size_t n) {
    return ((const fx_nodes *)discrete->data)->node + n;
}

/* Leaves an fx_nodes as the discretisation's data. */
flexy_status fx_nodes_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error);

/* On a face, the unmixed second difference across it is left at zero. */
fx_jet fx_differences(const fx_mesh *mesh, const fx_stencil *stencil, fx_index at,
                      const double *field);

/* jet += the tap's weights times a value */
static inline void fx_jet_add(int dim, fx_jet *jet, const fx_tap *tap, vector value) {
    for (int a = 0; a < dim; a++) {
        jet->first[a] = vector_axpy(jet->first[a], tap->first[a], value);
        for (int b = 0; b < dim; b++)
            jet->second[a][b] = vector_axpy(jet->second[a][b], tap->second[a][b], value);
    }
}

/* Column a is the first difference along axis a. */
static inline tensor fx_jet_slopes(const fx_jet *jet) {
    return tensor_transpose(tensor_of_rows(jet->first[0], jet->first[1], jet->first[2]));
}

#endif
