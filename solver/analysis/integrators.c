/* The built-in integrators, the default first. */
#include "analysis/step_memory.h"

const flexy_integrator *const *flexy_integrators(void) {
    static const flexy_integrator *const list[] = {&fx_rk45,
                                                   &fx_implicit_euler,
                                                   &fx_midpoint,
                                                   &fx_rk1imp,
                                                   &fx_euler,
                                                   &fx_adams,
                                                   &fx_symplectic_euler,
                                                   &fx_bdf2,
                                                   &fx_generalised_alpha,
                                                   NULL};
    return list;
}

const flexy_integrator *flexy_integrator_named(const char *name) {
    const flexy_integrator *const *entry = flexy_integrators();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}
