/* Statics: load steps that adapt, around Newton's method. */
#include "base/fail.h"
#include "flexy/internal.h"
#include "math/array.h"
#include "solve/equilibrium.h"

/* As fractions of a reported step. The second is for avoiding an inverted point. */
static const double SHORTEST_STEP = 1.0 / 4096, SHORTEST_DETOUR = 1.0 / 64;

typedef struct {
    flexy_state *state;
    const flexy_static_options *options;
    fx_newton newton;
    fx_mixed mixed;
    double *settled; /* the last equilibrium, or else the initial position */
    double *predicted;
    bool is_guess; /* it is the initial position, and not the rest shape */
    double step;
} loading;

flexy_static_options flexy_static_defaults(void) {
    return (flexy_static_options){.steps = 1, .tolerance = 1e-9};
}

bool flexy_is_unstable(const flexy_state *state) {
    return state->unstable;
}

bool flexy_is_loose(const flexy_state *state) {
    return state->is_loose;
}

static void set_time(flexy_state *state, double time) {
    state->clock = (fx_clock){.time = time, .epoch = time, .ramped = true};
}

static void restore(const loading *run, double time) {
    set_time(run->state, time);
    flexy_state_set(run->state, run->settled, NULL);
}

/* Whether some point has been turned inside out, which a long step can do for no good reason. */
static bool is_inverted(flexy_state *state) {
    const fx_medium *medium = &state->model->medium;
    fx_observe(state);
    for (size_t p = 0; medium->method.alignment->turns && p < medium->points.count; p++)
        if (tensor_det(tensor_shift(state->scratch.now.H[p], 1)) <= 0)
            return true;
    return false;
}

/* Along one branch, a short step ends nearer to the tangent's prediction than it began. */
static bool has_strayed(const loading *run) {
    const size_t dofs = fx_state_grid(run->state)->dofs;
    double before = 0, after = 0;
    for (size_t dof = 0; dof < dofs; dof++) {
        before = fmax(before, fabs(run->settled[dof] - run->predicted[dof]));
        after = fmax(after, fabs(run->state->u[dof] - run->predicted[dof]));
    }
    const double noise = 1e-6 * fx_state_grid(run->state)->size;
    return after > before + 1e-3 * array_largest(dofs, run->settled) + noise;
}

/* Goes on to a reported time. A step that fails is halved. So is one that leaves sound equilibria
 * for an unstable or inverted one, or strays, since it has most likely jumped to another branch. */
static flexy_status advance(loading *run, double target, flexy_error *error) {
    flexy_state *state = run->state;
    const double interval = 1.0 / run->options->steps;
    const bool is_linear = fx_model_is_linear(state->model); /* then a shorter step cannot help */
    bool was_suspect = state->unstable || is_inverted(state);
    do {
        const double start = state->clock.time;
        if (run->options->interrupt && *run->options->interrupt)
            return FX_FAIL(error, FLEXY_STOPPED, "interrupted at t = %g", start);
        const double time =
            start + run->step < target - 1e-9 * interval ? start + run->step : target;
        memcpy(run->settled, state->u, fx_state_grid(state)->dofs * sizeof(double));
        set_time(state, time);
        flexy_status status = fx_newton_prepare(&run->newton, state, error);
        if (status == FLEXY_OK)
            status = fx_require_anchored(&run->newton, error);
        if (status != FLEXY_OK) {
            restore(run, start);
            return status;
        }

        flexy_error cause;
        fx_attempt attempt = {.predicted = run->predicted};
        const uint64_t iterations = state->work.iterations;
        status =
            fx_equilibrate(&run->newton, &run->mixed, run->options->tolerance, &attempt, &cause);
        const bool suspect = status == FLEXY_OK && (attempt.unstable || is_inverted(state));
        const bool may_retry = !is_linear && time - start > SHORTEST_STEP * interval;
        const bool has_jumped =
            suspect
                ? !was_suspect && (attempt.unstable || time - start > SHORTEST_DETOUR * interval)
                : !run->is_guess && !attempt.is_loose && has_strayed(run);
        if (status == FLEXY_OK && !(has_jumped && may_retry)) {
            state->work.steps++;
            state->unstable = attempt.unstable;
            state->is_loose = attempt.is_loose;
            run->is_guess = false;
            was_suspect = suspect;
            if (state->work.iterations - iterations <= 10)
                run->step = fmin(2 * run->step, interval);
            continue;
        }
        restore(run, start);
        state->work.rejected_steps++;
        if (!may_retry || status == FLEXY_NO_MEMORY)
            return FX_FAIL(error, status, "no equilibrium was found past t = %.6g: %.250s", start,
                           cause.message);
        run->step = (time - start) / 2;
    } while (state->clock.time < target);
    return FLEXY_OK;
}

/* Otherwise the initial position is only a guess, and is reported as it is. */
static bool is_loaded_from_the_start(const loading *run) {
    const flexy_model *model = run->state->model;
    const size_t dofs = model->medium.grid.dofs;
    memset(run->settled, 0, dofs * sizeof(double));
    fx_supports_displace(&model->supports, run->state->clock, run->settled);
    fx_dead_loads_add(&model->dead_loads, fx_state_pose(run->state), run->settled);
    fx_surface_add(&model->live_loads, fx_state_pose(run->state), run->settled);
    return array_largest(dofs, run->settled) != 0;
}

static flexy_status load(loading *run, flexy_error *error) {
    flexy_state *state = run->state;
    const flexy_static_options *options = run->options;
    memset(state->v, 0, fx_state_grid(state)->dofs * sizeof(double));
    state->unstable = state->is_loose = false;
    run->is_guess = array_largest(fx_state_grid(state)->dofs, state->u) > 0;
    set_time(state, 0);
    for (int step = 0; step <= options->steps; step++) {
        if (step > 0 || is_loaded_from_the_start(run))
            FX_TRY(advance(run, (double)step / options->steps, error));
        if (options->observer && !options->observer(state, options->context))
            return FX_FAIL(error, FLEXY_STOPPED, "stopped at t = %g", state->clock.time);
    }
    if (state->unstable)
        flexy_warn(state, "unstable", 1, "the last equilibrium is unstable");
    return FLEXY_OK;
}

flexy_status flexy_solve_static(flexy_state *state, const flexy_static_options *options,
                                flexy_error *error) {
    if (options->steps < 1)
        return FX_INVALID(error, "analysis.steps", "there must be at least one step, not %d",
                          options->steps);
    if (!(options->tolerance > 0 && options->tolerance < 1))
        return FX_INVALID(error, "analysis.tolerance",
                          "the tolerance must lie between 0 and 1, not at %g", options->tolerance);
    fx_pool pool = {0};
    loading run = {.state = state,
                   .options = options,
                   .mixed = fx_mixed_make(&pool, state->model),
                   .settled = FX_TAKE(&pool, fx_state_grid(state)->dofs, double),
                   .predicted = FX_TAKE(&pool, fx_state_grid(state)->dofs, double),
                   .step = 1.0 / options->steps};
    const flexy_status status = pool.failed ? FX_NO_MEMORY(error, "statics") : load(&run, error);
    fx_newton_free(&run.newton);
    fx_pool_free(&pool);
    return status;
}
