#ifndef FX_LAW_H
#define FX_LAW_H

#include "flexy/method.h"
#include "math/tensor.h"

/* The formulas that the SIMD kernels hold themselves. They call any other law through its
 * descriptor. */
typedef enum {
    FX_OTHER_LAW,
    FX_HOOKE,
    FX_STVK,
    FX_NEO_HOOKEAN,
    FX_FIXED_COROTATED,
    FX_METRIC,
    FX_ARAP,
    FX_STABLE_NEO_HOOKEAN
} fx_law_formula;

/* A built-in law: its public descriptor, and what else the library may ask of it. */
typedef struct {
    flexy_law descriptor;
    fx_law_formula formula;
    bool is_linear; /* in the aligned frame, so that it takes a stiffness matrix and finite
                       differences */
} fx_law;

/* NULL for a law of the user's own, a copy of one of ours included. */
const fx_law *fx_built_in_law(const flexy_law *law);

extern const fx_law fx_hooke, fx_stvk, fx_neo_hookean, fx_fixed_corotated, fx_metric, fx_arap,
    fx_stable_neo_hookean;

/* What stands for `hooke` in a material with a stiffness matrix: where R is the rotation of the
 * point's own F, and where it is not. */
extern const flexy_law fx_anisotropic_local, fx_anisotropic;

/* Stress over strain in a small uniaxial tension: E, or E / (1 - nu^2) in plane strain. */
static inline double fx_uniaxial_modulus(const flexy_moduli *moduli) {
    const double lambda = moduli->lambda, mu = moduli->mu;
    return 2 * mu * ((moduli->dim * lambda + 2 * mu) / ((moduli->dim - 1) * lambda + 2 * mu));
}

/* J - 1, from H = F - I, with the digits of a small change. */
static inline double fx_dilation(tensor H) {
    return tensor_trace(H) + tensor_trace(tensor_cofactor(H)) + tensor_det(H);
}

/* tr E - j, with Green's strain E and j = J - 1. They cancel at small strain; but
 * J^2 = det(I + 2 E), so their difference is a sum of terms of second order. */
static inline double fx_trace_less_dilation(tensor E, double j) {
    return j * j / 2 - 2 * tensor_trace(tensor_cofactor(E)) - 4 * tensor_det(E);
}

static inline flexy_moduli fx_without_lambda(const flexy_moduli *moduli) {
    return (flexy_moduli){.dim = moduli->dim, .mu = moduli->mu};
}

static inline tensor fx_cofactor_variation(tensor F, tensor dF) {
    vector row[3];
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        row[i] = vector_add(vector_cross(tensor_row(dF, j), tensor_row(F, k)),
                            vector_cross(tensor_row(F, j), tensor_row(dF, k)));
    }
    return tensor_of_rows(row[0], row[1], row[2]);
}

/* C:A = lambda tr(A) I + mu (A + A^T) */
static inline tensor fx_isotropic_stress(const flexy_moduli *moduli, tensor A) {
    return tensor_shift(tensor_scale(2 * moduli->mu, tensor_sym(A)),
                        moduli->lambda * tensor_trace(A));
}

#endif
