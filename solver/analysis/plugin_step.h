/* Calls an integrator of the user's own, and answers its calls for forces and solves. */
#ifndef FX_PLUGIN_STEP_H
#define FX_PLUGIN_STEP_H

#include "analysis/integrator.h"
#include "base/monitor.h"

enum { FX_MOST_CALLS_A_STEP = 10000 };

typedef struct fx_plugin_step {
    flexy_motion view; /* first, so that the pointer which the integrator hands back leads here */
    fx_motion *motion;
    fx_started started;
    double last_step;
    long calls; /* back to us, in this step */
    bool has_factors, has_memory, has_given_up, lacked_factors;
    bool is_excused; /* for a state that is not finite, by the numbers that it was given */
} fx_plugin_step;

extern const struct flexy_stepper fx_plugin_stepper;

static inline const struct flexy_stepper *fx_stepper_of(const flexy_integrator *integrator) {
    return integrator->stepper ? integrator->stepper : &fx_plugin_stepper;
}

/* Sets motion->plugin, whose `started` must be stopped at the end. */
flexy_status fx_plugin_step_start(fx_motion *motion, fx_pool *pool, flexy_error *error);

/* After a jump; or after a release, which voids the factors too. */
static inline void fx_plugin_step_restart(fx_plugin_step *own, bool releases) {
    own->view.steps = 0;
    own->has_factors &= !releases;
}

/* Why a step failed; FLEXY_OK if the cause is not the integrator's own. */
flexy_status fx_plugin_step_explain(const fx_plugin_step *own, double start, flexy_error *error);

#endif
