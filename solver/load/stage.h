/* How the loads and supports of one stage act. All zero, it is a problem that has no stages. */
#ifndef FX_STAGE_H
#define FX_STAGE_H

#include "load/instant.h"

typedef struct {
    bool acts; /* if only while it is released */
    fx_ramp ramp;
    double time; /* at which it is kept, if it depends on time and yet the model's copy does not */
} fx_staged_load;

typedef struct {
    bool holds;
    bool waits;           /* its move is for the next stage */
    const double *target; /* a nodal vector that stands for its move, unless NULL */
} fx_staged_support;

typedef struct {
    const fx_staged_load *loads;
    const fx_staged_support *supports;
    const double *start; /* the displacement at t = 0; NULL for the problem's initial state */
    double modulus_time; /* as a load's time */
    bool releases;       /* some force falls as the load factor rises */
    bool ends_motion;    /* one of those is inertia, so its start is no true equilibrium */
    bool may_fall;       /* no support holds for ever: see fx_may_fall */
} fx_staging;

static inline fx_staged_load fx_load_in(const fx_staging *stage, size_t number) {
    return stage->loads ? stage->loads[number] : (fx_staged_load){true, {.raised = 1}};
}

static inline fx_staged_support fx_support_in(const fx_staging *stage, size_t number) {
    return stage->supports ? stage->supports[number] : (fx_staged_support){.holds = true};
}

#endif
