#include "model/model.h"

#include "base/fail.h"
#include "law/material.h"
#include "mesh/arrays.h"
#include "mesh/box.h"
#include "mesh/mass.h"
#include "model/plugin.h"
#include "scheme/routine.h"
#include "simd/backend.h"

#include <stdlib.h>

static flexy_status make_mesh(flexy_model *model, flexy_error *error) {
    const flexy_problem *problem = &model->problem;
    const flexy_method *method = &problem->method;
    const struct flexy_scheme_kernels *kernels = fx_kernels_of(method->scheme);
    fx_mesh *mesh = &model->discrete.mesh;
    const fx_differencing differencing =
        method->differences == FLEXY_FORWARD ? FX_FORWARD : kernels->differencing;
    FX_TRY(problem->body.mesh
               ? fx_array_mesh(mesh, &model->pool, &problem->body, method->degree, error)
               : fx_box_mesh(mesh, &model->pool, &problem->body, method->degree, differencing,
                             kernels->splits_cells, error));
    return fx_find_masses(mesh, &problem->material, error);
}

fx_discretisation fx_discretisation_of(const flexy_problem *problem) {
    const flexy_method *method = &problem->method;
    const flexy_law *law = fx_material_law(problem, fx_turns_pointwise(method));
    const fx_law *our_law = fx_built_in_law(law);
    const fx_extractor *ours = fx_built_in_extractor(method->rotation);
    /* One that remembers is taken to tend to the polar rotation. */
    return (fx_discretisation){.method = *method,
                               .law = law,
                               .damping = problem->material.damping,
                               .formula = our_law ? our_law->formula : FX_OTHER_LAW,
                               .follows_polar = (ours && ours->is_polar) ||
                                                method->rotation->remembers ||
                                                method->rotation->traits.promises & FLEXY_POLAR,
                               .has_simd_polar = ours && ours->has_simd_kernels};
}

static flexy_status build(flexy_model *model, flexy_error *error) {
    fx_pool *pool = &model->pool;
    flexy_problem *problem = &model->problem;
    FX_TRY(fx_problem_resolve(problem, error));
    problem->supports =
        fx_pool_copy(pool, problem->supports, problem->support_count, sizeof(flexy_support));
    problem->loads = fx_pool_copy(pool, problem->loads, problem->load_count, sizeof(flexy_load));

    if (problem->material.stiffness)
        problem->material.stiffness = fx_pool_copy(pool, problem->material.stiffness,
                                                   problem->body.dim == 2 ? 9 : 36, sizeof(double));
    if (pool->failed)
        return FX_NO_MEMORY(error, "the model");

    fx_discretisation *discrete = &model->discrete;
    const fx_mesh *mesh = &discrete->mesh;
    *discrete = fx_discretisation_of(problem);
    FX_TRY(fx_material_moduli(problem, pool, &discrete->moduli, error));
    FX_TRY(make_mesh(model, error));
    FX_TRY(fx_plugins_start(model, error));
    FX_TRY(fx_supports_build(&model->supports, pool, mesh, problem, error));
    FX_TRY(fx_loads_build(&model->loads, pool, mesh, problem, fx_stiffest_modulus(model), error));
    model->inertia = fx_pool_copy(pool, mesh->mass, mesh->nodes, sizeof(double));
    if (!model->inertia)
        return FX_NO_MEMORY(error, "the model");
    fx_periodic_sum(mesh, 1, model->inertia);
    return discrete->method.scheme->kernels->prepare(discrete, pool, error);
}

flexy_status flexy_model_new(const flexy_problem *problem, flexy_model **model,
                             flexy_error *error) {
    *model = calloc(1, sizeof **model);
    if (!*model)
        return FX_NO_MEMORY(error, "the model");
    (*model)->problem = *problem;
    const flexy_status status = build(*model, error);
    if (status != FLEXY_OK) {
        flexy_model_free(*model);
        *model = NULL;
    }
    return status;
}

void flexy_model_free(flexy_model *model) {
    if (!model)
        return;
    fx_plugins_stop(model);
    fx_pool_free(&model->pool);
    free(model);
}

const flexy_problem *flexy_model_problem(const flexy_model *model) {
    return &model->problem;
}

const flexy_method *flexy_model_method(const flexy_model *model) {
    return &model->discrete.method;
}

const flexy_law *flexy_model_law(const flexy_model *model, flexy_moduli *moduli) {
    *moduli = model->discrete.moduli;
    return model->discrete.law;
}

bool fx_model_is_linear(const flexy_model *model) {
    const flexy_problem *problem = &model->problem;
    const fx_law *law = fx_built_in_law(problem->material.law);
    return !problem->method.alignment->turns && problem->method.scheme->kernels && law &&
           law->is_linear && !model->loads.follows && !model->loads.has_contact;
}

bool fx_model_keeps_balances(const flexy_model *model) {
    const flexy_method *method = &model->discrete.method;
    return method->scheme->kernels->has_energy && !model->unsymmetric &&
           !method->alignment->blend && !method->rotation->remembers;
}

bool fx_model_dissipates(const flexy_model *model) {
    const flexy_problem *problem = &model->problem;
    const flexy_scheme *scheme = problem->method.scheme;
    return problem->material.damping > 0 || problem->material.young_factor.function ||
           !(scheme->kernels ? (bool)problem->material.law->energy : (bool)scheme->energy);
}

double fx_crossing_time(const flexy_model *model, double length) {
    const fx_discretisation *discrete = &model->discrete;
    double least_density = INFINITY;
    for (size_t node = 0; node < discrete->mesh.nodes; node++)
        if (discrete->mesh.volume[node] > 0)
            least_density =
                fmin(least_density, discrete->mesh.mass[node] / discrete->mesh.volume[node]);
    return length * sqrt(least_density / fx_stiffest_modulus(model));
}
