/* Statics: load steps that adapt, around Newton's method. */
#include "analysis/diagnosis.h"
#include "analysis/equilibrium.h"
#include "analysis/free_body.h"
#include "analysis/softening.h"
#include "analysis/stability.h"
#include "audit/balance.h"
#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

#include <stdio.h>

/* As fractions of a reported step. The second is for avoiding an inverted point. */
static const double SHORTEST_STEP = 1.0 / 4096, SHORTEST_DETOUR = 1.0 / 64;

/* Within one reported step. Shorter steps do little for a tangent that is inexact. */
enum { USUAL_ITERATIONS = 30, MOST_ATTEMPTS = 400, MOST_INEXACT_ATTEMPTS = 16 };

typedef struct {
    flexy_state *state;
    const flexy_static_options *options;
    fx_newton newton;
    fx_mixed mixed;
    double *converged; /* the last equilibrium, or else the initial position */
    double *predicted; /* the first update from there */
    double *space;     /* four nodal vectors */
    bool is_guess;     /* it is the initial position, and not the rest shape */
    double step;
    double rate;          /* of the displacement with the load, at the last attempt */
    double tangent_error; /* once it has been found */
    fx_stability stability, first_instability;
    double unstable_from;
} loading;

flexy_static_options flexy_static_defaults(void) {
    return (flexy_static_options){.steps = 1, .tolerance = 1e-9};
}

bool flexy_is_unstable(const flexy_state *state) {
    return state->unstable;
}

bool flexy_is_unconstrained(const flexy_state *state) {
    return state->is_unconstrained;
}

/* Its pseudo-time runs with the load factor, for the loads and moves that are functions of time. */
static fx_instant instant_at(double factor) {
    return (fx_instant){.time = factor, .epoch = factor, .load_factor = factor, .is_static = true};
}

static void set_load_factor(flexy_state *state, double factor) {
    state->instant = instant_at(factor);
}

static void restore(const loading *run, double time) {
    set_load_factor(run->state, time);
    flexy_state_set(run->state, run->converged, NULL);
}

/* Whether some point has been turned inside out, which a long step can do for no good reason. */
static bool is_inverted(const flexy_state *state, fx_strain strain) {
    return state->model->discrete.method.alignment->turns && strain.least_volume <= 0;
}

/* The largest displacements of a step: as the tangent predicted it, as it was, and between them. */
typedef struct {
    double predicted, made, missed;
    double noise;
    size_t farthest; /* the component that moved the most */
    bool moves_supports;
} step_size;

static step_size measure_step(const loading *run) {
    const fx_mesh *mesh = fx_state_mesh(run->state);
    step_size size = {.noise =
                          1e-3 * array_largest(mesh->dofs, run->converged) + 1e-6 * mesh->size};
    for (size_t dof = 0; dof < mesh->dofs; dof++) {
        const double made = run->state->u[dof] - run->converged[dof];
        size.predicted = fmax(size.predicted, fabs(run->predicted[dof]));
        size.missed = fmax(size.missed, fabs(made - run->predicted[dof]));
        size.farthest = fabs(made) > size.made ? dof : size.farthest;
        size.made = fmax(size.made, fabs(made));
    }
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector made = vector_sub(vector_at(run->state->u, mesh->dim, node),
                                       vector_at(run->converged, mesh->dim, node));
        size.moves_supports |=
            vector_norm(fx_held_part(&run->state->model->supports, run->state->instant.epoch,
                                     run->newton.constrained, node, made)) >
            1e-9 * vector_norm(made);
    }
    return size;
}

/* Along one branch, a short step ends nearer to the tangent's prediction than it began, and is not
 * much longer. */
static bool has_left_branch(step_size size) {
    return size.missed > size.predicted + size.noise ||
           size.made > 1.5 * size.predicted + size.noise;
}

static bool may_hide_a_limit(loading *run, double start) {
    const fx_step_start from = {instant_at(start), run->converged, run->predicted};
    return fx_may_hide_a_limit(&run->newton, from, run->space);
}

