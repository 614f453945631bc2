/* Explicit Euler, which GSL lacks, as one of its step types. */
#include "analysis/integrator.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

/* The new state, and the slopes before and after. */
static void *allocate(size_t size) {
    return calloc(3 * size, sizeof(double));
}

static int apply(void *memory, size_t size, double t, double h, double y[], double yerr[],
                 const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    double *next = memory, *before = next + size, *after = before + size;
    int code = fx_step_start(size, t, y, dydt_in, before, system);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t i = 0; i < size; i++)
        next[i] = y[i] + h * before[i];
    code = fx_motion_slope(t + h, next, after, system->params);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t i = 0; i < size; i++)
        yerr[i] = h / 2 * (after[i] - before[i]);
    return fx_step_finish(size, next, after, y, dydt_out);
}

static const gsl_odeiv2_step_type *const forward = &(const gsl_odeiv2_step_type){
    "euler", 1, 1, allocate, apply, fx_step_set_driver, fx_step_reset, fx_step_first_order, free};

const flexy_integrator fx_euler = {
    .name = "euler",
    .summary = "explicit Euler, which gains energy at every step unless the body is damped",
    .order = 1,
    .stepper = &(const struct flexy_stepper){&forward},
};
