/* The integrators that GSL provides whole. */
#include "analysis/integrator.h"

const flexy_integrator fx_rk45 = {
    .name = "rk45",
    .summary = "the thesis's Cash-Karp pair, explicit",
    .order = 5,
    .stepper = &(const struct flexy_stepper){&gsl_odeiv2_step_rkck, .takes_original_control = true,
                                             .is_high_order = true},
};

const flexy_integrator fx_rk1imp = {
    .name = "rk1imp",
    .summary = "GSL's dense backward Euler, two half steps a step: the oracle",
    .order = 1,
    .stepper = &(const struct flexy_stepper){&gsl_odeiv2_step_rk1imp, .is_dense = true},
};

/* It starts at order 1 and chooses its order from its error, so it cannot keep to a fixed step. */
const flexy_integrator fx_adams = {
    .name = "adams",
    .summary = "GSL's multistep Adams method, of order 1 to 12",
    .stepper = &(const struct flexy_stepper){&gsl_odeiv2_step_msadams, .is_high_order = true,
                                             .always_adapts = true},
};