/* The state is the last equilibrium. */
static flexy_status explain(loading *run, flexy_status status, const char *symptom,
                            flexy_error *error) {
    flexy_state *state = run->state;
    const fx_discretisation *discrete = &state->model->discrete;
    const size_t dofs = discrete->mesh.dofs;
    const double time = state->instant.load_factor;
    const fx_weakest weakest = fx_find_weakest(state);
    const double *start = state->model->stage.start;
    double moved = 0; /* in this stage */
    for (size_t dof = 0; dof < dofs; dof++)
        moved = fmax(moved, fabs(state->u[dof] - (start ? start[dof] : 0)));
    char cause[256];
    if (run->tangent_error > 0)
        snprintf(cause, sizeof cause,
                 "the tangent is inexact: it is %.3g%% off the force's derivative, so Newton's "
                 "method converges slowly or not at all; mend the method's variation, leave it "
                 "out, or raise analysis.iterations",
                 100 * run->tangent_error);
    else if (fx_warps(&discrete->method))
        snprintf(cause, sizeof cause,
                 "stiffness warping leaves out the stiffness that the stress gives, and does not "
                 "converge "
                 "once that is as large as the rest; set method.tangent to exact");
    else if (weakest.stiffness < 0.1)
        snprintf(cause, sizeof cause,
                 "the law %.40s collapses at %s, where a stretch of %.2g has left it no stiffness; "
                 "lower the load, or use another law",
                 discrete->materials[fx_point_material(discrete, weakest.point)].law->name,
                 fx_name_scheme_point(discrete, weakest.point).text, weakest.stretch);
    else if (time > 0 && isfinite(run->rate) && run->rate * time > 3 * moved &&
             run->rate * time < 1e4 * moved)
        snprintf(cause, sizeof cause,
                 "there is a limit point near t = %.4g, where the body gives way most at %s; lower "
                 "the load, or follow the snap with an analysis of type path",
                 time, fx_name_dof(&discrete->mesh, array_largest_at(dofs, run->predicted)).text);
    else if (run->newton.round_off > 0.1)
        snprintf(cause, sizeof cause,
                 "round-off swamps the tangent, as the body is too thin or too nearly "
                 "incompressible: %.150s",
                 symptom);
    else
        snprintf(cause, sizeof cause, "%.250s", symptom);
    return FX_FAIL(error, status, "no equilibrium was found past t = %.6g: %s", time, cause);
}

/* Of the state at a reported time, or at the last equilibrium before a failure. */
static flexy_status audit(loading *run, fx_strain strain, bool is_last, flexy_error *error) {
    flexy_state *state = run->state;
    if (state->audit.is_off)
        return FLEXY_OK;
    /* Under a blend each of the test's solves is an iteration of its own. */
    if (is_last || !run->newton.tangent.base.remainder) {
        FX_TRY(fx_find_stability(&run->newton, &run->stability, error));
        state->unstable = run->stability.growth != FX_STABLE;
    }
    if (state->unstable && run->first_instability.growth == FX_STABLE) {
        run->first_instability = run->stability;
        run->unstable_from = state->instant.load_factor;
    }
    fx_balance_take(state, strain);
    return FLEXY_OK;
}

static flexy_status attempt_step(loading *run, double time, fx_attempt *attempt,
                                 flexy_error *error) {
    flexy_state *state = run->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    const double start = state->instant.load_factor;
    memcpy(run->converged, state->u, dofs * sizeof(double));
    memcpy(run->predicted, state->u, dofs * sizeof(double));
    set_load_factor(state, time);
    fx_predict(state);
    flexy_status status = fx_newton_prepare(&run->newton, state, error);
    if (status == FLEXY_OK)
        status = fx_require_anchored(&run->newton, error);
    attempt->is_hopeless = status != FLEXY_OK;
    if (status == FLEXY_OK)
        status = fx_equilibrate(&run->newton, &run->mixed, attempt, error);
    attempt->is_hopeless |= status == FLEXY_NO_MEMORY || status == FLEXY_STOPPED;
    array_axpy(dofs, run->predicted, -1, run->converged);
    run->rate = array_largest(dofs, run->predicted) / (time - start);
    return status;
}

/* Where the steps of one reported step stand. */
typedef struct {
    int attempts, failures;
    bool was_unstable, was_inverted, has_just_failed;
    fx_strain strain;
} progress;

