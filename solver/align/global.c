#include "align/align.h"

static void mean_over_body(const flexy_lattice *points, double *F, const flexy_method *method) {
    (void)method;
    tensor sum = ZERO_TENSOR;
    double mass = 0;
    for (size_t p = 0; p < points->count; p++) {
        sum = tensor_axpy(sum, points->mass[p], tensor_load(F + 9 * p));
        mass += points->mass[p];
    }
    for (size_t p = 0; p < points->count; p++)
        tensor_store(F + 9 * p, tensor_scale(1 / mass, sum));
}

const flexy_alignment fx_global = {
    .name = "global",
    .summary = "one rotation for the body, that of its mean deformation gradient",
    .turns = true,
    .blend = mean_over_body,
    .traits = {.needs_no_lattice = true},
};
