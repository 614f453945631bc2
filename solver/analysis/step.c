/* What GSL asks of every step type, for our own. */
#include "analysis/integrator.h"

#include <gsl/gsl_errno.h>

int fx_step_start(size_t size, double t, const double *y, const double *known, double *slope,
                  const gsl_odeiv2_system *system) {
    if (!known)
        return fx_motion_slope(t, y, slope, system->params);
    memcpy(slope, known, size * sizeof *slope);
    return GSL_SUCCESS;
}

int fx_step_finish(size_t size, const double *next, const double *slope, double *y,
                   double *dydt_out) {
    memcpy(y, next, size * sizeof *y);
    if (dydt_out)
        memcpy(dydt_out, slope, size * sizeof *y);
    return GSL_SUCCESS;
}

int fx_step_set_driver(void *memory, const gsl_odeiv2_driver *driver) {
    (void)memory, (void)driver;
    return GSL_SUCCESS;
}

int fx_step_reset(void *memory, size_t size) {
    (void)memory, (void)size;
    return GSL_SUCCESS;
}

unsigned fx_step_first_order(void *memory) {
    (void)memory;
    return 1;
}