/* Whether a step that converged has most likely jumped to another branch: it left sound equilibria
 * for an unstable or an inverted one, or it strayed. It warns of one that cannot be shortened. */
static bool has_jumped(loading *run, const progress *so_far, const fx_attempt *attempt,
                       double start, bool may_retry) {
    flexy_state *state = run->state;
    const double length = (state->instant.load_factor - start) * run->options->steps;
    if (attempt->unstable || is_inverted(state, so_far->strain))
        return may_retry && !so_far->was_unstable && !so_far->was_inverted &&
               (attempt->unstable || length > SHORTEST_DETOUR);
    if (run->is_guess || attempt->is_damped || fx_model_is_linear(state->model))
        return false;
    const step_size size = measure_step(run);
    if (may_retry)
        return has_left_branch(size) ||
               (attempt->iterations > 3 && !size.moves_supports &&
                !state->model->loads.has_contact && may_hide_a_limit(run, start));
    if (size.made > 2 * size.predicted + size.noise && length > 0)
        flexy_warn(
            state, "jump", start,
            "the body jumps to another branch at t = %.6g, by %.3g at %s: it has met a limit "
            "point, or buckles more sharply than the shortest step; what follows is an "
            "equilibrium, but perhaps not the one that a real body would reach, which a "
            "dynamic analysis can find",
            start, size.made, fx_name_dof(fx_state_mesh(state), size.farthest).text);
    return false;
}

static bool may_go_on(loading *run, const progress *so_far) {
    const flexy_model *model = run->state->model;
    if (model->plugins && so_far->failures >= 2 && run->tangent_error == 0)
        run->tangent_error = fx_tangent_error(run->state, run->predicted, run->space);
    return so_far->attempts < (run->tangent_error > 0 ? MOST_INEXACT_ATTEMPTS : MOST_ATTEMPTS);
}

/* Goes on to a reported time. A step that fails or jumps is halved. */
static flexy_status advance(loading *run, double target, progress *so_far, flexy_error *error) {
    flexy_state *state = run->state;
    const flexy_static_options *options = run->options;
    const double interval = 1.0 / options->steps;
    const bool warps = fx_warps(&state->model->discrete.method);
    so_far->attempts = so_far->failures = 0;
    do {
        const double start = state->instant.load_factor;
        const double time =
            start + run->step < target - 1e-9 * interval ? start + run->step : target;
        /* A shorter step cannot help a linear problem, or one that is predicted. */
        run->is_guess |= state->predictor != NULL;
        const bool may_retry = !state->predictor && !fx_model_is_linear(state->model) &&
                               time - start > 1.001 * SHORTEST_STEP * interval;
        fx_attempt attempt = {.tolerance = options->tolerance,
                              .most_iterations = options->iterations > 0 ? options->iterations
                                                 : warps                 ? FX_WARPED_ITERATIONS
                                                                         : USUAL_ITERATIONS,
                              .mixed_patience = run->is_guess          ? 0
                                                : !may_retry           ? 4
                                                : so_far->failures > 0 ? 2
                                                                       : 3,
                              .plain_patience =
                                  !warps && (run->is_guess || so_far->failures < 3) ? 0 : 10,
                              .follows_branch = !run->is_guess,
                              .keeps_stable = may_retry && so_far->failures > 0 && !run->is_guess &&
                                              !so_far->was_unstable && !so_far->was_inverted,
                              .interrupt = options->interrupt,
                              .start = start,
                              .predicted = run->predicted};
        flexy_error cause = {.message = "its steps kept straying from the tangent's prediction"};
        const flexy_status status = attempt_step(run, time, &attempt, &cause);
        so_far->attempts++;
        if (status == FLEXY_OK)
            so_far->strain = fx_measure_strain(state);
        if (status == FLEXY_OK && !has_jumped(run, so_far, &attempt, start, may_retry)) {
            state->work.steps++;
            so_far->was_unstable = state->unstable = attempt.unstable;
            so_far->was_inverted = is_inverted(state, so_far->strain);
            state->is_unconstrained = attempt.is_unconstrained;
            run->is_guess = false;
            if (attempt.iterations <= (warps ? FX_WARPED_ITERATIONS / 3 : 10) &&
                !so_far->has_just_failed)
                run->step = fmin(2 * run->step, interval);
            so_far->has_just_failed = false;
        } else {
            restore(run, start);
            state->work.rejected_steps++;
            so_far->failures++;
            so_far->has_just_failed = true;
            run->step = (time - start) / 2;
            if (attempt.is_hopeless)
                return FX_FAIL(error, status, "%s", cause.message);
        }
        if (state->instant.load_factor < target || so_far->has_just_failed)
            if (!may_go_on(run, so_far) || (so_far->has_just_failed && !may_retry))
                return explain(run, status == FLEXY_OK ? FLEXY_NOT_CONVERGED : status,
                               so_far->has_just_failed
                                   ? cause.message
                                   : "Newton's method converges only in very short steps",
                               error);
    } while (state->instant.load_factor < target);
    return audit(run, so_far->strain, target == 1, error);
}

