/* One rotation for each element, that of its mean F. */
#include "align/align.h"

static void mean_over_elements(const flexy_lattice *points, double *F, const flexy_method *method) {
    (void)method;
    tensor *sum =
        memset(points->spare, 0, points->element_count * (sizeof(tensor) + sizeof(double)));
    double *mass = points->spare + 9 * points->element_count;
    for (size_t p = 0; p < points->count; p++) {
        const int element = points->element[p];
        sum[element] =
            tensor_axpy(sum[element], fx_point_weight(points, p), tensor_load(F + 9 * p));
        mass[element] += fx_point_weight(points, p);
    }
    for (size_t p = 0; p < points->count; p++)
        tensor_store(F + 9 * p,
                     tensor_scale(1 / mass[points->element[p]], sum[points->element[p]]));
}

const flexy_alignment fx_by_element = {
    .name = "element",
    .summary = "one rotation for each element, that of its mean deformation gradient",
    .turns = true,
    .order = 2,
    .blend = mean_over_elements,
    .traits = {.needs_no_lattice = true},
};
