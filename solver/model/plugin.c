#include "model/plugin.h"

#include "align/align.h"
#include "base/fail.h"
#include "base/monitor.h"
#include "math/array.h"
#include "scheme/routine.h"

/* One method in one model. */
typedef struct {
    const flexy_traits *traits; /* NULL until it has started */
    const char *name;
    double *parameters;
    void *state;
} started_method;

enum { EXTRACTOR, ALIGNMENT, LAW, SCHEME, KINDS };

typedef struct fx_plugins {
    started_method of[KINDS];
    const fx_discretisation *discrete;
    /* The user's descriptors, in what each is handed. */
    flexy_method for_extractor, for_alignment;

    const flexy_law *own_law;
    bool differences_turn; /* the change of R that a scheme hands the law is not this R's */
    /* The wrappers. */
    flexy_extractor extractor;
    flexy_alignment alignment;
    flexy_law law;
    fx_routine routine;
} fx_plugins;

static bool all_finite(size_t tensors, const double *values) {
    return isfinite(array_largest(9 * tensors, values));
}

static void fill_with_nan(size_t tensors, double *values) {
    for (size_t i = 0; i < 9 * tensors; i++)
        values[i] = NAN;
}

/* For an answer that is not finite. Any method should take a deformation gradient of modest size.
 */
static flexy_answer nan_at(tensor F) {
    return tensor_dot(F, F) < 9 && tensor_det(F) > 0.25 ? FLEXY_NAN_WHEN_ORDINARY
                                                        : FLEXY_NAN_WHEN_EXTREME;
}

static void wrapped_extract(int dim, size_t count, const double *F, double *R,
                            const flexy_method *method) {
    const flexy_method *own = &((const fx_plugins *)method->state)->for_extractor;
    if (!all_finite(count, F) || (own->rotation->remembers && !all_finite(count, R))) {
        fill_with_nan(count, R);
        return;
    }
    fx_enter_plugin(own->rotation->name, FLEXY_CALL_EXTRACT);
    own->rotation->extract(dim, count, F, R, own);
    flexy_answer answer = FLEXY_FINITE;
    for (size_t p = 0; p < count && answer != FLEXY_NAN_WHEN_ORDINARY; p++)
        answer = all_finite(1, R + 9 * p) ? answer : nan_at(tensor_load(F + 9 * p));
    fx_leave_plugin(answer);
}

static void wrapped_blend(const flexy_lattice *points, double *F, const flexy_method *method) {
    const flexy_method *own = &((const fx_plugins *)method->state)->for_alignment;
    const double largest = array_largest(9 * points->count, F);
    if (points->count == 0 || !isfinite(largest))
        return;
    fx_enter_plugin(own->alignment->name, FLEXY_CALL_BLEND);
    own->alignment->blend(points, F, own);
    /* A blend is linear, so only overflow could excuse it. */
    fx_leave_plugin(all_finite(points->count, F) ? FLEXY_FINITE
                    : largest < 1e6              ? FLEXY_NAN_WHEN_ORDINARY
                                                 : FLEXY_NAN_WHEN_EXTREME);
}

/* Returns the law, and gives the moduli its parameters and state. */
static const flexy_law *enter_law(flexy_moduli *moduli, flexy_callback callback) {
    const fx_plugins *all = moduli->state;
    moduli->parameters = all->of[LAW].parameters;
    moduli->state = all->of[LAW].state;
    fx_enter_plugin(all->own_law->name, callback);
    return all->own_law;
}

static void leave_law(const double *H, size_t count, const double *answer) {
    fx_leave_plugin(isfinite(array_largest(count, answer))
                        ? FLEXY_FINITE
                        : nan_at(tensor_shift(tensor_load(H), 1)));
}

static double wrapped_energy(const flexy_moduli *moduli, const double *H, const double *R) {
    if (!((const fx_plugins *)moduli->state)->own_law->energy || !all_finite(1, H) ||
        !all_finite(1, R))
        return NAN;
    flexy_moduli own = *moduli;
    const double W = enter_law(&own, FLEXY_CALL_ENERGY)->energy(&own, H, R);
    leave_law(H, 1, &W);
    return W;
}

static void wrapped_stress(const flexy_moduli *moduli, const double *H, const double *R,
                           double *P) {
    if (!all_finite(1, H) || !all_finite(1, R)) {
        fill_with_nan(1, P);
        return;
    }
    flexy_moduli own = *moduli;
    enter_law(&own, FLEXY_CALL_STRESS)->stress(&own, H, R, memset(P, 0, sizeof(tensor)));
    leave_law(H, 9, P);
}

