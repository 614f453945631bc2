#include "audit/cuts.h"

#include "math/array.h"

#include <lapacke.h>

/* Adds the square of a rigid motion's speed along a direction, as a form in its shift and turn. */
static void add_square(double form[6][6], vector arm, vector direction) {
    const vector turn = vector_cross(arm, direction);
    const double row[6] = {direction.v[0], direction.v[1], direction.v[2],
                           turn.v[0],      turn.v[1],      turn.v[2]};
    for (int i = 0; i < 6; i++)
        array_axpy(6, form[i], row[i], row);
}

/* Whether some rigid motion is held, but only by the errors of a curved roller's normals: at the
 * held nodes, under a tenth of it lies along their constraints. A plain support is exact, and
 * counts for more. */
static bool is_barely_held(const flexy_state *state, const fx_piece *piece) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const fx_supports *supports = &state->model->supports;
    double held[6][6] = {{0}}, whole[6][6] = {{0}}, share[6], work[64];
    vector origin = {{NAN}};
    for (size_t node = piece->first; node < piece->end; node++) {
        const fx_rolling_node *rolling = fx_rolling_at(&supports->rollers, node);
        const vector X = vector_at(mesh->rest, mesh->dim, node);
        origin = isnan(origin.v[0]) ? X : origin;
        const vector arm = vector_scale(1 / piece->size, vector_sub(X, origin));
        for (int i = 0; i < 3; i++) {
            if (rolling)
                add_square(whole, arm, vector_unit(i));
            if (rolling && i < fx_held_axes(rolling, state->instant.epoch))
                add_square(held, arm, vector_scale(i == 0 ? 1 : 1e3, tensor_row(rolling->axes, i)));
            if (i < mesh->dim && state->scratch.constrained[node * (size_t)mesh->dim + (size_t)i])
                add_square(held, arm, vector_scale(1e3, vector_unit(i)));
        }
    }
    for (int i = 0; i < 6; i++)
        whole[i][i] += 1e-9;
    if (LAPACKE_dsygv_work(LAPACK_COL_MAJOR, 1, 'N', 'L', 6, (double *)held, 6, (double *)whole, 6,
                           share, work, 64))
        return false;
    bool any = false;
    for (int j = 0; j < 6; j++)
        any |= share[j] > 1e-13 + 1e-14 * share[5] && share[j] < 0.01;
    return any;
}

/* By a twentieth of its piece, which turns a normal by several degrees. */
static bool has_slid_far(const flexy_state *state, const fx_rolling_node *one) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const vector u = vector_at(state->u, mesh->dim, one->node);
    bool any = false;
    for (const fx_hold *hold = one->holds; hold < one->holds + one->count; hold++)
        any |= fx_is_roller(&state->model->supports.support[hold->support]) && !hold->is_on_plane &&
               vector_norm(vector_cross(u, hold->direction)) >
                   0.05 * mesh->pieces[fx_piece_of(mesh, one->node)].size;
    return any && fx_held_axes(one, state->instant.epoch) > 0 &&
           state->model->discrete.method.alignment->turns;
}

static void warn_of_rollers(flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const fx_supports *supports = &state->model->supports;
    const fx_rollers *rollers = &supports->rollers;
    if (rollers->has_gentle_corner && !mesh->lattice && !mesh->node_of)
        flexy_warn(state, "roller", 0,
                   "a roller lies on a refined mesh's flat faces, near %s, and from t = 0 holds "
                   "their corners fast; if they stand for a curve, give the mesh curved elements",
                   fx_name_node(mesh, rollers->nodes->node).text);
    for (const fx_rolling_node *one = rollers->nodes;
         rollers->has_curve && one < rollers->nodes + rollers->count; one++)
        if (has_slid_far(state, one))
            flexy_warn(state, "roller", state->instant.time,
                       "by t = %g the body has slid far along a curved roller at %s, which still "
                       "holds it along the normal that it had at rest; that is right only where "
                       "the face is straight that way",
                       state->instant.time, fx_name_node(mesh, one->node).text);
    if (rollers->has_curve)
        fx_supports_mask(supports, state->instant.epoch, state->scratch.constrained);
    for (size_t k = 0; rollers->has_curve && k < mesh->piece_count; k++)
        if (is_barely_held(state, &mesh->pieces[k]))
            flexy_warn(
                state, "roller", state->instant.time,
                "at t = %g the body at %s could all but slide or turn on a curved roller, and only "
                "the errors of its facets' normals hold it; add a support against that motion",
                state->instant.time, fx_name_node(mesh, mesh->pieces[k].first).text);
}

void fx_warn_of_cut_cells(flexy_state *state) {
    const fx_stair stair = state->model->stair;
    const fx_mesh *mesh = fx_state_mesh(state);
    const fx_part cut = fx_element_part(mesh, stair.element);
    if (stair.share > FX_WARNING_LEVEL)
        flexy_warn(state, "material", 0,
                   "the edge of material.%zu cuts through cells, such as that at %s, and each cell "
                   "takes one material, so from t = 0 about %.2g%% of its volume is misplaced; put "
                   "the edge on the cells' sides, or refine the mesh",
                   stair.material, fx_name_point(mesh, fx_centre_point(mesh, &cut)).text,
                   100 * stair.share);
    const fx_supports *supports = &state->model->supports;
    for (size_t s = 0; s < supports->count; s++)
        if (supports->place[s].missed > FX_WARNING_LEVEL)
            flexy_warn(
                state, "place", 0,
                "the edge of supports.%zu cuts through cells, and only nodes can be held, so from "
                "t = 0 up to %.2g%% of its place is free; put the edge on the cells' sides",
                s, 100 * supports->place[s].missed);
    const fx_loads *loads = &state->model->loads;
    if (loads->missed > FX_WARNING_LEVEL)
        flexy_warn(state, "place", 0,
                   "the formula of loads.%zu ends on a curved face, where it is known only at the "
                   "facets' corners, so from t = 0 up to %.2g%% of its place may be left out; name "
                   "a region, or give the ends as ranges",
                   loads->missed_load, 100 * loads->missed);
    warn_of_rollers(state);
}
