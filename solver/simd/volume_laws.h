/* Energies in |F|^2 and J, one point a lane: law/neo_hookean.c, law/stable_neo_hookean.c, and what
 * law/fixed_corotated.c adds to Hooke's. The stress of each is a F + b cof F. */
#ifndef FX_SIMD_VOLUME_LAWS_H
#define FX_SIMD_VOLUME_LAWS_H

#include "simd/invariants.h"
#include "simd/logarithm.h"
#include "simd/point_material.h"

typedef struct {
    simd a, b;
    simd sum;              /* a + b, which vanishes at rest */
    simd a_slope, b_slope; /* with |F|^2 / 2, and with J */
} volume_terms;

KERNEL volume_terms volume_terms_at(int dim, const point_material *m, simd_tensor H) {
    const double mu = m->elastic.mu, l = m->volume_modulus;
    const simd j = dilation(dim, H);
    if (m->law == FX_NEO_HOOKEAN) {
        const simd pressure = l * simd_log1p(j).value, r = 1 / (1 + j), b = (pressure - mu) * r;
        return (volume_terms){simd_all(mu), b, (mu * j + pressure) * r, .b_slope = (l * r - b) * r};
    }
    if (m->law == FX_FIXED_COROTATED)
        return (volume_terms){.b = l * j, .sum = l * j, .b_slope = simd_all(l)};
    const simd i = simd_tensor_trace(dim, metric_change(dim, H)), r = 1 / (4 + i);
    const simd barrier = mu / 3 * i * r;
    return (volume_terms){mu + barrier, l * j - mu, barrier + l * j, 8 * mu / 3 * r * r,
                          simd_all(l)};
}

KERNEL simd_tensor volume_stress(int dim, const point_material *m, simd weight, simd_tensor H) {
    const volume_terms terms = volume_terms_at(dim, m, H);
    return simd_tensor_shift(dim,
                             simd_tensor_axpy(dim, simd_tensor_scale(dim, weight * terms.a, H),
                                              weight * terms.b, cofactor_change(dim, H)),
                             weight * terms.sum);
}

KERNEL simd_tensor volume_variation(int dim, const volume_terms *terms, simd_tensor F,
                                    simd_tensor cofactor, simd_tensor dF) {
    const simd da = terms->a_slope * simd_tensor_dot(dim, F, dF),
               db = terms->b_slope * simd_tensor_dot(dim, cofactor, dF);
    const simd_tensor change = cofactor_variation(dim, F, dF);
    TENSOR_OF(dP, terms->a * dF.m[i][j] + da * F.m[i][j] + terms->b * change.m[i][j] +
                      db * cofactor.m[i][j]);
    return dP;
}

KERNEL simd volume_energy(int dim, const point_material *m, simd_tensor H) {
    const double mu = m->elastic.mu, l = m->volume_modulus;
    const simd j = dilation(dim, H);
    if (m->law == FX_FIXED_COROTATED)
        return l / 2 * j * j;
    /* tr E - j: see fx_trace_less_dilation. In 2D, B is padded with zeros. */
    const simd_tensor B = metric_change(dim, H);
    const simd trace = simd_tensor_trace(dim, B) / 2;
    const simd_mask is_small = j * j < 0.25;
    const simd excess =
        (j * j - simd_tensor_trace(3, simd_tensor_cofactor(B)) - simd_tensor_det(B)) / 2;
    const logarithm ln = simd_log1p(m->law == FX_NEO_HOOKEAN ? j : trace / 2);
    if (m->law == FX_STABLE_NEO_HOOKEAN)
        return mu * (simd_choose(is_small, excess, trace - j) + 2 * ln.deficit / 3) + l / 2 * j * j;
    const simd shear = simd_choose(is_small, excess + ln.deficit, trace - ln.value);
    return simd_choose(j <= -1, simd_all(INFINITY), mu * shear + l / 2 * ln.value * ln.value);
}

#endif
