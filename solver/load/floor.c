/* A rigid floor across the last axis: a spring under each node, in proportion to its volume. Inner
 * nodes have one too, so that a body which collapses does not sink through its own base. */
#include "load/term.h"

/* The floor then gives way by about a tenth of what the cells that rest on it do. More would
 * shorten an explicit step for little gain. */
static const double PENALTY = 20;

typedef struct {
    size_t upright; /* the node's last component */
    double depth, stiffness;
} spring;

typedef void spring_visitor(const spring *one, void *context);

/* Visits the springs that touch, of a piece unless that is NULL. Returns the greatest depth of all.
 */
static inline double visit_springs(const fx_term *floor, fx_configuration body,
                                   const fx_piece *piece, spring_visitor *visit, void *context) {
    const fx_mesh *mesh = floor->place.mesh;
    const double penalty = *(const double *)floor->data;
    double deepest = -INFINITY;
    for (size_t k = 0; k < floor->place.node_count; k++) {
        const size_t node = fx_place_node(&floor->place, k);
        if (piece && (node < piece->first || node >= piece->end))
            continue;
        const double height = fx_term_value(floor, body.instant, node).v[0];
        const double depth = fx_depth_under(mesh, body.u, node, height);
        deepest = depth > deepest ? depth : deepest;
        if (!(depth < 0))
            visit(
                &(spring){(node + 1) * (size_t)mesh->dim - 1, depth, penalty * mesh->volume[node]},
                context);
    }
    return deepest;
}

static void push(const spring *one, void *f) {
    ((double *)f)[one->upright] += one->stiffness * one->depth;
}

static void force(const fx_term *floor, fx_configuration body, double *f) {
    visit_springs(floor, body, NULL, push, f);
}

typedef struct {
    const fx_matrix *K;
    double share;
} stiffening;

static void stiffen(const spring *one, void *context) {
    const stiffening *into = context;
    fx_matrix_add_diagonal(into->K, one->upright, into->share * one->stiffness);
}

static void tangent(const fx_term *floor, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K) {
    visit_springs(floor, body, NULL, stiffen, &(stiffening){K, by.displacement});
}

static void store(const spring *one, void *sum) {
    *(double *)sum += one->stiffness * one->depth * one->depth / 2;
}

static double energy(const fx_term *floor, fx_configuration body) {
    double sum = 0;
    visit_springs(floor, body, NULL, store, &sum);
    return sum;
}

static void mark(const spring *one, void *touching) {
    ((bool *)touching)[one->upright] = true;
}

static double contacts(const fx_term *floor, fx_configuration body, const fx_piece *piece,
                       bool *touching) {
    return visit_springs(floor, body, piece, mark, touching);
}

static const fx_term_type FLOOR = {
    .force = force, .tangent = tangent, .energy = energy, .contacts = contacts};

void fx_make_floor(fx_term *term, fx_pool *pool, double modulus) {
    const double spacing = term->place.mesh->spacing,
                 penalty = PENALTY * modulus / (spacing * spacing);
    term->type = &FLOOR;
    term->is_conservative = !term->load->value.timed;
    term->data = fx_pool_copy(pool, &penalty, 1, sizeof penalty);
}
