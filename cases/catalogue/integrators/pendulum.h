/* A 1 x 0.2 bar on a pin at one corner, released level under unit gravity. */
#ifndef CASES_PENDULUM_H
#define CASES_PENDULUM_H

#include "cases/harness/test_body.h"
#include "cases/output/variant.h"

/* An integrator with its step control. */
typedef struct {
    variant look;
    const char *integrator;
    flexy_control control;
} stepping;

/* For one frame. */
flexy_dynamic_options options_for(const stepping *how, double end, double tolerance);

/* Damped, it has the same damping ratio at any E. */
test_body pendulum(case_run *t, double young, bool damped);

/* Energies are over weight x length, and infinite if the run blew up. */
typedef struct {
    double drift, gain; /* the largest change of energy, and the largest rise above its start */
    double miss;        /* the last angle, less a rigid pendulum's */
    int work, rejected;
    double seconds;
} swing;

/* For unit time; or four times that, if there is a series to draw the change of energy in. */
swing let_swing(case_run *t, const stepping *how, double young, bool damped, double tolerance,
                json_t *series);

/* Without its pin it falls on a floor, and is seen in that many frames. */
swing let_fall(case_run *t, const stepping *how, bool damped, int frames);

#endif
