#include "cases/harness/bodies.h"

#include <math.h>

static void box_map(const flexy_point *point, const void *context, double X[3]) {
    const box_shape *box = context;
    for (int i = 0; i < 3; i++)
        X[i] = box->low[i] + point->box[i] * (box->high[i] - box->low[i]);
}

/* Quadratic, so that elements of any degree integrate a uniform stress on it exactly. */
static void distorted_map(const flexy_point *point, const void *context, double X[3]) {
    static const double amount[3] = {0.6, -0.5, 0.4};
    flexy_point moved = *point;
    const double fade = (1 - point->box[0]) * (1 - point->box[1]) * (1 - point->box[2]);
    for (int a = 0; a < 3; a++)
        moved.box[a] *= 1 + amount[a] * fade;
    box_map(&moved, context, X);
}

static void ring_map(const flexy_point *point, const void *context, double X[3]) {
    const quarter_ring *ring = context;
    const double radius = ring->inner + point->box[1] * (ring->outer - ring->inner);
    X[0] = radius * cos(M_PI_2 * point->box[0]);
    X[1] = radius * sin(M_PI_2 * point->box[0]);
    X[2] = ring->thickness * point->box[2];
}

static flexy_problem mapped_problem(flexy_field map, cells grid, const variant *method) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){.dim = grid.dim,
                                .map = map,
                                .cells = {grid.count[0], grid.count[1], grid.count[2]},
                                .plane_stress = grid.dim == 2};
    variant_apply(method, &problem);
    return problem;
}

flexy_problem box_problem(const box_shape *shape, cells grid, const variant *method) {
    return mapped_problem((flexy_field){.function = box_map, .context = shape}, grid, method);
}

flexy_problem ring_problem(const quarter_ring *shape, cells grid, const variant *method) {
    return mapped_problem((flexy_field){.function = ring_map, .context = shape}, grid, method);
}

flexy_problem distorted_problem(const box_shape *shape, cells grid, const variant *method) {
    return mapped_problem((flexy_field){.function = distorted_map, .context = shape}, grid, method);
}

flexy_place place_at(double u, double v) {
    return (flexy_place){{true, true, false}, {u, v, 0}};
}
