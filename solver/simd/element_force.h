/* The variational scheme's gradient and force, an element a lane. */
#ifndef FX_SIMD_ELEMENT_FORCE_H
#define FX_SIMD_ELEMENT_FORCE_H

#include "scheme/stress.h"
#include "simd/element.h"
#include "simd/stress.h"

/* Replaces the slopes of u by the fluxes, at `count` points from q on. */
KERNEL void find_fluxes(int dim, const fx_elements *all, const point_material *m, size_t first,
                        size_t q, int count, element_slopes *u, const element_slopes *v) {
    simd_tensor gradient[GROUP];
    rotation_search search[GROUP];
    const bool needs_rotation = m->law == FX_HOOKE && m->turns;
    for (int p = 0; p < count; p++) {
        const simd_tensor H = gradient_at(dim, gauss_point_at(dim, all, first, q + (size_t)p), u);
        simd_tensor_put(dim, &gradient[p], H);
        if (needs_rotation)
            begin_rotation(dim, deformation(dim, H), &search[p]);
    }
    if (needs_rotation)
        search_rotations(dim, count, search);
    for (int p = 0; p < count; p++) {
        const gauss_point point = gauss_point_at(dim, all, first, q + (size_t)p);
        prefetch_next(dim, point);
        const simd_tensor H = simd_tensor_keep(dim, gradient[p]);
        const simd weight = -volume_at(dim, point);
        simd_tensor P =
            needs_rotation ? corotated_stress(dim, m->elastic, weight, H,
                                              finish_rotation(dim, deformation(dim, H), &search[p]))
                           : simd_tensor_scale(dim, weight, unaligned_stress(dim, m, H));
        if (m->damping > 0)
            P = simd_tensor_axpy(dim, P, m->damping * weight,
                                 viscous_stress(dim, m, H, gradient_at(dim, point, v)));
        set_flux(dim, point, P, u);
    }
}

static void fused_elements(const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    const point_material m = material_at(job->discrete, job->now, job->all->material);
    element_slopes u, v;
    for (; first < end; first += WIDTH) {
        differentiate(all, first, job->now->u, &u);
        if (m.damping > 0)
            differentiate(all, first, job->now->v, &v);
        for (size_t q = 0; q < all->count; q += GROUP)
            IN_DIMENSION(all->dim, find_fluxes, all, &m, first, q,
                         (int)least_of(GROUP, all->count - q), &u, &v);
        integrate(all, first, &u, job->f);
    }
}

static void element_fused_force(const fx_discretisation *discrete, const fx_kinematics *now,
                                double *f) {
    over_elements((pass){discrete, now, .f = f}, fused_elements);
}

/* The passes apart serve any law, alignment and extractor, through tensors on the lattice. */
KERNEL void store_gradients(int dim, const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    element_slopes slopes;
    for (; first < end; first += WIDTH) {
        differentiate(all, first, job->field, &slopes);
        for (size_t q = 0; q < all->count; q++) {
            const simd_tensor H = gradient_at(dim, gauss_point_at(dim, all, first, q), &slopes);
            simd_tensor_scatter(dim, &H, 0, job->gradient + all->point_offset[q],
                                all->first_point + first);
        }
    }
}

static void gradient_elements(const pass *job, size_t first, size_t end) {
    IN_DIMENSION(job->discrete->mesh.dim, store_gradients, job, first, end);
}

static void element_gradient(const fx_discretisation *discrete, const double *field,
                             tensor *gradient) {
    over_elements((pass){discrete, .field = field, .gradient = gradient}, gradient_elements);
}

KERNEL void integrate_stresses(int dim, const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    element_slopes flux;
    for (; first < end; first += WIDTH) {
        for (size_t q = 0; q < all->count; q++) {
            simd_tensor P = {0};
            for (size_t l = 0; l < least_of(WIDTH, end - first); l++) {
                const tensor plain =
                    fx_point_stress(job->discrete, job->now, job->dR,
                                    all->first_point[first + l] + all->point_offset[q]);
                simd_tensor_set(dim, &P, (int)l, &plain);
            }
            const gauss_point point = gauss_point_at(dim, all, first, q);
            set_flux(dim, point, simd_tensor_scale(dim, -volume_at(dim, point), P), &flux);
        }
        integrate(all, first, &flux, job->f);
    }
}

static void force_elements(const pass *job, size_t first, size_t end) {
    IN_DIMENSION(job->discrete->mesh.dim, integrate_stresses, job, first, end);
}

static void element_force(const fx_discretisation *discrete, const fx_kinematics *now,
                          const tensor *dR, double *f) {
    over_elements((pass){discrete, now, .dR = dR, .f = f}, force_elements);
}

#endif
