/* The equations of motion as GSL sees them: y is all displacements, then all velocities, then
 * the work of each fx_power. Constrained components have no derivative; the supports overwrite
 * them. */
#ifndef FX_INTEGRATOR_H
#define FX_INTEGRATOR_H

#include "analysis/newton.h"

#include <gsl/gsl_odeiv2.h>

extern const flexy_integrator fx_rk45, fx_implicit_euler, fx_midpoint, fx_rk1imp, fx_euler,
    fx_adams;

struct flexy_stepper {
    const gsl_odeiv2_step_type *const *type;
    bool is_implicit; /* needs the factored tangent */
    bool is_dense;    /* needs the whole Jacobian */
    bool takes_original_control;
    bool is_high_order;
    bool always_adapts; /* a fixed step is then only the longest that it may take */
};

/* GSL hands this to every callback, as the system's parameters. */
typedef struct {
    flexy_state *state;
    const flexy_dynamic_options *options;
    bool *constrained;
    int *equation; /* for a dense Jacobian: see fx_matrix */
    fx_newton newton;
    double factored_step;          /* the step that the factors belong to; 0 if there are none */
    bool may_shorten;              /* a step that fails can be tried again */
    flexy_status trouble;          /* why the last one failed */
    struct fx_plugin_step *plugin; /* NULL for a built-in integrator */
} fx_motion;

/* Makes the state (t, y), with the supports imposed. */
void fx_motion_load(fx_motion *motion, double t, const double *y);

/* Records the cause, and returns the code that tells GSL to shorten the step or to give up. */
int fx_motion_fail(fx_motion *motion, flexy_status cause);

int fx_motion_slope(double t, const double *y, double *dydt, void *params);
int fx_motion_jacobian(double t, const double *y, double *dfdy, double *dfdt, void *params);

/* For step types of our own: the slope at the start, unless GSL knows it; and the hand-back. */
int fx_step_start(size_t size, double t, const double *y, const double *known, double *slope,
                  const gsl_odeiv2_system *system);
int fx_step_finish(size_t size, const double *next, const double *slope, double *y,
                   double *dydt_out);
int fx_step_set_driver(void *memory, const gsl_odeiv2_driver *driver);
int fx_step_reset(void *memory, size_t size);
unsigned fx_step_first_order(void *memory);

#endif
