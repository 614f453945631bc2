/* Motion in time: drives GSL's evolve loop from frame to frame. */
#include "analysis/control.h"
#include "analysis/dynamic_options.h"
#include "analysis/failure_location.h"
#include "analysis/plugin_step.h"
#include "audit/drift.h"
#include "audit/energy.h"
#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"
#include "model/history.h"

#include <gsl/gsl_errno.h>

typedef struct {
    fx_motion motion;
    fx_pool pool;
    gsl_odeiv2_system system;
    gsl_odeiv2_control gsl_control;
    gsl_odeiv2_driver driver; /* holds the step, the control and evolve; the loop is ours */
    fx_control control;
    fx_history history;
    fx_energy_audit energy;
    fx_drift drift;
    double *y;
    double t, h;
    double longest; /* of the last few steps */
} integration;

static bool has_fixed_step(const flexy_dynamic_options *options) {
    return options->step > 0 && !fx_stepper_of(options->integrator)->always_adapts;
}

static void store_state(integration *run) {
    const flexy_state *state = run->motion.state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    memcpy(run->y, state->u, dofs * sizeof(double));
    memcpy(run->y + dofs, state->v, dofs * sizeof(double));
    /* A support may move far faster than the body that it shakes, so it must not set the scale. */
    for (size_t dof = 0; state->model->supports.moving && dof < dofs; dof++)
        if (run->motion.constrained[dof])
            run->y[dof] = run->y[dofs + dof] = 0;
}

/* Moves the clock past a jump, or takes up the supports that hold from now on. */
static void restart_at(integration *run, double time, bool releases) {
    flexy_state *state = run->motion.state;
    const flexy_model *model = state->model;
    const size_t dofs = fx_state_mesh(state)->dofs;
    const fx_term *spin = fx_find_spin(&model->loads, true);
    const bool is_audited = !state->audit.is_off && (releases || spin || model->supports.moving ||
                                                     model->has_timed_modulus);
    const fx_energy_mark before =
        is_audited ? fx_energy_before_jump(&run->energy) : (fx_energy_mark){0};
    const double square = array_dot(dofs, state->u, state->u);
    if (spin)
        fx_spin_jump(spin, run->t, time, state->u, state->v);
    run->t = state->instant.time = time;
    if (releases) {
        state->instant.epoch = time;
        fx_supports_mask(&model->supports, time, run->motion.constrained);
    }
    fx_impose_supports(state);
    if (is_audited)
        fx_energy_after_jump(&run->energy, before, array_dot(dofs, state->u, state->u) != square);
    store_state(run);
    gsl_odeiv2_driver_reset(&run->driver);
    if (run->motion.plugin)
        fx_plugin_step_restart(run->motion.plugin, releases);
}

static flexy_status begin_epoch(integration *run, flexy_error *error) {
    fx_motion *motion = &run->motion;
    flexy_state *state = motion->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    const struct flexy_stepper *stepper = fx_stepper_of(motion->options->integrator);
    restart_at(run, run->t, true);
    for (size_t dof = 0; dof < mesh->dofs; dof++) {
        const size_t node = dof / (size_t)mesh->dim;
        if (!motion->constrained[dof] && state->model->inertia[node] == 0)
            return FX_INVALID(error, fx_mesh_subject(mesh),
                              "the map leaves no mass at %s, where the body is free to move",
                              fx_name_dof(mesh, dof).text);
    }
    motion->factored_step = 0;
    /* A plug-in's step may move the state between its factors and its solves. Multigrid could not
     * then make those factors, if it stalled. */
    motion->newton.use = stepper->is_implicit ? FX_MANY_SOLVES : FX_NEEDS_FACTORS;
    if (stepper->is_implicit)
        return fx_newton_prepare(&motion->newton, state, error);
    return stepper->is_dense ? fx_reserve_tangent(state, error) : FLEXY_OK;
}

