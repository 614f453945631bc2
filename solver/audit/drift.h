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
    double square[FX_RESULTS]; /* the integral over time of each result's square */
    fx_worst worst[FX_RESULTS];
    double *space; /* two nodal vectors */
} fx_drift;

/* Call it after each step, with the estimate of its error in the displacement. */
void fx_drift_follow(fx_drift *drift, flexy_state *state, const bool *held, const double *error);

/* Warns of the results that have drifted, if they have been read. */
void fx_drift_judge(const fx_drift *drift, flexy_state *state);

/* Notes that a result is read, and warns if it is known to have drifted. */
void fx_drift_read(flexy_state *state, fx_result result);

#endif
