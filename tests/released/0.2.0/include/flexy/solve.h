/* Statics, vibration modes, buckling and motion. Fill options with their defaults function. */
#ifndef FLEXY_SOLVE_H
#define FLEXY_SOLVE_H

#include "flexy/model.h"

#include <signal.h>

/* Sees the state at the start and at each reported step or frame. Returns false to stop. */
typedef bool flexy_observer(flexy_state *state, void *context);

typedef struct {
    int steps;        /* reported, evenly from time 0 to 1; more are taken where needed */
    double tolerance; /* on Newton's update, relative to the largest displacement */
    flexy_observer *observer;
    void *context;
    const volatile sig_atomic_t *interrupt; /* unless NULL, stops it between steps once set */
    int iterations; /* the most that Newton's method takes in a load step; 0 for 30 */
    void *reserved[3];
} flexy_static_options;

flexy_static_options flexy_static_defaults(void);

/* On failure the state is the last equilibrium that was found. */
flexy_status flexy_solve_static(flexy_state *state, const flexy_static_options *options,
                                flexy_error *error);

/* Whether the last equilibrium is known to be unstable. */
bool flexy_is_unstable(const flexy_state *state);

/* The lowest frequencies of small vibration about the state, in cycles per unit time, ascending.
 * `shapes`, unless NULL, receives a nodal vector for each, with largest component 1. */
flexy_status flexy_solve_modes(flexy_state *state, int count, double *frequencies, double *shapes,
                               flexy_error *error);

/* The lowest positive multiples of the loads and moves at t = 1 under which the rest shape buckles,
 * by linear theory, ascending. `shapes` is as for modes. If there are too few, it fails, and those
 * that it lacks are NaN. It leaves the state at rest, at t = 0. For a preloaded body, see stage.h.
 */
flexy_status flexy_solve_buckling(flexy_state *state, int count, double *factors, double *shapes,
                                  flexy_error *error);

typedef enum {
    FLEXY_CONTROL_STANDARD, /* GSL's, which repeats a step that was too long */
    FLEXY_CONTROL_ORIGINAL  /* the thesis's, which only shortens the next; for rk45 */
} flexy_control;

typedef struct {
    const flexy_integrator *integrator;
    flexy_control control;
    double end;
    int frames;
    double step;      /* fixed, and shortened to divide a frame; 0 adapts it to the tolerance */
    double tolerance; /* on each step's error, relative to the largest motion so far */
    flexy_observer *observer;
    void *context;
    const volatile sig_atomic_t *interrupt; /* unless NULL, stops it between steps once set */
    /* Of an adaptive step; 0 for no limit. Pulses down to a ten-thousandth of the run need none. */
    double longest_step;
    int iterations;         /* the most that Newton's method takes in an implicit step; 0 for 25 */
    double spectral_radius; /* of generalised-alpha, at an infinite step: 1 damps nothing */
    void *reserved[1];
} flexy_dynamic_options;

flexy_dynamic_options flexy_dynamic_defaults(void);

/* Runs from the state's time to the end. On failure the state is the last accepted one. */
flexy_status flexy_solve_dynamic(flexy_state *state, const flexy_dynamic_options *options,
                                 flexy_error *error);

#endif