static tensor differenced_stress(const flexy_moduli *moduli, tensor H, tensor R, tensor dH,
                                 tensor dR) {
    const double size = sqrt(tensor_dot(dH, dH) + tensor_dot(dR, dR));
    if (size == 0)
        return ZERO_TENSOR;
    const double h =
        fx_difference_step(((const fx_plugins *)moduli->state)->own_law->traits.accuracy) / size;
    tensor P[2];
    for (int side = 0; side < 2; side++) {
        const tensor moved = tensor_axpy(H, side ? h : -h, dH),
                     turned = tensor_axpy(R, side ? h : -h, dR);
        wrapped_stress(moduli, (const double *)&moved, (const double *)&turned, (double *)&P[side]);
    }
    return tensor_scale(0.5 / h, tensor_sub(P[1], P[0]));
}

static void wrapped_variation(const flexy_moduli *moduli, const double *H, const double *R,
                              const double *dH, const double *dR, double *dP) {
    const fx_plugins *all = moduli->state;
    const tensor turn =
        all->differences_turn
            ? fx_differenced_turn(moduli->dim, &all->discrete->method,
                                  tensor_shift(tensor_load(H), 1), tensor_load(R), tensor_load(dH))
            : tensor_load(dR);
    if (!all_finite(1, H) || !all_finite(1, R) || !all_finite(1, (const double *)&turn)) {
        fill_with_nan(1, dP);
    } else if (all->own_law->variation) {
        flexy_moduli own = *moduli;
        enter_law(&own, FLEXY_CALL_VARIATION)
            ->variation(&own, H, R, dH, (const double *)&turn, memset(dP, 0, sizeof turn));
        leave_law(H, 9, dP);
    } else {
        tensor_store(
            dP, differenced_stress(moduli, tensor_load(H), tensor_load(R), tensor_load(dH), turn));
    }
}

/* Checks its traits, and starts it. */
static flexy_status start(flexy_model *model, int kind, const char *name,
                          const flexy_traits *traits, flexy_mesh *mesh, flexy_error *error) {
    static const char *const subjects[KINDS] = {"method.rotation", "method.alignment",
                                                "material.law", "method.scheme"};
    const char *subject = subjects[kind];
    FX_TRY(FX_REQUIRE_UNUSED(traits, subject, error));
    if (!(traits->accuracy >= 0 && traits->accuracy <= 1e-4))
        return FX_INVALID(error, subject, "the accuracy of %s must be from 0 to 1e-4, not %g", name,
                          traits->accuracy);
    if (traits->only_dim && traits->only_dim != model->problem.body.dim)
        return FX_INVALID(error, subject, "%s works only in %dD", name, traits->only_dim);
    size_t count = 0;
    while (traits->parameters && traits->parameters[count].name)
        count++;
    started_method *own = &model->plugins->of[kind];
    own->parameters = FX_TAKE(&model->pool, count + 1, double);
    if (!own->parameters)
        return FX_NO_MEMORY(error, "the parameters");
    for (size_t k = 0; k < count; k++)
        own->parameters[k] = traits->parameters[k].value;
    own->state = traits->state;
    if (mesh)
        mesh->parameters = own->parameters;
    fx_enter_plugin(name, FLEXY_CALL_START);
    const char *refusal = traits->start ? traits->start(own->parameters, mesh, &own->state) : NULL;
    const flexy_status status =
        refusal ? FX_INVALID(error, subject, "%s cannot start: %.200s", name, refusal) : FLEXY_OK;
    fx_leave_plugin(FLEXY_FINITE);
    FX_TRY(status);
    own->name = name;
    own->traits = traits;
    model->noise = fmax(model->noise, traits->accuracy);
    /* Half of a noisy tangent, mirrored, would resist a translation, and stiffen a thin body. */
    model->unsymmetric |= traits->accuracy > 1e-12;
    return FLEXY_OK;
}

static flexy_method handed_to(const flexy_model *model, int kind) {
    flexy_method method = model->problem.method;
    method.parameters = model->plugins->of[kind].parameters;
    method.state = model->plugins->of[kind].state;
    return method;
}

