/* What a step type of our own keeps from one step to the next. GSL does not say whether a step was
 * accepted, so the time at which the next one starts tells. */
#ifndef FX_STEP_MEMORY_H
#define FX_STEP_MEMORY_H

#include "analysis/integrator.h"

extern const flexy_integrator fx_symplectic_euler, fx_bdf2, fx_generalised_alpha;

/* The end of a step. */
typedef struct {
    double time, length; /* the length is 0 if there is no such step */
    double *slope;
    double *history; /* the method's own, of the state's size */
} fx_step_record;

typedef struct {
    fx_step_record accepted, tried;
    double *next, *spare;
    double space[];
} fx_step_memory;

/* For a gsl_odeiv2_step_type. A reset forgets all steps. */
void *fx_step_memory_new(size_t size);
int fx_step_memory_reset(void *memory, size_t size);

/* Makes `accepted` the step that ended at (t, y), with the slope there. */
int fx_step_resume(fx_step_memory *memory, double t, const double *y, fx_motion *motion);

/* Given the motion in `next` after a step of length h from (t, y), finds the slope there, and sums
 * the work by the trapezoidal rule. */
int fx_step_record_end(fx_step_memory *memory, size_t size, double t, double h, const double *y,
                       fx_motion *motion);

#endif
