/* The mapped grid: nodes, rest shape, bases and mass. */
#ifndef FX_GRID_H
#define FX_GRID_H

#include "body/axis.h"
#include "flexy/problem.h"
#include "flexy/status.h"
#include "math/tensor.h"

typedef struct {
    int i[3];
} fx_index;

/* Visits low <= at < high, the first index fastest. */
#define FX_EACH_INDEX(at, low, high)                                                               \
    for (fx_index at = (low); (at).i[2] < (high).i[2]; fx_index_advance(&(at), low, high))

static const fx_index FX_ORIGIN = {{0, 0, 0}};

static inline void fx_index_advance(fx_index *at, fx_index low, fx_index high) {
    if (++at->i[0] < high.i[0])
        return;
    at->i[0] = low.i[0];
    if (++at->i[1] < high.i[1])
        return;
    at->i[1] = low.i[1];
    at->i[2]++;
}

static inline size_t fx_index_flat(fx_index at, fx_index shape) {
    return ((size_t)at.i[2] * (size_t)shape.i[1] + (size_t)at.i[1]) * (size_t)shape.i[0] +
           (size_t)at.i[0];
}

static inline size_t fx_index_count(fx_index shape) {
    return (size_t)shape.i[0] * (size_t)shape.i[1] * (size_t)shape.i[2];
}

static inline fx_index fx_index_add(fx_index a, fx_index b) {
    return (fx_index){{a.i[0] + b.i[0], a.i[1] + b.i[1], a.i[2] + b.i[2]}};
}

typedef struct {
    int dim;
    fx_axis axis[3];
    fx_index shape, sample_shape;
    size_t nodes, dofs;
    double *rest;          /* a nodal vector */
    double *volume, *mass; /* of each node */
    vector period[3];      /* from a node to its image */
    double handedness;     /* the sign of the map's determinant */
    double size;           /* the diagonal of the bounding box */
    double spacing;        /* the least distance between neighbours that do not coincide */
    double total_volume, total_mass;
    bool split;      /* each cell is cut into simplices around its main diagonal */
    int extra_reach; /* how many nodes past its own cells a node's force depends on */
} fx_grid;

/* All but its masses: see mass.h. */
flexy_status fx_grid_build(fx_grid *grid, fx_pool *pool, const flexy_problem *problem, bool split,
                           fx_slopes slopes, flexy_error *error);

static inline fx_index fx_grid_index(const fx_grid *grid, size_t node) {
    const size_t along = (size_t)grid->shape.i[0], across = (size_t)grid->shape.i[1];
    return (fx_index){
        {(int)(node % along), (int)(node / along % across), (int)(node / along / across)}};
}

/* How many periods an index lies past the nodes along a periodic axis. */
static inline int fx_grid_laps(const fx_grid *grid, fx_index at, int a) {
    const int i = at.i[a], last = grid->shape.i[a] - 1;
    return i < 0 ? (i + 1) / last - 1 : i > last ? (i - 1) / last : 0;
}

/* The node at an index that may lie past a periodic seam. */
static inline size_t fx_grid_node(const fx_grid *grid, fx_index at) {
    for (int a = 0; a < 3; a++)
        at.i[a] -= fx_grid_laps(grid, at, a) * (grid->shape.i[a] - 1);
    return fx_index_flat(at, grid->shape);
}

/* Its rest position, carried on across the seam. */
vector fx_grid_rest(const fx_grid *grid, fx_index at);

/* Any nodal vector there. All but the rest shape repeat across the seam. */
static inline vector fx_grid_value(const fx_grid *grid, const double *field, fx_index at) {
    return field == grid->rest ? fx_grid_rest(grid, at)
                               : vector_at(field, grid->dim, fx_grid_node(grid, at));
}

flexy_point fx_grid_point(const fx_grid *grid, size_t node, double time);

static inline vector fx_field_at(const flexy_field *field, const flexy_point *point) {
    if (!field->function)
        return vector_at(field->constant, 3, 0);
    vector value = {{0}};
    field->function(point, field->context, value.v);
    return value;
}

/* A sample of the grid is one of each axis. */
static inline fx_index fx_sample_node(const fx_grid *grid, fx_index sample) {
    return (fx_index){{grid->axis[0].sample[sample.i[0]].node,
                       grid->axis[1].sample[sample.i[1]].node,
                       grid->axis[2].sample[sample.i[2]].node}};
}

/* A sample's quadrature weight along the axes that are not pinned. */
double fx_weight_along(const fx_grid *grid, const bool pinned[3], fx_index sample);

/* The share of the box that a sample stands for. */
double fx_sample_weight(const fx_grid *grid, fx_index sample);

/* And its share of the rest volume. */
double fx_sample_volume(const fx_grid *grid, fx_index sample);

/* Column a is the derivative of a nodal vector along box axis a. */
tensor fx_sample_slopes(const fx_grid *grid, fx_index sample, const double *field);

/* Column a is G_a; in 2D the third is the unit normal. The rows of its inverse are the G^a. */
tensor fx_sample_basis(const fx_grid *grid, fx_index sample);

/* Whether the map squeezes the box to nothing there, as u^2 does at u = 0. */
bool fx_basis_is_degenerate(const fx_grid *grid, tensor basis);

/* Whether the map all but stands still across an outer face there, as one graded towards it does.
 * The interpolant's slope is then mostly its own error, and may have either sign. */
bool fx_sample_is_stalled(const fx_grid *grid, fx_index sample);

/* Fails unless the basis at that point of the box has the body's handedness. */
flexy_status fx_grid_require_unfolded(const fx_grid *grid, tensor basis, const double box[3],
                                      flexy_error *error);

/* "u = 0.5, v = 1", for messages. */
typedef struct {
    char text[64];
} fx_box_name;

fx_box_name fx_name_box(int dim, const double box[3]);

/* The node of one component of a nodal vector. */
fx_box_name fx_name_dof(const fx_grid *grid, size_t dof);

#endif