/* Otherwise the initial position is only a guess, and is reported as it is. */
static bool is_loaded_from_the_start(const loading *run) {
    const flexy_model *model = run->state->model;
    if (model->stage.start)
        return !model->stage.ends_motion;
    const double load = fx_applied_loads(run->state, run->converged);
    fx_supports_displace(&model->supports, run->state->instant, run->converged);
    return load != 0 || array_largest(model->discrete.mesh.dofs, run->converged) != 0;
}

static flexy_status load(loading *run, flexy_error *error) {
    flexy_state *state = run->state;
    const flexy_static_options *options = run->options;
    memset(state->v, 0, fx_state_mesh(state)->dofs * sizeof(double));
    state->unstable = state->is_unconstrained = false;
    run->is_guess = array_largest(fx_state_mesh(state)->dofs, state->u) > 0;
    set_load_factor(state, 0);
    progress so_far = {.was_inverted =
                           run->is_guess && is_inverted(state, fx_measure_strain(state))};
    for (int step = 0; step <= options->steps; step++) {
        if (step > 0 || is_loaded_from_the_start(run))
            FX_TRY(advance(run, (double)step / options->steps, &so_far, error));
        if (options->observer && !options->observer(state, options->context))
            return FX_FAIL(error, FLEXY_STOPPED, "stopped at t = %g", state->instant.load_factor);
    }
    return FLEXY_OK;
}

static void conclude(loading *run, flexy_status status) {
    flexy_state *state = run->state;
    if (state->audit.is_off)
        return;
    if (status == FLEXY_OK)
        fx_warn_unstable(state, "the last equilibrium", 1, run->stability);
    else if (status != FLEXY_STOPPED && state->instant.load_factor > 0)
        fx_balance_take(state, fx_measure_strain(state));
    fx_warn_unstable(state, "an equilibrium on the way", run->unstable_from,
                     run->first_instability);
    fx_balance_judge(state);
}

flexy_status flexy_solve_static(flexy_state *state, const flexy_static_options *options,
                                flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(options, "analysis", error));
    if (options->steps < 1)
        return FX_INVALID(error, "analysis.steps", "there must be at least one step, not %d",
                          options->steps);
    if (!(options->tolerance > 0 && options->tolerance < 1))
        return FX_INVALID(error, "analysis.tolerance",
                          "the tolerance must lie between 0 and 1, not at %g", options->tolerance);
    if (options->iterations < 0)
        return FX_INVALID(error, "analysis.iterations", "the iterations cannot be negative");
    FX_HOLD_BLAS;
    const size_t dofs = fx_state_mesh(state)->dofs;
    fx_pool pool = {0};
    loading run = {.state = state,
                   .options = options,
                   .newton = {FX_FEW_SOLVES},
                   .mixed = fx_mixed_make(&pool, state->model),
                   .converged = FX_TAKE(&pool, dofs, double),
                   .predicted = FX_TAKE(&pool, dofs, double),
                   .space = FX_TAKE(&pool, 4 * dofs, double),
                   .step = 1.0 / options->steps};
    state->audit.warning_count = 0;
    fx_balance_begin(state);
    const flexy_status status = pool.failed ? FX_NO_MEMORY(error, "statics") : load(&run, error);
    conclude(&run, status);
    fx_newton_free(&run.newton);
    fx_pool_free(&pool);
    return status;
}
