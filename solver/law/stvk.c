/* St Venant and Kirchhoff: Hooke's law on Green's strain E. W = E:C:E / 2 and P = F (C:E). */
#include "law/law.h"

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    (void)R;
    const tensor E = tensor_green(tensor_load(H));
    return tensor_dot(E, fx_isotropic_stress(moduli, E)) / 2;
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    (void)R;
    const tensor S = fx_isotropic_stress(moduli, tensor_green(tensor_load(H)));
    tensor_store(P, tensor_mul(tensor_shift(tensor_load(H), 1), S));
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    (void)R, (void)dR;
    const tensor F = tensor_shift(tensor_load(H), 1), dF = tensor_load(dH);
    const tensor S = fx_isotropic_stress(moduli, tensor_green(tensor_load(H)));
    const tensor dS = fx_isotropic_stress(moduli, tensor_tmul(F, dF));
    tensor_store(dP, tensor_add(tensor_mul(dF, S), tensor_mul(F, dS)));
}

const fx_law fx_stvk = {
    .descriptor =
        {
            .name = "stvk",
            .summary = "St Venant and Kirchhoff: Hooke's law on Green's strain",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_STVK,
};
