/* Puts a state's forces and their tangent together from the scheme, the alignment and the loads. */
#include "align/align.h"
#include "base/fail.h"
#include "math/array.h"
#include "model/state.h"

double fx_young_factor(const flexy_state *state) {
    const flexy_point instant = {.time = state->clock.time};
    const double factor = fx_field_at(&state->model->problem.material.young_factor, &instant).v[0];
    return factor > 0 ? factor : NAN;
}

fx_kinematics *fx_begin_evaluation(flexy_state *state) {
    fx_kinematics *now = &state->scratch.now;
    now->u = state->u;
    now->v = state->model->medium.damping > 0 && !state->clock.ramped ? state->v : NULL;
    now->young_factor = fx_young_factor(state);
    now->gap = NULL;
    state->scratch.observed = false;
    return now;
}

static void align(flexy_state *state) {
    const fx_medium *medium = &state->model->medium;
    const fx_kinematics *now = &state->scratch.now;
    if (state->frames)
        memcpy(now->R, state->frames, medium->points.count * sizeof(tensor));
    fx_align(medium->grid.dim, &medium->method, medium->method.rotation, &medium->points, now->H,
             now->blend, now->R);
    state->scratch.observed = true;
}

void fx_observe(flexy_state *state) {
    const fx_medium *medium = &state->model->medium;
    fx_kinematics *now = fx_begin_evaluation(state);
    state->passes.gradient(medium, now->u, now->H);
    if (now->v)
        state->passes.gradient(medium, now->v, now->rate);
    align(state);
}

void fx_accept_frames(flexy_state *state) {
    if (!state->frames)
        return;
    fx_observe(state);
    memcpy(state->frames, state->scratch.now.R, state->model->medium.points.count * sizeof(tensor));
}

void flexy_internal_force(flexy_state *state, double *force) {
    const fx_medium *medium = &state->model->medium;
    memset(force, 0, medium->grid.dofs * sizeof *force);
    if (state->passes.fused_force) {
        state->passes.fused_force(medium, fx_begin_evaluation(state), force);
    } else {
        fx_observe(state);
        state->passes.force(medium, &state->scratch.now, NULL, force);
    }
    state->work.forces++;
}

static void add_loads(const flexy_state *state, double *f) {
    fx_dead_loads_add(&state->model->dead_loads, fx_state_pose(state), f);
    fx_surface_add(&state->model->live_loads, fx_state_pose(state), f);
    fx_floor_add(&state->model->live_loads, fx_state_pose(state), f);
}

void flexy_load_force(const flexy_state *state, double *force) {
    memset(force, 0, fx_state_grid(state)->dofs * sizeof *force);
    add_loads(state, force);
}

void fx_net_force(flexy_state *state, double *f) {
    flexy_internal_force(state, f);
    add_loads(state, f);
}

void fx_net_force_and_power(flexy_state *state, const bool *held, double *f,
                            double power[FX_POWERS]) {
    const flexy_model *model = state->model;
    const fx_live_loads *live = &model->live_loads;
    const size_t dofs = model->medium.grid.dofs;
    const fx_pose pose = fx_state_pose(state);
    flexy_internal_force(state, f);
    power[FX_INTERNAL] = fx_model_dissipates(model) ? array_dot(dofs, f, state->v) : 0;
    power[FX_EXTERNAL] = 0;
    array_step(dofs, f, 1, model->dead_loads.steady);
    double *varying = state->scratch.spare;
    const bool varies = model->patch_count > 0;
    if (varies)
        memset(varying, 0, dofs * sizeof *varying);
    fx_timed_loads_add(&model->dead_loads, pose, varying);
    fx_surface_add(live, pose, varying);
    fx_floor_add(live, pose, live->floor_moves ? varying : f);
    if (varies) {
        power[FX_EXTERNAL] = array_dot(dofs, varying, state->v);
        array_step(dofs, f, 1, varying);
    }
    for (size_t dof = 0; model->supports.moving && dof < dofs; dof++)
        if (held[dof])
            power[FX_EXTERNAL] -= f[dof] * state->v[dof];
}

