/* The variational scheme's gradient and force, an element a lane. */
#ifndef FX_SIMD_ELEMENT_FORCE_H
#define FX_SIMD_ELEMENT_FORCE_H

#include "scheme/stress.h"
#include "simd/point_flux.h"

/* With one point an element, the next block is needed too soon to be asked for as usual. */
KERNEL void prefetch_batch(int dim, const fx_elements *all, size_t first, size_t end) {
    if (first < end)
        prefetch_part(dim, gauss_point_at(dim, all, first, 0), 0, 1);
}

/* Elements with few points go several batches at a time, so that they fill a group. */
static void fused_elements(const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    const point_material m = material_at(job->discrete, job->now, job->all->material);
    const size_t together = WIDTH * (all->count < GROUP ? GROUP / all->count : 1);
    element_slopes u, v;
    for (; first < end; first += together) {
        const size_t last = least_of(first + together, end);
        for (size_t e = first, offset = 0; e < last; e += WIDTH, offset += slopes_a_batch(all)) {
            find_slopes(all, e, job->now->u, u.value + offset);
            if (m.damping > 0)
                find_slopes(all, e, job->now->v, v.value + offset);
        }
        find_fluxes(all, &m, first, last, &u, &v);
        for (size_t e = first, offset = 0; e < last; e += WIDTH, offset += slopes_a_batch(all)) {
            if (all->count == 1)
                IN_DIMENSION(all->dim, prefetch_batch, all, e + together, end);
            add_fluxes(all, e, u.value + offset, job->f);
        }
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
