#include "analysis/newton.h"

#include "base/fail.h"
#include "base/threads.h"
#include "linear/vectors.h"
#include "math/array.h"
#include "model/pressure.h"

#include <float.h>

/* The flops of a factorisation, for each unknown, over which multigrid is tried. A cube breaks even
 * at a fifth of this, and the margin is for long cells. */
static const double DEAR_FLOPS = 3e5;

/* Multigrid's cycles grow with the root of the bulk modulus over the shear modulus. */
static double dear_flops(const fx_newton *newton, const flexy_model *model) {
    const flexy_method *method = &model->discrete.method;
    double ratio = 1;
    FX_EACH_MATERIAL(own, model) {
        ratio = fmax(ratio, own->moduli.lambda / (2 * own->moduli.mu));
    }
    return method->solver == FLEXY_SOLVER_MULTIGRID
               ? 0
               : DEAR_FLOPS * sqrt(ratio) * (newton->use == FX_MANY_SOLVES ? 4 : 1);
}

flexy_status fx_newton_prepare(fx_newton *newton, flexy_state *state, flexy_error *error) {
    const fx_supports *supports = &state->model->supports;
    const fx_mesh *mesh = fx_state_mesh(state);
    const double epoch = state->instant.epoch;
    if (newton->state && epoch >= newton->numbered_at && epoch < newton->next_release)
        return fx_solver_check_memory(&newton->solver, error);
    const fx_tangent_use use = newton->use;
    fx_newton_free(newton);
    newton->use = use;
    FX_TRY(fx_reserve_tangent(state, error));
    newton->constrained = FX_TAKE(&newton->pool, mesh->dofs, bool);
    bool *along_axes = FX_TAKE(&newton->pool, mesh->dofs, bool);
    newton->rigid = FX_TAKE(&newton->pool, mesh->piece_count, fx_rigid_modes);
    newton->residual = FX_TAKE(&newton->pool, mesh->dofs, double);
    newton->lag = FX_TAKE(&newton->pool, mesh->dofs, double);
    newton->work = FX_TAKE(&newton->pool, 2 * mesh->dofs, double);
    if (newton->pool.failed)
        return FX_NO_MEMORY(error, "the equations");
    fx_supports_mask(supports, epoch, newton->constrained);
    fx_mark_rollers(supports, epoch,
                    memcpy(along_axes, newton->constrained, mesh->dofs * sizeof *along_axes));
    newton->solver.axes = supports->rollers.axes;
    if (use != FX_NEEDS_FACTORS && state->model->discrete.method.solver != FLEXY_SOLVER_DIRECT) {
        newton->solver.work = &state->multigrid_work;
        newton->solver.dear_flops = dear_flops(newton, state->model);
    }
    FX_TRY(fx_solver_prepare(&newton->solver, mesh,
                             state->model->discrete.method.scheme->kernels->reach, along_axes,
                             state->backend->cholesky, error));
    newton->state = state;
    newton->numbered_at = epoch;
    newton->next_release = fx_supports_next_release(supports, epoch);
    return FLEXY_OK;
}

void fx_newton_free(fx_newton *newton) {
    fx_solver_free(&newton->solver);
    fx_pool_free(&newton->pool);
    *newton = (fx_newton){0};
}

void fx_newton_linearise(fx_newton *newton, fx_coefficients by) {
    newton->tangent = fx_linearise(newton->state, by);
}

double fx_newton_mean_eigenvalue(fx_newton *newton) {
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    fx_tangent unshifted = newton->tangent;
    unshifted.by_mass = 0;
    fx_operator_diagonal(&unshifted.base, newton->work);
    double trace = 0;
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        trace += newton->work[dof];
    return fabs(trace) / mesh->total_mass;
}

bool fx_newton_factor(fx_newton *newton, double shift) {
    newton->state->work.factorisations++;
    newton->tangent.by_mass = shift;
    return fx_solver_factor(&newton->solver, &newton->tangent.base);
}

void fx_random_vector(const fx_mesh *mesh, int seed, double *x) {
    fx_vector_random(mesh->dofs, seed, x);
}

static void remove_rigid_motion(const fx_newton *newton, double *x) {
    FX_EACH_PIECE(piece, fx_state_mesh(newton->state)) {
        fx_rigid_modes rigid = fx_find_rigid_modes(newton->state, piece, newton->constrained);
        fx_rigid_split(newton->state, &rigid, x);
    }
}

