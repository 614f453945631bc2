#include "analysis/stressed.h"

#include "base/fail.h"
#include "math/array.h"
#include "model/plugin.h"

#include <stdlib.h>

/* Of the copies' displacement. Their difference is off by its square, and by the noise over it. */
static const double SLOPE = 2e-3;

/* Returns the greatest slope. */
static double measure_strain(fx_stressed_copies *copies, const flexy_model *model,
                             const double *u) {
    const fx_mesh *mesh = &model->discrete.mesh;
    double slope = 0;
    size_t nodes[FLEXY_MAX_NODES];
    for (size_t element = 0; element < flexy_element_count(model); element++) {
        const size_t count = flexy_element_nodes(model, element, NULL, nodes);
        for (size_t b = 1; b < count; b++) {
            for (size_t a = 0; a < b; a++) {
                const vector span = vector_sub(vector_at(mesh->rest, mesh->dim, nodes[b]),
                                               vector_at(mesh->rest, mesh->dim, nodes[a])),
                             move = vector_sub(vector_at(u, mesh->dim, nodes[b]),
                                               vector_at(u, mesh->dim, nodes[a]));
                const double length = vector_norm(span);
                if (length <= 1e-12 * mesh->size)
                    continue;
                slope = fmax(slope, vector_norm(move) / length);
                copies->greatest_strain =
                    fmax(copies->greatest_strain, fabs(vector_dot(move, span)) / (length * length));
            }
        }
    }
    return slope;
}

/* A scheme that takes a turn for a strain has a stiffness that depends on the shape alone. */
static bool is_objective(flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const double angle = 0.2;
    double largest[2];
    for (int turns = 0; turns < 2; turns++) {
        for (size_t node = 0; node < mesh->nodes; node++) {
            const vector X = vector_sub(vector_at(mesh->rest, mesh->dim, node),
                                        vector_at(mesh->rest, mesh->dim, 0));
            const double along = cos(angle) - 1, across = turns * sin(angle);
            vector_store(
                state->u, mesh->dim, node,
                (vector){{along * X.v[0] - across * X.v[1], across * X.v[0] + along * X.v[1]}});
        }
        flexy_state_set(state, NULL, NULL);
        flexy_internal_force(state, state->scratch.net_force);
        largest[turns] = array_largest(mesh->dofs, state->scratch.net_force);
    }
    memset(state->u, 0, mesh->dofs * sizeof *state->u);
    flexy_state_set(state, state->model->stage.start, NULL);
    fx_update_kinematics(state);
    return mesh->master || largest[1] < 0.1 * largest[0]; /* a periodic body cannot be turned */
}

/* It borrows all of the mesh but its rest shape, and has no loads and no supports. */
static flexy_status copy_model(const flexy_model *original, double step, const double *u,
                               flexy_model *copy, flexy_error *error) {
    *copy = (flexy_model){.problem = original->problem,
                          .discrete = fx_discretisation_of(&original->problem),
                          .inertia = original->inertia};
    copy->problem.initial_position = copy->problem.initial_velocity = (flexy_field){{0}};
    fx_discretisation *discrete = &copy->discrete;
    fx_mesh *mesh = &discrete->mesh;
    *mesh = original->discrete.mesh;
    mesh->rest = fx_pool_copy(&copy->pool, mesh->rest, mesh->dofs, sizeof(double));
    discrete->material_count = original->discrete.material_count;
    discrete->materials = fx_pool_copy(&copy->pool, original->discrete.materials,
                                       discrete->material_count, sizeof(fx_material));
    if (copy->pool.failed)
        return FX_NO_MEMORY(error, "the prestress");
    for (size_t m = 0; m < discrete->material_count; m++) /* without any plug-in's wrapper */
        discrete->materials[m].law = discrete->materials[m].given->law;
    array_axpy(mesh->dofs, mesh->rest, -step, u);
    FX_TRY(fx_plugins_start(copy, error));
    return discrete->method.scheme->kernels->prepare(discrete, &copy->pool, error);
}

flexy_status fx_stress_copies(fx_stressed_copies *copies, flexy_state *state, const double *u,
                              flexy_error *error) {
    const double slope = measure_strain(copies, state->model, u);
    if (!(slope > 0 && isfinite(slope)) || !state->model->discrete.method.alignment->turns ||
        !is_objective(state))
        return FLEXY_OK;
    /* The rest shape moves along u as it is, so a turn of the body would mix its slopes in. */
    const double turn = measure_strain(&(fx_stressed_copies){0}, state->model, state->u);
    if (turn * slope > 0.01 * copies->greatest_strain)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "the earlier stages have bent or turned the body, and linear buckling about "
                       "such a shape needs the scheme variational or simplex; a path takes any");
    copies->step = SLOPE / slope;
    for (int side = 0; side < 2; side++) {
        const double step = side ? -copies->step : copies->step;
        copies->model[side] = calloc(1, sizeof(flexy_model));
        if (!copies->model[side])
            return FX_NO_MEMORY(error, "the prestress");
        FX_TRY(copy_model(state->model, step, u, copies->model[side], error));
        FX_TRY(flexy_state_new(copies->model[side], &copies->state[side], error));
        flexy_state *copy = copies->state[side];
        FX_TRY(fx_reserve_tangent(copy, error));
        copy->instant = state->instant;
        memcpy(copy->u, state->u, fx_state_mesh(state)->dofs * sizeof *copy->u);
        array_axpy(fx_state_mesh(state)->dofs, copy->u, step, u);
        flexy_state_set(copy, NULL, NULL);
        copies->tangent[side] = fx_linearise(copy, (fx_coefficients){.displacement = 1});
    }
    return FLEXY_OK;
}

void fx_stressed_copies_free(fx_stressed_copies *copies) {
    for (int side = 0; side < 2; side++) {
        flexy_state_free(copies->state[side]);
        flexy_model_free(copies->model[side]);
    }
}

void fx_add_stress_stiffness(const fx_stressed_copies *copies, double multiple,
                             const fx_matrix *into) {
    for (int side = 0; side < 2 && copies->state[side]; side++) {
        fx_tangent K = copies->tangent[side];
        K.by.displacement = (side ? -multiple : multiple) / (2 * copies->step);
        K.base.assemble(&K.base, into);
    }
}
