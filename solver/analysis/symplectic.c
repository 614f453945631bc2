/* Symplectic Euler: the velocity takes an explicit step, and the position follows the new velocity.
 * It costs one force a step. It is symplectic only with a fixed step, and stable below 2 / omega.
 */
#include "analysis/step_memory.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

static int apply(void *kept, size_t size, double t, double h, double y[], double yerr[],
                 const double dydt_in[], double dydt_out[], const gsl_odeiv2_system *system) {
    (void)dydt_in;
    fx_step_memory *memory = kept;
    int code = fx_step_resume(memory, t, y, system->params);
    if (code != GSL_SUCCESS)
        return code;
    const size_t dofs = (size - FX_POWERS) / 2;
    const double *before = memory->accepted.slope, *after = memory->tried.slope;
    double *next = memory->next;
    for (size_t u = 0, v = dofs; u < dofs; u++, v++) {
        next[u] = y[u] + h * (before[u] + h * before[v]);
        next[v] = y[v] + h * before[v];
    }
    code = fx_step_record_end(memory, size, t, h, y, system->params);
    if (code != GSL_SUCCESS)
        return code;
    for (size_t i = 0; i < size; i++) /* against the trapezoidal rule */
        yerr[i] = (i < dofs ? h : -h) / 2 * (after[i] - before[i]);
    return fx_step_finish(size, next, after, y, dydt_out);
}

static const gsl_odeiv2_step_type *const type = &(const gsl_odeiv2_step_type){"symplectic-euler",
                                                                              0,
                                                                              1,
                                                                              fx_step_memory_new,
                                                                              apply,
                                                                              fx_step_set_driver,
                                                                              fx_step_memory_reset,
                                                                              fx_step_first_order,
                                                                              free};

const flexy_integrator fx_symplectic_euler = {
    .name = "symplectic-euler",
    .summary = "explicit Euler that moves with the new velocity; give it a fixed step",
    .order = 1,
    .stepper = &(const struct flexy_stepper){&type},
};
