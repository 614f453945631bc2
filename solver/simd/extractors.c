/* The built-in extractors, the default first. They are listed here since `polar` has SIMD kernels.
 */
#include "simd/backend.h"

/* A state calls its own back end's kernel instead. */
static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    fx_default_backend()->polar(dim, count, F, R, method);
}

static const fx_extractor polar = {
    .descriptor = {.name = "polar",
                   .summary = "the polar decomposition, in closed form",
                   .extract = extract},
    .is_polar = true,
    .has_simd_kernels = true,
};

const flexy_extractor *const *flexy_extractors(void) {
    static const flexy_extractor *const list[] = {&polar.descriptor,         &fx_svd.descriptor,
                                                  &fx_curl.descriptor,       &fx_higham.descriptor,
                                                  &fx_quaternion.descriptor, NULL};
    return list;
}

const flexy_extractor *flexy_extractor_named(const char *name) {
    const flexy_extractor *const *entry = flexy_extractors();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}

const fx_extractor *fx_built_in_extractor(const flexy_extractor *extractor) {
    const flexy_extractor *const *entry = flexy_extractors();
    while (*entry && *entry != extractor)
        entry++;
    return (const fx_extractor *)*entry;
}
