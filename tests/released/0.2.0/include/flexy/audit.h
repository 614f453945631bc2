/* Every solve audits itself: it keeps balances, and warns of a result that it has reason to doubt.
 * The structs here are only handed to you, and may grow at their ends. */
#ifndef FLEXY_AUDIT_H
#define FLEXY_AUDIT_H

#include "flexy/model.h"

typedef struct {
    const char *kind; /* one word, such as "energy" or "unstable": audit.md lists them */
    double time;
    char message[400]; /* the cause, the place and time, and the remedy */
} flexy_warning;

/* The state's warnings in the order that they arose, at most one of each kind; NULL past the last.
 * Statics starts them afresh. Reading a probe may add one. */
const flexy_warning *flexy_warning_at(const flexy_state *state, size_t index);

/* Each error is the worst of the whole solve, relative to the largest terms of its balance. */
typedef struct {
    double time;
    /* load + reaction = inertia, which is the sum of mass times acceleration. */
    double load[3], reaction[3], inertia[3];
    double force_error, moment_error;
    /* initial + work = kinetic + stored + dissipated. Statics has only `stored`, and NaN for the
     * rest. The work is that of loads and moving supports; a floor's energy is stored. */
    double initial, work, kinetic, stored, dissipated;
    double energy_error;
} flexy_balance;

/* Where the last static or dynamic solve ended; NULL before there has been one. */
const flexy_balance *flexy_balances(const flexy_state *state);

typedef struct {
    const char *task; /* "statics", "motion" or "modes" */
    double done;      /* roughly, from 0 to 1 */
} flexy_progress;

/* Called between the iterations and steps of every solve, when the state is no solution. It returns
 * false to stop the solve, which then gives FLEXY_STOPPED. */
typedef bool flexy_monitor(const flexy_state *state, const flexy_progress *progress, void *context);

/* NULL removes it. */
void flexy_set_monitor(flexy_state *state, flexy_monitor *monitor, void *context);

#endif
