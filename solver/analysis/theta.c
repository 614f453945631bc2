/* GSL step types of our own: y1 = y0 + h f(t + theta h, y0 + theta (y1 - y0)). */
#include "analysis/integrator.h"
#include "math/array.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

enum { USUAL_ITERATIONS = 25 };

typedef struct {
    double theta;
    double *stage, *start_slope, *end_slope, *middle_slope;
    double space[];
} theta_step;

static void *allocate(size_t size, double theta) {
    theta_step *step = calloc(1, sizeof *step + 4 * size * sizeof(double));
    if (step)
        *step = (theta_step){theta, step->space, step->space + size, step->space + 2 * size,
                             step->space + 3 * size};
    return step;
}

/* M (v - v0) = k f(t, u0 + k v, v), for the stage (u, v). */
typedef struct {
    fx_motion *motion;
    double t, k;
    const double *v0;
    double *u, *v, *power;
} stage_equations;

static flexy_status evaluate(void *context, double *residual, flexy_error *error) {
    (void)error;
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    fx_motion_load(motion, stage->t, stage->u);
    fx_net_force_and_power(motion->state, motion->constrained, residual, stage->power);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        residual[dof] -=
            mesh->mass[dof / (size_t)mesh->dim] * (stage->v[dof] - stage->v0[dof]) / stage->k;
    return FLEXY_OK;
}

static bool factor(void *context) {
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const double k = stage->k;
    fx_newton_linearise(&motion->newton, (fx_coefficients){.displacement = 1, .velocity = 1 / k});
    const bool regular = fx_newton_factor(&motion->newton, 1 / (k * k));
    motion->factored_step = regular ? k : 0;
    return regular;
}

static fx_update solve(void *context, double *x) {
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    const size_t dofs = mesh->dofs;
    fx_solver_solve(&motion->newton.solver, x);
    const double tolerance = motion->options->step > 0 ? 1e-11 : 1e-2 * motion->options->tolerance;
    const double travel =
        stage->k * fmax(array_largest(dofs, stage->v), array_largest(dofs, stage->v0));
    const double extent = array_largest(dofs, stage->u);
    return (fx_update){array_largest(dofs, x), tolerance * travel,
                       1e-13 * extent + 10 * motion->state->model->noise * (mesh->size + extent)};
}

static void move(void *context, const double *update) {
    const stage_equations *stage = context;
    const size_t dofs = fx_state_mesh(stage->motion->state)->dofs;
    array_axpy(dofs, stage->u, 1, update);
    array_axpy(dofs, stage->v, 1 / stage->k, update);
}

/* Factors are kept, across steps too, for as long as they shrink the update tenfold. */
static flexy_status solve_stage(fx_motion *motion, double t, double k, const double *y0, double *y,
                                double power[FX_POWERS]) {
    const size_t dofs = fx_state_mesh(motion->state)->dofs;
    memcpy(y, y0, 2 * dofs * sizeof *y);
    array_axpy(dofs, y, k, y + dofs);
    const fx_nonlinear_system system = {
        &(stage_equations){motion, t, k, y0 + dofs, y, y + dofs, power},
        evaluate,
        factor,
        solve,
        move,
        .refactoring = FX_REFACTOR_WHEN_SLOW,
        .has_factors = fabs(motion->factored_step - k) <= 1e-9 * k,
        .most_iterations =
            motion->options->iterations > 0 ? motion->options->iterations : USUAL_ITERATIONS};
    int iterations = 0;
    return fx_newton_iterate(&motion->newton, &system, &iterations, NULL);
}

/* Multiplies an error estimate by (I - k J)^-1, as Shampine proposed, so that stiff components
 * which the step damps anyway do not count. */
static void filter_error(fx_motion *motion, double k, double *error) {
    flexy_state *state = motion->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dofs = mesh->dofs;
    double *x = motion->newton.work;
    for (size_t dof = 0; dof < dofs; dof++)
        x[dof] =
            mesh->mass[dof / (size_t)mesh->dim] * (error[dof] + k * error[dofs + dof]) / (k * k);
    fx_solver_precondition(&motion->newton.solver, x);
    for (size_t dof = 0; dof < dofs; dof++) {
        error[dofs + dof] = (x[dof] - error[dof]) / k;
        error[dof] = x[dof];
    }
}

