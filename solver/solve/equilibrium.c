/* Steps are always taken in full. On a thin body the first ones raise the residual a great deal,
 * and a line search that refuses them takes twenty times as many, or never starts. */
#include "solve/equilibrium.h"

#include "base/fail.h"
#include "math/array.h"
#include "solve/rigid.h"
#include "solve/spot.h"

enum { MOST_SWINGS = 400, MOST_SWEEPS = 100 };

/* Newton's method mends this much round-off in the tangent by itself. */
static const double MOST_ROUND_OFF = 3e-3;

flexy_status fx_require_anchored(fx_newton *newton, flexy_error *error) {
    const flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    double *f = state->scratch.force;
    const double total = fx_applied_loads(state, f);
    for (int i = 0; i < grid->dim; i++) {
        bool held = false;
        double net = 0;
        for (size_t dof = (size_t)i; dof < grid->dofs; dof += (size_t)grid->dim) {
            held |= newton->system.held[dof];
            net += f[dof];
        }
        held |= i == grid->dim - 1 && state->model->live_loads.floor_count > 0 && net < 0;
        if (!held && fabs(net) > 1e-10 * total)
            return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                           "the body is free to drift at t = %g: the loads sum to %.3g along %c, "
                           "and no support holds %c",
                           state->clock.time, net, "xyz"[i], "xyz"[i]);
    }
    return FLEXY_OK;
}

/* The rigid motions that neither a support nor contact with a floor prevents. */
static fx_freedom find_freedom(const fx_newton *newton) {
    const flexy_state *state = newton->state;
    bool *held = state->scratch.held;
    memcpy(held, newton->system.held, fx_state_grid(state)->dofs * sizeof *held);
    fx_floor_contacts(&state->model->live_loads, fx_state_pose(state), held);
    return fx_find_freedom(state, held);
}

/* A body that only a floor can hold up is first lowered on to it. */
static void lower_to_floor(const fx_newton *newton) {
    flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    const size_t dim = (size_t)grid->dim;
    const double depth =
        fx_floor_contacts(&state->model->live_loads, fx_state_pose(state), state->scratch.held);
    for (size_t dof = dim - 1; dof < grid->dofs; dof += dim)
        if (newton->system.held[dof] || depth > 0)
            return;
    for (size_t dof = dim - 1; dof < grid->dofs; dof += dim)
        state->u[dof] += depth - 1e-12 * grid->size; /* so that round-off leaves no gap */
}

static bool turns(const fx_grid *grid, fx_twist mode) {
    return vector_norm(mode.turn) * grid->size >= 1e-6 * vector_norm(mode.shift);
}

/* A body that can swing is first turned, rigidly, downhill until its loads balance. Newton alone
 * could as well settle upside down. */
static void swing_into_balance(flexy_state *state, const bool *held) {
    const fx_grid *grid = fx_state_grid(state);
    double *f = state->scratch.force;
    const double total = fx_applied_loads(state, f);
    for (int swing = 0; total > 0 && swing < MOST_SWINGS; swing++) {
        const fx_freedom freedom = fx_find_freedom(state, held);
        double amount[6] = {0}, torque = 0;
        for (int j = 0; j < freedom.count; j++) {
            /* No load has an arm longer than the body, so this step cannot overshoot. */
            const double turn = vector_norm(freedom.mode[j].turn);
            const double power = fx_freedom_power(state, &freedom, j, f);
            if (!turns(grid, freedom.mode[j]))
                continue;
            amount[j] = power / (turn * turn * total * grid->size * freedom.count);
            torque = fmax(torque, fabs(power) / turn);
        }
        if (torque <= 1e-9 * total * grid->size)
            return;
        fx_freedom_move(state, &freedom, amount);
    }
}

/* Statics has no history, so a remembering extractor sweeps until its frames stand still. */
static void settle_frames(flexy_state *state) {
    const size_t values = 9 * state->model->medium.points.count;
    for (int sweep = 0; state->frames && sweep < MOST_SWEEPS; sweep++) {
        fx_accept_frames(state);
        fx_observe(state);
        double *change = (double *)state->scratch.now.R;
        array_step(values, change, -1, (const double *)state->frames);
        if (array_largest(values, change) < 1e-15)
            return;
    }
}

