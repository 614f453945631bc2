#include "math/array.h"
#include "solve/integrator.h"

#include <gsl/gsl_errno.h>

void fx_motion_load(fx_motion *motion, double t, const double *y) {
    flexy_state *state = motion->state;
    const size_t dofs = fx_state_grid(state)->dofs;
    state->clock.time = t;
    memcpy(state->u, y, dofs * sizeof *y);
    memcpy(state->v, y + dofs, dofs * sizeof *y);
    fx_impose_supports(state);
}

int fx_motion_fail(fx_motion *motion, flexy_status cause) {
    motion->trouble = cause;
    const bool has_memory = fx_system_check_memory(&motion->newton.system, NULL) == FLEXY_OK;
    return motion->may_shorten && has_memory ? GSL_FAILURE : GSL_EBADFUNC;
}

int fx_motion_slope(double t, const double *y, double *dydt, void *params) {
    fx_motion *motion = params;
    flexy_state *state = motion->state;
    const fx_grid *grid = fx_state_grid(state);
    double *acceleration = dydt + grid->dofs;
    fx_motion_load(motion, t, y);
    fx_net_force_and_power(state, motion->held, acceleration, acceleration + grid->dofs);
    fx_ties_sum(&state->model->supports, grid->dim, acceleration);
    memcpy(dydt, state->v, grid->dofs * sizeof *dydt);
    for (size_t node = 0, dof = 0; node < grid->nodes; node++) {
        const double lightness = 1 / state->model->inertia[node];
        for (const size_t end = dof + (size_t)grid->dim; dof < end; dof++) {
            acceleration[dof] *= lightness;
            if (motion->held[dof])
                dydt[dof] = acceleration[dof] = 0;
        }
    }
    /* GSL would carry a NaN along and call it success. */
    return isfinite(array_largest(2 * grid->dofs, dydt)) ? GSL_SUCCESS
                                                         : fx_motion_fail(motion, FLEXY_NOT_FINITE);
}

/* Fills the acceleration's rows under the displacements or under the velocities. */
static void fill_jacobian(fx_motion *motion, fx_shares shares, double *corner) {
    flexy_state *state = motion->state;
    const fx_supports *supports = &state->model->supports;
    const fx_grid *grid = fx_state_grid(state);
    const size_t dim = (size_t)grid->dim, width = 2 * grid->dofs + FX_POWERS;
    fx_assemble_tangent(state, shares);
    FX_EACH_INDEX(at, FX_ORIGIN, grid->shape) {
        const fx_row row = fx_matrix_row(&state->scratch.tangent, at);
        const size_t node = fx_master(supports, fx_grid_node(grid, at));
        const double *value = row.value;
        FX_EACH_INDEX(neighbour, row.low, row.high) {
            const size_t other = fx_master(supports, fx_grid_node(grid, neighbour));
            for (size_t i = node * dim; i < (node + 1) * dim; i++)
                for (size_t k = other * dim; k < (other + 1) * dim; k++, value++)
                    if (!motion->held[i] && !motion->held[k])
                        corner[i * width + k] -= *value / state->model->inertia[node];
        }
    }
}

int fx_motion_jacobian(double t, const double *y, double *dfdy, double *dfdt, void *params) {
    fx_motion *motion = params;
    const fx_grid *grid = fx_state_grid(motion->state);
    const size_t dofs = grid->dofs, width = 2 * dofs + FX_POWERS;
    memset(dfdy, 0, width * width * sizeof *dfdy);
    memset(dfdt, 0, width * sizeof *dfdt); /* rk1imp does not read it */
    fx_motion_load(motion, t, y);
    fx_observe(motion->state);
    for (size_t dof = 0; dof < dofs; dof++)
        dfdy[dof * width + dofs + dof] = !motion->held[dof];
    fill_jacobian(motion, (fx_shares){.displacement = 1}, dfdy + dofs * width);
    fill_jacobian(motion, (fx_shares){.velocity = 1}, dfdy + dofs * width + dofs);
    fx_ties_copy(&motion->state->model->supports, grid->dim * (int)width, dfdy + dofs * width);
    return GSL_SUCCESS;
}
