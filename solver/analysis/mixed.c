#include "analysis/mixed.h"

#include "linear/vectors.h"
#include "math/array.h"
#include "scheme/routine.h"

/* A point with less of its volume has no spin worth the name. */
static const double LEAST_VOLUME = 0.1;

/* The stress must follow from the point's gradient alone, and turn with it. */
static bool can_mix(const flexy_model *model) {
    const flexy_method *method = &model->discrete.method;
    return !model->unsymmetric && fx_kernels_of(method->scheme)->integrates_stress &&
           fx_turns_pointwise(method) && model->discrete.follows_polar &&
           !method->rotation->remembers && !fx_warps(method);
}

fx_mixed fx_mixed_make(fx_pool *pool, const flexy_model *model) {
    const size_t count = model->discrete.points.count;
    if (!can_mix(model))
        return (fx_mixed){0};
    return (fx_mixed){FX_TAKE(pool, count, tensor), FX_TAKE(pool, count, tensor)};
}

void fx_mixed_start(const fx_mixed *mixed, flexy_state *state) {
    state->passes.gradient(&state->model->discrete, state->u, mixed->own);
}

/* With dF = (D + W) F, this is F + dF less Q (I + D) F, where Q = I + a W + b W^2 is the rotation
 * of I + W. That is never more than a right angle, however wild the update. */
static tensor gap_after(tensor F, tensor dF) {
    if (!(tensor_det(F) > LEAST_VOLUME))
        return ZERO_TENSOR;
    const vector w = vector_scale(0.5, tensor_curl(tensor_mul(dF, tensor_inverse(F))));
    const double secant = sqrt(1 + vector_dot(w, w));
    const double a = 1 / secant, b = a / (1 + secant);
    const tensor W = tensor_spin(w), WF = tensor_mul(W, F);
    const tensor spun = tensor_mul(W, tensor_sub(tensor_add(F, dF), WF));
    return tensor_axpy(tensor_axpy(WF, -a, spun), -b, tensor_mul(W, spun));
}

typedef struct {
    const fx_mixed *mixed;
    double *largest; /* of each part */
} following;

static void follow_range(fx_range range, const void *context) {
    const following *of = context;
    tensor *own = of->mixed->own, *gap = of->mixed->gap;
    for (size_t p = range.first; p < range.end; p++) {
        const tensor H = gap[p];
        gap[p] = gap_after(tensor_shift(own[p], 1), tensor_sub(H, own[p]));
        own[p] = tensor_sub(H, gap[p]);
    }
    of->largest[range.part] =
        array_largest(9 * (range.end - range.first), (const double *)(gap + range.first));
}

double fx_mixed_follow(const fx_mixed *mixed, flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    state->passes.gradient(discrete, state->u, mixed->gap);
    double largest[FX_PARTS] = {0};
    fx_run_ranges(discrete->points.count, discrete->points.count, follow_range,
                  &(following){mixed, largest});
    return array_largest(FX_PARTS, largest);
}
