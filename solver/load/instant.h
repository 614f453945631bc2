#ifndef FX_INSTANT_H
#define FX_INSTANT_H

#include "flexy/problem.h"

typedef struct {
    double time;
    double epoch;       /* when the step began: the supports of that moment hold all through it */
    double load_factor; /* on each load and move that does not depend on time */
    bool is_static;     /* the body has no inertia and no viscosity */
} fx_instant;

/* Of a motion, under the full loads. */
static inline fx_instant fx_instant_at(double time) {
    return (fx_instant){time, time, 1};
}

static inline double fx_factor_on(fx_instant instant, const flexy_field *field) {
    return field->timed ? 1 : instant.load_factor;
}

#endif
