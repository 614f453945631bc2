/* A law in C, with one fault for each value of FAULT. It is examples/cofactor.py, with a variation,
 * and an energy that is not 0 at rest. */
#include <flexy/plugin.h>

enum {
    NONE,
    SIGN_IN_TANGENT,
    TERM_LOST_FROM_TANGENT,
    WRONG_MODULUS,
    SIZE_OF_J,
    WRONG_ENERGY,
    TRANSPOSED
};

/* cof F is cross(F, F). */
static void cross(const double *A, const double *B, double *C) {
    for (int k = 0; k < 9; k++) {
        const int i = (k / 3 + 1) % 3 * 3, m = (k / 3 + 2) % 3 * 3, j = (k + 1) % 3,
                  n = (k + 2) % 3;
        C[k] = A[i + j] * B[m + n] - A[i + n] * B[m + j];
    }
}

static double dot(const double *A, const double *B, int count) {
    return count ? *A * *B + dot(A + 1, B + 1, count - 1) : 0;
}

typedef struct {
    double F[9], cofactor[9], sign, J, bulk, pressure;
} point;

static point point_at(const flexy_moduli *moduli, const double *H) {
    point at = {.bulk = moduli->lambda + (FAULT == WRONG_MODULUS ? 0 : moduli->mu)};
    for (int k = 0; k < 9; k++)
        at.F[k] = H[k] + (k % 4 == 0);
    cross(at.F, at.F, at.cofactor);
    at.sign = FAULT == SIZE_OF_J && dot(at.F, at.cofactor, 3) < 0 ? -1 : 1;
    at.J = at.sign * dot(at.F, at.cofactor, 3);
    at.pressure = at.sign * (at.bulk * (at.J - 1) - moduli->mu);
    return at;
}

static double energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const point at = point_at(moduli, H);
    return moduli->mu * (dot(at.F, at.F, 9) / 2 - at.J - 2) +
           at.bulk * (at.J - 1) * (at.J - 1) / (FAULT == WRONG_ENERGY ? 1 : 2);
}

static void stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    const point at = point_at(moduli, H);
    for (int k = 0; k < 9; k++)
        P[FAULT == TRANSPOSED ? k % 3 * 3 + k / 3 : k] =
            moduli->mu * at.F[k] + at.pressure * at.cofactor[k];
}

static void variation(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP) {
    const point at = point_at(moduli, H);
    double left[9], right[9];
    cross(at.F, dH, left);
    cross(dH, at.F, right);
    left[5] *= FAULT == SIGN_IN_TANGENT ? -1 : 1;
    for (int k = 0; k < 9; k++)
        dP[k] = (FAULT == TERM_LOST_FROM_TANGENT ? 0 : moduli->mu * dH[k]) +
                at.pressure * (left[k] + right[k]) +
                at.bulk * dot(at.cofactor, dH, 9) * at.cofactor[k];
}

static const flexy_law rubber = {
    .name = NAME,
    .objective = true,
    .energy = energy,
    .stress = stress,
    .variation = variation,
    .order = 3,
    .traits = {.promises = FLEXY_INVARIANT | FLEXY_ISOTROPIC | FLEXY_HOOKEAN | FLEXY_EXACT_TANGENT |
                           FLEXY_KEEPS_ANGULAR_MOMENTUM | FLEXY_KEEPS_ENERGY},
};

FLEXY_PLUGIN(.law = &rubber);
