/* An integrator of the user's own, as one of GSL's step types. */
#include "analysis/plugin_step.h"

#include "base/fail.h"
#include "math/array.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

static size_t dofs_of(const fx_plugin_step *own) {
    return own->view.count;
}

/* The time of a call back is ours, and not the integrator's. A step that would never end, however,
 * is refused the rest, and so runs out of time. */
static fx_plugin_step *take_over(const flexy_motion *view) {
    fx_plugin_step *own = (fx_plugin_step *)view;
    if (own->calls++ >= FX_MOST_CALLS_A_STEP)
        return NULL;
    fx_leave_plugin(FLEXY_FINITE);
    return own;
}

static void hand_back(fx_plugin_step *own, const double *answer) {
    own->is_excused |= answer && !(array_largest(dofs_of(own), answer) < 1e100);
    fx_enter_plugin(own->started.name, FLEXY_CALL_STEP);
}

static void fill_with_nan(size_t count, double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
}

static flexy_state *load(const fx_plugin_step *own, double t, const double *u, const double *v) {
    flexy_state *state = own->motion->state;
    state->instant.time = t;
    memcpy(state->u, u, dofs_of(own) * sizeof *u);
    memcpy(state->v, v, dofs_of(own) * sizeof *v);
    fx_impose_supports(state);
    return state;
}

static void force(const flexy_motion *view, double t, const double *u, const double *v, double *f) {
    fx_plugin_step *own = take_over(view);
    if (!own) {
        fill_with_nan(view->count, f);
        return;
    }
    flexy_state *state = load(own, t, u, v);
    fx_net_force(state, f);
    fx_project_rollers(&state->model->supports, state->instant.epoch, f);
    fx_periodic_sum(fx_state_mesh(state), view->dim, f);
    for (size_t dof = 0; dof < view->count; dof++)
        f[dof] = view->constrained[dof] ? 0 : f[dof];
    hand_back(own, f);
}

static bool factor(const flexy_motion *view, double t, const double *u, const double *v,
                   double by_mass, double by_damping, double by_stiffness) {
    fx_plugin_step *own = take_over(view);
    if (!own)
        return false;
    fx_newton *newton = &own->motion->newton;
    flexy_state *state = load(own, t, u, v);
    own->has_memory = fx_newton_prepare(newton, state, NULL) == FLEXY_OK;
    own->has_factors = false;
    if (own->has_memory) {
        fx_update_kinematics(state);
        fx_newton_linearise(newton, (fx_coefficients){by_stiffness, by_damping,
                                                      fx_warps(&state->model->discrete.method)});
        own->has_factors = fx_newton_factor(newton, by_mass);
    }
    hand_back(own, NULL);
    return own->has_factors;
}

static void solve(const flexy_motion *view, double *x) {
    fx_plugin_step *own = take_over(view);
    if (!own || !own->has_factors) {
        fill_with_nan(view->count, x);
        ((fx_plugin_step *)view)->lacked_factors = true;
    } else {
        /* The solver sums over periodic images, and each of these holds the sum already. */
        const double *share = fx_state_mesh(own->motion->state)->mass;
        for (size_t dof = 0; dof < view->count; dof++)
            x[dof] = view->constrained[dof]
                         ? 0
                         : x[dof] * (share[dof / (size_t)view->dim] / view->mass[dof]);
        fx_solver_solve(&own->motion->newton.solver, x);
        own->motion->state->work.iterations++;
    }
    if (own)
        hand_back(own, x);
}

