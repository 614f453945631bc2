#include "linear/gmres.h"

#include "math/array.h"

#include <cblas.h>

enum { MOST_STEPS = 120 };

fx_gmres fx_gmres_make(fx_pool *pool, size_t size) {
    return (fx_gmres){size, FX_TAKE(pool, (MOST_STEPS + 1) * size, double),
                      FX_TAKE(pool, (size_t)MOST_STEPS * (MOST_STEPS + 1), double)};
}

fx_gmres_result fx_gmres_solve(const fx_gmres *space, fx_linear_map *A, void *context,
                               double tolerance, double *x) {
    const size_t n = space->size;
    const double size = sqrt(array_dot(n, x, x));
    if (!(size > 0))
        return (fx_gmres_result){.is_converged = size == 0};
    memcpy(space->basis, x, n * sizeof *x);
    array_scale(n, space->basis, 1 / size);
    double cosine[MOST_STEPS], sine[MOST_STEPS], residual[MOST_STEPS + 1] = {size};
    size_t steps = 0;
    for (; steps < MOST_STEPS && fabs(residual[steps]) > tolerance * size; steps++) {
        double *column = space->hessenberg + steps * (MOST_STEPS + 1);
        A(context, space->basis + steps * n, space->basis + (steps + 1) * n);
        array_orthonormalise(n, steps + 1, space->basis, column);
        for (size_t i = 0; i < steps; i++)
            cblas_drot(1, &column[i], 1, &column[i + 1], 1, cosine[i], sine[i]);
        cblas_drotg(&column[steps], &column[steps + 1], &cosine[steps], &sine[steps]);
        cblas_drot(1, &residual[steps], 1, &residual[steps + 1], 1, cosine[steps], sine[steps]);
    }
    /* The square part of Hessenberg's matrix lacks the last rotation. */
    bool is_negative = steps > 0 && cosine[steps - 1] < 0;
    for (size_t i = 0; i < steps; i++)
        is_negative ^= space->hessenberg[i * (MOST_STEPS + 2)] < 0;
    const fx_gmres_result result = {(int)steps, fabs(residual[steps]) <= tolerance * size,
                                    is_negative};
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, (int)steps,
                space->hessenberg, MOST_STEPS + 1, residual, 1);
    cblas_dgemv(CblasColMajor, CblasNoTrans, (int)n, (int)steps, 1, space->basis, (int)n, residual,
                1, 0, x, 1);
    return result;
}
