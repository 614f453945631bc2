/* Puts a state's forces  together from the scheme, the alignment and the loads. */
#include "align/align.h"

#include "math/array.h"
#include "model/pressure.h"

void fx_find_young_factors(const flexy_state *state, double *factors) {
    const flexy_point instant = {.time = state->instant.time};
    FX_EACH_MATERIAL(own, state->model) {
        const double factor = fx_field_at(&own->given->young_factor, &instant).v[0];
        *factors++ = factor > 0 ? factor : NAN;
    }
}

fx_kinematics *fx_begin_evaluation(flexy_state *state) {
    fx_kinematics *now = &state->scratch.now;
    now->u = state->u;
    now->v = now->rate && !state->instant.is_static ? state->v : NULL;
    fx_find_young_factors(state, now->young_factors);
    now->gap = NULL;
    state->scratch.has_kinematics = false;
    return now;
}

static void align(flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    const fx_kinematics *now = &state->scratch.now;
    if (state->frames)
        memcpy(now->R, state->frames, discrete->points.count * sizeof(tensor));
    fx_align((fx_nodal_motion){&discrete->mesh, state->u}, &discrete->method, state->extract,
             &discrete->points, now->H, now->blend, now->R);
    flexy_expect_points(state->model, discrete->points.count, (const double *)now->H,
                        (const double *)now->R);
    fx_set_tangent_pressure(state);
    state->scratch.has_kinematics = true;
}

void fx_update_kinematics(flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    fx_kinematics *now = fx_begin_evaluation(state);
    state->passes.gradient(discrete, now->u, now->H);
    if (now->v)
        state->passes.gradient(discrete, now->v, now->rate);
    align(state);
}

void fx_accept_frames(flexy_state *state) {
    if (!state->frames)
        return;
    fx_update_kinematics(state);
    memcpy(state->frames, state->scratch.now.R,
           state->model->discrete.points.count * sizeof(tensor));
}

void flexy_internal_force(flexy_state *state, double *force) {
    const fx_discretisation *discrete = &state->model->discrete;
    memset(force, 0, discrete->mesh.dofs * sizeof *force);
    if (state->passes.fused_force) {
        state->passes.fused_force(discrete, fx_begin_evaluation(state), force);
    } else {
        fx_update_kinematics(state);
        state->passes.force(discrete, &state->scratch.now, NULL, force);
    }
    state->work.forces++;
}

void flexy_load_force(const flexy_state *state, double *force) {
    memset(force, 0, fx_state_mesh(state)->dofs * sizeof *force);
    fx_loads_add(&state->model->loads, FX_ALL_TERMS, fx_state_configuration(state), force);
}

void fx_net_force(flexy_state *state, double *f) {
    flexy_internal_force(state, f);
    fx_loads_add(&state->model->loads, FX_ALL_TERMS, fx_state_configuration(state), f);
}

void fx_net_force_and_power(flexy_state *state, const bool *constrained, double *f,
                            double power[FX_POWERS]) {
    const flexy_model *model = state->model;

    const size_t dofs = model->discrete.mesh.dofs;
    const fx_configuration body = fx_state_configuration(state);
    flexy_internal_force(state, f);
    power[FX_INTERNAL] = fx_model_dissipates(model) ? array_dot(dofs, f, state->v) : 0;
    power[FX_EXTERNAL] = 0;
    fx_loads_add(&model->loads, FX_CONSERVATIVE, body, f);
    if (!model->loads.is_conservative) {
        double *varying = memset(state->scratch.load_force, 0, dofs * sizeof *f);
        fx_loads_add(&model->loads, FX_NONCONSERVATIVE, body, varying);
        power[FX_EXTERNAL] = array_dot(dofs, varying, state->v);
        array_axpy(dofs, f, 1, varying);
    }
    const int dim = model->discrete.mesh.dim;
    for (size_t node = 0; model->supports.moving && node < model->discrete.mesh.nodes; node++)
        power[FX_EXTERNAL] -= vector_dot(fx_held_part(&model->supports, state->instant.epoch,
                                                      constrained, node, vector_at(f, dim, node)),
                                         vector_at(state->v, dim, node));
    fx_project_rollers(&model->supports, state->instant.epoch, f);
}

double fx_applied_loads(const flexy_state *state, double *f) {
    const fx_mesh *mesh = fx_state_mesh(state);
    memset(f, 0, mesh->dofs * sizeof *f);
    fx_loads_add(&state->model->loads, FX_APPLIED, fx_state_configuration(state), f);
    double total = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        total += vector_norm(vector_at(f, mesh->dim, node));
    return total;
}

void fx_net_force_about(flexy_state *state, const tensor *H, const tensor *gap, double *f) {
    const fx_discretisation *discrete = &state->model->discrete;
    fx_kinematics *now = fx_begin_evaluation(state);
    memcpy(now->H, H, discrete->points.count * sizeof *H);
    now->gap = gap;
    align(state);
    flexy_load_force(state, f);
    state->passes.force(discrete, now, NULL, f);
    state->work.forces++;
}
