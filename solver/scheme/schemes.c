/* The built-in schemes, the default first. */
#include "scheme/scheme.h"

const flexy_scheme *const *flexy_schemes(void) {
    static const flexy_scheme *const list[] = {
        &fx_variational, &fx_nodal, &fx_original, &fx_simplex, &fx_springs, &fx_particles, NULL};
    return list;
}

const flexy_scheme *flexy_scheme_named(const char *name) {
    const flexy_scheme *const *entry = flexy_schemes();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}
