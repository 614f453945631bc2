/* The stress and its change, one point a lane: law/ and scheme/stress.c, widened. */
#ifndef FX_SIMD_STRESS_H
#define FX_SIMD_STRESS_H

#include "simd/rotation.h"
#include "simd/volume_laws.h"

/* C:A */
KERNEL simd_tensor isotropic(int dim, lame moduli, simd_tensor A) {
    const simd pressure = moduli.lambda * simd_tensor_trace(dim, A);
    TENSOR_OF(stress,
              i == j ? 2 * moduli.mu * A.m[i][i] + pressure : moduli.mu * (A.m[i][j] + A.m[j][i]));
    return stress;
}

/* Where R^T F is symmetric, R C:(R^T F - I) is 2 mu (F - R) + lambda tr(R^T F - I) R.
 * It is multiplied by a weight. */
KERNEL simd_tensor corotated_stress(int dim, lame moduli, simd weight, simd_tensor H,
                                    simd_tensor R) {
    const simd_tensor D = simd_rotation_undone(dim, R);
    const simd shear = 2 * moduli.mu * weight;
    const simd pressure =
        moduli.lambda * weight * (simd_tensor_dot(dim, R, H) + simd_tensor_trace(dim, D));
    TENSOR_OF(P, shear * (H.m[i][j] - D.m[j][i]) + pressure * R.m[i][j]);
    return P;
}

/* C:E, with Green's strain. */
KERNEL simd_tensor second_stress(int dim, lame moduli, simd_tensor H) {
    const simd_tensor B = metric_change(dim, H);
    return simd_tensor_shift(dim, simd_tensor_scale(dim, simd_all(moduli.mu), B),
                             moduli.lambda / 2 * simd_tensor_trace(dim, B));
}

/* P times a weight, for a corotated law whose R is the rotation of the point's own F. */
KERNEL simd_tensor turned_stress(int dim, const point_material *m, simd weight, simd_tensor H,
                                 simd_tensor R) {
    const simd_tensor P = corotated_stress(dim, m->elastic, weight, H, R);
    if (m->law == FX_HOOKE)
        return P;
    return simd_tensor_axpy(dim, P, m->volume_modulus * weight * dilation(dim, H),
                            deformation(dim, cofactor_change(dim, H)));
}

/* The same for the laws that need no rotation, and for Hooke's where nothing turns. */
KERNEL simd_tensor unaligned_stress(int dim, const point_material *m, simd weight, simd_tensor H) {
    if (has_volume_term(m))
        return volume_stress(dim, m, weight, H);
    if (m->law == FX_STVK)
        return simd_tensor_mul(dim, deformation(dim, H),
                               simd_tensor_scale(dim, weight, second_stress(dim, m->elastic, H)));
    return simd_tensor_scale(dim, weight, isotropic(dim, m->elastic, H));
}

/* F E', to be multiplied by the damping. Unaligned, F is the identity here. */
KERNEL simd_tensor viscous_stress(int dim, const point_material *m, simd_tensor H,
                                  simd_tensor rate) {
    if (!m->turns)
        return simd_tensor_sym(dim, rate);
    const simd_tensor F = deformation(dim, H);
    return simd_tensor_mul(dim, F, simd_tensor_sym(dim, simd_tensor_tmul(dim, F, rate)));
}

/* What the change of stress at a point depends on, whatever its direction. */
typedef struct {
    simd_tensor F, R, compliance;
    simd_tensor stress; /* in the aligned frame, or the second Piola-Kirchhoff stress */
    simd_tensor rate;
    simd_tensor cofactor; /* these two are for a law with a term in J */
    volume_terms volume;
} linearisation;

/* At the lattice's points of those indices. */
KERNEL void linearise(int dim, const point_material *m, const fx_kinematics *now,
                      const size_t *point, linearisation *at) {
    const simd_tensor H = simd_tensor_gather(dim, now->H, point);
    at->F = deformation(dim, H);
    if (m->damping > 0)
        at->rate = simd_tensor_gather(dim, now->rate, point);
    if (m->law == FX_STVK) {
        at->stress = second_stress(dim, m->elastic, H);
        return;
    }
    if (has_volume_term(m)) {
        at->cofactor = deformation(dim, cofactor_change(dim, H));
        at->volume = volume_terms_at(dim, m, H);
    }
    if (!is_corotated(m))
        return;
    const simd_tensor R = at->R = simd_tensor_gather(dim, now->R, point);
    at->stress =
        isotropic(dim, m->elastic,
                  simd_tensor_add(dim, simd_tensor_tmul(dim, R, H), simd_rotation_undone(dim, R)));
    at->compliance = m->follows ? simd_rotation_compliance(dim, simd_tensor_tmul(dim, R, at->F))
                                : (simd_tensor){0};
}

KERNEL simd_tensor corotated_variation(int dim, const point_material *m, const linearisation *at,
                                       simd_tensor dF) {
    const simd_tensor dR = simd_rotation_variation(dim, at->R, at->compliance, dF);
    const simd_tensor de =
        simd_tensor_add(dim, simd_tensor_tmul(dim, dR, at->F), simd_tensor_tmul(dim, at->R, dF));
    return simd_tensor_add(dim, simd_tensor_mul(dim, dR, at->stress),
                           simd_tensor_mul(dim, at->R, isotropic(dim, m->elastic, de)));
}

KERNEL simd_tensor elastic_variation(int dim, const point_material *m, const linearisation *at,
                                     simd_tensor dF) {
    if (m->law == FX_STVK) {
        const simd_tensor dS = isotropic(dim, m->elastic, simd_tensor_tmul(dim, at->F, dF));
        return simd_tensor_add(dim, simd_tensor_mul(dim, dF, at->stress),
                               simd_tensor_mul(dim, at->F, dS));
    }
    const simd_tensor dP = is_corotated(m) ? corotated_variation(dim, m, at, dF) : (simd_tensor){0};
    if (!has_volume_term(m))
        return dP;
    return simd_tensor_add(dim, dP, volume_variation(dim, &at->volume, at->F, at->cofactor, dF));
}

KERNEL simd_tensor viscous_variation(int dim, const point_material *m, const linearisation *at,
                                     simd_tensor dF, simd_tensor dRate) {
    if (!m->turns)
        return simd_tensor_sym(dim, dRate);
    const simd_tensor E_rate = simd_tensor_sym(dim, simd_tensor_tmul(dim, at->F, at->rate));
    const simd_tensor dE_rate =
        simd_tensor_sym(dim, simd_tensor_add(dim, simd_tensor_tmul(dim, dF, at->rate),
                                             simd_tensor_tmul(dim, at->F, dRate)));
    return simd_tensor_add(dim, simd_tensor_mul(dim, dF, E_rate),
                           simd_tensor_mul(dim, at->F, dE_rate));
}

/* The change of P when the gradients of u and v change by their shares of `change`. */
KERNEL simd_tensor stress_variation(int dim, const point_material *m, const linearisation *at,
                                    fx_coefficients by, simd_tensor change) {
    const simd_tensor dF = simd_tensor_scale(dim, simd_all(by.displacement), change);
    const simd_tensor dP = elastic_variation(dim, m, at, dF);
    if (m->damping == 0)
        return dP;
    const simd_tensor dRate = simd_tensor_scale(dim, simd_all(by.velocity), change);
    return simd_tensor_axpy(dim, dP, simd_all(m->damping),
                            viscous_variation(dim, m, at, dF, dRate));
}

#endif
