/* How the loads and the supports' moves change with a path's factor. */
#ifndef FX_PATH_LOADING_H
#define FX_PATH_LOADING_H

#include "analysis/continuation.h"

bool fx_depends_on_time(const flexy_model *model);

static inline void fx_set_factor(flexy_state *state, double factor) {
    state->instant.time = state->instant.load_factor = factor;
}

/* Fills in load_rate and move_rate, at the state. */
void fx_find_rates(fx_continuation *path);

/* Whether what depends on time has a peak or a trough between two points. It visits the second. */
bool fx_passes_peak(fx_continuation *path, const double *from, const double *to);

#endif
