#include "wide/path.h"

#include "align/align.h"
#include "align/polar.h"
#include "base/fail.h"
#include "flexy/internal.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PATHS = 4 };

static const fx_path scalar = {.name = "scalar", .polar = fx_plain_polar};

/* Those that this processor can run, the fastest first. NULL past the last. */
static const fx_path *offered(int rank) {
    const fx_path *paths[MOST_PATHS];
    int count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        paths[count++] = &fx_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        paths[count++] = &fx_avx2;
#endif
    paths[count++] = &fx_baseline;
    paths[count++] = &scalar;
    return rank >= 0 && rank < count ? paths[rank] : NULL;
}

const fx_path *fx_current_path(void) {
    const char *wanted = getenv("FLEXY_PATH");
    const fx_path *path = offered(0);
    for (int rank = 1; wanted && *wanted && path && strcmp(path->name, wanted) != 0; rank++)
        path = offered(rank);
    return path;
}

static const char *name_of(const fx_path *path) {
    return path ? path->name : NULL;
}

const char *flexy_path_offered(int rank) {
    return name_of(offered(rank));
}

const char *flexy_path(void) {
    return name_of(fx_current_path());
}

double flexy_arithmetic_burst(size_t rounds) {
    const fx_path *path = fx_current_path();
    return (path && path->burst ? path : &fx_baseline)->burst(rounds);
}

flexy_status fx_choose_path(const fx_path **path, flexy_error *error) {
    *path = fx_current_path();
    if (*path)
        return FLEXY_OK;
    char names[16 * MOST_PATHS] = "";
    for (int rank = 0; offered(rank); rank++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", rank ? ", " : "",
                 flexy_path_offered(rank));
    return FX_FAIL(error, FLEXY_INVALID, "FLEXY_PATH names no path of this processor, which has %s",
                   names);
}

bool fx_can_fuse(const flexy_method *method, const flexy_law *law) {
    const fx_law_kind kind = fx_known_law(law);
    const bool is_polar = fx_turns_pointwise(method) && method->rotation == &fx_polar;
    return kind == FX_STVK || (kind == FX_HOOKE && (is_polar || !method->alignment->turns));
}

fx_passes fx_passes_for(const fx_path *path, const fx_medium *medium) {
    const struct flexy_scheme_kernels *own = medium->method.scheme->kernels;
    const bool is_nodal = own == fx_nodal.kernels || own == fx_original.kernels;
    if (path == &scalar || (own != fx_variational.kernels && !is_nodal))
        return (fx_passes){own->gradient, own->force, own->tangent, NULL};
    fx_passes passes = is_nodal ? path->nodal : path->variational;
    if (!fx_can_fuse(&medium->method, medium->law)) {
        passes.fused_force = NULL;
        passes.fused_strain = NULL;
    }
    return passes;
}
