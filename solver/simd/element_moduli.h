/* An element's moduli, a point a lane. Entry (i, k) of A_ab is the change of component i of the
 * flux across axis a with the slope of component k along axis b. */
#ifndef FX_SIMD_ELEMENT_MODULI_H
#define FX_SIMD_ELEMENT_MODULI_H

#include "scheme/stress.h"
#include "simd/dilatation.h"
#include "simd/element.h"

/* A block of dim x dim entries is a few slices. A whole AVX-512 vector would be half empty. */
enum { SLICE = WIDTH > 2 ? 4 : 2, MOST_SLICES = (9 + SLICE - 1) / SLICE };
typedef double slice __attribute__((vector_size(SLICE * sizeof(double))));

KERNEL int slices_in(int dim) {
    return (dim * dim + SLICE - 1) / SLICE;
}

/* change[k][b] is the change of P along e_k (x) row b of the duals. */
KERNEL void known_changes(int dim, const pass *job, const size_t *point, const simd_tensor *duals,
                          simd_tensor change[3][3]) {
    const point_material m = material_at(job->discrete, job->now, job->all->material);
    linearisation at = {0};
    linearise(dim, &m, job->now, point, &at);
    if (job->now->tangent_pressure)
        hold_pressure(dim, &m, simd_gather(job->now->tangent_pressure, point), &at);
    for (int k = 0; k < dim; k++) {
        for (int b = 0; b < dim; b++) {
            TENSOR_OF(unit, (double)(i == k) * duals->m[b][j]);
            simd_tensor_put(dim, &change[k][b], stress_variation(dim, &m, &at, job->by, unit));
        }
    }
}

/* The same from the law's descriptor, in the first `count` lanes. */
static void other_changes(const pass *job, const size_t *point, int count, const simd_tensor *duals,
                          simd_tensor change[3][3]) {
    const int dim = job->discrete->mesh.dim;
    memset(change, 0, 9 * sizeof(simd_tensor));
    for (int l = 0; l < count; l++) {
        tensor plain_duals, plain[3][3];
        simd_tensor_get(dim, duals, l, 0, &plain_duals);
        fx_point_tangent(job->discrete, job->now, point[l], job->by, plain_duals, plain);
        for (int k = 0; k < dim; k++)
            for (int b = 0; b < dim; b++)
                simd_tensor_set(dim, &change[k][b], l, &plain[k][b]);
    }
}

/* Out of line, since it is long and has two callers. */
__attribute__((noinline)) static void find_changes(const pass *job, const size_t *point, int count,
                                                   const simd_tensor *duals,
                                                   simd_tensor change[3][3]) {
    if (job->discrete->materials[job->all->material].formula == FX_OTHER_LAW)
        other_changes(job, point, count, duals, change);
    else
        IN_DIMENSION(job->all->dim, known_changes, job, point, duals, change);
}

/* The tensors of the first `count` lanes, one after the other. */
KERNEL void store_blocks(int dim, simd_tensor A, int count, slice *block) {
    enum { PARTS = (8 + WIDTH - 1) / WIDTH };
    simd rows[PARTS][WIDTH];
    EACH(e, 8)
        rows[e / WIDTH][e % WIDTH] = e < dim * dim ? A.m[e / dim % 3][e % dim] : (simd){0};
    EACH(part, PARTS)
        simd_transpose(rows[part]);
    for (int l = 0; l < count; l++, block += slices_in(dim)) {
        EACH(s, dim * dim / SLICE)
            memcpy(&block[s], (const double *)&rows[s * SLICE / WIDTH][l] + s * SLICE % WIDTH,
                   sizeof(slice));
        if (dim == 3)
            block[8 / SLICE] = (slice){A.m[2][2][l]};
    }
}

/* At the element's points from q on.  */
KERNEL void find_moduli(int dim, const pass *job, size_t element, size_t q, slice *moduli) {
    const fx_elements *all = job->all;
    const int count = (int)least_of(WIDTH, all->count - q);
    size_t point[WIDTH], place[WIDTH];
    lanes_from(q, all->count, 1, point);
    EACH(l, WIDTH) {
        place[l] = point[l] * fx_geometry_values(all) * FX_LANES;
        point[l] = all->first_point[element] + all->point_offset[point[l]];
    }
    const double *geometry = fx_element_geometry(all, element, 0);
    const simd volume = simd_gather(geometry + (ptrdiff_t)dim * dim * FX_LANES, place);
    TENSOR_OF(duals, simd_gather(geometry + (ptrdiff_t)(i * dim + j) * FX_LANES, place));
    simd_tensor change[3][3];
    find_changes(job, point, count, &duals, change);

    for (int b = 0; b < dim; b++) {
        for (int a = 0; a < dim; a++) {
            const simd_vector area = simd_vector_scale(dim, volume, simd_tensor_row(dim, duals, a));
            TENSOR_OF(A, simd_vector_dot(dim, simd_tensor_row(dim, change[j][b], i), area));
            slice *block =
                moduli + ((size_t)(a * dim + b) * all->count + q) * (size_t)slices_in(dim);
            store_blocks(dim, A, count, block);
        }
    }
}

#endif
