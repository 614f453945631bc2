/* A tolerance bounds the error of one step. Under a method of low order there are so many steps
 * that their errors add up to far more, and this estimates that sum. */
#ifndef FX_DRIFT_H
#define FX_DRIFT_H

#include "model/state.h"

typedef struct {
    int steps;   /* since the last sample */
    double time; /* of that */
    double span; /* that the samples have covered */
    double sum[FX_RESULTS];
    double size[FX_RESULTS]; /* the integral of each result's size over the span */
    fx_worst worst[FX_RESULTS];
    double *space; /* three nodal vectors */
} fx_drift;

/* Call it after each step, with the estimate of its error in the displacement. */
void fx_drift_follow(fx_drift *drift, flexy_state *state, const bool *constrained, double step,
                     const double *error);

/* Warns of the results that have drifted, if they have been read. */
void fx_drift_judge(const fx_drift *drift, flexy_state *state);

#endif