static bool make_driver(integration *run) {
    const size_t size = 2 * fx_state_mesh(run->motion.state)->dofs + FX_POWERS;
    run->system = (gsl_odeiv2_system){fx_motion_slope, fx_motion_jacobian, size, &run->motion};
    run->gsl_control = (gsl_odeiv2_control){&fx_control_type, &run->control};
    gsl_odeiv2_driver *driver = &run->driver;
    *driver = (gsl_odeiv2_driver){
        .sys = &run->system,
        .s = gsl_odeiv2_step_alloc(*fx_stepper_of(run->motion.options->integrator)->type, size),
        .c = &run->gsl_control,
        .e = gsl_odeiv2_evolve_alloc(size)};
    return driver->s && driver->e && gsl_odeiv2_step_set_driver(driver->s, driver) == GSL_SUCCESS;
}

/* About the longest step at which an explicit method is stable. */
static double stable_step(const flexy_model *model) {
    const double crossing = fx_crossing_time(model, model->discrete.mesh.spacing);
    const double diffusion = crossing * crossing * fx_stiffest_modulus(model);
    return fmin(crossing, diffusion / (fx_most_damping(model) + 1e-300));
}

static flexy_status begin(integration *run, flexy_error *error) {
    fx_motion *motion = &run->motion;
    flexy_state *state = motion->state;
    const flexy_dynamic_options *options = motion->options;
    const struct flexy_stepper *stepper = fx_stepper_of(options->integrator);
    const fx_mesh *mesh = fx_state_mesh(state);
    const double span = options->end - run->t, frame = span / options->frames;
    const bool is_fixed = has_fixed_step(options);
    motion->may_shorten = !is_fixed && options->control == FLEXY_CONTROL_STANDARD;
    run->y = FX_TAKE(&run->pool, 2 * mesh->dofs + FX_POWERS, double);
    motion->constrained = FX_TAKE(&run->pool, mesh->dofs, bool);
    if (stepper->is_dense)
        motion->equation = FX_TAKE(&run->pool, mesh->dofs, int);
    if (!is_fixed && !stepper->is_high_order && !state->audit.is_off)
        run->drift =
            (fx_drift){.time = run->t, .space = FX_TAKE(&run->pool, 3 * mesh->dofs, double)};
    if (run->pool.failed || !make_driver(run))
        return FX_NO_MEMORY(error, "the integrator");
    if (stepper == &fx_plugin_stepper)
        FX_TRY(fx_plugin_step_start(motion, &run->pool, error));

    state->instant = fx_instant_at(run->t);
    state->span = options->end;
    state->rate_interval = fmax(
        fmin(1e-4 * fx_crossing_time(state->model, mesh->size), 1e-6 * span), 1e-7 * options->end);
    run->energy = (fx_energy_audit){state, motion->constrained, run->y + 2 * mesh->dofs};
    if (!state->audit.is_off)
        fx_energy_begin(&run->energy);
    FX_TRY(begin_epoch(run, error));
    /* The original control never takes a step back, so the first must be stable. */
    run->h = fmin(frame, 0.1 * stable_step(state->model));
    /* Under a fixed step only rk1imp's Newton iteration reads this, and it must not be loose. */
    run->control = (fx_control){.tolerance = is_fixed ? 1e-12 : options->tolerance,
                                .follows_waves = stepper->is_high_order && motion->may_shorten,
                                .frame = frame,
                                .span = span};
    run->history = (fx_history){run->t, span, is_fixed ? fmin(options->step, frame) : 0,
                                options->longest_step > 0, motion->constrained};
    return FLEXY_OK;
}

