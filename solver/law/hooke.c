/* Hooke's law in the aligned frame: with e = R^T F - I, W = e:C:e / 2 and P = R (C:e). */
#include "law/law.h"

#include "math/rotation.h"

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const tensor e = rotation_aligned_gradient(tensor_load(R), tensor_load(H));
    return tensor_dot(tensor_sym(e), fx_isotropic_stress(moduli, e)) / 2;
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    const tensor e = rotation_aligned_gradient(tensor_load(R), tensor_load(H));
    tensor_store(P, tensor_mul(tensor_load(R), fx_isotropic_stress(moduli, e)));
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    const tensor frame = tensor_load(R), turn = tensor_load(dR);
    const tensor e = rotation_aligned_gradient(frame, tensor_load(H));
    const tensor de = tensor_add(tensor_tmul(turn, tensor_shift(tensor_load(H), 1)),
                                 tensor_tmul(frame, tensor_load(dH)));
    tensor_store(dP, tensor_add(tensor_mul(turn, fx_isotropic_stress(moduli, e)),
                                tensor_mul(frame, fx_isotropic_stress(moduli, de))));
}

const fx_law fx_hooke = {
    .descriptor =
        {
            .name = "hooke",
            .summary = "Hooke's law in the aligned frame",
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_HOOKE,
    .is_linear = true,
};
