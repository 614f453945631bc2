/* Stages: analyses that follow one another, while loads and supports come and go. Each stage has a
 * model and a state of its own, on which one analysis runs from t = 0.
 *
 * A load or a move that depends on time is taken as written, on the stage's clock. Any other is
 * raised by the load factor of its first stage, and then stays as that left it. A support that
 * arrives holds the body where it is; if it has a move, that takes the body from there. To draw the
 * body back to its rest shape, give a move whose function returns zero. */
#ifndef FLEXY_STAGE_H
#define FLEXY_STAGE_H

#include "flexy/model.h"

typedef enum {
    /* For statics. As the load factor goes from 0 to 1, the force of each load and support that
     * has left falls to nothing, and so does the inertia of a motion. */
    FLEXY_RAMP,
    /* For a motion, which keeps the velocities. What has left is gone from the start. */
    FLEXY_AT_ONCE,
    /* For statics before a path or buckling, or to end a motion: as FLEXY_RAMP, but new loads and
     * moves wait for the next stage, and what depends on time keeps the value that it had. */
    FLEXY_SETTLE,
    /* For statics before modes, and for buckling, which then multiplies only what is new: as
     * FLEXY_RAMP, but what depends on time keeps its value, or if it is new has that of t = 1. */
    FLEXY_PERTURB,
    /* For buckling under all that acts: the body is back at rest, and the load factor multiplies
     * the loads and the supports' displacements as they were. */
    FLEXY_RELOAD
} flexy_transition;

typedef struct {
    flexy_transition transition;
    const bool *supports, *loads; /* which of the problem's act; NULL for all */
    void *reserved[5];
} flexy_stage;

/* Makes a stage's model, and its state from `last`; or, if that is NULL, from the problem's initial
 * state. The problem must have the body, the method and the lists of supports and loads that last's
 * had. `last` stays as it is, and it and its model may then be freed, or followed again. After
 * buckling, follow the stage before it. A plug-in is started afresh for each model. */
flexy_status flexy_stage_new(const flexy_problem *problem, const flexy_stage *stage,
                             flexy_state *last, flexy_model **model, flexy_state **state,
                             flexy_error *error);

#endif
