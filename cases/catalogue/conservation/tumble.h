/* A free block that drifts, tumbles and vibrates, and how far it strays from what it should keep.
 */
#ifndef CASES_TUMBLE_H
#define CASES_TUMBLE_H

#include "cases/harness/bodies.h"
#include "cases/harness/deviation.h"

enum { MOMENTUM, ANGULAR_MOMENTUM, ENERGY, INVARIANTS };

typedef struct {
    const variant *method;
    cells grid;
    const flexy_integrator *integrator; /* NULL for the default */
    double tolerance, damping;
    double step;                 /* 0 adapts it */
    double end;                  /* 0 for about one turn */
    json_t *history[INVARIANTS]; /* series of the largest change so far, or NULL */
} tumble;

typedef struct {
    double largest[INVARIANTS]; /* changes, relative to the first value */
    double gain;                /* of energy by the end, likewise */
    double steepest_gain;       /* from one frame to the next */
    int steps;
    bool stopped; /* it blew up, and the rest is as of its last frame */
    double time;  /* of that frame */
    phrase where[INVARIANTS];
} drift;

flexy_problem tumbling_block(const variant *method, cells grid);

/* Its vibration: smooth, of order 1, and without symmetry. */
void tumble_vibration(int dim, const double X[3], double value[3]);

drift let_tumble(case_run *t, tumble how);

#define DRIFT_COLUMNS                                                                              \
    "dim:Dim.|tolerance:Tolerance|steps:Steps|momentum:Momentum|angular_momentum:Angular "         \
    "momentum|energy:Energy|stopped:Stopped at"

/* The same, with a row in a table of a label and those columns. */
drift tumble_recorded(case_run *t, json_t *table, const char *label, tumble how);

#endif
