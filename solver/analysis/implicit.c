#include "analysis/implicit.h"

#include "math/array.h"

#include <gsl/gsl_errno.h>

enum { USUAL_ITERATIONS = 25 };

typedef struct {
    fx_motion *motion;
    double t, k_u, k_v;
    const double *v0, *start_v;
    double *u, *v, *power;
} stage_equations;

static flexy_status evaluate(void *context, double *residual, flexy_error *error) {
    (void)error;
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    fx_motion_load(motion, stage->t, stage->u);
    fx_net_force_and_power(motion->state, motion->constrained, residual, stage->power);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        residual[dof] -=
            mesh->mass[dof / (size_t)mesh->dim] * (stage->v[dof] - stage->v0[dof]) / stage->k_v;
    return FLEXY_OK;
}

static bool factor(void *context) {
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const double k = stage->k_u;
    fx_newton_linearise(&motion->newton, (fx_coefficients){.displacement = 1, .velocity = 1 / k});
    const bool regular = fx_newton_factor(&motion->newton, 1 / (k * stage->k_v));
    motion->factored_step = regular ? k : 0;
    return regular;
}

static fx_update solve(void *context, double *x) {
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    const size_t dofs = mesh->dofs;
    fx_solver_solve(&motion->newton.solver, x);
    const double tolerance = motion->options->step > 0 ? 1e-11 : 1e-2 * motion->options->tolerance;
    const double travel =
        stage->k_u * fmax(array_largest(dofs, stage->v), array_largest(dofs, stage->start_v));
    const double extent = array_largest(dofs, stage->u);
    return (fx_update){array_largest(dofs, x), tolerance * travel,
                       1e-13 * extent + 10 * motion->state->model->noise * (mesh->size + extent)};
}

static void move(void *context, const double *update) {
    const stage_equations *stage = context;
    const size_t dofs = fx_state_mesh(stage->motion->state)->dofs;
    array_axpy(dofs, stage->u, 1, update);
    array_axpy(dofs, stage->v, 1 / stage->k_u, update);
}

/* Factors are kept, across steps too, for as long as they shrink the update tenfold. */
int fx_solve_stage(fx_motion *motion, fx_stage stage, double *y, double power[FX_POWERS]) {
    const size_t dofs = fx_state_mesh(motion->state)->dofs;
    const double k = stage.k_u, *start = stage.start;
    for (size_t u = 0, v = dofs; u < dofs; u++, v++) {
        y[u] = start[u] + stage.ahead * start[v];
        y[v] = (start[u] - stage.base[u]) / k + stage.ahead / k * start[v];
    }
    const fx_nonlinear_system system = {
        &(stage_equations){motion, stage.t, k, stage.k_v, stage.base + dofs, stage.start + dofs, y,
                           y + dofs, power},
        evaluate,
        factor,
        solve,
        move,
        .refactoring = FX_REFACTOR_WHEN_SLOW,
        .has_factors = fabs(motion->factored_step - k) <= 1e-9 * k,
        .most_iterations =
            motion->options->iterations > 0 ? motion->options->iterations : USUAL_ITERATIONS};
    int iterations = 0;
    const flexy_status status = fx_newton_iterate(&motion->newton, &system, &iterations, NULL);
    if (status == FLEXY_OK)
        return GSL_SUCCESS;
    motion->factored_step = 0;
    return fx_motion_fail(motion, status);
}

void fx_filter_error(fx_motion *motion, fx_stage stage, double *error) {
    const double k = stage.k_u;
    flexy_state *state = motion->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dofs = mesh->dofs;
    double *x = motion->newton.work;
    for (size_t dof = 0; dof < dofs; dof++)
        x[dof] = mesh->mass[dof / (size_t)mesh->dim] * (error[dof] + k * error[dofs + dof]) /
                 (k * stage.k_v);
    fx_solver_precondition(&motion->newton.solver, x);
    for (size_t dof = 0; dof < dofs; dof++) {
        error[dofs + dof] = (x[dof] - error[dof]) / k;
        error[dof] = x[dof];
    }
}

int fx_simpson_error(fx_motion *motion, fx_stage stage, fx_step_ends step, double *spare,
                     double *error) {
    const double h = step.h, *f0 = step.start_slope, *f1 = step.end_slope;
    for (size_t i = 0; i < step.size; i++)
        error[i] = (step.start[i] + step.end[i]) / 2 + h / 8 * (f0[i] - f1[i]);
    const int code = fx_motion_slope(step.t + h / 2, error, spare, motion);
    for (size_t i = 0; i < step.size; i++)
        error[i] = step.end[i] - step.start[i] - h / 6 * (f0[i] + 4 * spare[i] + f1[i]);
    fx_filter_error(motion, stage, error);
    fx_filter_error(motion, stage, error); /* it holds one more power of J than Euler's */
    return code;
}
