/* Smith, de Goes and Kim (2018). With I = |F|^2, and less its value at rest,
 *
 *     W = (m / 2) (I - 3 - ln(I + 1)) + (l / 2) (J - 1 - 3 m / 4 l)^2.
 *
 * Their moduli, m = 4 mu / 3 and l = lambda + 5 mu / 6, make it Hooke's law at small strain. Below
 * it is multiplied out in i = I - 3 and j = J - 1, so that a small strain keeps its digits. */
#include "law/law.h"

#include <gsl/gsl_sf_log.h>

static double volume_modulus(const flexy_moduli *moduli) {
    return moduli->lambda + 5 * moduli->mu / 6;
}

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    (void)R;
    const tensor E = tensor_green(tensor_load(H));
    const double x = tensor_trace(E) / 2, j = fx_dilation(tensor_load(H));
    const double barrier = fabs(x) < 0.5 ? -gsl_sf_log_1plusx_mx(x) : x - log1p(x);
    const double excess = fabs(j) < 0.5 ? fx_trace_less_dilation(E, j) : 2 * x - j;
    return moduli->mu * (excess + 2 * barrier / 3) + volume_modulus(moduli) * j * j / 2;
}

/* P = mu (F - cof F) + mu i / (3 (4 + i)) F + l j cof F */
static void stress(const flexy_moduli *moduli, const double *gradient, const double *R, double *P) {
    (void)R;
    const tensor H = tensor_load(gradient), F = tensor_shift(H, 1);
    const double i = 2 * tensor_trace(H) + tensor_dot(H, H);
    const tensor distortion = tensor_sub(
        tensor_shift(tensor_scale(2, tensor_sym(H)), -tensor_trace(H)), tensor_cofactor(H));
    const tensor shear = tensor_scale(moduli->mu, tensor_axpy(distortion, i / (3 * (4 + i)), F));
    tensor_store(P,
                 tensor_axpy(shear, volume_modulus(moduli) * fx_dilation(H), tensor_cofactor(F)));
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    (void)R, (void)dR;
    const tensor F = tensor_shift(tensor_load(H), 1), dF = tensor_load(dH);
    const tensor cofactor = tensor_cofactor(F);
    const double m = 4 * moduli->mu / 3, l = volume_modulus(moduli), r = 1 / (tensor_dot(F, F) + 1);
    tensor sum = tensor_axpy(tensor_scale(m * (1 - r), dF), 2 * m * r * r * tensor_dot(F, dF), F);
    sum = tensor_axpy(sum, l * tensor_dot(cofactor, dF), cofactor);
    tensor_store(dP, tensor_axpy(sum, l * fx_dilation(tensor_load(H)) - moduli->mu,
                                 fx_cofactor_variation(F, dF)));
}

const fx_law fx_stable_neo_hookean = {
    .descriptor =
        {
            .name = "stable-neo-hookean",
            .summary = "Smith, de Goes and Kim's rubber, which stays finite when inverted",
            .objective = true,
            .energy = energy,
            .stress = stress,
            .variation = variation,
        },
    .formula = FX_STABLE_NEO_HOOKEAN,
};
