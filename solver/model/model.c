#include "model/model.h"

#include "base/fail.h"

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
    FX_TRY(fx_assign_materials(mesh, &model->pool, problem->materials, problem->material_count,
                               &model->stair, error));
    return fx_find_masses(mesh, problem->materials, error);
}

fx_discretisation fx_discretisation_of(const flexy_problem *problem) {
    const flexy_method *method = &problem->method;

    const fx_extractor *ours = fx_built_in_extractor(method->rotation);
    /* One that remembers is taken to tend to the polar rotation. */
    return (fx_discretisation){.method = *method,

                               .follows_polar = (ours && ours->is_polar) ||
                                                method->rotation->remembers ||
                                                method->rotation->traits.promises & FLEXY_POLAR,
                               .has_simd_polar = ours && ours->has_simd_kernels};
}

static flexy_status take_materials(flexy_model *model, flexy_error *error) {
    flexy_problem *problem = &model->problem;
    fx_discretisation *discrete = &model->discrete;
    const size_t count = discrete->material_count = problem->material_count;
    flexy_material *given = fx_pool_copy(&model->pool, problem->materials, count, sizeof *given);
    problem->materials = given;
    discrete->materials = FX_TAKE(&model->pool, count, fx_material);
    for (size_t m = 0; !model->pool.failed && m < count; m++) {
        if (given[m].stiffness)
            given[m].stiffness = fx_pool_copy(&model->pool, given[m].stiffness,
                                              problem->body.dim == 2 ? 9 : 36, sizeof(double));
        model->has_timed_modulus |= given[m].young_factor.function != NULL;
        discrete->materials[m] = fx_material_of(&given[m], fx_turns_pointwise(&problem->method));
        FX_TRY(fx_blame_material(
            problem, m,
            fx_find_moduli(&discrete->materials[m], &problem->body, &model->pool, error), error));
    }
    if (model->pool.failed)
        return FX_NO_MEMORY(error, "the materials");
    problem->material = given[0];
    return FLEXY_OK;
}

flexy_status fx_model_build(flexy_model *model, flexy_error *error) {
    fx_pool *pool = &model->pool;
    flexy_problem *problem = &model->problem;
    problem->supports =
        fx_pool_copy(pool, problem->supports, problem->support_count, sizeof(flexy_support));
    problem->loads = fx_pool_copy(pool, problem->loads, problem->load_count, sizeof(flexy_load));
    if (pool->failed)
        return FX_NO_MEMORY(error, "the model");

    fx_discretisation *discrete = &model->discrete;
    const fx_mesh *mesh = &discrete->mesh;
    *discrete = fx_discretisation_of(problem);
    FX_TRY(take_materials(model, error));
    FX_TRY(make_mesh(model, error));
    FX_TRY(fx_plugins_start(model, error));
    FX_TRY(fx_supports_build(&model->supports, pool, mesh, problem, &model->stage, error));
    FX_TRY(fx_loads_build(&model->loads, pool, mesh, problem, &model->stage,
                          fx_stiffest_modulus(model), error));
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
    flexy_status status = fx_problem_resolve(&(*model)->problem, error);
    if (status == FLEXY_OK) {
        (*model)->stage.may_fall = fx_may_fall(problem, &(*model)->stage);
        status = fx_model_build(*model, error);
    }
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
    *moduli = model->discrete.materials->moduli;
    return model->discrete.materials->law;
}

size_t flexy_material_count(const flexy_model *model) {
    return model->problem.material_count;
}

const flexy_material *flexy_model_material(const flexy_model *model, size_t number) {
    return &model->problem.materials[number];
}

bool fx_model_is_linear(const flexy_model *model) {
    const flexy_problem *problem = &model->problem;
    bool all = !problem->method.alignment->turns && problem->method.scheme->kernels &&
               !model->loads.follows && !model->loads.has_contact;
    FX_EACH_MATERIAL(own, model) {
        all &= fx_built_in_law(own->given->law) && fx_built_in_law(own->given->law)->is_linear;
    }
    return all;
}

bool fx_model_keeps_balances(const flexy_model *model) {
    const flexy_method *method = &model->discrete.method;
    return method->scheme->kernels->has_energy && !model->unsymmetric &&
           !method->alignment->blend && !method->rotation->remembers;
}

bool fx_model_dissipates(const flexy_model *model) {
    const flexy_scheme *scheme = model->problem.method.scheme;
    bool any = model->has_timed_modulus;
    FX_EACH_MATERIAL(own, model) {
        any |= own->damping > 0 ||
               !(scheme->kernels ? (bool)own->given->law->energy : (bool)scheme->energy);
    }
    return any;
}

double fx_stiffest_modulus(const flexy_model *model) {
    double most = 0;
    FX_EACH_MATERIAL(own, model) {
        most = fmax(most, fx_wave_modulus(own));
    }
    return most;
}

double fx_softest_modulus(const flexy_model *model) {
    double least = INFINITY;
    FX_EACH_MATERIAL(own, model) {
        least = fmin(least, own->moduli.mu);
    }
    return least;
}

double fx_most_damping(const flexy_model *model) {
    double most = 0;
    FX_EACH_MATERIAL(own, model) {
        most = own->damping > most ? own->damping : most;
    }
    return most;
}

double fx_crossing_time(const flexy_model *model, double length) {
    const fx_mesh *mesh = &model->discrete.mesh;
    double least_density = INFINITY, least = INFINITY;
    for (size_t node = 0; node < mesh->nodes; node++)
        if (mesh->volume[node] > 0)
            least_density = fmin(least_density, mesh->mass[node] / mesh->volume[node]);
    FX_EACH_MATERIAL(own, model) {
        const double density =
            own->given->density_factor.function ? least_density : fx_density_at(own->given, NULL);
        least = fmin(least, density / fx_wave_modulus(own));
    }
    return length * sqrt(least);
}
