/* With the internal force f(s) along the prediction d, the load does work at the rate f' . d, and
 * the path bends by -K^-1 f''. That raises the rate by -f' . K^-1 f'', which is -f'' . d if the
 * tangent K is symmetric. */
#include "analysis/softening.h"

#include "math/array.h"

static void place(flexy_state *state, fx_instant instant, const double *u) {
    state->instant = instant;
    flexy_state_set(state, u, NULL);
}

static bool factor_here(fx_newton *newton) {
    const double shift = newton->tangent.by_mass;
    fx_update_kinematics(newton->state);
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
    return fx_newton_factor(newton, shift);
}

/* By central differences. `force` is room for one more nodal vector. */
static void differentiate(flexy_state *state, fx_step_start start, double *first, double *second,
                          double *force) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const double s = fmin(0.01, 0.05 * mesh->spacing / array_largest(mesh->dofs, start.predicted));
    const bool is_at_rest =
        start.instant.load_factor == 0 && array_largest(mesh->dofs, start.u) == 0;
    memset(first, 0, mesh->dofs * sizeof *first);
    memset(second, 0, mesh->dofs * sizeof *second);
    for (int side = -1; side <= 1; side += is_at_rest ? 2 : 1) {
        place(state, start.instant, start.u);
        array_axpy(mesh->dofs, state->u, side * s, start.predicted);
        flexy_internal_force(state, force);
        array_axpy(mesh->dofs, first, -side / (2 * s), force);
        array_axpy(mesh->dofs, second, (side ? -1 : 2) / (s * s), force);
    }
}

bool fx_may_hide_a_limit(fx_newton *newton, fx_step_start start, double *space) {
    flexy_state *state = newton->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    const fx_instant end = state->instant;
    double *reached = memcpy(space, state->u, dofs * sizeof *space);
    double *first = reached + dofs, *second = first + dofs;
    differentiate(state, start, first, second, second + dofs);
    const double slope = array_dot(dofs, first, start.predicted);
    bool softens = slope > 0 && array_dot(dofs, second, start.predicted) < -slope / 2;
    /* A blend's tangent is not symmetric. Then f'' . d feels the large false stretch of a straight
     * update, and only the solve can confirm it. */
    const bool needs_solve = softens && state->model->discrete.method.alignment->blend;
    if (needs_solve) {
        place(state, start.instant, start.u);
        if (factor_here(newton)) {
            fx_solver_solve(&newton->solver, second);
            softens = !(array_dot(dofs, first, second) >= -slope / 2);
        }
    }
    place(state, end, reached);
    if (softens || !needs_solve)
        return softens;
    if (!factor_here(newton))
        return true;
    fx_solver_test(&newton->solver);
    return false;
}
