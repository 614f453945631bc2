#include "model/plugin.h"

#include "base/fail.h"
#include "math/array.h"
#include "model/plugin_law.h"
#include "model/plugin_mesh.h"
#include "scheme/routine.h"

#define IS_PLUGIN(kind, own) (!(own)->name || flexy_##kind##_named((own)->name) != (own))

typedef struct fx_plugins {
    fx_started started_extractor, started_alignment, started_scheme;
    /* The user's descriptors, in what each is handed. */
    flexy_method for_extractor, for_alignment;
    /* The wrappers. */
    flexy_extractor extractor;
    flexy_alignment alignment;
    fx_law_wrapper *laws; /* for each material; zero where its law is called directly */
    fx_routine routine;
} fx_plugins;

static bool all_finite(size_t tensors, const double *values) {
    return isfinite(array_largest(9 * tensors, values));
}

static void wrapped_extract(int dim, size_t count, const double *F, double *R,
                            const flexy_method *method) {
    const flexy_method *own = &((const fx_plugins *)method->state)->for_extractor;
    if (!all_finite(count, F) || (own->rotation->remembers && !all_finite(count, R))) {
        for (size_t i = 0; i < 9 * count; i++)
            R[i] = NAN;
        return;
    }
    fx_enter_plugin(own->rotation->name, FLEXY_CALL_EXTRACT);
    own->rotation->extract(dim, count, F, R, own);
    flexy_answer answer = FLEXY_FINITE;
    for (size_t p = 0; p < count && answer != FLEXY_NAN_WHEN_ORDINARY; p++)
        answer = all_finite(1, R + 9 * p) ? answer : fx_nan_at(tensor_load(F + 9 * p));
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

static flexy_status start(flexy_model *model, fx_started *own, flexy_mesh *mesh,
                          flexy_error *error) {
    FX_TRY(fx_start_plugin(own, &model->pool, model->problem.body.dim, mesh, error));
    model->noise = fmax(model->noise, own->traits->accuracy);
    /* Half of a noisy tangent, mirrored, would resist a translation, and stiffen a thin body. */
    model->unsymmetric |= own->traits->accuracy > 1e-12;
    return FLEXY_OK;
}

static flexy_method handed_to(const flexy_model *model, const fx_started *own) {
    flexy_method method = model->problem.method;
    method.parameters = own->parameters;
    method.state = own->state;
    return method;
}

static flexy_status start_extractor(flexy_model *model, flexy_error *error) {
    fx_plugins *all = model->plugins;
    const flexy_extractor *own = model->discrete.method.rotation;
    if (!own->extract)
        return FX_INVALID(error, "method.rotation", "%s has no function to extract", own->name);
    all->started_extractor = (fx_started){own->name, "method.rotation", &own->traits};
    FX_TRY(start(model, &all->started_extractor, NULL, error));
    all->for_extractor = handed_to(model, &all->started_extractor);
    all->extractor = *own;
    all->extractor.extract = wrapped_extract;
    model->discrete.method.rotation = &all->extractor;
    return FLEXY_OK;
}

static flexy_status start_alignment(flexy_model *model, flexy_error *error) {
    fx_plugins *all = model->plugins;
    const flexy_alignment *own = model->discrete.method.alignment;
    all->started_alignment = (fx_started){own->name, "method.alignment", &own->traits};
    FX_TRY(start(model, &all->started_alignment, NULL, error));
    all->for_alignment = handed_to(model, &all->started_alignment);
    all->alignment = *own;
    all->alignment.blend = own->blend ? wrapped_blend : NULL;
    model->discrete.method.alignment = &all->alignment;
    return FLEXY_OK;
}

static flexy_status start_law(flexy_model *model, size_t number, bool differences_turn,
                              flexy_error *error) {
    fx_material *material = &model->discrete.materials[number];
    fx_law_wrapper *wrapper = &model->plugins->laws[number];
    const flexy_law *own = material->law;
    const bool is_plugin = IS_PLUGIN(law, material->given->law);
    if (!is_plugin && !differences_turn)
        return FLEXY_OK;
    if (!own->stress)
        return FX_INVALID(error, "material.law", "%s has no function for the stress", own->name);
    *wrapper = (fx_law_wrapper){.own = own,
                                .started = {own->name, "material.law", &own->traits},
                                .turning = differences_turn ? &model->discrete.method : NULL};
    FX_TRY(start(model, &wrapper->started, NULL, error));
    model->unsymmetric |= is_plugin && !(own->traits.promises & FLEXY_KEEPS_ENERGY);
    fx_wrap_law(wrapper);
    material->law = &wrapper->law;
    material->formula = FX_OTHER_LAW;
    material->moduli.state = wrapper;
    return FLEXY_OK;
}

static flexy_status start_routine(flexy_model *model, flexy_error *error) {
    fx_plugins *all = model->plugins;
    const flexy_scheme *own = model->discrete.method.scheme;
    fx_routine_adopt(&all->routine, &model->discrete);
    if (own->traits.needs_no_lattice)
        FX_TRY(fx_list_elements(model, &all->routine.mesh, error));
    all->started_scheme = (fx_started){own->name, "method.scheme", &own->traits};
    FX_TRY(start(model, &all->started_scheme, &all->routine.mesh, error));
    all->routine.mesh.state = all->started_scheme.state;
    model->unsymmetric |= !(own->traits.promises & FLEXY_KEEPS_ENERGY);
    return FLEXY_OK;
}

flexy_status fx_plugins_start(flexy_model *model, flexy_error *error) {
    flexy_method *method = &model->discrete.method;
    const bool has_extractor = IS_PLUGIN(extractor, method->rotation),
               has_alignment = IS_PLUGIN(alignment, method->alignment),
               has_scheme = !method->scheme->kernels;
    bool has_law = false;
    FX_EACH_MATERIAL(own, model) {
        has_law |= IS_PLUGIN(law, own->given->law);
    }
    method->state = NULL;
    if (!has_extractor && !has_alignment && !has_law && !has_scheme)
        return FLEXY_OK;
    method->state = model->plugins = FX_TAKE(&model->pool, 1, fx_plugins);
    if (model->plugins)
        model->plugins->laws =
            FX_TAKE(&model->pool, model->discrete.material_count, fx_law_wrapper);
    if (!model->plugins || !model->plugins->laws)
        return FX_NO_MEMORY(error, "the methods");
    /* The change of R that a scheme hands the law is then not this R's. */
    const bool differences_turn = fx_turns_pointwise(method) && !model->discrete.follows_polar;
    model->unsymmetric = differences_turn;
    if (has_extractor)
        FX_TRY(start_extractor(model, error));
    if (has_alignment)
        FX_TRY(start_alignment(model, error));
    for (size_t m = 0; m < model->discrete.material_count; m++)
        FX_TRY(fx_blame_material(&model->problem, m, start_law(model, m, differences_turn, error),
                                 error));
    return has_scheme ? start_routine(model, error) : FLEXY_OK;
}

void fx_plugins_stop(flexy_model *model) {
    fx_plugins *all = model->plugins;
    if (!all)
        return;
    fx_stop_plugin(&all->started_extractor);
    fx_stop_plugin(&all->started_alignment);
    fx_stop_plugin(&all->started_scheme);
    for (size_t m = 0; all->laws && m < model->discrete.material_count; m++) {
        fx_stop_plugin(&all->laws[m].started);
        fx_batch_free(&all->laws[m].batch);
    }
}

bool fx_plugins_take_arrays(const flexy_model *model) {
    bool any = model->plugins && model->discrete.method.rotation->traits.arrays;
    for (size_t m = 0; model->plugins && m < model->discrete.material_count; m++)
        any |= fx_wrapper_takes_arrays(&model->plugins->laws[m]);
    return any;
}

/* Each law is given all the points, since they do not say whose they are. */
void flexy_expect_points(const flexy_model *model, size_t count, const double *H, const double *R) {
    for (size_t m = 0; model->plugins && m < model->discrete.material_count; m++)
        if (fx_wrapper_takes_arrays(&model->plugins->laws[m]))
            fx_batch_set(&model->plugins->laws[m].batch, count, (const tensor *)H,
                         (const tensor *)R);
}
