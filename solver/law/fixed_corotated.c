/* W = mu |F - R|^2 + (lambda / 2) (J - 1)^2: Hooke's term in mu, with the true change of volume
 * in place of the strain's trace. P gains lambda (J - 1) cof F. */
#include "law/law.h"

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    const double j = fx_dilation(tensor_load(H));
    return fx_hooke.descriptor.energy(&shear, H, R) + moduli->lambda * j * j / 2;
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    fx_hooke.descriptor.stress(&shear, H, R, P);
    tensor_store(P, tensor_axpy(tensor_load(P), moduli->lambda * fx_dilation(tensor_load(H)),
                                tensor_cofactor(tensor_shift(tensor_load(H), 1))));
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    fx_hooke.descriptor.variation(&shear, H, R, dH, dR, dP);
    const tensor F = tensor_shift(tensor_load(H), 1), dF = tensor_load(dH);
    const tensor cofactor = tensor_cofactor(F);
    const tensor swelling = tensor_axpy(tensor_scale(tensor_dot(cofactor, dF), cofactor),
                                        fx_dilation(tensor_load(H)), fx_cofactor_variation(F, dF));
    tensor_store(dP, tensor_axpy(tensor_load(dP), moduli->lambda, swelling));
}

const fx_law fx_fixed_corotated = {
    .descriptor =
        {
            .name = "fixed-corotated",
            .summary = "the aligned law, with the true change of volume",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_FIXED_COROTATED,
};
