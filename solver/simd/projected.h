/* The variational scheme's passes where the change of volume is projected: see
 * scheme/variational/volumetric.h. The other kernels then see a material without lambda. */
#ifndef FX_SIMD_PROJECTED_H
#define FX_SIMD_PROJECTED_H

#include "scheme/variational/projection.h"
#include "scheme/variational/volumetric.h"
#include "simd/element_force.h"
#include "simd/element_strain.h"
#include "simd/element_tangent.h"

/* What the points of WIDTH elements leave for their pressure to be added to. */
typedef struct {
    element_slopes u, v;      /* the first become the rest of the stress, times minus the volume */
    element_slopes direction; /* G, times the same */
    simd moment[FX_MOST_POLYNOMIALS]; /* of theta, against each polynomial */
} projected_batch;

KERNEL void put_at(int dim, gauss_point point, simd_tensor A, element_slopes *to) {
    EACH(i, dim)
        EACH(j, dim)
            to->value[(size_t)(i * dim + j) * point.count + point.q] = A.m[i][j];
}

/* At `count` points from q on. */
KERNEL void find_dilatations(int dim, const fx_elements *all, const point_material *restrict m,
                             size_t first, size_t q, int count, projected_batch *restrict batch) {
    const bool needs_rotation = is_corotated(m) && m->turns;
    simd_tensor gradient[GROUP];
    rotation_search search[GROUP];
    for (int p = 0; p < count; p++) {
        const gauss_point point = gauss_point_at(dim, all, first, q + (size_t)p);
        store_gradient(dim, point, &batch->u, &gradient[p]);
        prefetch_next(dim, point);
        if (needs_rotation)
            begin_rotation(dim, deformation(dim, gradient[p]), &search[p]);
    }
    if (needs_rotation)
        search_rotations(dim, count, search);
    for (int p = 0; p < count; p++) {
        const gauss_point point = gauss_point_at(dim, all, first, q + (size_t)p);
        const simd_tensor H = gradient[p];
        const simd volume = volume_at(dim, point);
        const simd_tensor R = needs_rotation ? finish_rotation(dim, deformation(dim, H), &search[p])
                                             : simd_tensor_identity(dim);
        simd_tensor P = needs_rotation ? turned_stress(dim, m, -volume, H, R)
                                       : unaligned_stress(dim, m, -volume, H);
        if (m->damping > 0)
            P = simd_tensor_axpy(dim, P, -m->damping * volume,
                                 viscous_stress(dim, m, H, gradient_at(dim, point, &batch->v)));
        put_at(dim, point, P, &batch->u);
        const dilatation own = dilatation_at(dim, m, H, R);
        put_at(dim, point, simd_tensor_scale(dim, -volume, own.gradient), &batch->direction);
        const double *polynomial = fx_polynomials_at(all, first, point.q);
        for (size_t k = 0; k < all->polynomial_count; k++)
            batch->moment[k] += volume * own.value * simd_load(polynomial + k * FX_LANES);
    }
}

__attribute__((noinline)) static void find_moments(const fx_elements *all, const point_material *m,
                                                   const fx_kinematics *now, size_t first,
                                                   projected_batch *batch) {
    differentiate(all, first, now->u, &batch->u);
    if (m->damping > 0)
        differentiate(all, first, now->v, &batch->v);
    memset(batch->moment, 0, all->polynomial_count * sizeof *batch->moment);
    for (size_t q = 0; q < all->count; q += GROUP)
        IN_DIMENSION(all->dim, find_dilatations, all, m, first, q,
                     (int)least_of(GROUP, all->count - q), batch);
}

KERNEL void set_projected_fluxes(int dim, const fx_elements *all, double lambda, size_t first,
                                 projected_batch *batch) {
    for (size_t q = 0; q < all->count; q++) {
        const double *polynomial = fx_polynomials_at(all, first, q);
        simd theta = {0};
        for (size_t k = 0; k < all->polynomial_count; k++)
            theta += batch->moment[k] * simd_load(polynomial + k * FX_LANES);
        const simd pressure = lambda * theta;
        const simd *rest = batch->u.value + q, *direction = batch->direction.value + q;
        TENSOR_OF(P, rest[(size_t)(i * dim + j) * all->count] +
                         pressure * direction[(size_t)(i * dim + j) * all->count]);
        set_flux(dim, gauss_point_at(dim, all, first, q), P, &batch->u);
    }
}

static void projected_elements(const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    const point_material m = material_at(job->discrete, job->now, all->material);
    const double lambda = fx_projected_lambda(job->discrete, job->now, all->material);
    projected_batch batch;
    for (; first < end; first += WIDTH) {
        find_moments(all, &m, job->now, first, &batch);
        IN_DIMENSION(all->dim, set_projected_fluxes, all, lambda, first, &batch);
        integrate(all, first, &batch.u, job->f);
    }
}

static void projected_fused_force(const fx_discretisation *discrete, const fx_kinematics *now,
                                  double *f) {
    over_elements((pass){discrete, now, .f = f}, projected_elements);
}

static fx_strain projected_strain(const fx_discretisation *discrete, const fx_kinematics *now) {
    fx_strain found = element_strain(discrete, now);
    if (isinf(found.energy)) /* as it is where theta has no value */
        return found;
    projected_batch batch;
    FX_EACH_BLOCK(all, discrete) {
        point_material m = material_at(discrete, now, all->material);
        m.damping = 0;
        simd squares = {0};
        for (size_t first = 0; first < all->total; first += WIDTH) {
            find_moments(all, &m, now, first, &batch);
            for (size_t k = 0; k < all->polynomial_count; k++)
                squares += batch.moment[k] * batch.moment[k];
        }
        for (int l = 0; l < WIDTH; l++)
            found.energy += fx_projected_lambda(discrete, now, all->material) * squares[l] / 2;
    }
    return found;
}

static void projected_force(const fx_discretisation *discrete, const fx_kinematics *now,
                            const tensor *dR, double *f) {
    fx_find_pressure(discrete, now, dR, now->pressure);
    element_force(discrete, now, dR, f);
}

static void projected_tangent(const fx_discretisation *discrete, const fx_kinematics *now,
                              fx_coefficients by, double *scratch, const fx_matrix *K) {
    element_tangent(discrete, now, by, scratch, K);
    fx_add_pressure_coupling(discrete, now, by.displacement, scratch, K);
}

#endif
