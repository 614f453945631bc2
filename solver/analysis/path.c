/* A path of equilibria: its start, what is reported of it, its branches, and why it stops. */
#include "analysis/diagnosis.h"
#include "analysis/equilibrium.h"
#include "analysis/free_body.h"
#include "analysis/path_step.h"
#include "audit/balance.h"
#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

#include <limits.h>
#include <stdio.h>

/* Beyond those that the options ask for. */
enum { MOST_STEPS = 2000 };

/* In sizes of the body: a path that goes further is taken never to end. */
static const double FARTHEST = 100;

/* So is one past this many sizes, if so many steps bring it no nearer by this share of the way. */
static const double FAR = 3, LEAST_GAIN = 0.01;
enum { MOST_IDLE_STEPS = 60 };

/* The strain that buckles a cantilever about 6,000 times longer than it is deep. */
static const double SLENDER = 5e-9;

typedef struct {
    fx_continuation path;
    fx_stepper stepper;
    double *branch_point; /* where the branch was taken */
    double *space;        /* three nodal vectors */
    double greatest_factor, done;
    int steps, bifurcations;
    int idle_steps; /* far away, since it had done this much: */
    double done_before;
    bool was_inverted, has_checked_tangent;
} tracing;

flexy_path_options flexy_path_defaults(void) {
    return (flexy_path_options){.factor = 1, .steps = 10, .tolerance = 1e-9};
}

static flexy_status stopped(const flexy_state *state, flexy_error *error) {
    return FX_FAIL(error, FLEXY_STOPPED, "stopped at t = %g", state->instant.time);
}

static flexy_status report(tracing *run, const double *x, bool is_unstable, flexy_error *error) {
    flexy_state *state = run->path.state;
    const flexy_path_options *options = run->path.options;
    fx_path_visit(&run->path, x);
    state->unstable = is_unstable;
    run->greatest_factor = fmax(run->greatest_factor, state->instant.time);
    return !options->observer || options->observer(state, options->context) ? FLEXY_OK
                                                                            : stopped(state, error);
}

static bool is_inverted(const flexy_state *state, fx_strain strain) {
    return state->model->discrete.method.alignment->turns && strain.least_volume <= 0;
}

/* Loads that mention t, or that an earlier stage has left, may act at t = 0. */
static flexy_status find_start(tracing *run, flexy_error *error) {
    fx_continuation *path = &run->path;
    flexy_state *state = path->state;
    double *x = run->stepper.arc.from.x;
    fx_supports_displace(&state->model->supports, state->instant, x);
    if (fx_applied_loads(state, run->space) != 0 || array_largest(path->dofs, x) != 0 ||
        array_largest(path->dofs, state->u) != 0) {
        fx_attempt attempt = {.tolerance = path->options->tolerance,
                              .most_iterations = FX_WARPED_ITERATIONS,
                              .mixed_patience = 10,
                              .plain_patience = 30,
                              .interrupt = path->options->interrupt,
                              .predicted = run->space};
        FX_TRY(fx_require_anchored(&path->newton, error));
        FX_TRY(fx_equilibrate(&path->newton, &path->mixed, &attempt, error));
        path->newton.has_been_measured = false; /* a path needs more digits */
    } else {
        fx_place_free_pieces(&path->newton, &(bool){false});
    }
    memcpy(x, state->u, path->dofs * sizeof *x);
    run->was_inverted = is_inverted(state, fx_measure_strain(state));
    return fx_examine(path, &run->stepper.arc.from, error);
}

static double tangent_error(tracing *run, const double *x) {
    fx_path_visit(&run->path, x);
    return run->path.state->model->plugins ? fx_tangent_error(run->path.state, x, run->space) : 0;
}

