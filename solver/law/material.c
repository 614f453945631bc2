#include "law/material.h"

#include "base/fail.h"
#include "math/array.h"

#include <lapacke.h>

/* Room for the rounding in a matrix that was computed, relative to its diagonal. */
static const double MOST_ASYMMETRY = 1e-10, LEAST_PIVOT = 1e-14;

fx_material fx_material_of(const flexy_material *given, bool pointwise) {
    const flexy_law *law = !given->stiffness ? given->law
                           : pointwise       ? &fx_anisotropic_local
                                             : &fx_anisotropic;
    const fx_law *ours = fx_built_in_law(law);
    return (fx_material){law, .damping = given->damping, ours ? ours->formula : FX_OTHER_LAW,
                         given};
}

static flexy_status check_stiffness(int n, const double *C, flexy_error *error) {
    const char *subject = "material.stiffness";
    if (!isfinite(array_largest((size_t)n * (size_t)n, C)))
        return FX_INVALID(error, subject, "every entry of the stiffness must be finite");
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (fabs(C[n * i + j] - C[n * j + i]) >
                MOST_ASYMMETRY * sqrt(fabs(C[n * i + i])) * sqrt(fabs(C[n * j + j])))
                return FX_INVALID(error, subject,
                                  "the stiffness must be symmetric, but has %.12g in row %d, "
                                  "column %d and %.12g in row %d, column %d",
                                  C[n * i + j], i + 1, j + 1, C[n * j + i], j + 1, i + 1);
    double L[36];
    memcpy(L, C, (size_t)n * (size_t)n * sizeof *L);
    int failed = LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', n, L, n);
    for (int i = 0; i < n && !failed; i++)
        if (L[n * i + i] * L[n * i + i] <= LEAST_PIVOT * C[n * i + i])
            failed = i + 1;
    if (failed)
        return FX_INVALID(error, subject,
                          "the stiffness must be positive definite, so that every strain stores "
                          "energy, but its leading %d x %d block is not",
                          failed, failed);
    return FLEXY_OK;
}

/* Voigt's mean: the isotropic material with the same two traces, C_iijj and C_ijij. */
static flexy_moduli mean_moduli(int d, const double *C) {
    double iijj = 0, ijij = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            iijj += C[6 * i + j];
        ijij += C[6 * i + i] + 2 * C[6 * (i + 3) + i + 3];
    }
    const double mu = (d * ijij - iijj) / (d * (d - 1) * (d + 2));
    return (flexy_moduli){d, (iijj / d - 2 * mu) / d, mu, C};
}

flexy_status fx_find_moduli(fx_material *own, const flexy_body *body, fx_pool *pool,
                            flexy_error *error) {
    const flexy_material *material = own->given;
    flexy_moduli *moduli = &own->moduli;
    const int dim = body->dim, n = dim == 2 ? 3 : 6;
    if (!material->stiffness) {
        const double nu = material->poisson, mu = material->young / (2 * (1 + nu));
        const double lambda = 2 * mu * nu / (body->plane_stress ? 1 - nu : 1 - 2 * nu);
        *moduli = (flexy_moduli){dim, lambda, mu};
        return FLEXY_OK;
    }
    FX_TRY(check_stiffness(n, material->stiffness, error));
    double *C = FX_TAKE(pool, 36, double);
    if (!C)
        return FX_NO_MEMORY(error, "the stiffness");
    const int place[6] = {0, 1, dim == 2 ? 5 : 2, 3, 4, 5};
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            C[6 * place[i] + place[j]] =
                material->stiffness[n * i + j] / 2 + material->stiffness[n * j + i] / 2;
    *moduli = mean_moduli(dim, C);
    return FLEXY_OK;
}
