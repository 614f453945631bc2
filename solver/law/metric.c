/* Terzopoulos's energy (3.3), a weighted square of the change in the metric tensor. We weight it
 * with the rest metric, so that it does not depend on the map, and with one constant, which gives
 * the material's modulus Y in tension: W = (Y / 8) |F^T F - I|^2. Nothing couples one stretch to
 * another, so this is `stvk` with a Poisson ratio of 0. */
#include "law/law.h"

static flexy_moduli uncoupled(const flexy_moduli *moduli) {
    return (flexy_moduli){.dim = moduli->dim, .mu = fx_uniaxial_modulus(moduli) / 2};
}

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const flexy_moduli weights = uncoupled(moduli);
    return fx_stvk.descriptor.energy(&weights, H, R);
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    const flexy_moduli weights = uncoupled(moduli);
    fx_stvk.descriptor.stress(&weights, H, R, P);
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    const flexy_moduli weights = uncoupled(moduli);
    fx_stvk.descriptor.variation(&weights, H, R, dH, dR, dP);
}

const fx_law fx_metric = {
    .descriptor =
        {
            .name = "metric",
            .summary = "Terzopoulos's square of the change in the metric; it has no Poisson effect",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_METRIC,
};