double fx_applied_loads(const flexy_state *state, double *f) {
    const fx_grid *grid = fx_state_grid(state);
    memset(f, 0, grid->dofs * sizeof *f);
    fx_dead_loads_add(&state->model->dead_loads, fx_state_pose(state), f);
    fx_surface_add(&state->model->live_loads, fx_state_pose(state), f);
    double total = 0;
    for (size_t node = 0; node < grid->nodes; node++)
        total += vector_norm(vector_at(f, grid->dim, node));
    return total;
}

void fx_net_force_about(flexy_state *state, const tensor *H, const tensor *gap, double *f) {
    const fx_medium *medium = &state->model->medium;
    fx_kinematics *now = fx_begin_evaluation(state);
    memcpy(now->H, H, medium->points.count * sizeof *H);
    now->gap = gap;
    align(state);
    flexy_load_force(state, f);
    state->passes.force(medium, now, NULL, f);
    state->work.forces++;
}

flexy_status fx_reserve_tangent(flexy_state *state, flexy_error *error) {
    const fx_medium *medium = &state->model->medium;
    fx_scratch *scratch = &state->scratch;
    if (!scratch->tangent.start) {
        scratch->tangent = fx_matrix_make(&state->pool, &medium->grid);
        scratch->element = FX_TAKE(&state->pool, medium->scratch_size, double);
        if (medium->method.alignment->blend)
            scratch->turn = FX_TAKE(&state->pool, medium->points.count, tensor);
    }
    return state->pool.failed ? FX_NO_MEMORY(error, "the tangent") : FLEXY_OK;
}

void fx_add_load_tangent(const flexy_state *state, fx_shares shares, fx_matrix *K) {
    const fx_live_loads *live = &state->model->live_loads;
    fx_surface_tangent(live, fx_state_pose(state), shares.displacement, shares.velocity, K);
    fx_floor_tangent(live, fx_state_pose(state), shares.displacement, K);
}

void fx_assemble_tangent(flexy_state *state, fx_shares shares) {
    const fx_medium *medium = &state->model->medium;
    fx_scratch *scratch = &state->scratch;
    if (!scratch->observed)
        fx_observe(state);
    fx_matrix_clear(&scratch->tangent);
    state->passes.tangent(medium, &scratch->now, shares, scratch->element, &scratch->tangent);
    fx_add_load_tangent(state, shares, &scratch->tangent);
    state->work.tangents++;
}

bool fx_tangent_is_symmetric(const flexy_state *state) {
    const flexy_method *method = &state->model->medium.method;
    const bool turning_viscosity = state->scratch.now.v && method->alignment->turns;
    const fx_live_loads *live = &state->model->live_loads;
    const bool rubs =
        live->floor_count > 0 && array_largest(fx_state_grid(state)->dofs, state->v) > 0;
    return method->scheme->kernels->has_energy && !state->model->unsymmetric &&
           !turning_viscosity && !live->follows && !rubs;
}

void fx_add_turning(flexy_state *state, double s, const double *direction, double *change) {
    const fx_medium *medium = &state->model->medium;
    const fx_kinematics *now = &state->scratch.now;
    tensor *turn = state->scratch.turn;
    state->passes.gradient(medium, direction, turn);
    array_scale(9 * medium->points.count, (double *)turn, s);
    fx_align_variation(medium->grid.dim, &medium->method, &medium->points, now->blend, now->R,
                       turn);
    state->passes.force(medium, now, turn, change);
}

flexy_status flexy_force_variation(flexy_state *state, const double *direction,
                                   double by_displacement, double by_velocity, double *change,
                                   flexy_error *error) {
    FX_TRY(fx_reserve_tangent(state, error));
    fx_observe(state);
    fx_assemble_tangent(state, (fx_shares){by_displacement, by_velocity});
    memset(change, 0, fx_state_grid(state)->dofs * sizeof *change);
    fx_matrix_apply(&state->scratch.tangent, -1, direction, change);
    if (state->scratch.turn)
        fx_add_turning(state, by_displacement, direction, change);
    return FLEXY_OK;
}