flexy_status fx_plugin_step_start(fx_motion *motion, fx_pool *pool, flexy_error *error) {
    const flexy_integrator *integrator = motion->options->integrator;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    fx_plugin_step *own = motion->plugin = FX_TAKE(pool, 1, fx_plugin_step);
    double *mass = FX_TAKE(pool, (1 + FLEXY_SPARE_VECTORS) * mesh->dofs, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the integrator");
    for (size_t dof = 0; dof < mesh->dofs; dof++) { /* a node without mass is held */
        const double inertia = motion->state->model->inertia[dof / (size_t)mesh->dim];
        mass[dof] = inertia != 0 ? inertia : mesh->total_mass / (double)mesh->nodes;
    }
    *own =
        (fx_plugin_step){.motion = motion,
                         .started = {integrator->name, "analysis.integrator", &integrator->traits},
                         .has_memory = true};
    FX_TRY(fx_start_plugin(&own->started, pool, mesh->dim, NULL, error));
    own->view = (flexy_motion){.dim = mesh->dim,
                               .count = mesh->dofs,
                               .mass = mass,
                               .constrained = motion->constrained,
                               .force = force,
                               .factor = factor,
                               .solve = solve,
                               .spare = mass + mesh->dofs,
                               .parameters = own->started.parameters,
                               .state = own->started.state};
    return FLEXY_OK;
}

flexy_status fx_plugin_step_explain(const fx_plugin_step *own, double start, flexy_error *error) {
    if (!own->has_memory)
        return FX_NO_MEMORY(error, "the equations");
    if (own->calls > FX_MOST_CALLS_A_STEP)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "%s asked for over %d forces and solves in the step from t = %.6g",
                       own->started.name, FX_MOST_CALLS_A_STEP, start);
    if (own->lacked_factors)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "%s called solve() in the step from t = %.6g, but factor() had failed or "
                       "had not been called",
                       own->started.name, start);
    if (own->has_given_up)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "%s gave up the step from t = %.6g; a shorter step may help",
                       own->started.name, start);
    return FLEXY_OK;
}

/* Replaces the displacement and the velocity in y. Returns false if the step was not made. */
static bool call_step(fx_plugin_step *own, double t, double h, double *y) {
    const size_t dofs = dofs_of(own);
    if (fabs(h - own->last_step) > 1e-6 * h)
        own->view.steps = 0;
    own->last_step = h;
    own->calls = 0;
    own->lacked_factors = false;
    own->is_excused = !(array_largest(2 * dofs, y) < 1e100);
    fx_enter_plugin(own->started.name, FLEXY_CALL_STEP);
    own->has_given_up = !own->motion->options->integrator->step(&own->view, t, h, y, y + dofs);
    const bool is_made = !own->has_given_up && own->calls <= FX_MOST_CALLS_A_STEP;
    fx_leave_plugin(!is_made || own->is_excused || isfinite(array_largest(2 * dofs, y))
                        ? FLEXY_FINITE
                        : FLEXY_NAN_WHEN_ORDINARY);
    own->view.steps++;
    return is_made;
}

/* The new state, and the slopes before and after. */
static void *allocate(size_t size) {
    return calloc(3 * size, sizeof(double));
}

static int apply(void *memory, size_t size, double t, double h, double y[], double yerr[],
                 const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    fx_motion *motion = system->params;
    fx_plugin_step *own = motion->plugin;
    double *next = memory, *before = next + size, *after = before + size;
    const size_t dofs = dofs_of(own);
    int code = fx_step_start(size, t, y, dydt_in, before, system);
    if (code != GSL_SUCCESS)
        return code;
    fx_motion_load(motion, t, y);
    memcpy(next, motion->state->u, dofs * sizeof *next);
    memcpy(next + dofs, motion->state->v, dofs * sizeof *next);
    if (!call_step(own, t, h, next))
        return fx_motion_fail(motion, FLEXY_NOT_CONVERGED);
    code = fx_motion_slope(t + h, next, after, motion);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t i = 2 * dofs; i < size; i++) /* the work that the audit follows */
        next[i] = y[i] + h / 2 * (before[i] + after[i]);
    memset(yerr, 0, size * sizeof *yerr);
    return fx_step_finish(size, next, after, y, dydt_out);
}

static const gsl_odeiv2_step_type *const type = &(const gsl_odeiv2_step_type){
    "plug-in", 1, 1, allocate, apply, fx_step_set_driver, fx_step_reset, fx_step_first_order, free};

const struct flexy_stepper fx_plugin_stepper = {&type};
