#include "model/model.h"

#include "base/fail.h"
#include "body/mass.h"
#include "law/material.h"
#include "model/guest.h"
#include "scheme/routine.h"
#include "scheme/simplex.h"
#include "scheme/springs.h"

#include <stdlib.h>

static fx_slopes slopes_of(const flexy_method *method) {
    if (method->scheme == &fx_springs) /* they reach across a periodic seam, as differences do */
        return FX_CENTRAL;
    if (!fx_kernels_of(method->scheme)->has_switches)
        return FX_WITHIN_CELLS;
    return method->differences == FLEXY_FORWARD ? FX_FORWARD : FX_CENTRAL;
}

static void *keep(fx_pool *pool, const void *items, size_t count, size_t size) {
    void *copy = fx_pool_take(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static flexy_status list_patches(flexy_model *model, flexy_error *error) {
    const fx_dead_loads *dead = &model->dead_loads;
    const fx_live_loads *live = &model->live_loads;
    model->patches =
        FX_TAKE(&model->pool, dead->timed_count + live->face_count + live->floor_count, fx_patch *);
    if (!model->patches)
        return FX_NO_MEMORY(error, "the loads");
    for (size_t p = 0; p < dead->timed_count; p++)
        model->patches[model->patch_count++] = &dead->timed[p].patch;
    for (size_t p = 0; p < live->face_count; p++)
        model->patches[model->patch_count++] = &live->faces[p];
    for (size_t p = 0; p < live->floor_count; p++)
        model->patches[model->patch_count++] = &live->floors[p];
    for (size_t p = 0; p < model->patch_count; p++)
        model->patches[p]->number = p;
    return FLEXY_OK;
}

static flexy_status build(flexy_model *model, flexy_error *error) {
    fx_pool *pool = &model->pool;
    flexy_problem *problem = &model->problem;
    FX_TRY(fx_problem_settle(problem, error));
    problem->supports =
        keep(pool, problem->supports, problem->support_count, sizeof(flexy_support));
    problem->loads = keep(pool, problem->loads, problem->load_count, sizeof(flexy_load));

    if (problem->material.stiffness)
        problem->material.stiffness = keep(pool, problem->material.stiffness,
                                           problem->body.dim == 2 ? 9 : 36, sizeof(double));
    if (pool->failed)
        return FX_NO_MEMORY(error, "the model");

    fx_medium *medium = &model->medium;
    *medium = (fx_medium){.method = problem->method,
                          .law = fx_material_law(problem, fx_turns_pointwise(&problem->method)),
                          .damping = problem->material.damping};
    FX_TRY(fx_material_moduli(problem, pool, &medium->moduli, error));
    const fx_grid *grid = &medium->grid;
    FX_TRY(fx_grid_build(&medium->grid, pool, problem, problem->method.scheme == &fx_simplex,
                         slopes_of(&problem->method), error));
    FX_TRY(fx_find_masses(&medium->grid, &problem->material, error));
    FX_TRY(fx_guests_start(model, error));
    medium->grid.extra_reach = medium->method.scheme->kernels->extra_reach;
    FX_TRY(fx_supports_build(&model->supports, pool, grid, problem, error));
    FX_TRY(fx_dead_loads_build(&model->dead_loads, pool, grid, problem, error));
    FX_TRY(fx_live_loads_build(&model->live_loads, pool, grid, problem, fx_stiffest_modulus(model),
                               error));
    FX_TRY(list_patches(model, error));
    model->inertia = keep(pool, grid->mass, grid->nodes, sizeof(double));
    if (!model->inertia)
        return FX_NO_MEMORY(error, "the model");
    fx_ties_sum(&model->supports, 1, model->inertia);
    FX_TRY(medium->method.scheme->kernels->prepare(medium, pool, error));
    for (int a = 0; a < 3; a++) {
        medium->points.periodic[a] = grid->axis[a].periodic;
        medium->points.cells[a] = a < grid->dim ? grid->axis[a].cells : 1;
    }
    return FLEXY_OK;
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
    fx_guests_stop(model);
    fx_pool_free(&model->pool);
    free(model);
}

const flexy_problem *flexy_model_problem(const flexy_model *model) {
    return &model->problem;
}

size_t flexy_node_count(const flexy_model *model, int shape[3]) {
    if (shape)
        memcpy(shape, model->medium.grid.shape.i, sizeof(fx_index));
    return model->medium.grid.nodes;
}

flexy_point flexy_node_point(const flexy_model *model, size_t node) {
    return fx_grid_point(&model->medium.grid, node, 0);
}

double flexy_node_mass(const flexy_model *model, size_t node) {
    return model->medium.grid.mass[node];
}

bool fx_model_is_linear(const flexy_model *model) {
    const flexy_problem *problem = &model->problem;
    return !problem->method.alignment->turns && problem->method.scheme->kernels &&
           problem->material.law == flexy_law_named("hooke") && !model->live_loads.follows &&
           model->live_loads.floor_count == 0;
}

bool fx_law_is_built_in(const flexy_model *model) {
    const flexy_law *const *each = flexy_laws();
    while (*each && *each != model->medium.law)
        each++;
    return *each != NULL;
}

bool fx_model_keeps_balances(const flexy_model *model) {
    const flexy_method *method = &model->medium.method;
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
    const fx_medium *medium = &model->medium;
    double least_density = INFINITY;
    for (size_t node = 0; node < medium->grid.nodes; node++)
        if (medium->grid.volume[node] > 0)
            least_density =
                fmin(least_density, medium->grid.mass[node] / medium->grid.volume[node]);
    return length * sqrt(least_density / fx_stiffest_modulus(model));
}
