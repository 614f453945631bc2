#include "simd/backend.h"

#include "align/align.h"
#include "align/polar.h"
#include "base/fail.h"
#include "flexy/internal.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BACKENDS = 4 };

static const fx_backend scalar = {.name = "scalar", .polar = fx_plain_polar};

/* Those that this processor can run, the fastest first. NULL past the last. */
static const fx_backend *offered(int rank) {
    const fx_backend *backends[MOST_BACKENDS];
    int count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        backends[count++] = &fx_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        backends[count++] = &fx_avx2;
#endif
    backends[count++] = &fx_baseline;
    backends[count++] = &scalar;
    return rank >= 0 && rank < count ? backends[rank] : NULL;
}

const fx_backend *fx_current_backend(void) {
    const char *wanted = getenv("FLEXY_PATH");
    const fx_backend *backend = offered(0);
    for (int rank = 1; wanted && *wanted && backend && strcmp(backend->name, wanted) != 0; rank++)
        backend = offered(rank);
    return backend;
}

const fx_backend *fx_default_backend(void) {
    static const fx_backend *_Atomic chosen;
    if (!chosen)
        chosen = fx_current_backend() ? fx_current_backend() : &scalar;
    return chosen;
}

static const char *name_of(const fx_backend *backend) {
    return backend ? backend->name : NULL;
}

const char *flexy_backend_offered(int rank) {
    return name_of(offered(rank));
}

const char *flexy_backend(void) {
    return name_of(fx_current_backend());
}

double flexy_arithmetic_burst(size_t rounds) {
    const fx_backend *backend = fx_current_backend();
    return (backend && backend->burst ? backend : &fx_baseline)->burst(rounds);
}

flexy_status fx_choose_backend(const fx_backend **backend, flexy_error *error) {
    *backend = fx_current_backend();
    if (*backend)
        return FLEXY_OK;
    char names[16 * MOST_BACKENDS] = "";
    for (int rank = 0; offered(rank); rank++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", rank ? ", " : "",
                 flexy_backend_offered(rank));
    return FX_FAIL(error, FLEXY_INVALID,
                   "FLEXY_PATH names no back end of this processor, which has %s", names);
}

static bool needs_rotation(fx_law_formula law) {
    return law == FX_HOOKE || law == FX_ARAP || law == FX_FIXED_COROTATED;
}

bool fx_can_fuse(const fx_discretisation *discrete) {
    const flexy_method *method = &discrete->method;
    const bool is_polar = fx_turns_pointwise(method) && discrete->has_simd_polar;
    bool all = true;
    for (const fx_material *own = discrete->materials;
         own < discrete->materials + discrete->material_count; own++)
        all &= own->formula != FX_OTHER_LAW &&
               (is_polar || !method->alignment->turns || !needs_rotation(own->formula));
    return all;
}

/* `simplex` lays out its elements as `variational` does, for the fused kernels alone. */
static fx_passes own_passes(const fx_backend *backend, const fx_discretisation *discrete) {
    const struct flexy_scheme_kernels *own = discrete->method.scheme->kernels;
    fx_passes passes = {own->gradient, own->force, own->tangent};
    if (own == fx_simplex.kernels && discrete->material_count == 1 && fx_can_fuse(discrete)) {
        passes.fused_force = backend->variational.fused_force;
        passes.fused_strain = backend->variational.fused_strain;
    }
    return passes;
}

fx_passes fx_passes_for(const fx_backend *backend, const fx_discretisation *discrete) {
    const struct flexy_scheme_kernels *own = discrete->method.scheme->kernels;
    fx_passes passes = own->simd == FX_SIMD_NODES       ? backend->nodal
                       : fx_projects(&discrete->method) ? backend->projected
                                                        : backend->variational;
    if (own->simd == FX_NO_SIMD || !passes.force)
        return own_passes(backend, discrete);
    if (!fx_can_fuse(discrete)) {
        passes.fused_force = NULL;
        passes.fused_strain = NULL;
    }
    return passes;
}
