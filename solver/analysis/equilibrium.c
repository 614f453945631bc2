#include "analysis/equilibrium.h"

#include "analysis/failure_location.h"
#include "analysis/free_body.h"
#include "analysis/neutral.h"
#include "base/fail.h"
#include "math/array.h"

enum { MOST_SWEEPS = 100 };

/* Newton's method mends this much round-off in the tangent by itself. */
static const double MOST_ROUND_OFF = 3e-3;

/* Statics has no history, so a remembering extractor sweeps until its frames stand still. */
static void settle_frames(flexy_state *state) {
    const size_t values = 9 * state->model->discrete.points.count;
    for (int sweep = 0; state->frames && sweep < MOST_SWEEPS; sweep++) {
        fx_accept_frames(state);
        fx_update_kinematics(state);
        const double *R = (const double *)state->scratch.now.R,
                     *last = (const double *)state->frames;
        bool is_still = true;
        for (size_t k = 0; k < values; k++)
            is_still &= fabs(R[k] - last[k]) < 1e-15;
        if (is_still)
            return;
    }
}

/* The equations of equilibrium, as Newton's method goes through them. */
typedef struct {
    fx_newton *newton;
    const fx_mixed *mixed; /* NULL for the plain form */
    fx_attempt *attempt;
    double load, least_extent;
    double shift, mean_eigenvalue;
    bool restarts; /* the mixed form, from the displacement's own gradients */
    double slack;  /* how far off that form may leave the body */
    bool warps;
    int free_modes; /* of all the pieces */
} balancing;

static flexy_status evaluate(void *context, double *residual, flexy_error *error) {
    balancing *run = context;
    flexy_state *state = run->newton->state;
    const fx_attempt *attempt = run->attempt;
    if (attempt->interrupt && *attempt->interrupt)
        return FX_FAIL(error, FLEXY_STOPPED, "interrupted at t = %g", attempt->start);
    FX_TRY(fx_report_progress(state, "statics", attempt->start, error));
    settle_frames(state);
    run->slack = 0;
    if (run->mixed && !run->restarts) {
        run->slack = fx_mixed_follow(run->mixed, state) * fx_state_mesh(state)->size;
        fx_net_force_about(state, run->mixed->own, run->mixed->gap, residual);
    } else {
        if (run->mixed)
            fx_mixed_start(run->mixed, state);
        fx_net_force(state, residual);
    }
    run->free_modes = fx_find_free_modes(run->newton);
    return FLEXY_OK;
}

/* Free rigid motions make the tangent singular; a multiple of the mass mends that. It starts as
 * the stiffness of a pendulum under these loads, and decays to this, just above round-off. */
static double least_shift(balancing *run) {
    if (run->mean_eigenvalue == 0)
        run->mean_eigenvalue = fx_newton_mean_eigenvalue(run->newton);
    const fx_solver *solver = &run->newton->solver;
    return (solver->is_refined ? 1e-20 : solver->iterative ? 1e-11 : 1e-14) * run->mean_eigenvalue;
}

/* The supports' move goes through the tangent, so that the body follows them at once. */
static void prescribe_lag(fx_newton *newton) {
    const flexy_state *state = newton->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    double *lag = memcpy(newton->lag, state->u, dofs * sizeof *lag);
    fx_supports_displace(&state->model->supports, state->instant, lag);
    for (size_t dof = 0; dof < dofs; dof++)
        lag[dof] = state->u[dof] - lag[dof];
    newton->solver.prescribed = array_largest(dofs, lag) != 0 ? lag : NULL;
}

/* After a long update the mixed form's own gradients can be so compressed that their tangent is
 * beyond multigrid. Its update is then left out, and that form restarts. */
static bool is_skipped(const fx_solver *solver) {
    return solver->may_refuse && solver->has_refused;
}

static bool factor(void *context) {
    balancing *run = context;
    fx_newton *newton = run->newton;
    const bool predicts = run->attempt->follows_branch && run->attempt->iterations == 0;
    fx_newton_linearise(newton,
                        (fx_coefficients){.displacement = 1, .is_warped = run->warps && !predicts});
    if (run->attempt->iterations == 0)
        prescribe_lag(newton);
    const double shift = run->free_modes ? fmax(run->shift, least_shift(run)) : 0;
    /* Later tangents may be singular for a good reason. */
    const bool is_first = !newton->has_been_measured;
    newton->has_been_measured = true;
    newton->solver.may_refuse = run->slack > 1e-3 * fx_state_mesh(newton->state)->size;
    return (is_first ? fx_newton_factor_with_care(newton, shift, MOST_ROUND_OFF)
                     : fx_newton_factor(newton, shift)) ||
           is_skipped(&newton->solver);
}