static int take_step(integration *run, double stop) {
    const flexy_dynamic_options *options = run->motion.options;
    gsl_odeiv2_driver *driver = &run->driver;
    const double start = run->t;
    if (options->longest_step > 0)
        run->h = fmin(run->h, options->longest_step);
    if (run->motion.may_shorten) {
        run->h = options->step > 0 ? fmin(run->h, options->step) : run->h;
        return gsl_odeiv2_evolve_apply(driver->e, driver->c, driver->s, &run->system, &run->t, stop,
                                       &run->h, run->y);
    }
    /* Equal steps, of at most the wanted length, that end on the stop. */
    const double left = stop - start, count = fmax(1, ceil(left / options->step - 1e-6));
    const double h = options->step > 0 ? left / count : fmin(run->h, left);
    const int code = gsl_odeiv2_evolve_apply_fixed_step(driver->e, NULL, driver->s, &run->system,
                                                        &run->t, h, run->y);
    if (code == GSL_SUCCESS && h == left)
        run->t = stop;
    const bool is_judged = options->step == 0 || fx_stepper_of(options->integrator)->is_dense;
    const double excess =
        is_judged ? fx_control_judge(&run->control, h, run->y, driver->e->yerr, driver->e->dydt_out)
                  : 0;
    /* The thesis's (6.72): the step just taken stands, and only the next is scaled. */
    run->h = options->step > 0 ? h : h * pow(excess, -0.2);
    return code;
}

/* Call it while the state is still the one that failed, and go back to the last good one. */
static flexy_status fail_step(integration *run, double start, flexy_error *error) {
    fx_motion *motion = &run->motion;
    if (motion->may_shorten) /* the steps have crept up to the trouble, which lies just ahead */
        motion->state->instant.time = start + 1e-9 * motion->options->end;
    const fx_location location = fx_failure_location(motion->state);
    run->t = start;
    fx_motion_load(motion, start, run->driver.e->y0);
    FX_TRY(fx_solver_check_memory(&motion->newton.solver, error));
    if (motion->plugin)
        FX_TRY(fx_plugin_step_explain(motion->plugin, start, error));
    const bool is_fixed = has_fixed_step(motion->options);
    const char *advice = is_fixed ? "; a shorter step may help" : "";
    if (motion->trouble == FLEXY_NOT_FINITE)
        return FX_FAIL(error, FLEXY_NOT_FINITE,
                       "the state stops being finite after t = %.6g, at %s%s", start, location.text,
                       advice);
    if (is_fixed)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "Newton's method did not converge in the step from t = %.6g%s", start,
                       advice);
    return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                   "the step has shrunk to nothing at t = %.6g, with the greatest force at %s",
                   start, location.text);
}

/* The first steps, and those at a jump, are short for a while; so the estimate of the stable step
 * must agree. */
static void count_steps_to_come(integration *run, double taken) {
    enum { STEPS_A_COUNT = 32 };
    flexy_state *state = run->motion.state;
    const flexy_dynamic_options *options = run->motion.options;
    run->longest = fmax(run->longest, taken);
    if (state->work.steps % STEPS_A_COUNT != 0 || flexy_is_implicit(options->integrator))
        return;
    const double left = options->end - run->t, nodes = (double)fx_state_mesh(state)->nodes;
    const double vast = fmax(2e5, 1e9 / nodes), step = run->longest;
    run->longest = 0;
    if (left / step > vast && left / stable_step(state->model) > vast / 10)
        flexy_warn(state, "cost", run->t,
                   "%s will need about %.1e more steps from t = %.3g, since the smallest cells "
                   "hold an explicit step to %.1e; an implicit integrator need not keep to that: "
                   "set analysis.integrator to midpoint, with a step that resolves the motion",
                   options->integrator->name, left / step, run->t, step);
}

static flexy_status audit_step(integration *run, double taken, flexy_error *error) {
    flexy_state *state = run->motion.state;
    if (state->audit.is_off)
        return FLEXY_OK;
    count_steps_to_come(run, taken);
    if (run->drift.space)
        fx_drift_follow(&run->drift, state, run->motion.constrained, taken, run->driver.e->yerr);
    return fx_energy_follow(&run->energy, false, error);
}