/* Free rigid motions make the tangent singular; a multiple of the mass mends that. It starts as
 * the stiffness of a pendulum under these loads, and decays to just above round-off. */
static double least_shift(const fx_newton *newton) {
    const flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    return (newton->is_refined ? 1e-20 : 1e-14) *
           fabs(fx_matrix_trace(&state->scratch.tangent, NULL)) / grid->total_mass;
}

/* Solves for the update that balances scratch.force, and applies it. Returns its size; NaN if there
 * is none. */
static double iterate(fx_newton *newton, double load, double shift, bool keeps_factors) {
    flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    double *update = state->scratch.force, *lag = state->scratch.spare;
    if (!isfinite(array_largest(grid->dofs, update)))
        return NAN;
    const fx_freedom freedom = find_freedom(newton);
    if (!keeps_factors) {
        fx_newton_assemble(newton, (fx_shares){.displacement = 1});
        shift = freedom.count ? fmax(shift, least_shift(newton)) : 0;
        /* Later tangents may be singular for a good reason. */
        const bool is_first = !newton->has_been_measured;
        newton->has_been_measured = true;
        if (!(is_first ? fx_newton_factor_with_care(newton, shift, MOST_ROUND_OFF)
                       : fx_newton_factor(newton, shift)))
            return NAN;
    }

    /* The supports' move goes through the tangent, so that the body follows them at once. */
    memcpy(lag, state->u, grid->dofs * sizeof *lag);
    fx_supports_displace(&state->model->supports, state->clock, lag);
    array_step(grid->dofs, lag, -1, state->u);
    if (array_largest(grid->dofs, lag) != 0)
        fx_matrix_apply(&state->scratch.tangent, -1, lag, update);

    /* Along a mode that nothing pushes, the update is only magnified round-off. */
    bool pushed[6] = {false};
    for (int j = 0; j < freedom.count; j++)
        pushed[j] = load > 0 && fabs(fx_freedom_power(state, &freedom, j, update)) >
                                    1e-11 * load / sqrt(grid->total_mass);
    fx_newton_solve(newton, update);
    double amount[6] = {0};
    fx_freedom_split(state, &freedom, update, amount);
    for (int j = 0; j < freedom.count; j++)
        amount[j] = pushed[j] ? amount[j] : 0;

    array_step(grid->dofs, update, 1, lag);
    array_step(grid->dofs, state->u, 1, update);
    if (freedom.count > 0)
        fx_freedom_move(state, &freedom, amount);
    fx_supports_displace(&state->model->supports, state->clock, state->u);
    state->work.iterations++;
    return array_largest(grid->dofs, update) + array_largest(6, amount) / sqrt(grid->total_mass);
}

/* Puts the net force in scratch.force. Returns how far off its mixed form may leave the body. */
static double evaluate(flexy_state *state, const fx_mixed *mixed, bool restarts) {
    settle_frames(state);
    if (restarts || !mixed) {
        if (mixed)
            fx_mixed_start(mixed, state);
        fx_net_force(state, state->scratch.force);
        return 0;
    }
    const double gap = fx_mixed_follow(mixed, state);
    fx_net_force_about(state, mixed->own, mixed->gap, state->scratch.force);
    return gap * fx_state_grid(state)->size;
}

/* Takes one more update, on the factors at hand, if it is no larger than `most`. */
static bool finish_on_old_factors(fx_newton *newton, double most) {
    flexy_state *state = newton->state;
    const size_t dofs = fx_state_grid(state)->dofs;
    double *update = state->scratch.force;
    evaluate(state, NULL, false);
    fx_newton_solve(newton, update);
    if (!(array_largest(dofs, update) <= most))
        return false;
    array_step(dofs, state->u, 1, update);
    state->work.iterations++;
    return true;
}

/* Brings a body that the supports leave free near to where it will lie. */
static void place_loose_body(fx_newton *newton, fx_attempt *attempt) {
    flexy_state *state = newton->state;
    const fx_live_loads *live = &state->model->live_loads;
    const fx_freedom freedom = fx_find_freedom(state, newton->system.held);
    attempt->is_loose = freedom.count > 0;
    attempt->is_damped = attempt->is_loose && live->floor_count > 0;
    for (int j = 0; j < freedom.count; j++)
        attempt->is_damped |= turns(fx_state_grid(state), freedom.mode[j]);
    if (attempt->is_loose && live->floor_count > 0) {
        lower_to_floor(newton);
    } else if (attempt->is_loose && !live->follows &&
               state->model->medium.method.alignment->turns) {
        swing_into_balance(state, newton->system.held);
        flexy_state_set(state, NULL, NULL);
    }
}

