#include "solve/newton.h"

#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

#include <cblas.h>

enum { KRYLOV_SIZE = 120 };

flexy_status fx_newton_prepare(fx_newton *newton, flexy_state *state, flexy_error *error) {
    const fx_supports *supports = &state->model->supports;
    const double epoch = state->clock.epoch;
    if (newton->state && epoch >= newton->numbered_at && epoch < newton->next_release)
        return fx_system_check_memory(&newton->system, error);
    fx_newton_free(newton);
    FX_TRY(fx_reserve_tangent(state, error));
    FX_TRY(fx_system_prepare(&newton->system, supports, &state->scratch.tangent, epoch,
                             state->path->cholesky, error));
    if (state->scratch.turn) {
        newton->krylov = FX_TAKE(&newton->pool, (KRYLOV_SIZE + 1) * supports->grid->dofs, double);
        newton->hessenberg =
            FX_TAKE(&newton->pool, (size_t)KRYLOV_SIZE * (KRYLOV_SIZE + 1), double);
        if (newton->pool.failed)
            return FX_NO_MEMORY(error, "the alignment's coupling");
    }
    newton->state = state;
    newton->numbered_at = epoch;
    newton->next_release = fx_supports_next_release(supports, epoch);
    return FLEXY_OK;
}

void fx_newton_free(fx_newton *newton) {
    fx_system_free(&newton->system);
    fx_pool_free(&newton->pool);
    *newton = (fx_newton){0};
}

void fx_newton_assemble(fx_newton *newton, fx_shares shares) {
    newton->shares = shares;
    fx_assemble_tangent(newton->state, shares);
}

bool fx_newton_factor(fx_newton *newton, double shift) {
    FX_HOLD_BLAS;
    flexy_state *state = newton->state;
    state->work.factorisations++;
    return fx_system_factor(&newton->system, &state->scratch.tangent, shift,
                            fx_tangent_is_symmetric(state));
}

/* Extends the orthonormal basis by the preconditioned tangent's image of vector j. */
static void arnoldi_step(fx_newton *newton, size_t j, double *column) {
    const size_t n = newton->system.grid->dofs;
    double *last = newton->krylov + j * n, *next = last + n;
    memset(next, 0, n * sizeof *next);
    fx_add_turning(newton->state, -newton->shares.displacement, last, next);
    fx_system_solve(&newton->system, next, next);
    array_step(n, next, 1, last);
    for (size_t i = 0; i <= j; i++) {
        column[i] = array_dot(n, newton->krylov + i * n, next);
        array_step(n, next, -column[i], newton->krylov + i * n);
    }
    column[j + 1] = sqrt(array_dot(n, next, next));
    if (column[j + 1] > 0)
        array_scale(n, next, 1 / column[j + 1]);
}

/* A blended rotation couples distant nodes, which no band can hold. GMRES adds that coupling to
 * the banded solution x. Under `global` it has rank 1 or 3, and takes as many steps and one. */
static void couple_rotations(fx_newton *newton, double *x) {
    const size_t n = newton->system.grid->dofs;
    const double size = sqrt(array_dot(n, x, x));
    if (!(size > 0))
        return;
    memcpy(newton->krylov, x, n * sizeof *x);
    array_scale(n, newton->krylov, 1 / size);
    double cosine[KRYLOV_SIZE], sine[KRYLOV_SIZE], residual[KRYLOV_SIZE + 1] = {size};
    size_t steps = 0;
    for (; steps < KRYLOV_SIZE && fabs(residual[steps]) > 1e-10 * size; steps++) {
        double *column = newton->hessenberg + steps * (KRYLOV_SIZE + 1);
        arnoldi_step(newton, steps, column);
        for (size_t i = 0; i < steps; i++)
            cblas_drot(1, &column[i], 1, &column[i + 1], 1, cosine[i], sine[i]);
        cblas_drotg(&column[steps], &column[steps + 1], &cosine[steps], &sine[steps]);
        cblas_drot(1, &residual[steps], 1, &residual[steps + 1], 1, cosine[steps], sine[steps]);
    }
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, (int)steps,
                newton->hessenberg, KRYLOV_SIZE + 1, residual, 1);
    cblas_dgemv(CblasColMajor, CblasNoTrans, (int)n, (int)steps, 1, newton->krylov, (int)n,
                residual, 1, 0, x, 1);
}

void fx_newton_solve(fx_newton *newton, double *x) {
    FX_HOLD_BLAS;
    fx_system_solve(&newton->system, x, x);
    if (newton->krylov)
        couple_rotations(newton, x);
}
