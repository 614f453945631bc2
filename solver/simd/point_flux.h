/* From the slopes of u at a group of Gauss points to the fluxes there, which take their place. */
#ifndef FX_SIMD_POINT_FLUX_H
#define FX_SIMD_POINT_FLUX_H

#include "simd/element.h"
#include "simd/stress.h"
#include "simd/stretch.h"

/* It is given the elastic stress times minus the volume. */
KERNEL void set_damped_flux(int dim, const point_material *m, gauss_point point, simd_tensor H,
                            simd_tensor weighted, element_slopes *u, const element_slopes *v) {
    if (m->damping > 0)
        weighted = simd_tensor_axpy(dim, weighted, -m->damping * volume_at(dim, point),
                                    viscous_stress(dim, m, H, gradient_at(dim, point, v)));
    set_flux(dim, point, weighted, u);
}

/* This and store_flux are gradient_at and set_flux a row at a time, which needs 16 registers. */
KERNEL void store_gradient(int dim, gauss_point point, const element_slopes *slopes,
                           simd_tensor *H) {
    const simd_tensor duals = duals_at(dim, point);
    EACH(row, dim) {
        VECTOR_OF(along, simd_keep(slopes->value[(size_t)(row * dim + i) * point.count + point.q]));
        EACH(j, dim)
            H->m[row][j] = simd_vector_dot(dim, along, simd_tensor_column(dim, duals, j));
    }
}

/* For any law. Each loop is short, so that the processor has several points in hand at once. */
KERNEL void plain_fluxes(int dim, const point_material *restrict m,
                         const gauss_point *restrict points, int count, element_slopes *restrict u,
                         const element_slopes *v) {
    const bool needs_rotation = is_corotated(m) && m->turns;
    simd_tensor gradient[GROUP];
    rotation_search search[GROUP];
    for (int p = 0; p < count; p++) {
        store_gradient(dim, points[p], u, &gradient[p]);
        prefetch_next(dim, points[p]);
        if (needs_rotation)
            begin_rotation(dim, deformation(dim, gradient[p]), &search[p]);
    }
    if (needs_rotation)
        search_rotations(dim, count, search);
    for (int p = 0; p < count; p++) {
        const simd_tensor H = simd_tensor_keep(dim, gradient[p]);
        const simd weight = -volume_at(dim, points[p]);
        const simd_tensor P =
            needs_rotation ? turned_stress(dim, m, weight, H,
                                           finish_rotation(dim, deformation(dim, H), &search[p]))
                           : unaligned_stress(dim, m, weight, H);
        set_damped_flux(dim, m, points[p], H, P, u, v);
    }
}

__attribute__((noinline)) static void find_plain_fluxes(int dim, const point_material *m,
                                                        const gauss_point *points, int count,
                                                        element_slopes *u,
                                                        const element_slopes *v) {
    IN_DIMENSION(dim, plain_fluxes, m, points, count, u, v);
}

/* It is given S, where -V P = F S. */
KERNEL void store_flux(gauss_point point, const simd_tensor *H, simd_tensor S,
                       element_slopes *flux) {
    const int dim = 3;
    simd_tensor T;
    EACH(a, 3) {
        VECTOR_OF(dual, simd_keep(simd_load(point.geometry + (ptrdiff_t)(a * 3 + i) * FX_LANES)));
        EACH(k, 3)
            T.m[k][a] = simd_keep(simd_vector_dot(3, simd_tensor_row(3, S, k), dual));
    }
    EACH(row, 3) {
        VECTOR_OF(h, simd_keep(H->m[row][i]));
        EACH(a, 3)
            flux->value[(size_t)(row * 3 + a) * point.count + point.q] =
                T.m[row][a] + h.v[0] * T.m[0][a] + h.v[1] * T.m[1][a] + h.v[2] * T.m[2][a];
    }
}

__attribute__((noinline)) static void store_damped_flux(const point_material *m, gauss_point point,
                                                        const simd_tensor *H,
                                                        const stretch_search *q, element_slopes *u,
                                                        const element_slopes *v) {
    const simd_tensor S = stretch_stress(-volume_at(3, point), q);
    set_damped_flux(3, m, point, *H, simd_tensor_mul(3, deformation(3, *H), S), u, v);
}

/* A batch of linear hexahedra fills a group, in which each point's place is a constant. */
KERNEL gauss_point point_in(bool is_one_batch, const gauss_point *points, int p) {
    return is_one_batch
               ? (gauss_point){points->geometry + (ptrdiff_t)p * 10 * FX_LANES, (size_t)p, GROUP}
               : points[p];
}

/* For a corotated law in 3D. A point with a lane that is too deformed for stretch.h goes the plain
 * way. */
KERNEL void corotated_fluxes(bool is_one_batch, const point_material *restrict m,
                             const gauss_point *restrict points, int count,
                             element_slopes *restrict u, const element_slopes *v) {
    simd_tensor H[GROUP];
    stretch_search search[GROUP];
    for (int p = 0; p < count; p++) {
        prefetch_part(3, point_in(is_one_batch, points, p), 0, 3);
        store_gradient(3, point_in(is_one_batch, points, p), u, &H[p]);
    }
    for (int p = 0; p < count; p++) {
        prefetch_part(3, point_in(is_one_batch, points, p), 1, 3);
        begin_stretch(simd_tensor_keep(3, H[p]), &search[p]);
    }
    search_stretches(m, count, search);
    for (int p = 0; p < count; p++) {
        const gauss_point point = point_in(is_one_batch, points, p);
        prefetch_part(3, point, 2, 3);
        if (__builtin_expect(simd_any(~search[p].sound), false))
            find_plain_fluxes(3, m, (const gauss_point[]){point}, 1, u, v);
        else if (m->damping > 0)
            store_damped_flux(m, point, &H[p], &search[p], u, v);
        else
            store_flux(point, &H[p], stretch_stress(-volume_at(3, point), &search[p]), u);
    }
}

KERNEL size_t slopes_a_batch(const fx_elements *all) {
    return (size_t)all->dim * (size_t)all->dim * all->count;
}

/* At every point of the elements from `first` to `end`, whose slopes lie a batch after another. */
static void find_fluxes(const fx_elements *all, const point_material *m, size_t first, size_t end,
                        element_slopes *u, const element_slopes *v) {
    const bool has_stretch = all->dim == 3 && is_corotated(m) && m->turns;
    if (has_stretch && all->count == GROUP) {
        corotated_fluxes(true, m, (const gauss_point[]){gauss_point_at(3, all, first, 0)}, GROUP, u,
                         v);
        return;
    }
    gauss_point points[GROUP];
    int count = 0;
    for (size_t offset = 0; first < end; first += WIDTH, offset += slopes_a_batch(all)) {
        for (size_t q = 0; q < all->count; q++) {
            points[count] = gauss_point_at(all->dim, all, first, q);
            points[count++].q += offset;
            if (count < GROUP && (q + 1 < all->count || first + WIDTH < end))
                continue;
            if (has_stretch)
                corotated_fluxes(false, m, points, count, u, v);
            else
                find_plain_fluxes(all->dim, m, points, count, u, v);
            count = 0;
        }
    }
}

#endif