/* The midpoint rule against Simpson's, whose middle lies on the cubic through both ends. */
static int midpoint_error(theta_step *step, fx_motion *motion, size_t size, double t, double h,
                          const double *y, double *error) {
    const double *end = step->stage, *f0 = step->start_slope, *f1 = step->end_slope;
    for (size_t i = 0; i < size; i++)
        error[i] = (y[i] + end[i]) / 2 + h / 8 * (f0[i] - f1[i]);
    const int code = fx_motion_slope(t + h / 2, error, step->middle_slope, motion);
    for (size_t i = 0; i < size; i++)
        error[i] = end[i] - y[i] - h / 6 * (f0[i] + 4 * step->middle_slope[i] + f1[i]);
    filter_error(motion, h / 2, error); /* it holds one more power of J than Euler's */
    return code;
}

static int apply(void *memory, size_t size, double t, double h, double y[], double yerr[],
                 const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    theta_step *step = memory;
    fx_motion *motion = system->params;
    const double k = step->theta * h;
    int code = fx_step_start(size, t, y, dydt_in, step->start_slope, system);
    if (code != GSL_SUCCESS)
        return code;

    const size_t moving = size - FX_POWERS;
    double power[FX_POWERS];
    const flexy_status status = solve_stage(motion, t + k, k, y, step->stage, power);
    if (status != FLEXY_OK) {
        motion->factored_step = 0;
        return fx_motion_fail(motion, status);
    }
    for (size_t i = 0; i < moving; i++)
        step->stage[i] = y[i] + (step->stage[i] - y[i]) / step->theta;
    code = fx_motion_slope(t + h, step->stage, step->end_slope, motion);
    if (code != GSL_SUCCESS)
        return code;

    /* By its own rule, backward Euler would overrate the work of even the slowest loading. */
    for (size_t i = moving; i < size; i++)
        step->stage[i] =
            y[i] + h * (step->theta < 1 ? power[i - moving]
                                        : (step->start_slope[i] + step->end_slope[i]) / 2);
    for (size_t i = 0; i < size; i++)
        yerr[i] = h / 2 * (step->end_slope[i] - step->start_slope[i]);
    if (motion->options->step == 0) {
        if (step->theta < 1)
            code = midpoint_error(step, motion, size, t, h, y, yerr);
        filter_error(motion, k, yerr);
    }
    return code == GSL_SUCCESS ? fx_step_finish(size, step->stage, step->end_slope, y, dydt_out)
                               : code;
}

static unsigned order(void *memory) {
    return ((const theta_step *)memory)->theta < 1 ? 2 : 1;
}

static void *allocate_backward(size_t size) {
    return allocate(size, 1);
}

static void *allocate_middle(size_t size) {
    return allocate(size, 0.5);
}

static const gsl_odeiv2_step_type *const backward = &(const gsl_odeiv2_step_type){
    "implicit-euler", 1,     1,   allocate_backward, apply, fx_step_set_driver,
    fx_step_reset,    order, free};

static const gsl_odeiv2_step_type *const middle = &(const gsl_odeiv2_step_type){
    "midpoint", 1, 1, allocate_middle, apply, fx_step_set_driver, fx_step_reset, order, free};

const flexy_integrator fx_implicit_euler = {
    .name = "implicit-euler",
    .summary = "backward Euler, by Newton's method on the exact tangent",
    .order = 1,
    .stepper = &(const struct flexy_stepper){&backward, .is_implicit = true},
};

const flexy_integrator fx_midpoint = {
    .name = "midpoint",
    .summary = "the implicit midpoint rule, which damps nothing",
    .order = 2,
    .stepper = &(const struct flexy_stepper){&middle, .is_implicit = true},
};
