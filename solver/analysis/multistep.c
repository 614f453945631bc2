/* The implicit integrators of order 2 that carry something over from the last step: BDF2 and
 * generalised-alpha. Each step is one stage, at its end. */
#include "analysis/implicit.h"
#include "analysis/step_memory.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

/* Past this ratio of a step to the last, the history is mostly round-off. */
static const double MOST_GROWTH = 1e3;

/* Solves a stage whose base is in `spare`, and estimates the step's error. */
static int take_stage(fx_step_memory *memory, fx_motion *motion, size_t size, double t,
                      fx_stage stage, double *error) {
    const double h = stage.ahead;
    double power[FX_POWERS];
    int code = fx_solve_stage(motion, stage, memory->next, power);
    if (code == GSL_SUCCESS)
        code = fx_step_record_end(memory, size, t, h, stage.start, motion);
    memset(error, 0, size * sizeof *error);
    if (code != GSL_SUCCESS || motion->options->step > 0)
        return code;
    const fx_step_ends step = {
        size, t, h, stage.start, memory->next, memory->accepted.slope, memory->tried.slope};
    return fx_simpson_error(motion, stage, step, memory->spare, error);
}

/* With w this step over the last, and d the last one's change over its length,
 *
 *     y1 = y0 + h (w d + (1 + w) f1) / (1 + 2 w).
 *
 * The first step has w = 0, which is backward Euler. */
static int apply_bdf2(void *kept, size_t size, double t, double h, double y[], double yerr[],
                      const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    (void)dydt_in;
    fx_step_memory *memory = kept;
    int code = fx_step_resume(memory, t, y, system->params);
    if (code != GSL_SUCCESS)
        return code;
    const fx_step_record *last = &memory->accepted;
    const double w = last->length > 0 ? h / last->length : 0, k = h * (1 + w) / (1 + 2 * w);
    const double *d = w > 0 && w < MOST_GROWTH ? last->history : last->slope;
    for (size_t i = 0; i < size - FX_POWERS; i++)
        memory->spare[i] = y[i] + (h - k) * d[i];
    code = take_stage(memory, system->params, size, t, (fx_stage){t + h, k, k, memory->spare, y, h},
                      yerr);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t i = 0; i < size - FX_POWERS; i++)
        memory->tried.history[i] = (memory->next[i] - y[i]) / h;
    return fx_step_finish(size, memory->next, memory->tried.slope, y, dydt_out);
}

/* Chung and Hulbert's (1993), for a spectral radius at an infinite step. */
typedef struct {
    double alpha_m, alpha_f, gamma, beta;
} alpha_parameters;

static alpha_parameters alpha_parameters_for(double radius) {
    const double alpha_m = (2 * radius - 1) / (radius + 1), alpha_f = radius / (radius + 1);
    const double gamma = 0.5 - alpha_m + alpha_f;
    return (alpha_parameters){alpha_m, alpha_f, gamma, (gamma + 0.5) * (gamma + 0.5) / 4};
}

/* Newmark's formulas, on an acceleration a that follows the true one, A = f / M:
 *
 *     (1 - alpha_m) a1 + alpha_m a0 = (1 - alpha_f) A1 + alpha_f A0.
 *
 * Forces are averaged, not states, so a radius of 1 is the trapezoidal rule. The history is a - A.
 * That is proportional to the step, and is scaled with it, or each change would cost an order. */
static int apply_alpha(void *kept, size_t size, double t, double h, double y[], double yerr[],
                       const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    (void)dydt_in;
    fx_step_memory *memory = kept;
    fx_motion *motion = system->params;
    int code = fx_step_resume(memory, t, y, motion);
    if (code != GSL_SUCCESS)
        return code;
    const alpha_parameters p = alpha_parameters_for(motion->options->spectral_radius);
    const size_t dofs = (size - FX_POWERS) / 2;
    const fx_step_record *last = &memory->accepted;
    /* A stiff mode's history is not small, and must not be magnified much. */
    const double growth = last->length > 0 ? fmin(h / last->length, 2) : 0;
    const double share = (1 - p.alpha_f) / (1 - p.alpha_m), k_u = h * p.beta / p.gamma;
    double *base = memory->spare, *known = memory->tried.history; /* a1 = known + share A1 */
    for (size_t u = 0, v = dofs; u < dofs; u++, v++) {
        const double A = last->slope[v], a = growth > 0 ? A + growth * last->history[u] : A;
        known[u] = (p.alpha_f * A - p.alpha_m * a) / (1 - p.alpha_m);
        base[v] = y[v] + h * ((1 - p.gamma) * a + p.gamma * known[u]);
        base[u] = y[u] + (h - k_u) * last->slope[u] + h * (h / 2 - k_u) * a;
    }
    code = take_stage(memory, motion, size, t,
                      (fx_stage){t + h, k_u, h * p.gamma * share, base, y, h}, yerr);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t u = 0; u < dofs; u++)
        known[u] += (share - 1) * memory->tried.slope[dofs + u];
    return fx_step_finish(size, memory->next, memory->tried.slope, y, dydt_out);
}

static unsigned second_order(void *memory) {
    (void)memory;
    return 2;
}

static const gsl_odeiv2_step_type *const bdf2 = &(const gsl_odeiv2_step_type){
    "bdf2",       0,   1, fx_step_memory_new, apply_bdf2, fx_step_set_driver, fx_step_memory_reset,
    second_order, free};

static const gsl_odeiv2_step_type *const alpha = &(const gsl_odeiv2_step_type){"generalised-alpha",
                                                                               0,
                                                                               1,
                                                                               fx_step_memory_new,
                                                                               apply_alpha,
                                                                               fx_step_set_driver,
                                                                               fx_step_memory_reset,
                                                                               second_order,
                                                                               free};

const flexy_integrator fx_bdf2 = {
    .name = "bdf2",
    .summary = "the backward difference formula of order 2, which damps what it does not resolve",
    .order = 2,
    .stepper = &(const struct flexy_stepper){&bdf2, .is_implicit = true},
};

const flexy_integrator fx_generalised_alpha = {
    .name = "generalised-alpha",
    .summary = "Chung and Hulbert's, damped by its spectral_radius; at 1, the trapezoidal rule",
    .order = 2,
    .stepper = &(const struct flexy_stepper){&alpha, .is_implicit = true},
};