static flexy_status check_in(const flexy_state *state, const fx_attempt *attempt,
                             flexy_error *error) {
    if (attempt->interrupt && *attempt->interrupt)
        return FX_FAIL(error, FLEXY_STOPPED, "interrupted at t = %g", attempt->start);
    return fx_report_progress(state, "statics", attempt->start, error);
}

static flexy_status converge(fx_newton *newton, const fx_mixed *mixed, fx_attempt *attempt,
                             flexy_error *error) {
    flexy_state *state = newton->state;
    const fx_grid *grid = fx_state_grid(state);
    const bool is_loose = attempt->is_loose;
    const double tolerance = attempt->tolerance,
                 load = fx_applied_loads(state, state->scratch.force);
    const double pendulum = load / (grid->total_mass * grid->size);
    double shift = attempt->is_damped ? pendulum : 1e-6 * pendulum;
    double previous = INFINITY, smallest = INFINITY;
    const bool has_one_tangent = !is_loose && fx_model_is_linear(state->model);
    const bool has_smooth_tangent = !is_loose && state->model->live_loads.floor_count == 0;
    const int patience = mixed ? attempt->mixed_patience : attempt->plain_patience;
    /* A body may come back to its rest shape, beside which no update is small. */
    const double least_extent = 1e-6 * array_largest(grid->dofs, state->u);
    bool restarts = true;
    for (int idle = 0;
         attempt->iterations < attempt->most_iterations && (!patience || idle < patience);) {
        FX_TRY(check_in(state, attempt, error));
        const double slack = evaluate(state, mixed, restarts);
        const double move =
            iterate(newton, load, shift, attempt->iterations > 0 && has_one_tangent);
        const double update = slack + move;
        restarts = move < 0.01 * slack; /* a gap that moves nothing is no false stretch */
        FX_TRY(fx_system_check_memory(&newton->system, error));
        if (!isfinite(update))
            return FX_FAIL(error, FLEXY_NOT_FINITE,
                           "the forces are not finite at %s, or their tangent is singular",
                           fx_trouble_spot(state).text);
        if (attempt->iterations++ == 0)
            memcpy(attempt->predicted, state->u, grid->dofs * sizeof(double));
        const double extent = fmax(array_largest(grid->dofs, state->u), least_extent);
        /* An update that still shrinks, however slowly, is not yet a method's noise. */
        const bool is_noise = update < 100 * state->model->noise * grid->size && update >= previous;
        const bool is_near = has_smooth_tangent && update <= sqrt(tolerance) * extent;
        if (is_noise ||
            fx_has_converged(update, previous, tolerance * extent,
                             1e-6 * extent + 1e-14 * grid->size) ||
            (is_near && finish_on_old_factors(newton, fmin(tolerance * extent, 0.1 * update)))) {
            settle_frames(state);
            /* The shift may hide an instability, but must still cover a neutral mode. */
            if (is_loose)
                fx_newton_factor(newton, fmax(1e-6 * pendulum, least_shift(newton)));
            attempt->unstable = newton->system.indefinite;
            return FLEXY_OK;
        }
        idle = update < smallest ? 0 : idle + 1;
        smallest = fmin(smallest, update);
        previous = update;
        shift /= 4;
    }
    return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                   "Newton's method did not converge in %d iteration%s%s", attempt->iterations,
                   attempt->iterations == 1 ? "" : "s",
                   is_loose ? "; the supports leave the body free to drift"
                   : attempt->iterations == attempt->most_iterations
                       ? "; raise analysis.iterations, or analysis.steps"
                       : "");
}

flexy_status fx_equilibrate(fx_newton *newton, const fx_mixed *mixed, fx_attempt *attempt,
                            flexy_error *error) {
    place_loose_body(newton, attempt);
    const bool mixes = !attempt->is_loose && mixed->own;
    newton->system.wants_definite = mixes && attempt->keeps_stable;
    return converge(newton, mixes ? mixed : NULL, attempt, error);
}