/* Names a likelier cause than the symptom, if there is one. */
static void explain(tracing *run, flexy_error *cause) {
    flexy_state *state = run->path.state;
    const fx_discretisation *discrete = &state->model->discrete;
    const double inexact = tangent_error(run, run->stepper.arc.from.x);
    const fx_weakest weakest = fx_find_weakest(state);
    if (inexact > 0)
        fx_explain(cause, "",
                   "the tangent is %.3g%% off the force's derivative, and a path needs it exact; "
                   "mend the method's variation, or leave it out",
                   100 * inexact);
    else if (weakest.stiffness < 0.1)
        fx_explain(
            cause, "",
            "the law %.40s collapses at %s, where a stretch of %.2g has left it no stiffness",
            discrete->materials[fx_point_material(discrete, weakest.point)].law->name,
            fx_name_scheme_point(discrete, weakest.point).text, weakest.stretch);
    else if (fx_noise_in_critical_load(state->model, run->stepper.buckling_strain) >
             2 * FX_WARNING_LEVEL)
        fx_explain(cause, "",
                   "a plug-in's noise swamps the stiffness of so slender a body; use a thicker "
                   "body, or a more accurate method");
    else if (run->path.has_too_many_modes)
        fx_explain(cause, "",
                   "more than %d modes are unstable, so no real body would come here; end it "
                   "sooner, or take a branch",
                   FX_MOST_NEGATIVE);
}

static flexy_status report_critical_points(tracing *run, flexy_error *error) {
    flexy_state *state = run->path.state;
    const flexy_path_options *options = run->path.options;
    const fx_arc *arc = &run->stepper.arc;
    if (arc->critical_count > 0 && !run->has_checked_tangent) {
        const double inexact = tangent_error(run, arc->from.x);
        run->has_checked_tangent = true;
        fx_warn_of_noise(state, run->stepper.buckling_strain);
        if (inexact > 0)
            flexy_warn(state, "tangent", state->instant.time,
                       "the tangent is %.3g%% off the force's derivative, so the critical points "
                       "may be misplaced; mend the method's variation, or leave it out",
                       100 * inexact);
    }
    for (const fx_critical_point *one = arc->critical; one < arc->critical + arc->critical_count;
         one++) {
        if (!one->is_repeat)
            FX_TRY(report(run, one->x, one->is_unstable, error));
        fx_path_visit(&run->path, one->x);
        if (options->critical && !options->critical(state, one->kind, options->context))
            return stopped(state, error);
        run->bifurcations += one->kind == FLEXY_BIFURCATION;
    }
    return FLEXY_OK;
}

/* To the side that nears the end, or else that on which the greatest displacement is positive. */
static flexy_status take_branch(tracing *run, flexy_error *error) {
    const fx_continuation *path = &run->path;
    fx_arc *arc = &run->stepper.arc;
    const fx_critical_point *at = &arc->critical[arc->critical_count - 1];
    if (at->multiplicity > 1)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "%d modes buckle there at once, and a branch can be taken only at a simple "
                       "bifurcation; choose one by a support or by a small side load",
                       at->multiplicity);
    array_scale(path->dofs + 1, arc->across,
                1e-4 * fx_state_mesh(path->state)->size /
                    arc->across[array_largest_at(path->dofs, arc->across)]);
    double gap[2];
    const double here = fx_gaps_at(path, at->x).to[1];
    for (int side = 0; side < 2; side++) {
        fx_path_copy(path, arc->guess, at->x);
        array_axpy(path->dofs + 1, arc->guess, side ? -1 : 1, arc->across);
        gap[side] = fx_gaps_at(path, arc->guess).to[1] / here;
    }
    if (gap[1] < gap[0] - 1e-7)
        array_scale(path->dofs + 1, arc->across, -1);
    fx_path_copy(path, run->branch_point, at->x);
    fx_go_across(&run->stepper, FX_ON_TO_BRANCH);
    return FLEXY_OK;
}

/* To go straight on would be to return along the branch's mirror image. */
static void leave_branch(tracing *run) {
    const fx_continuation *path = &run->path;
    fx_arc *arc = &run->stepper.arc;
    fx_path_subtract(path, arc->guess, arc->critical->x, run->branch_point);
    /* A load that has come back leaves the same shape, and only the factor tells the way. */
    if (!path->is_timed || fx_root_mean_square(path, arc->guess) > 0.01 * path->displacement_scale)
        arc->guess[path->dofs] = 0;
    if (fx_path_dot(path, arc->across, arc->guess) < 0)
        array_scale(path->dofs + 1, arc->across, -1);
    fx_go_across(&run->stepper, FX_OFF_BRANCH);
}

static double sizes_moved(const tracing *run) {
    return array_largest(run->path.dofs, run->stepper.arc.to.x) /
           fx_state_mesh(run->path.state)->size;
}

