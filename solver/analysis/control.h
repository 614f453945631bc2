/* Step control, as one of GSL's control types. Errors are measured against the largest motion so
 * far and by their length at a node, so that steps depend on no amplitude, unit or direction. */
#ifndef FX_CONTROL_H
#define FX_CONTROL_H

#include "model/model.h"

#include <gsl/gsl_odeiv2.h>

/* A displacement and a velocity. */
typedef struct {
    double u, v;
} fx_levels;

typedef struct {
    const fx_mesh *mesh;
    double tolerance;
    /* Stress waves are followed, as an explicit method of high order can afford: motion then counts
     * only relative to the first node, and slow motion has its speed scaled down. */
    bool follows_waves;
    /* The work of what varies in time is judged too: its power is rougher than the motion. */
    bool follows_work;
    double frame, span;
    double body_crossing, cell_crossing;
    double noise;      /* of a method of the user's own, as a speed */
    fx_levels peak;    /* up to the last accepted step */
    fx_levels reached; /* the same, with the last that was judged */
    fx_levels allowed; /* for that step's error */
} fx_control;

/* `y` is the first state, and `speed` a low estimate of the speeds to come. */
void fx_control_start(fx_control *control, const flexy_model *model, const double *y, double speed);

/* A step's error over what is allowed, given the state and the slope at its end. */
double fx_control_judge(fx_control *control, double h, const double *y, const double *error,
                        const double *slope);

/* Takes the step that was last judged into the peaks. */
static inline void fx_control_accept(fx_control *control) {
    control->peak = control->reached;
}

/* Its state is an fx_control. */
extern const gsl_odeiv2_control_type fx_control_type;

#endif
