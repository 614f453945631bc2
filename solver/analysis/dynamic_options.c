#include "analysis/dynamic_options.h"

#include "analysis/plugin_step.h"
#include "base/fail.h"

/* rk1imp holds three dense matrices of twice this size squared. */
enum { MOST_DENSE_UNKNOWNS = 4000 };

flexy_dynamic_options flexy_dynamic_defaults(void) {
    return (flexy_dynamic_options){.integrator = flexy_integrators()[0],
                                   .frames = 100,
                                   .tolerance = 1e-6,
                                   .spectral_radius = 0.8};
}

bool flexy_is_implicit(const flexy_integrator *integrator) {
    const struct flexy_stepper *stepper = integrator->stepper;
    return stepper ? stepper->is_implicit || stepper->is_dense
                   : (integrator->traits.promises & FLEXY_STABLE) != 0;
}

flexy_status fx_check_dynamic_options(const flexy_state *state,
                                      const flexy_dynamic_options *options, flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(options, "analysis", error));
    if (!options->integrator)
        return FX_INVALID(error, "analysis.integrator", "there is no integrator");
    const struct flexy_stepper *stepper = fx_stepper_of(options->integrator);
    const double span = options->end - state->instant.time;
    if (!(span > 0 && isfinite(span)))
        return FX_INVALID(error, "analysis.end", "the end must come after time %g, not at %g",
                          state->instant.time, options->end);
    if (options->frames < 1)
        return FX_INVALID(error, "analysis.frames", "there must be at least one frame, not %d",
                          options->frames);
    if (options->step != 0 && !(options->step >= 1e-12 * span && isfinite(options->step)))
        return FX_INVALID(error, "analysis.step",
                          "the step must be positive, and at least 1e-12 of the run, not %g",
                          options->step);
    if (!(options->tolerance >= 1e-15 && options->tolerance < 1))
        return FX_INVALID(error, "analysis.tolerance",
                          "the tolerance must lie between 1e-15 and 1, not at %g",
                          options->tolerance);
    if (options->longest_step != 0 && !(options->longest_step >= 1e-12 * span))
        return FX_INVALID(error, "analysis.longest_step",
                          "the longest step must be at least 1e-12 of the run, not %g",
                          options->longest_step);
    if (options->iterations < 0)
        return FX_INVALID(error, "analysis.iterations", "the iterations cannot be negative");
    if (!(options->spectral_radius >= 0 && options->spectral_radius <= 1))
        return FX_INVALID(error, "analysis.spectral_radius",
                          "the spectral radius must be from 0 to 1, not %g",
                          options->spectral_radius);
    if (stepper == &fx_plugin_stepper && !options->integrator->step)
        return FX_INVALID(error, "analysis.integrator", "%s has no function to step",
                          options->integrator->name);
    if (stepper == &fx_plugin_stepper && options->step == 0)
        return FX_INVALID(error, "analysis.integrator",
                          "%s cannot adapt its step: give analysis.step",
                          options->integrator->name);
    if (options->control == FLEXY_CONTROL_ORIGINAL &&
        (!stepper->takes_original_control || options->step > 0))
        return FX_INVALID(error, "analysis.control",
                          "the original control is for rk45 without a fixed step");
    if (stepper->is_dense && fx_state_mesh(state)->dofs > MOST_DENSE_UNKNOWNS)
        return FX_INVALID(error, "analysis.integrator",
                          "%s is dense and takes at most %d unknowns, not %zu: use implicit-euler",
                          options->integrator->name, MOST_DENSE_UNKNOWNS,
                          fx_state_mesh(state)->dofs);
    return FLEXY_OK;
}