static flexy_status require_end_in_sight(const tracing *run, flexy_error *error) {
    const fx_continuation *path = &run->path;
    const double *x = run->stepper.arc.to.x;
    const bool must_end = fx_model_is_linear(path->state->model) && !path->is_timed &&
                          path->options->factor > 0 && isfinite(path->options->factor);
    char reason[64];
    if (!must_end && sizes_moved(run) > FARTHEST)
        snprintf(reason, sizeof reason, "the body has moved by %g times its size", FARTHEST);
    else if (!must_end && run->idle_steps > MOST_IDLE_STEPS + (double)path->options->steps)
        snprintf(reason, sizeof reason, "the body has moved by %.2g times its size",
                 sizes_moved(run));
    else if (fabs(x[path->dofs]) > 1e100)
        snprintf(reason, sizeof reason, "the factor has grown without bound");
    else if (run->steps > MOST_STEPS + 4.0 * path->options->steps)
        snprintf(reason, sizeof reason, "it has taken %d steps", run->steps);
    else
        return FLEXY_OK;
    return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                   "%s, and its end is not in sight; the greatest factor was %.6g; give "
                   "analysis.until a value that the path reaches",
                   reason, run->greatest_factor);
}

static flexy_status check_far_point(tracing *run, flexy_error *error) {
    fx_continuation *path = &run->path;
    flexy_state *state = path->state;
    const double *x = run->stepper.arc.to.x;
    if (!run->stepper.has_ended)
        FX_TRY(require_end_in_sight(run, error));
    FX_TRY(fx_require_indifference(path, x, error));
    if (x[path->dofs] > path->newton.next_release)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "a support is released at t = %g, which breaks the path; release it between "
                       "two stages",
                       path->newton.next_release);
    const fx_strain strain = fx_measure_strain(state);
    if (is_inverted(state, strain) && !run->was_inverted)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "the body turns inside out at %s; spread the load, or use the law "
                       "neo-hookean, which resists that",
                       fx_name_scheme_point(&state->model->discrete, strain.least_point).text);
    state->is_unconstrained = path->free_modes > 0;
    if (!state->audit.is_off)
        fx_balance_take(state, strain);
    return FLEXY_OK;
}

static flexy_status tell_progress(tracing *run, flexy_error *error) {
    const fx_stepper *stepper = &run->stepper;
    for (int end = 0; end < FX_ENDS; end++)
        if (fabs(stepper->whole_way.to[end]) > 0)
            run->done = fmax(run->done, 1 - stepper->gaps.to[end] / stepper->whole_way.to[end]);
    run->idle_steps++;
    if (run->done > run->done_before + LEAST_GAIN || sizes_moved(run) < FAR) {
        run->idle_steps = 0;
        run->done_before = run->done;
    }
    return fx_report_progress(run->path.state, "path", run->done, error);
}

/* Takes a step, and reports it. */
static flexy_status advance(tracing *run, bool *has_ended, flexy_error *error) {
    fx_stepper *stepper = &run->stepper;
    const fx_arc *arc = &stepper->arc;
    const int branch = run->path.options->branch;
    const bool seeks_branch = branch > run->bifurcations;
    stepper->bifurcations_left = seeks_branch ? branch - run->bifurcations : INT_MAX;
    const flexy_status status = fx_take_step(stepper, error);
    if (status == FLEXY_NOT_CONVERGED || status == FLEXY_NOT_FINITE)
        explain(run, error);
    FX_TRY(status);
    FX_TRY(check_far_point(run, error));
    FX_TRY(report_critical_points(run, error));
    if (stepper->meets_junction) {
        leave_branch(run);
        return FLEXY_OK;
    }
    if (seeks_branch && run->bifurcations >= branch) {
        fx_path_copy(&run->path, arc->from.x, arc->critical[arc->critical_count - 1].x);
        return take_branch(run, error);
    }
    const bool flutters = stepper->stability.growth == FX_FLUTTERS;
    if (flutters)
        fx_warn_unstable(run->path.state, "the path", arc->to.x[run->path.dofs],
                         stepper->stability);
    *has_ended = stepper->has_ended;
    fx_go_onward(stepper);
    return report(run, arc->from.x, flutters || fx_is_unstable_point(&arc->from), error);
}

