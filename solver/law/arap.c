/* As rigid as possible: W = mu |F - R|^2, which is `hooke` without its term in lambda. Its Poisson
 * ratio is 0 and its Young's modulus 2 mu, so it is the stated material only where nu = 0. */
#include "law/law.h"

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    return fx_hooke.descriptor.energy(&shear, H, R);
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    fx_hooke.descriptor.stress(&shear, H, R, P);
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    const flexy_moduli shear = fx_without_lambda(moduli);
    fx_hooke.descriptor.variation(&shear, H, R, dH, dR, dP);
}

const fx_law fx_arap = {
    .descriptor =
        {
            .name = "arap",
            .summary =
                "as rigid as possible: the distance from a rotation; it has no Poisson effect",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_ARAP,
};
