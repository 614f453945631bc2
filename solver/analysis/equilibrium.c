#include "analysis/equilibrium.h"

#include "analysis/failure_location.h"
#include "analysis/rigid.h"
#include "base/fail.h"
#include "math/array.h"

enum { MOST_SWINGS = 400, MOST_SWEEPS = 100 };

/* Newton's method mends this much round-off in the tangent by itself. */
static const double MOST_ROUND_OFF = 3e-3;

flexy_status fx_require_anchored(fx_newton *newton, flexy_error *error) {
    const flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    double *f = state->scratch.load_force;
    const double total = fx_applied_loads(state, f);
    for (int i = 0; i < mesh->dim; i++) {
        bool constrained = false;
        double net = 0;
        for (size_t dof = (size_t)i; dof < mesh->dofs; dof += (size_t)mesh->dim) {
            constrained |= newton->constrained[dof];
            net += f[dof];
        }
        constrained |= i == mesh->dim - 1 && state->model->loads.has_contact && net < 0;
        if (!constrained && fabs(net) > 1e-10 * total)
            return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                           "the body is free to drift at t = %g: the loads sum to %.3g along %c, "
                           "and no support holds %c",
                           state->instant.time, net, "xyz"[i], "xyz"[i]);
    }
    return FLEXY_OK;
}

/* The rigid motions that neither a support nor contact with a floor prevents. */
static fx_rigid_modes find_free_modes(const fx_newton *newton) {
    const flexy_state *state = newton->state;
    bool *constrained = state->scratch.constrained;
    memcpy(constrained, newton->constrained, fx_state_mesh(state)->dofs * sizeof *constrained);
    fx_loads_contacts(&state->model->loads, fx_state_configuration(state), constrained);
    return fx_find_rigid_modes(state, constrained);
}

/* A body that only a floor can hold up is first lowered on to it. */
static void lower_to_floor(const fx_newton *newton) {
    flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dim = (size_t)mesh->dim;
    const double depth = fx_loads_contacts(&state->model->loads, fx_state_configuration(state),
                                           state->scratch.constrained);
    for (size_t dof = dim - 1; dof < mesh->dofs; dof += dim)
        if (newton->constrained[dof] || depth > 0)
            return;
    for (size_t dof = dim - 1; dof < mesh->dofs; dof += dim)
        state->u[dof] += depth - 1e-12 * mesh->size; /* so that round-off leaves no gap */
}

static bool turns(const fx_mesh *mesh, fx_twist mode) {
    return vector_norm(mode.turn) * mesh->size >= 1e-6 * vector_norm(mode.shift);
}

/* A body that can swing is first turned, rigidly, downhill until its loads balance. Newton alone
 * could as well settle upside down. */
static void swing_into_balance(flexy_state *state, const bool *constrained) {
    const fx_mesh *mesh = fx_state_mesh(state);
    double *f = state->scratch.load_force;
    const double total = fx_applied_loads(state, f);
    for (int swing = 0; total > 0 && swing < MOST_SWINGS; swing++) {
        const fx_rigid_modes rigid = fx_find_rigid_modes(state, constrained);
        double amount[6] = {0}, torque = 0;
        for (int j = 0; j < rigid.count; j++) {
            /* No load has an arm longer than the body, so this step cannot overshoot. */
            const double turn = vector_norm(rigid.mode[j].turn);
            const double power = fx_rigid_power(state, &rigid, j, f);
            if (!turns(mesh, rigid.mode[j]))
                continue;
            amount[j] = power / (turn * turn * total * mesh->size * rigid.count);
            torque = fmax(torque, fabs(power) / turn);
        }
        if (torque <= 1e-9 * total * mesh->size)
            return;
        fx_rigid_move(state, &rigid, amount);
    }
}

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