static flexy_status trace(tracing *run, flexy_error *error) {
    fx_stepper *stepper = &run->stepper;
    const fx_path_point *last = &stepper->arc.from;
    FX_TRY(find_start(run, error));
    FX_TRY(report(run, last->x, fx_is_unstable_point(last), error));
    FX_TRY(fx_stepper_begin(stepper, error));
    bool has_ended = false;
    for (; !has_ended; run->steps++) {
        FX_TRY(tell_progress(run, error));
        FX_TRY(advance(run, &has_ended, error));
    }
    return FLEXY_OK;
}

static void conclude(const tracing *run, flexy_status status) {
    flexy_state *state = run->path.state;
    const double time = state->instant.time;
    if (state->audit.is_off)
        return;
    if (status == FLEXY_OK && fx_is_unstable_point(&run->stepper.arc.from))
        flexy_warn(state, "unstable", time,
                   "the path ends at an unstable equilibrium, at t = %.6g, which a real body would "
                   "leave under a steady load%s",
                   time,
                   run->bifurcations > 0 && run->path.options->branch == 0
                       ? "; analysis.branch follows the buckled shape"
                       : "");
    const double strain = run->stepper.buckling_strain;
    if (status == FLEXY_NOT_CONVERGED && strain > 0 && strain < SLENDER)
        flexy_warn(state, "round-off", time,
                   "the body is so slender that round-off may have stopped the path, and made "
                   "false critical points; use a thicker body, or the analysis buckling");
    if (status == FLEXY_OK && run->path.options->branch > run->bifurcations)
        flexy_warn(state, "branch", time,
                   "no branch was taken, since the path has no bifurcation %d before its end at t "
                   "= %.6g; an imperfection, or a mesh that is not symmetric, leaves none",
                   run->path.options->branch, time);
    fx_balance_judge(state);
}

static flexy_status check_options(const flexy_path_options *options, flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(options, "analysis", error));
    if (isnan(options->factor) || (!isfinite(options->factor) && !options->until))
        return FX_INVALID(error, "analysis.until", "a path needs an end");
    if (options->steps < 1)
        return FX_INVALID(error, "analysis.steps", "there must be at least one step, not %d",
                          options->steps);
    if (options->branch < 0)
        return FX_INVALID(error, "analysis.branch", "bifurcations are counted from 1");
    if (!(options->tolerance > 0 && options->tolerance < 1))
        return FX_INVALID(error, "analysis.tolerance",
                          "the tolerance must lie between 0 and 1, not at %g", options->tolerance);
    if (options->iterations < 0)
        return FX_INVALID(error, "analysis.iterations", "the iterations cannot be negative");
    return FLEXY_OK;
}

static flexy_status prepare(tracing *run, flexy_state *state, const flexy_path_options *options,
                            flexy_error *error) {
    fx_continuation *path = &run->path;
    FX_TRY(fx_continuation_prepare(path, state, options, error));
    run->stepper = (fx_stepper){fx_arc_make(path), .start = fx_path_vector(path)};
    run->branch_point = fx_path_vector(path);
    run->space = FX_TAKE(&path->pool, 3 * path->dofs, double);
    return path->pool.failed ? FX_NO_MEMORY(error, "the path") : FLEXY_OK;
}

flexy_status flexy_solve_path(flexy_state *state, const flexy_path_options *options,
                              flexy_error *error) {
    FX_TRY(check_options(options, error));
    FX_HOLD_BLAS;
    state->audit.warning_count = 0;
    state->unstable = state->is_unconstrained = false;
    fx_balance_begin(state);
    tracing run = {0};
    flexy_status status = prepare(&run, state, options, error);
    if (status == FLEXY_OK) {
        flexy_error cause = {0};
        status = trace(&run, &cause);
        fx_path_visit(&run.path, run.stepper.arc.from.x);
        if (status == FLEXY_NOT_CONVERGED || status == FLEXY_NOT_FINITE)
            fx_explain(error, "", "the path cannot go on past t = %.6g: %.270s",
                       state->instant.time, cause.message);
        else if (status != FLEXY_OK && error)
            *error = cause;
        conclude(&run, status);
    }
    fx_continuation_free(&run.path);
    return status;
}
