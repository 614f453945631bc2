/* The built-in laws, the default first. */
#include "law/law.h"

const flexy_law *const *flexy_laws(void) {
    static const flexy_law *const list[] = {&fx_hooke.descriptor,
                                            &fx_stvk.descriptor,
                                            &fx_neo_hookean.descriptor,
                                            &fx_fixed_corotated.descriptor,
                                            &fx_metric.descriptor,
                                            &fx_arap.descriptor,
                                            &fx_stable_neo_hookean.descriptor,
                                            NULL};
    return list;
}

const flexy_law *flexy_law_named(const char *name) {
    const flexy_law *const *entry = flexy_laws();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}

const fx_law *fx_built_in_law(const flexy_law *law) {
    const flexy_law *const *entry = flexy_laws();
    while (*entry && *entry != law)
        entry++;
    return (const fx_law *)*entry;
}