static fx_update solve(void *context, double *x) {
    balancing *run = context;
    const flexy_state *state = run->newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);

    fx_solver *solver = &run->newton->solver;
    const double *lag = solver->prescribed;
    solver->prescribed = NULL;
    if (lag)
        array_axpy(mesh->dofs, x, 1, solver->lifted);

    fx_find_pushed_modes(run->newton, x, run->load);
    solver->accuracy =
        fx_model_is_linear(state->model) && run->attempt->iterations == 0 ? 1e-6 : 1e-4;
    fx_solver_solve(solver, x);
    run->restarts = is_skipped(solver);
    solver->may_refuse = false;
    if (run->restarts) {
        memset(x, 0, mesh->dofs * sizeof *x);
        return (fx_update){run->slack};
    }
    const double rigid_move = fx_split_free_modes(run->newton, x);
    if (lag)
        array_axpy(mesh->dofs, x, -1, lag);

    const double move = array_largest(mesh->dofs, x) + rigid_move;
    double *next = memcpy(run->newton->work, state->u, mesh->dofs * sizeof *next);
    array_axpy(mesh->dofs, next, 1, x);
    const double extent = fmax(array_largest(mesh->dofs, next) + rigid_move, run->least_extent);
    /* Restart the mixed iteration when the update is small beside the gradients' mismatch. */
    run->restarts = move < 0.01 * run->slack;
    const double round_off = 1e-6 * extent + 1e-14 * mesh->size,
                 noise = 100 * state->model->noise * mesh->size;
    /* A warped update that shrinks slowly is no sign of round-off. */
    return (fx_update){run->slack + move, run->attempt->tolerance * extent,
                       run->warps ? 0 : round_off, run->warps ? fmax(round_off, noise) : noise};
}

static void move(void *context, const double *update) {
    balancing *run = context;
    flexy_state *state = run->newton->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    array_axpy(dofs, state->u, 1, update);
    for (size_t k = 0; k < fx_state_mesh(state)->piece_count; k++)
        if (run->newton->rigid[k].count > 0)
            fx_rigid_move(state, &run->newton->rigid[k]);
    fx_supports_displace(&state->model->supports, state->instant, state->u);
    if (run->attempt->iterations == 1)
        memcpy(run->attempt->predicted, state->u, dofs * sizeof(double));
    if (!run->warps) /* it is then all the stiffness that a pendulum has */
        run->shift /= 4;
}

/* After an update whose square is within the tolerance, the factors at hand may do for the last. */
static bool finish(void *context, fx_update last) {
    const balancing *run = context;
    flexy_state *state = run->newton->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    double *update = run->newton->residual;
    if (last.size > last.tolerance / sqrt(run->attempt->tolerance))
        return false;
    settle_frames(state);
    fx_net_force(state, update);
    run->newton->solver.accuracy = 1e-2;
    fx_solver_solve(&run->newton->solver, update);
    if (!(array_largest(dofs, update) <= fmin(last.tolerance, 0.1 * last.size)))
        return false;
    array_axpy(dofs, state->u, 1, update);
    state->work.iterations++;
    return true;
}

static flexy_status explain(const fx_newton *newton, const fx_attempt *attempt, flexy_status status,
                            flexy_error *error) {
    flexy_state *state = newton->state;
    if (status == FLEXY_NOT_FINITE && newton->solver.has_refused)
        return FX_FAIL(error, status,
                       "the tangent is not finite, or is too far from stable for multigrid; set "
                       "method.solver to direct");
    if (status == FLEXY_NOT_FINITE)
        return FX_FAIL(error, status,
                       "the forces are not finite at %s, or their tangent is singular",
                       fx_failure_location(state).text);
    if (status != FLEXY_NOT_CONVERGED)
        return status;
    return FX_FAIL(error, status, "Newton's method did not converge in %d iteration%s%s",
                   attempt->iterations, attempt->iterations == 1 ? "" : "s",
                   attempt->is_unconstrained ? "; the supports leave the body free to drift"
                   : attempt->iterations == attempt->most_iterations
                       ? "; raise analysis.iterations, or analysis.steps"
                       : "");
}

flexy_status fx_equilibrate(fx_newton *newton, const fx_mixed *mixed, fx_attempt *attempt,
                            flexy_error *error) {
    flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    attempt->is_unconstrained = fx_place_free_pieces(newton, &attempt->is_damped);
    const bool is_held = !attempt->is_unconstrained, mixes = is_held && mixed->own;
    newton->solver.wants_definite = mixes && attempt->keeps_stable;
    const double load = fx_applied_loads(state, state->scratch.load_force);
    const double pendulum = load / (mesh->total_mass * mesh->size);
    /* A body may come back to its rest shape, beside which no update is small. */
    balancing run = {newton,
                     mixes ? mixed : NULL,
                     attempt,
                     load,
                     .least_extent = 1e-6 * array_largest(mesh->dofs, state->u),
                     .shift = attempt->is_damped ? pendulum : 1e-6 * pendulum,
                     .restarts = true,
                     .warps = fx_warps(&state->model->discrete.method)};
    const fx_nonlinear_system system = {
        &run,
        evaluate,
        factor,
        solve,
        move,
        is_held && !state->model->loads.has_contact ? finish : NULL,
        is_held && fx_model_is_linear(state->model) ? FX_REFACTOR_NEVER : FX_REFACTOR_ALWAYS,
        .most_iterations = attempt->most_iterations,
        .patience = mixes ? attempt->mixed_patience : attempt->plain_patience};
    FX_TRY(explain(newton, attempt, fx_newton_iterate(newton, &system, &attempt->iterations, error),
                   error));
    settle_frames(state);
    if (run.warps) { /* only the exact tangent tells whether it is stable */
        fx_update_kinematics(state);
        fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
        if (is_held)
            fx_newton_factor(newton, 0);
    }
    if (!is_held)
        fx_newton_factor(newton, fmax(fx_neutral_shift(state->model, load), least_shift(&run)));
    fx_solver_test(&newton->solver);
    attempt->unstable = newton->solver.indefinite;
    return fx_solver_check_memory(&newton->solver, error);
}
