/* How the loads, the supports' moves and the modulus vary over a run. A step sees them only at its
 * stages, and a body at rest takes long steps, so they are sampled first. */
#ifndef FX_HISTORY_H
#define FX_HISTORY_H

#include "model/state.h"

/* At least three of these lie in a pulse that lasts a ten-thousandth of the run. */
enum { FX_INSTANTS = 1 << 15 };

typedef struct {
    double start, span;
    double step; /* the fixed one; 0 where steps adapt */
    bool has_longest_step;
    const bool *constrained;
    double *net_force; /* space for it, where the body starts displaced and steps adapt */
    /* For each interval between two instants; NULL if nothing varies. */
    bool *ends_step; /* an adaptive step must not pass its end */
    double *jump;    /* the last time before a jump in it, or 0 */
    double speed;    /* a low estimate of the speeds to come */
} fx_history;

/* Fill in the first five members. It also readies the state's integrals for that run, and warns of
 * a pulse that a fixed step would miss. */
flexy_status fx_sample_history(fx_history *history, flexy_state *state, fx_pool *pool,
                               flexy_error *error);

/* Where a step must end. If something jumps there, `after` is just past the jump. */
typedef struct {
    double time, after;
} fx_stop;

/* The first stop after `time`, or else the target. */
fx_stop fx_next_stop(const fx_history *history, double time, double target);

#endif
