#include "model/state.h"

#include "align/align.h"
#include "base/fail.h"
#include "math/array.h"

#include <stdlib.h>

static flexy_status allocate(flexy_state *state, flexy_error *error) {
    const fx_medium *medium = &state->model->medium;
    const size_t dofs = medium->grid.dofs, points = medium->points.count;
    FX_TRY(fx_choose_path(&state->path, error));
    state->passes = fx_passes_for(state->path, medium);
    fx_pool *pool = &state->pool;
    fx_scratch *scratch = &state->scratch;
    state->u = FX_TAKE(pool, dofs, double);
    state->v = FX_TAKE(pool, dofs, double);
    if (medium->method.rotation->remembers)
        state->frames = FX_TAKE(pool, points, tensor);
    scratch->force = FX_TAKE(pool, dofs, double);
    scratch->spare = FX_TAKE(pool, dofs, double);
    scratch->held = FX_TAKE(pool, dofs, bool);
    scratch->now.H = FX_TAKE(pool, points, tensor);
    scratch->now.blend = FX_TAKE(pool, fx_blend_room(&medium->method, points), tensor);
    scratch->now.R = FX_TAKE(pool, points, tensor);
    if (medium->damping > 0)
        scratch->now.rate = FX_TAKE(pool, points, tensor);
    state->integrals = FX_TAKE(pool, state->model->patch_count, fx_integrals);
    for (size_t p = 0; state->integrals && p < state->model->patch_count; p++)
        state->integrals[p] = fx_integrals_make(pool, &medium->grid, state->model->patches[p]);
    return pool->failed ? FX_NO_MEMORY(error, "the state") : FLEXY_OK;
}

static flexy_status start(flexy_state *state, flexy_error *error) {
    const flexy_problem *problem = &state->model->problem;
    const fx_grid *grid = fx_state_grid(state);
    for (size_t node = 0; node < grid->nodes; node++) {
        const flexy_point point = fx_grid_point(grid, node, 0);
        const vector X = vector_at(point.rest, 3, 0);
        const vector x = problem->initial_position.function
                             ? fx_field_at(&problem->initial_position, &point)
                             : X;
        const vector v = fx_field_at(&problem->initial_velocity, &point);
        const bool placed = isfinite(array_largest(3, x.v));
        if (!placed || !isfinite(array_largest(3, v.v)))
            return FX_INVALID(error, placed ? "initial.velocity" : "initial.position",
                              "the initial %s is not finite at %s",
                              placed ? "velocity" : "position",
                              fx_name_box(grid->dim, point.box).text);
        vector_store(state->u, grid->dim, node, vector_sub(x, X));
        vector_store(state->v, grid->dim, node, v);
    }
    flexy_state_set(state, NULL, NULL);
    return FLEXY_OK;
}

flexy_status flexy_state_new(const flexy_model *model, flexy_state **state, flexy_error *error) {
    *state = calloc(1, sizeof **state);
    if (!*state)
        return FX_NO_MEMORY(error, "the state");
    (*state)->model = model;
    (*state)->span = fx_crossing_time(model, model->medium.grid.size);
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
    const fx_medium *medium = &state->model->medium;
    const fx_grid *grid = &medium->grid;
    if (displacement)
        memmove(state->u, displacement, grid->dofs * sizeof(double));
    if (velocity)
        memmove(state->v, velocity, grid->dofs * sizeof(double));
    fx_ties_copy(&state->model->supports, grid->dim, state->u);
    fx_ties_copy(&state->model->supports, grid->dim, state->v);
    if (!state->frames)
        return;
    /* With no history to go on, a remembering extractor starts from the right answer. */
    fx_kinematics *now = &state->scratch.now;
    medium->method.scheme->kernels->gradient(medium, state->u, now->H);
    fx_align(grid->dim, &medium->method, &fx_polar, &medium->points, now->H, now->blend,
             state->frames);
}

void fx_impose_supports(flexy_state *state) {
    const fx_supports *supports = &state->model->supports;
    fx_supports_displace(supports, state->clock, state->u);
    fx_supports_rate(supports, state->clock, 1, state->rate_interval, state->v);
}

void fx_support_acceleration(const flexy_state *state, double *acceleration) {
    memset(acceleration, 0, fx_state_grid(state)->dofs * sizeof *acceleration);
    if (!state->clock.ramped && state->model->supports.moving)
        fx_supports_rate(&state->model->supports, state->clock, 2, 1e-3 * state->span,
                         acceleration);
}

double flexy_time(const flexy_state *state) {
    return state->clock.time;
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
