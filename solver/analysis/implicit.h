/* What the implicit step types of our own share: the equations of a stage, and a step's error. */
#ifndef FX_IMPLICIT_H
#define FX_IMPLICIT_H

#include "analysis/integrator.h"

/* M (v - v0) = k_v f(t, u0 + k_u v, v), where `base` holds u0 and v0. The first guess drifts on
 * from `start` at its own velocity, for the time `ahead`. */
typedef struct {
    double t, k_u, k_v;
    const double *base, *start;
    double ahead;
} fx_stage;

/* Writes the stage's u and v, and the power there. Returns a code of GSL's. */
int fx_solve_stage(fx_motion *motion, fx_stage stage, double *y, double power[FX_POWERS]);

/* Multiplies an error estimate by (I - k J)^-1, as Shampine proposed, so that stiff components
 * which the step damps anyway do not count. It uses the stage's factors. */
void fx_filter_error(fx_motion *motion, fx_stage stage, double *error);

/* A step of length h from time t, with the slopes at both ends. */
typedef struct {
    size_t size;
    double t, h;
    const double *start, *end, *start_slope, *end_slope;
} fx_step_ends;

/* The filtered error of a step of order 2 or less, against Simpson's rule, whose middle lies on the
 * cubic through both ends. `spare` has the size of the state. Returns a code of GSL's. */
int fx_simpson_error(fx_motion *motion, fx_stage stage, fx_step_ends step, double *spare,
                     double *error);

#endif
