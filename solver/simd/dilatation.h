/* A law's measure of the change of volume, one point a lane: law/dilatation.c, widened. */
#ifndef FX_SIMD_DILATATION_H
#define FX_SIMD_DILATATION_H

#include "simd/stress.h"

typedef struct {
    simd value;
    simd_tensor gradient;
} dilatation;

KERNEL dilatation dilatation_at(int dim, const point_material *m, simd_tensor H, simd_tensor R) {
    if (m->law == FX_HOOKE)
        return (dilatation){
            simd_tensor_dot(dim, R, H) + simd_tensor_trace(dim, simd_rotation_undone(dim, R)), R};
    if (m->law == FX_STVK)
        return (dilatation){simd_tensor_trace(dim, H) + 0.5 * simd_tensor_dot(dim, H, H),
                            deformation(dim, H)};
    const simd j = dilation(dim, H);
    const simd_tensor cofactor = deformation(dim, cofactor_change(dim, H));
    if (m->law == FX_NEO_HOOKEAN)
        return (dilatation){simd_log1p(j).value, simd_tensor_scale(dim, 1 / (1 + j), cofactor)};
    return (dilatation){j, cofactor};
}

/* Puts the stress of a projected pressure, which is held, among what the law's stress varies by. */
KERNEL void hold_pressure(int dim, const point_material *m, simd pressure, linearisation *at) {
    if (!has_volume_term(m)) {
        at->stress = simd_tensor_shift(dim, at->stress, pressure);
    } else if (m->law == FX_NEO_HOOKEAN) {
        const simd J = simd_vector_dot(dim, simd_tensor_row(dim, at->F, 0),
                                       simd_tensor_row(dim, at->cofactor, 0));
        at->volume.b += pressure / J;
        at->volume.b_slope -= pressure / (J * J);
    } else {
        at->volume.b += pressure;
    }
}

#endif
