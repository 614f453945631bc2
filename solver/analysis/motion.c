#include "analysis/integrator.h"
#include "math/array.h"

#include <gsl/gsl_errno.h>

void fx_motion_load(fx_motion *motion, double t, const double *y) {
    flexy_state *state = motion->state;
    const size_t dofs = fx_state_mesh(state)->dofs;
    state->instant.time = t;
    memcpy(state->u, y, dofs * sizeof *y);
    memcpy(state->v, y + dofs, dofs * sizeof *y);
    fx_impose_supports(state);
}

int fx_motion_fail(fx_motion *motion, flexy_status cause) {
    motion->trouble = cause;
    const bool has_memory = fx_solver_check_memory(&motion->newton.solver, NULL) == FLEXY_OK;
    return motion->may_shorten && has_memory ? GSL_FAILURE : GSL_EBADFUNC;
}

int fx_motion_slope(double t, const double *y, double *dydt, void *params) {
    fx_motion *motion = params;
    flexy_state *state = motion->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    double *acceleration = dydt + mesh->dofs;
    fx_motion_load(motion, t, y);
    fx_net_force_and_power(state, motion->constrained, acceleration, acceleration + mesh->dofs);
    fx_periodic_sum(&state->model->discrete.mesh, mesh->dim, acceleration);
    memcpy(dydt, state->v, mesh->dofs * sizeof *dydt);
    for (size_t node = 0, dof = 0; node < mesh->nodes; node++) {
        const double lightness = 1 / state->model->inertia[node];
        for (const size_t end = dof + (size_t)mesh->dim; dof < end; dof++) {
            acceleration[dof] *= lightness;
            if (motion->constrained[dof])
                dydt[dof] = acceleration[dof] = 0;
        }
    }
    /* GSL would carry a NaN along and call it success. */
    return isfinite(array_largest(2 * mesh->dofs, dydt)) ? GSL_SUCCESS
                                                         : fx_motion_fail(motion, FLEXY_NOT_FINITE);
}

/* Fills the acceleration's rows under the displacements or under the velocities. */
static void fill_jacobian(fx_motion *motion, fx_coefficients by, double *corner) {
    flexy_state *state = motion->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t width = 2 * mesh->dofs + FX_POWERS;
    const fx_tangent K = fx_linearise(state, by);
    K.base.assemble(&K.base,
                    &(fx_matrix){FX_STRIDED, mesh->dim, corner, .equation = motion->equation,
                                 .stride = (ptrdiff_t)width});
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        if (!motion->constrained[dof])
            array_scale(mesh->dofs, corner + dof * width,
                        -1 / state->model->inertia[dof / (size_t)mesh->dim]);
}

/* A node on a roller neither moves along its held axes, nor is moved by what the state has there.
 */
static void project_jacobian(const fx_motion *motion, double *dfdy) {
    const flexy_state *state = motion->state;
    const fx_supports *supports = &state->model->supports;
    const size_t dofs = fx_state_mesh(state)->dofs, width = 2 * dofs + FX_POWERS;
    double *column = state->scratch.load_force;
    for (size_t k = 0; supports->rollers.count > 0 && k < 2 * dofs; k++) {
        fx_project_rollers(supports, state->instant.epoch, dfdy + k * width);
        fx_project_rollers(supports, state->instant.epoch, dfdy + k * width + dofs);
    }
    for (size_t k = 0; supports->rollers.count > 0 && k < 2 * dofs; k++) {
        for (size_t dof = 0; dof < dofs; dof++)
            column[dof] = dfdy[(dofs + dof) * width + k];
        fx_project_rollers(supports, state->instant.epoch, column);
        for (size_t dof = 0; dof < dofs; dof++)
            dfdy[(dofs + dof) * width + k] = column[dof];
    }
}

int fx_motion_jacobian(double t, const double *y, double *dfdy, double *dfdt, void *params) {
    fx_motion *motion = params;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    const size_t dofs = mesh->dofs, width = 2 * dofs + FX_POWERS;
    memset(dfdy, 0, width * width * sizeof *dfdy);
    memset(dfdt, 0, width * sizeof *dfdt); /* rk1imp does not read it */
    fx_motion_load(motion, t, y);
    fx_update_kinematics(motion->state);
    const size_t dim = (size_t)mesh->dim;
    for (size_t dof = 0; dof < dofs; dof++) {
        dfdy[dof * width + dofs + dof] = !motion->constrained[dof];
        motion->equation[dof] =
            motion->constrained[dof] ? -1 : (int)(fx_master(mesh, dof / dim) * dim + dof % dim);
    }
    fill_jacobian(motion, (fx_coefficients){.displacement = 1}, dfdy + dofs * width);
    fill_jacobian(motion, (fx_coefficients){.velocity = 1}, dfdy + dofs * width + dofs);
    fx_periodic_copy(&motion->state->model->discrete.mesh, mesh->dim * (int)width,
                     dfdy + dofs * width);
    project_jacobian(motion, dfdy);
    return GSL_SUCCESS;
}
