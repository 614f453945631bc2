#ifndef FX_INSTANT_H
#define FX_INSTANT_H

#include "flexy/problem.h"

typedef struct {
    double time;
    double epoch;       /* when the step began: the supports of that moment hold all through it */
    double load_factor; /* on each load and move that does not depend on time */
    bool is_static;     /* the body has no inertia and no viscosity */
    bool omits_kept;    /* only what the load factor multiplies acts */
} fx_instant;

/* Of a motion, under the full loads. */
static inline fx_instant fx_instant_at(double time) {
    return (fx_instant){time, time, 1};
}

/* A multiple of a load: what an earlier stage has left, and what the load factor multiplies. */
typedef struct {
    double kept, raised;
} fx_ramp;

static inline double fx_multiple(fx_instant instant, fx_ramp ramp) {
    return (instant.omits_kept ? 0 : ramp.kept) + instant.load_factor * ramp.raised;
}

#endif
