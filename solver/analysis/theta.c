/* GSL step types of our own: y1 = y0 + h f(t + theta h, y0 + theta (y1 - y0)). */
#include "analysis/implicit.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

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
    const fx_stage stage = {t + k, k, k, y, y, k};
    code = fx_solve_stage(motion, stage, step->stage, power);
    if (code != GSL_SUCCESS)
        return code;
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
    if (motion->options->step == 0 && step->theta < 1)
        code = fx_simpson_error(
            motion, stage,
            (fx_step_ends){size, t, h, y, step->stage, step->start_slope, step->end_slope},
            step->middle_slope, yerr);
    else if (motion->options->step == 0)
        fx_filter_error(motion, stage, yerr);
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
