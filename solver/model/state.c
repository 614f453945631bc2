#include "model/state.h"

#include "align/align.h"
#include "base/fail.h"
#include "math/array.h"

#include <stdlib.h>

static flexy_status allocate(flexy_state *state, flexy_error *error) {
    const fx_discretisation *discrete = &state->model->discrete;
    const size_t dofs = discrete->mesh.dofs, points = discrete->points.count;
    FX_TRY(fx_choose_backend(&state->backend, error));
    state->passes = fx_passes_for(state->backend, discrete);
    state->extract =
        discrete->has_simd_polar ? state->backend->polar : discrete->method.rotation->extract;
    fx_pool *pool = &state->pool;
    fx_scratch *scratch = &state->scratch;
    state->u = FX_TAKE(pool, dofs, double);
    state->v = FX_TAKE(pool, dofs, double);
    if (discrete->method.rotation->remembers)
        state->frames = FX_TAKE(pool, points, tensor);
    scratch->net_force = FX_TAKE(pool, dofs, double);
    scratch->load_force = FX_TAKE(pool, dofs, double);
    scratch->constrained = FX_TAKE(pool, dofs, bool);
    scratch->now.H = FX_TAKE(pool, points, tensor);
    scratch->now.blend = FX_TAKE(pool, fx_blend_room(&discrete->method, points), tensor);
    scratch->now.R = FX_TAKE(pool, points, tensor);
    scratch->now.young_factors = FX_TAKE(pool, discrete->material_count, double);
    if (fx_projects(&discrete->method)) {
        scratch->now.pressure = FX_TAKE(pool, points, double);
        scratch->now.tangent_pressure = FX_TAKE(pool, points, double);
        scratch->predicted_pressure = FX_TAKE(pool, points, double);
    }
    if (fx_most_damping(state->model) > 0)
        scratch->now.rate = FX_TAKE(pool, points, tensor);
    state->integrals = FX_TAKE(pool, state->model->loads.count, fx_integrals);
    for (size_t p = 0; state->integrals && p < state->model->loads.count; p++)
        state->integrals[p] = fx_integrals_make(pool, &state->model->loads.terms[p]);
    return pool->failed ? FX_NO_MEMORY(error, "the state") : FLEXY_OK;
}

static flexy_status start(flexy_state *state, flexy_error *error) {
    const flexy_problem *problem = &state->model->problem;
    const fx_mesh *mesh = fx_state_mesh(state);
    for (size_t node = 0; node < mesh->nodes; node++) {
        const flexy_point point = fx_node_point(mesh, node, 0);
        const vector X = vector_at(point.rest, 3, 0);
        const vector x = problem->initial_position.function
                             ? fx_field_at(&problem->initial_position, &point)
                             : X;
        const vector v = fx_field_at(&problem->initial_velocity, &point);
        const bool placed = isfinite(array_largest(3, x.v));
        if (!placed || !isfinite(array_largest(3, v.v)))
            return FX_INVALID(error, placed ? "initial.velocity" : "initial.position",
                              "the initial %s is not finite at %s",
                              placed ? "velocity" : "position", fx_name_point(mesh, point).text);
        vector_store(state->u, mesh->dim, node, vector_sub(x, X));
        vector_store(state->v, mesh->dim, node, v);
    }
    flexy_state_set(state, NULL, NULL);
    return FLEXY_OK;
}

flexy_status flexy_state_new(const flexy_model *model, flexy_state **state, flexy_error *error) {
    *state = calloc(1, sizeof **state);
    if (!*state)
        return FX_NO_MEMORY(error, "the state");
    (*state)->model = model;
    (*state)->instant = fx_instant_at(0);
    (*state)->span = fx_crossing_time(model, model->discrete.mesh.size);
    (*state)->rate_interval = 1e-4 * (*state)->span;
    flexy_status status = allocate(*state, error);
    if (status == FLEXY_OK)
        status = start(*state, error);
    if (status != FLEXY_OK) {
        flexy_state_free(*state);
        *state = NULL;
    }
    return status;
}

void flexy_state_free(flexy_state *state) {
    if (state)
        fx_pool_free(&state->pool);
    free(state);
}

void flexy_state_set(flexy_state *state, const double *displacement, const double *velocity) {
    const fx_discretisation *discrete = &state->model->discrete;
    const fx_mesh *mesh = &discrete->mesh;
    if (displacement)
        memmove(state->u, displacement, mesh->dofs * sizeof(double));
    if (velocity)
        memmove(state->v, velocity, mesh->dofs * sizeof(double));
    fx_periodic_copy(&state->model->discrete.mesh, mesh->dim, state->u);
    fx_periodic_copy(&state->model->discrete.mesh, mesh->dim, state->v);
    if (!state->frames)
        return;
    /* With no history to go on, a remembering extractor starts from the right answer. */
    fx_kinematics *now = &state->scratch.now;
    discrete->method.scheme->kernels->gradient(discrete, state->u, now->H);
    fx_align((fx_nodal_motion){mesh, state->u}, &discrete->method, state->backend->polar,
             &discrete->points, now->H, now->blend, state->frames);
}

void fx_impose_supports(flexy_state *state) {
    const fx_supports *supports = &state->model->supports;
    fx_supports_displace(supports, state->instant, state->u);
    fx_supports_rate(supports, state->instant, 1, state->rate_interval, state->v);
}

void fx_support_acceleration(const flexy_state *state, double *acceleration) {
    memset(acceleration, 0, fx_state_mesh(state)->dofs * sizeof *acceleration);
    if (!state->instant.is_static && state->model->supports.moving)
        fx_supports_rate(&state->model->supports, state->instant, 2, 1e-3 * state->span,
                         acceleration);
}

double flexy_time(const flexy_state *state) {
    return state->instant.time;
}

const double *flexy_displacement(const flexy_state *state) {
    return state->u;
}

const double *flexy_velocity(const flexy_state *state) {
    return state->v;
}

flexy_work flexy_work_done(const flexy_state *state) {
    return state->work;
}

flexy_multigrid_work flexy_multigrid_work_done(const flexy_state *state) {
    return state->multigrid_work;
}