/* A random load moves mainly the softest modes. Their stiffness is what is left when the matrix's
 * entries cancel, and each entry has its round-off. */
static double measure_round_off(fx_newton *newton) {
    FX_HOLD_BLAS;
    const flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    double *load = newton->work, *x = load + mesh->dofs;
    fx_random_vector(mesh, 0, load);
    remove_rigid_motion(newton, load);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        x[dof] = load[dof] *= mesh->mass[dof / (size_t)mesh->dim];
    fx_solver_precondition(&newton->solver, x);
    remove_rigid_motion(newton, x);
    const double stiffness = fabs(array_dot(mesh->dofs, x, load));
    return stiffness > 0 ? DBL_EPSILON * fx_solver_diagonal_form(&newton->solver, x) / stiffness
                         : 0;
}

bool fx_newton_factor_with_care(fx_newton *newton, double shift, double most_round_off) {
    const flexy_model *model = newton->state->model;
    const fx_mesh *mesh = &model->discrete.mesh;
    const bool is_regular = fx_newton_factor(newton, shift);
    const double worst_case = DBL_EPSILON * pow(mesh->size / mesh->spacing, 4) *
                              fx_stiffest_modulus(model) / fx_softest_modulus(model);
    if (newton->solver.is_refined || worst_case < most_round_off)
        return is_regular;
    newton->round_off = is_regular ? measure_round_off(newton) : 1;
    if (newton->round_off < most_round_off || !newton->tangent.base.precise_product)
        return is_regular;
    newton->solver.is_refined = true;
    return fx_newton_factor(newton, shift);
}

static bool has_converged(fx_update update, double previous) {
    const double tiny = 1e-300; /* among the subnormals, no test could be met */
    return update.size <= fmax(update.tolerance, tiny) ||
           (update.size <= update.round_off && update.size > 0.7 * previous) ||
           (update.size < update.noise && update.size >= previous);
}

/* Updates are always taken in full. On a thin body the first ones raise the residual a great deal,
 * and a line search that refuses them takes twenty times as many, or never starts. */
static flexy_status iterate(fx_newton *newton, const fx_nonlinear_system *system, int *iterations,
                            flexy_error *error) {
    const bool reuses = system->refactoring == FX_REFACTOR_WHEN_SLOW;
    double *x = newton->residual, previous = INFINITY, smallest = INFINITY;
    bool refactors = !system->has_factors;
    for (int idle = 0;
         *iterations < system->most_iterations && (!system->patience || idle < system->patience);) {
        FX_TRY(system->evaluate(system->context, x, error));
        const bool is_regular = isfinite(array_largest(fx_state_mesh(newton->state)->dofs, x)) &&
                                (!refactors || system->factor(system->context));
        const fx_update update = is_regular ? system->solve(system->context, x) : (fx_update){NAN};
        FX_TRY(fx_solver_check_memory(&newton->solver, error));
        newton->state->work.iterations += is_regular;
        const bool converged = has_converged(update, previous);
        const bool is_misled =
            is_regular && reuses && !refactors && !converged && !(update.size < previous);
        if (!is_misled && !isfinite(update.size))
            return FLEXY_NOT_FINITE;
        ++*iterations;
        if (is_misled) { /* by old factors */
            refactors = true;
            continue;
        }
        if (refactors)
            fx_predict_pressure(newton->state, x);
        system->move(system->context, x);
        if (converged || (system->finish && system->finish(system->context, update)))
            return FLEXY_OK;
        refactors = system->refactoring == FX_REFACTOR_ALWAYS ||
                    (reuses && update.size > update.round_off && update.size > 0.1 * previous);
        idle = update.size < smallest ? 0 : idle + 1;
        smallest = fmin(smallest, update.size);
        previous = update.size;
    }
    return FLEXY_NOT_CONVERGED;
}

flexy_status fx_newton_iterate(fx_newton *newton, const fx_nonlinear_system *system,
                               int *iterations, flexy_error *error) {
    fx_begin_predicting_pressure(newton->state);
    const flexy_status status = iterate(newton, system, iterations, error);
    fx_end_predicting_pressure(newton->state, status == FLEXY_OK);
    return status;
}
