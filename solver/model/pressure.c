#include "model/pressure.h"

#include "math/array.h"
#include "mesh/nodal_rule.h"
#include "scheme/variational/projection.h"
#include "scheme/variational/volumetric.h"

/* Otherwise the tangent has no term in the pressure. */
static bool needs_prediction(const flexy_state *state) {
    const flexy_method *method = &state->model->discrete.method;
    return fx_projects(method) && method->alignment->turns && !fx_warps(method);
}

void fx_begin_predicting_pressure(flexy_state *state) {
    state->scratch.predicts_pressure = needs_prediction(state) && !state->instant.is_static;
}

void fx_predict_pressure(flexy_state *state, const double *update) {
    if (!needs_prediction(state))
        return;
    const fx_discretisation *discrete = &state->model->discrete;
    const size_t count = discrete->points.count;
    fx_scratch *scratch = &state->scratch;
    fx_kinematics now = scratch->now;
    fx_find_pressure(discrete, &now, NULL, scratch->predicted_pressure);
    state->passes.gradient(discrete, update, scratch->dH);
    memcpy(scratch->dR, scratch->dH, count * sizeof(tensor));
    fx_align_variation((fx_nodal_motion){&discrete->mesh, state->u, update, 1}, &discrete->method,
                       discrete->follows_polar, &discrete->points, now.blend, now.R, scratch->dR);
    now.gap = scratch->dH;
    fx_find_pressure(discrete, &now, scratch->dR, now.pressure);
    array_axpy(count, scratch->predicted_pressure, 1, now.pressure);
    scratch->predicts_pressure = true;
}

void fx_end_predicting_pressure(flexy_state *state, bool has_converged) {
    fx_scratch *scratch = &state->scratch;
    if (scratch->predicts_pressure && !has_converged) {
        memset(scratch->predicted_pressure, 0,
               state->model->discrete.points.count * sizeof(double));
        scratch->has_kinematics = false;
    }
    scratch->predicts_pressure = false;
}

void fx_set_tangent_pressure(flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    const fx_scratch *scratch = &state->scratch;
    if (scratch->predicts_pressure)
        memcpy(scratch->now.tangent_pressure, scratch->predicted_pressure,
               discrete->points.count * sizeof(double));
    else
        fx_find_pressure(discrete, &scratch->now, NULL, scratch->now.tangent_pressure);
}

const double *fx_nodal_pressure(const flexy_state *state, double *young_factors, fx_pool *pool) {
    const fx_discretisation *discrete = &state->model->discrete;
    if (!fx_projects(&discrete->method))
        return NULL;
    const size_t count = discrete->points.count;
    double *nodal = FX_TAKE(pool, fx_nodal_point_count(&discrete->mesh), double);
    fx_pool temporary = {0};
    fx_kinematics now = {.H = FX_TAKE(&temporary, count, tensor),
                         .blend =
                             FX_TAKE(&temporary, fx_blend_room(&discrete->method, count), tensor),
                         .R = FX_TAKE(&temporary, count, tensor),
                         .pressure = FX_TAKE(&temporary, count, double)};
    now.young_factors = young_factors;
    pool->failed |= temporary.failed;
    if (!pool->failed) {
        state->passes.gradient(discrete, state->u, now.H);
        if (state->frames) /* so that the pressure is the force's own */
            memcpy(now.R, state->frames, count * sizeof(tensor));
        fx_align((fx_nodal_motion){&discrete->mesh, state->u}, &discrete->method, state->extract,
                 &discrete->points, now.H, now.blend, now.R);
        fx_find_pressure(discrete, &now, NULL, now.pressure);
        fx_projection_at_nodes(discrete, now.pressure, nodal);
    }
    fx_pool_free(&temporary);
    return nodal;
}