/* Brings a body that the supports leave free near to where it will lie. */
static void place_unconstrained_body(fx_newton *newton, fx_attempt *attempt) {
    flexy_state *state = newton->state;
    const fx_loads *loads = &state->model->loads;
    const fx_rigid_modes rigid = fx_find_rigid_modes(state, newton->constrained);
    attempt->is_unconstrained = rigid.count > 0;
    attempt->is_damped = attempt->is_unconstrained && loads->has_contact;
    for (int j = 0; j < rigid.count; j++)
        attempt->is_damped |= turns(fx_state_mesh(state), rigid.mode[j]);
    if (attempt->is_unconstrained && loads->has_contact) {
        lower_to_floor(newton);
    } else if (attempt->is_unconstrained && !loads->follows &&
               state->model->discrete.method.alignment->turns) {
        swing_into_balance(state, newton->constrained);
        flexy_state_set(state, NULL, NULL);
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
    fx_rigid_modes rigid;
    double amount[6]; /* of each in the update */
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
    run->rigid = find_free_modes(run->newton);
    return FLEXY_OK;
}

/* Free rigid motions make the tangent singular; a multiple of the mass mends that. It starts as
 * the stiffness of a pendulum under these loads, and decays to this, just above round-off. */
static double least_shift(balancing *run) {
    if (run->mean_eigenvalue == 0)
        run->mean_eigenvalue = fx_newton_mean_eigenvalue(run->newton);
    return (run->newton->solver.is_refined ? 1e-20 : 1e-14) * run->mean_eigenvalue;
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

static bool factor(void *context) {
    balancing *run = context;
    fx_newton *newton = run->newton;
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
    if (run->attempt->iterations == 0)
        prescribe_lag(newton);
    const double shift = run->rigid.count ? fmax(run->shift, least_shift(run)) : 0;
    /* Later tangents may be singular for a good reason. */
    const bool is_first = !newton->has_been_measured;
    newton->has_been_measured = true;
    return is_first ? fx_newton_factor_with_care(newton, shift, MOST_ROUND_OFF)
                    : fx_newton_factor(newton, shift);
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

    /* Along a mode that nothing pushes, the update is only magnified round-off. */
    bool pushed[6] = {false};
    for (int j = 0; j < run->rigid.count; j++)
        pushed[j] = run->load > 0 && fabs(fx_rigid_power(state, &run->rigid, j, x)) >
                                         1e-11 * run->load / sqrt(mesh->total_mass);
    fx_solver_solve(solver, x);
    fx_rigid_split(state, &run->rigid, x, run->amount);
    for (int j = 0; j < 6; j++)
        run->amount[j] = pushed[j] ? run->amount[j] : 0;
    if (lag)
        array_axpy(mesh->dofs, x, -1, lag);

    const double rigid_move = array_largest(6, run->amount) / sqrt(mesh->total_mass);
    const double move = array_largest(mesh->dofs, x) + rigid_move;
    double *next = memcpy(run->newton->work, state->u, mesh->dofs * sizeof *next);
    array_axpy(mesh->dofs, next, 1, x);
    const double extent = fmax(array_largest(mesh->dofs, next) + rigid_move, run->least_extent);
    /* Restart the mixed iteration when the update is small beside the gradients' mismatch. */
    run->restarts = move < 0.01 * run->slack;
    return (fx_update){run->slack + move, run->attempt->tolerance * extent,
                       1e-6 * extent + 1e-14 * mesh->size, 100 * state->model->noise * mesh->size};
}

static void move(void *context, const double *update) {
    balancing *run = context;
    flexy_state *state = run->newton->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    array_axpy(dofs, state->u, 1, update);
    if (run->rigid.count > 0)
        fx_rigid_move(state, &run->rigid, run->amount);
    fx_supports_displace(&state->model->supports, state->instant, state->u);
    if (run->attempt->iterations == 1)
        memcpy(run->attempt->predicted, state->u, dofs * sizeof(double));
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
    fx_solver_solve(&run->newton->solver, update);
    if (!(array_largest(dofs, update) <= fmin(last.tolerance, 0.1 * last.size)))
        return false;
    array_axpy(dofs, state->u, 1, update);
    state->work.iterations++;
    return true;
}

static flexy_status explain(flexy_state *state, const fx_attempt *attempt, flexy_status status,
                            flexy_error *error) {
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
    place_unconstrained_body(newton, attempt);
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
                     .restarts = true};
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
    FX_TRY(explain(state, attempt, fx_newton_iterate(newton, &system, &attempt->iterations, error),
                   error));
    settle_frames(state);
    /* The shift may hide an instability, but must still cover a neutral mode. */
    if (!is_held)
        fx_newton_factor(newton, fmax(1e-6 * pendulum, least_shift(&run)));
    attempt->unstable = newton->solver.indefinite;
    return FLEXY_OK;
}