static flexy_status start_extractor(flexy_model *model, flexy_error *error) {
    fx_plugins *all = model->plugins;
    const flexy_extractor *own = model->discrete.method.rotation;
    if (!own->extract)
        return FX_INVALID(error, "method.rotation", "%s has no function to extract", own->name);
    FX_TRY(start(model, EXTRACTOR, own->name, &own->traits, NULL, error));
    all->for_extractor = handed_to(model, EXTRACTOR);
    all->extractor = *own;
    all->extractor.extract = wrapped_extract;
    model->discrete.method.rotation = &all->extractor;
    return FLEXY_OK;
}

static flexy_status start_alignment(flexy_model *model, flexy_error *error) {
    fx_plugins *all = model->plugins;
    const flexy_alignment *own = model->discrete.method.alignment;
    FX_TRY(start(model, ALIGNMENT, own->name, &own->traits, NULL, error));
    all->for_alignment = handed_to(model, ALIGNMENT);
    all->alignment = *own;
    all->alignment.blend = own->blend ? wrapped_blend : NULL;
    model->discrete.method.alignment = &all->alignment;
    return FLEXY_OK;
}

/* One of our own laws goes through the wrapper too, where the change of R must be differenced. */
static flexy_status start_law(flexy_model *model, bool is_plugin, flexy_error *error) {
    fx_plugins *all = model->plugins;
    fx_discretisation *discrete = &model->discrete;
    const flexy_law *own = all->own_law = discrete->law;
    if (!own->stress)
        return FX_INVALID(error, "material.law", "%s has no function for the stress", own->name);
    FX_TRY(start(model, LAW, own->name, &own->traits, NULL, error));
    model->unsymmetric |= is_plugin && !(own->traits.promises & FLEXY_KEEPS_ENERGY);

    all->law = *own;
    all->law.energy = wrapped_energy;
    all->law.stress = wrapped_stress;
    all->law.variation = wrapped_variation;
    discrete->law = &all->law;
    discrete->formula = FX_OTHER_LAW;
    discrete->moduli.state = all;
    return FLEXY_OK;
}

static flexy_status start_routine(flexy_model *model, flexy_error *error) {
    fx_routine *routine = &model->plugins->routine;
    const flexy_scheme *own = model->discrete.method.scheme;
    fx_routine_adopt(routine, &model->discrete);
    FX_TRY(start(model, SCHEME, own->name, &own->traits, &routine->mesh, error));
    routine->mesh.state = model->plugins->of[SCHEME].state;
    model->unsymmetric |= !(own->traits.promises & FLEXY_KEEPS_ENERGY);
    return FLEXY_OK;
}

#define IS_PLUGIN(kind, own) (!(own)->name || flexy_##kind##_named((own)->name) != (own))

flexy_status fx_plugins_start(flexy_model *model, flexy_error *error) {
    flexy_method *method = &model->discrete.method;
    const bool is_plugin[KINDS] = {
        IS_PLUGIN(extractor, method->rotation), IS_PLUGIN(alignment, method->alignment),
        IS_PLUGIN(law, model->problem.material.law), !method->scheme->kernels};
    method->state = NULL;
    if (!is_plugin[EXTRACTOR] && !is_plugin[ALIGNMENT] && !is_plugin[LAW] && !is_plugin[SCHEME])
        return FLEXY_OK;
    fx_plugins *all = method->state = model->plugins = FX_TAKE(&model->pool, 1, fx_plugins);
    if (!all)
        return FX_NO_MEMORY(error, "the methods");
    all->discrete = &model->discrete;
    all->differences_turn = fx_turns_pointwise(method) && !model->discrete.follows_polar;
    model->unsymmetric = all->differences_turn;
    if (is_plugin[EXTRACTOR])
        FX_TRY(start_extractor(model, error));
    if (is_plugin[ALIGNMENT])
        FX_TRY(start_alignment(model, error));
    if (is_plugin[LAW] || all->differences_turn)
        FX_TRY(start_law(model, is_plugin[LAW], error));
    return is_plugin[SCHEME] ? start_routine(model, error) : FLEXY_OK;
}

void fx_plugins_stop(flexy_model *model) {
    for (int kind = 0; model->plugins && kind < KINDS; kind++) {
        const started_method *own = &model->plugins->of[kind];
        if (!own->traits || !own->traits->stop)
            continue;
        fx_enter_plugin(own->name, FLEXY_CALL_STOP);
        own->traits->stop(own->state);
        fx_leave_plugin(FLEXY_FINITE);
    }
}
