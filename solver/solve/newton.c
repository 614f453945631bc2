#include "solve/newton.h"

#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"
#include "solve/rigid.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>

enum { KRYLOV_SIZE = 120 };

/* Raising the diagonal by this share keeps round-off from making a tangent indefinite. */
static const double BOOST = 1e-14;

static bool reserve_krylov(fx_newton *newton, const fx_grid *grid) {
    if (!newton->krylov) {
        newton->krylov = FX_TAKE(&newton->pool, (KRYLOV_SIZE + 1) * grid->dofs, double);
        newton->hessenberg =
            FX_TAKE(&newton->pool, (size_t)KRYLOV_SIZE * (KRYLOV_SIZE + 1), double);
    }
    return !newton->pool.failed;
}

flexy_status fx_newton_prepare(fx_newton *newton, flexy_state *state, flexy_error *error) {
    const fx_supports *supports = &state->model->supports;
    const double epoch = state->clock.epoch;
    if (newton->state && epoch >= newton->numbered_at && epoch < newton->next_release)
        return fx_system_check_memory(&newton->system, error);
    fx_newton_free(newton);
    FX_TRY(fx_reserve_tangent(state, error));
    FX_TRY(fx_system_prepare(&newton->system, supports, &state->scratch.tangent, epoch,
                             state->path->cholesky, error));
    if (state->scratch.turn && !reserve_krylov(newton, supports->grid))
        return FX_NO_MEMORY(error, "the alignment's coupling");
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

static void make_preconditioner(fx_newton *newton) {
    flexy_state *state = newton->state;
    fx_matrix_scale_diagonal(&state->scratch.tangent, 1 + BOOST);
    if (newton->product.loads.value) {
        fx_matrix_clear(&newton->product.loads);
        fx_add_load_tangent(state, newton->shares, &newton->product.loads);
    }
}

void fx_newton_assemble(fx_newton *newton, fx_shares shares) {
    newton->shares = shares;
    fx_assemble_tangent(newton->state, shares);
    if (newton->is_refined)
        make_preconditioner(newton);
}

bool fx_newton_factor(fx_newton *newton, double shift) {
    FX_HOLD_BLAS;
    flexy_state *state = newton->state;
    state->work.factorisations++;
    newton->shift = shift;
    return fx_system_factor(&newton->system, &state->scratch.tangent, shift,
                            fx_tangent_is_symmetric(state));
}

void fx_random_vector(const fx_grid *grid, int seed, double *x) {
    LAPACKE_dlarnv_work(2, (lapack_int[]){1, 2 + seed / 4096, 3 + seed % 4093, 5}, (int)grid->dofs,
                        x);
}

/* A random load moves mainly the softest modes. Their stiffness is what is left when the matrix's
 * entries cancel, and each entry has its round-off. */
static double measure_round_off(fx_newton *newton, double *load, double *x) {
    const flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    const fx_freedom freedom = fx_find_freedom(state, newton->system.held);
    double amount[6];
    fx_random_vector(grid, 0, load);
    fx_freedom_split(state, &freedom, load, amount);
    for (size_t dof = 0; dof < grid->dofs; dof++)
        load[dof] *= grid->mass[dof / (size_t)grid->dim];
    fx_system_solve(&newton->system, load, x);
    fx_freedom_split(state, &freedom, x, amount);
    const double stiffness = fabs(array_dot(grid->dofs, x, load));
    return stiffness > 0 ? DBL_EPSILON * fx_matrix_trace(&state->scratch.tangent, x) / stiffness
                         : 0;
}

bool fx_newton_factor_with_care(fx_newton *newton, double shift, double most_round_off) {
    FX_HOLD_BLAS;
    const flexy_model *model = newton->state->model;
    const fx_grid *grid = &model->medium.grid;
    const bool is_regular = fx_newton_factor(newton, shift);
    const double worst_case = DBL_EPSILON * pow(grid->size / grid->spacing, 4) *
                              fx_stiffest_modulus(model) / model->medium.moduli.mu;
    if (newton->is_refined || worst_case < most_round_off)
        return is_regular;
    fx_pool passing = {0};
    double *space = FX_TAKE(&passing, 2 * grid->dofs, double);
    newton->round_off = !space       ? 0
                        : is_regular ? measure_round_off(newton, space, space + grid->dofs)
                                     : 1;
    fx_pool_free(&passing);
    if (newton->round_off < most_round_off ||
        !model->medium.method.scheme->kernels->integrates_stress)
        return is_regular;
    newton->product = fx_product_make(&newton->pool, model);
    if (!reserve_krylov(newton, grid))
        return false;
    newton->is_refined = true;
    make_preconditioner(newton);
    return fx_newton_factor(newton, shift);
}

/* Extends the orthonormal basis by the preconditioned tangent's image of vector j. */
static void arnoldi_step(fx_newton *newton, size_t j, double *column) {
    const size_t n = newton->system.grid->dofs;
    double *last = newton->krylov + j * n, *next = last + n;
    memset(next, 0, n * sizeof *next);
    if (newton->is_refined)
        fx_add_product(newton->state, &newton->product, newton->shift, last, next);
    else
        fx_add_turning(newton->state, -newton->shares.displacement, last, next);
    fx_system_solve(&newton->system, next, next);
    if (!newton->is_refined)
        array_step(n, next, 1, last);
    array_orthonormalise(n, j + 1, newton->krylov, column);
}

/* GMRES adds to the factors' solution x what they lack. That is the digits of a thin body's softest
 * modes, or the coupling of distant nodes by a blended rotation, which no band can hold. Under
 * `global` the coupling has rank 1 or 3, and takes as many steps and one. */
static void refine(fx_newton *newton, double *x) {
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
        refine(newton, x);
}
