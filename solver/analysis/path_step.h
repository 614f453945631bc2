/* Takes the steps of a path, and chooses their lengths. */
#ifndef FX_PATH_STEP_H
#define FX_PATH_STEP_H

#include "analysis/path_end.h"

/* How a step sets out. The last two start at a bifurcation, where the tangent is only a guess. */
typedef enum { FX_FROM_START, FX_ONWARD, FX_ON_TO_BRANCH, FX_OFF_BRANCH } fx_departure;

typedef struct {
    fx_arc arc;
    fx_departure departure;
    double length; /* of the next step */
    double *start;
    double buckling_strain;  /* about the least that could buckle the body there */
    fx_gaps whole_way, gaps; /* from the start, and from the arc's near point */
    int bifurcations_left;   /* until the branch that is to be taken */
    bool is_on_branch, has_fluttered;
    /* Of the step that was taken. */
    bool has_ended, meets_junction;
    fx_stability stability; /* only where the tangent is unsymmetric */
} fx_stepper;

/* Sets the scales and the first length. The arc's near point must be the start, and examined. */
flexy_status fx_stepper_begin(fx_stepper *stepper, flexy_error *error);

/* Finds the arc's far point and its critical points, and shortens the step until that succeeds. */
flexy_status fx_take_step(fx_stepper *stepper, flexy_error *error);

/* The next step is to start at the far point; or at the last critical point, along `across`. */
void fx_go_onward(fx_stepper *stepper);
void fx_go_across(fx_stepper *stepper, fx_departure departure);

#endif