static flexy_status step_to(integration *run, double stop, flexy_error *error) {
    fx_motion *motion = &run->motion;
    flexy_state *state = motion->state;
    gsl_odeiv2_evolve *evolve = run->driver.e;
    while (run->t < stop) {
        const unsigned long failed = evolve->failed_steps;
        const double start = run->t;
        if (motion->options->interrupt && *motion->options->interrupt)
            return FX_FAIL(error, FLEXY_STOPPED, "interrupted at t = %g", start);
        FX_TRY(fx_report_progress(state, "motion", (start - run->history.start) / run->history.span,
                                  error));
        motion->trouble = FLEXY_OK;
        const int code = take_step(run, stop);
        if (code != GSL_SUCCESS)
            return fail_step(run, start, error);
        fx_control_accept(&run->control);
        state->work.steps++;
        state->work.rejected_steps += evolve->failed_steps - failed;
        fx_motion_load(motion, run->t, run->y);
        store_state(run);
        if (state->frames) { /* the derivative that evolve has kept belongs to the old frames */
            fx_accept_frames(state);
            gsl_odeiv2_evolve_reset(evolve);
        }
        const bool is_finite = isfinite(array_largest(run->system.dimension, run->y));
        motion->trouble = is_finite ? motion->trouble : FLEXY_NOT_FINITE;
        if (!is_finite || !(run->h > 1e-14 * stop || run->t == stop))
            return fail_step(run, start, error);
        FX_TRY(audit_step(run, run->t - start, error));
    }
    return FLEXY_OK;
}

static flexy_status advance(integration *run, double target, flexy_error *error) {
    const fx_supports *supports = &run->motion.state->model->supports;
    while (run->t < target) {
        const double release = fx_supports_next_release(supports, run->t);
        const fx_stop stop = fx_next_stop(&run->history, run->t, fmin(release, target));
        FX_TRY(step_to(run, stop.time, error));
        if (stop.after > stop.time)
            restart_at(run, stop.after, false);
        if (run->t == release)
            FX_TRY(begin_epoch(run, error));
    }
    return FLEXY_OK;
}

static flexy_status observe(const integration *run, flexy_error *error) {
    const flexy_dynamic_options *options = run->motion.options;
    if (options->observer && !options->observer(run->motion.state, options->context))
        return FX_FAIL(error, FLEXY_STOPPED, "stopped at t = %g", run->t);
    return FLEXY_OK;
}

static flexy_status integrate(integration *run, flexy_error *error) {
    flexy_state *state = run->motion.state;
    const flexy_dynamic_options *options = run->motion.options;
    const double start = run->t, span = options->end - start;
    FX_TRY(begin(run, error));
    FX_TRY(observe(run, error));
    FX_TRY(fx_sample_history(&run->history, state, &run->pool, error));
    run->control.follows_work = run->control.follows_waves && run->history.jump;
    fx_control_start(&run->control, state->model, run->y, run->history.speed);
    for (int frame = 1; frame <= options->frames; frame++) {
        FX_TRY(advance(
            run, frame == options->frames ? options->end : start + span * frame / options->frames,
            error));
        FX_TRY(observe(run, error));
    }
    return FLEXY_OK;
}

/* A motion that failed is judged too, since the warnings may say why. */
static void conclude(integration *run) {
    flexy_state *state = run->motion.state;
    for (size_t p = 0; p < state->model->loads.count; p++) /* they were readied for this run */
        fx_integrals_reset(&state->integrals[p], &state->model->loads.terms[p]);
    if (!state->audit.has_balance || run->t == run->history.start)
        return;
    fx_energy_judge(&run->energy, run->motion.options);
    if (run->drift.space)
        fx_drift_judge(&run->drift, state);
}

flexy_status flexy_solve_dynamic(flexy_state *state, const flexy_dynamic_options *options,
                                 flexy_error *error) {
    FX_TRY(fx_check_dynamic_options(state, options, error));
    FX_HOLD_BLAS;
    integration run = {.motion = {.state = state, .options = options},
                       .history = {.start = state->instant.time},
                       .t = state->instant.time};
    flexy_status status = integrate(&run, error);
    if (status == FLEXY_OK && !state->audit.is_off)
        status = fx_energy_follow(&run.energy, true, error);
    conclude(&run);
    if (run.motion.plugin)
        fx_stop_plugin(&run.motion.plugin->started);
    if (run.driver.s)
        gsl_odeiv2_step_free(run.driver.s);
    if (run.driver.e)
        gsl_odeiv2_evolve_free(run.driver.e);
    fx_newton_free(&run.motion.newton);
    fx_pool_free(&run.pool);
    return status;
}
