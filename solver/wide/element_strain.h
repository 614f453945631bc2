/* The variational scheme's elastic energy, an element a lane. Like the fused force, it keeps
 * nothing at the points. */
#ifndef FX_WIDE_ELEMENT_STRAIN_H
#define FX_WIDE_ELEMENT_STRAIN_H

#include "wide/element.h"
#include "wide/stress.h"

/* Green's for St Venant and Kirchhoff; for Hooke, the symmetric part of R^T F - I. */
KERNEL wtensor strain_of(int dim, const matter *m, wtensor H) {
    if (m->law == FX_STVK)
        return wtensor_sym(dim, wtensor_step(dim, H, wide_all(0.5), wtensor_tmul(dim, H, H)));
    if (!m->turns)
        return wtensor_sym(dim, H);
    const wtensor R = rotation_of(dim, deformation(dim, H));
    return wtensor_sym(dim, wtensor_add(dim, wtensor_tmul(dim, R, H), wrotation_undone(dim, R)));
}

KERNEL void add_strain(int dim, const fx_elements *all, const matter *m, size_t first,
                       const element_slopes *u, fx_strain *found) {
    wide energy = {0};
    for (size_t q = 0; q < all->count; q++) {
        const gauss_point point = gauss_point_at(dim, all, first, q);
        const wtensor H = gradient_at(dim, point, u), F = deformation(dim, H);
        const wtensor e = strain_of(dim, m, H);
        energy += volume_at(dim, point) * wtensor_dot(dim, e, isotropic(dim, m->elastic, e));
        const wide J = dim == 3 ? wtensor_det(F) : F.m[0][0] * F.m[1][1] - F.m[0][1] * F.m[1][0];
        if (wide_any(J < found->least_volume))
            for (size_t l = 0; l < least_of(WIDTH, all->total - first); l++)
                fx_strain_note(found, all->first_point[first + l] + all->point_offset[q], J[l]);
    }
    for (int l = 0; l < WIDTH; l++)
        found->energy += energy[l] / 2;
}

static fx_strain element_strain(const fx_medium *medium, const fx_kinematics *now) {
    const fx_elements *all = medium->data;
    const matter m = matter_of(medium, now);
    fx_strain found = {.least_volume = INFINITY};
    element_slopes u;
    for (size_t first = 0; first < all->total; first += WIDTH) {
        differentiate(all, first, now->u, &u);
        IN_DIMENSION(all->dim, add_strain, all, &m, first, &u, &found);
    }
    return found;
}

#endif
