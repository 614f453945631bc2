/* W = mu (tr E - ln J) + (lambda / 2) ln^2 J, and P = (mu (F F^T - I) + lambda ln J I) F^-T.
 * Where J <= 0 the energy is infinite and the stress NaN, so that a solver shortens its step. */
#include "law/law.h"

#include <gsl/gsl_sf_log.h>

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    (void)R;
    const double j = fx_dilation(tensor_load(H));
    if (!(j > -1))
        return isnan(j) ? NAN : INFINITY;
    const tensor E = tensor_green(tensor_load(H));
    const double log_J = log1p(j);
    const double excess = fabs(j) < 0.5 ? fx_trace_less_dilation(E, j) - gsl_sf_log_1plusx_mx(j)
                                        : tensor_trace(E) - log_J;
    return moduli->mu * excess + moduli->lambda * log_J * log_J / 2;
}

typedef struct {
    double log_J;
    tensor dual; /* F^-T */
} volume_change;

static volume_change measure(tensor H) {
    const double j = fx_dilation(H), J = j > -1 ? 1 + j : NAN;
    return (volume_change){log1p(j), tensor_scale(1 / J, tensor_cofactor(tensor_shift(H, 1)))};
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    (void)R;
    const volume_change now = measure(tensor_load(H));
    const tensor spatial_strain = tensor_green(tensor_transpose(tensor_load(H)));
    const tensor kirchhoff =
        tensor_shift(tensor_scale(2 * moduli->mu, spatial_strain), moduli->lambda * now.log_J);
    tensor_store(P, tensor_mul(kirchhoff, now.dual));
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    (void)R, (void)dR;
    const volume_change now = measure(tensor_load(H));
    const tensor dF = tensor_load(dH);
    const tensor twist = tensor_mul(now.dual, tensor_tmul(dF, now.dual));
    const tensor sum =
        tensor_axpy(tensor_scale(moduli->mu, dF), moduli->mu - moduli->lambda * now.log_J, twist);
    tensor_store(dP, tensor_axpy(sum, moduli->lambda * tensor_dot(now.dual, dF), now.dual));
}

const fx_law fx_neo_hookean = {
    .descriptor =
        {
            .name = "neo-hookean",
            .summary =
                "compressible rubber, whose energy grows without bound as its volume vanishes",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_NEO_HOOKEAN,
};
