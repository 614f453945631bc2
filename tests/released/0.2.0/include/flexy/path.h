/* Arc-length continuation: the equilibria along which the load factor rises and falls. */
#ifndef FLEXY_PATH_H
#define FLEXY_PATH_H

#include "flexy/solve.h"

/* Where the tangent is singular: the factor turns back, or another path crosses. */
typedef enum { FLEXY_LIMIT, FLEXY_BIFURCATION } flexy_critical;

typedef struct {
    double factor; /* it ends on coming to this one; INFINITY for none */
    /* Unless NULL, it also ends where this changes sign. */
    double (*until)(flexy_state *state, void *context);
    int steps;        /* no step aims to cover more than 1/steps of the way to an end */
    int branch;       /* it leaves along the other path at this bifurcation, from 1; 0 for none */
    double tolerance; /* on Newton's update, relative to the largest displacement */
    int iterations;   /* the most that Newton's method takes in a step; 0 for 30 */
    /* Sees the start, each step and each critical point, in the path's order. */
    flexy_observer *observer;
    /* Then sees a critical point, once for each eigenvalue that vanishes. Returns false to stop. */
    bool (*critical)(flexy_state *state, flexy_critical kind, void *context);
    void *context;
    const volatile sig_atomic_t *interrupt; /* unless NULL, stops it once set */
    void *reserved[4];
} flexy_path_options;

flexy_path_options flexy_path_defaults(void);

/* The factor is the state's time, as in statics: it multiplies each load and move that does not
 * depend on time, and the others are taken at that time, be it negative. It starts at 0, and rises
 * at first. flexy_is_unstable tells of each point. On failure the state is the last one reached. */
flexy_status flexy_solve_path(flexy_state *state, const flexy_path_options *options,
                              flexy_error *error);

#endif
