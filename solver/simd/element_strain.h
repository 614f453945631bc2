/* The variational scheme's elastic energy, an element a lane. Like the fused force, it keeps
 * nothing at the points. */
#ifndef FX_SIMD_ELEMENT_STRAIN_H
#define FX_SIMD_ELEMENT_STRAIN_H

#include "simd/element.h"
#include "simd/stress.h"

/* Green's for St Venant and Kirchhoff; for Hooke, the symmetric part of R^T F - I. */
KERNEL simd_tensor strain_of(int dim, const point_material *m, simd_tensor H) {
    if (m->law == FX_STVK)
        return simd_tensor_scale(dim, simd_all(0.5), metric_change(dim, H));
    if (!m->turns)
        return simd_tensor_sym(dim, H);
    const simd_tensor R = rotation_of(dim, deformation(dim, H));
    return simd_tensor_sym(
        dim, simd_tensor_add(dim, simd_tensor_tmul(dim, R, H), simd_rotation_undone(dim, R)));
}

KERNEL simd energy_density(int dim, const point_material *m, simd_tensor H) {
    const simd of_volume = has_volume_term(m) ? volume_energy(dim, m, H) : (simd){0};
    if (m->law != FX_STVK && !is_corotated(m))
        return of_volume;
    const simd_tensor e = strain_of(dim, m, H);
    return of_volume + 0.5 * simd_tensor_dot(dim, e, isotropic(dim, m->elastic, e));
}

KERNEL void add_strain(int dim, const fx_elements *all, const point_material *m, size_t first,
                       const element_slopes *u, fx_strain *found) {
    simd energy = {0};
    for (size_t q = 0; q < all->count; q++) {
        const gauss_point point = gauss_point_at(dim, all, first, q);
        const simd_tensor H = gradient_at(dim, point, u), F = deformation(dim, H);
        energy += volume_at(dim, point) * energy_density(dim, m, H);
        const simd J =
            dim == 3 ? simd_tensor_det(F) : F.m[0][0] * F.m[1][1] - F.m[0][1] * F.m[1][0];
        if (simd_any(J < found->least_volume))
            for (size_t l = 0; l < least_of(WIDTH, all->total - first); l++)
                fx_strain_note(found, all->first_point[first + l] + all->point_offset[q], J[l]);
    }
    for (int l = 0; l < WIDTH; l++)
        found->energy += energy[l];
}

static fx_strain element_strain(const fx_discretisation *discrete, const fx_kinematics *now) {
    fx_strain found = {.least_volume = INFINITY};
    element_slopes u;
    FX_EACH_BLOCK(all, discrete) {
        const point_material m = material_at(discrete, now, all->material);
        for (size_t first = 0; first < all->total; first += WIDTH) {
            differentiate(all, first, now->u, &u);
            IN_DIMENSION(all->dim, add_strain, all, &m, first, &u, &found);
        }
    }
    return found;
}

#endif
