#include "align/align.h"

/* Each piece has its own sum and mass, in the spare room. */
static void mean_over_body(const flexy_lattice *points, double *F, const flexy_method *method) {
    (void)method;
    const size_t pieces = points->piece ? points->piece_count : points->count > 0;
    tensor *sum = memset(points->spare, 0, pieces * (sizeof(tensor) + sizeof(double)));
    double *mass = points->spare + 9 * pieces;
    for (size_t p = 0; p < points->count; p++) {
        const int piece = points->piece ? points->piece[p] : 0;
        sum[piece] = tensor_axpy(sum[piece], points->mass[p], tensor_load(F + 9 * p));
        mass[piece] += points->mass[p];
    }
    for (size_t p = 0; p < points->count; p++) {
        const int piece = points->piece ? points->piece[p] : 0;
        tensor_store(F + 9 * p, tensor_scale(1 / mass[piece], sum[piece]));
    }
}

const flexy_alignment fx_global = {
    .name = "global",
    .summary = "one rotation for each body, that of its mean deformation gradient",
    .turns = true,
    .blend = mean_over_body,
    .traits = {.needs_no_lattice = true},
};
