/* A rigid floor across the last axis: a spring under each node, in proportion to its volume. Inner
 * nodes have one too, so that a body which collapses does not sink through its own base. */
#include "load/live.h"

typedef struct {
    fx_index at;
    size_t upright; /* the node's last component */
    double depth, stiffness;
} spring;

typedef void spring_visitor(const spring *one, void *context);

/* Visits the springs that touch. Returns the greatest depth of all. */
static inline double visit_springs(const fx_live_loads *loads, fx_pose pose, spring_visitor *visit,
                                   void *context) {
    const fx_grid *grid = loads->grid;
    double deepest = -INFINITY;
    for (size_t p = 0; p < loads->floor_count; p++) {
        const fx_patch *floor = &loads->floors[p];
        FX_EACH_INDEX(at, floor->span.low, floor->span.high) {
            const size_t node = fx_index_flat(at, grid->shape);
            const double height = fx_patch_value(grid, floor, pose.clock, node).v[0];
            const double depth = fx_depth_under(grid, pose, node, height);
            deepest = depth > deepest ? depth : deepest;
            if (!(depth < 0))
                visit(&(spring){at, (node + 1) * (size_t)grid->dim - 1, depth,
                                loads->penalty * grid->volume[node]},
                      context);
        }
    }
    return deepest;
}

static void push(const spring *one, void *f) {
    ((double *)f)[one->upright] += one->stiffness * one->depth;
}

void fx_floor_add(const fx_live_loads *loads, fx_pose pose, double *f) {
    visit_springs(loads, pose, push, f);
}

typedef struct {
    fx_matrix *K;
    double share;
} stiffening;

static void stiffen(const spring *one, void *context) {
    const stiffening *into = context;
    const fx_row row = fx_matrix_row(into->K, one->at);
    fx_row_add(&row, one->at, row.dim - 1,
               vector_scale(into->share * one->stiffness, vector_unit(row.dim - 1)));
}

void fx_floor_tangent(const fx_live_loads *loads, fx_pose pose, double by_displacement,
                      fx_matrix *K) {
    visit_springs(loads, pose, stiffen, &(stiffening){K, by_displacement});
}

static void store(const spring *one, void *energy) {
    *(double *)energy += one->stiffness * one->depth * one->depth / 2;
}

double fx_floor_energy(const fx_live_loads *loads, fx_pose pose) {
    double energy = 0;
    visit_springs(loads, pose, store, &energy);
    return energy;
}

static void mark(const spring *one, void *touching) {
    ((bool *)touching)[one->upright] = true;
}

double fx_floor_contacts(const fx_live_loads *loads, fx_pose pose, bool *touching) {
    return visit_springs(loads, pose, mark, touching);
}
