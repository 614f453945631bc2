#include "analysis/implicit.h"

#include "math/array.h"

#include <gsl/gsl_errno.h>

enum { USUAL_ITERATIONS = 25 };

/* Of the displacement. A thin body that rests in a bent shape has no travel to measure an update
 * by, and magnifies its round-off. Under this, an update that new factors do not shrink is that. */
static const double STALL = 1e-8;

typedef struct {
    fx_motion *motion;
    fx_stage is;
    double *u, *v, *power;
    int solves;
    bool has_old_factors;
    double first_update;
} stage_equations;

static void guess(const stage_equations *stage) {
    const size_t dofs = fx_state_mesh(stage->motion->state)->dofs;
    const double k = stage->is.k_u, ahead = stage->is.ahead, *start = stage->is.start;
    for (size_t dof = 0; dof < dofs; dof++) {
        stage->u[dof] = start[dof] + ahead * start[dofs + dof];
        stage->v[dof] = (start[dof] - stage->is.base[dof]) / k + ahead / k * start[dofs + dof];
    }
}

static flexy_status evaluate(void *context, double *residual, flexy_error *error) {
    (void)error;
    const stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    fx_motion_load(motion, stage->is.t, stage->u);
    fx_net_force_and_power(motion->state, motion->constrained, residual, stage->power);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        residual[dof] -= mesh->mass[dof / (size_t)mesh->dim] *
                         (stage->v[dof] - stage->is.base[mesh->dofs + dof]) / stage->is.k_v;
    return FLEXY_OK;
}

static bool factor(void *context) {
    stage_equations *stage = context;
    stage->has_old_factors = false;
    fx_motion *motion = stage->motion;
    const double k = stage->is.k_u;
    fx_newton_linearise(
        &motion->newton,
        (fx_coefficients){1, 1 / k, fx_warps(&motion->state->model->discrete.method)});
    const bool regular = fx_newton_factor(&motion->newton, 1 / (k * stage->is.k_v));
    motion->factored_step = regular ? k : 0;
    return regular;
}

static fx_update solve(void *context, double *x) {
    stage_equations *stage = context;
    fx_motion *motion = stage->motion;
    const fx_mesh *mesh = fx_state_mesh(motion->state);
    const size_t dofs = mesh->dofs;
    motion->newton.solver.accuracy = 1e-5;
    fx_solver_solve(&motion->newton.solver, x);
    const double tolerance = motion->options->step > 0 ? 1e-11 : 1e-2 * motion->options->tolerance;
    const double travel = stage->is.k_u * fmax(array_largest(dofs, stage->v),
                                               array_largest(dofs, stage->is.start + dofs));
    const double extent = array_largest(dofs, stage->u);
    const fx_update update = {array_largest(dofs, x), tolerance * travel,
                              1e-13 * extent +
                                  10 * motion->state->model->noise * (mesh->size + extent),
                              stage->has_old_factors ? 0 : STALL * extent};
    /* On a thin body that turns fast, old factors can throw the first update so far off that new
     * ones do not recover. It is taken back if the second is larger, which also renews them. */
    if (++stage->solves == 1)
        stage->first_update = update.size;
    else if (stage->solves == 2 && stage->has_old_factors &&
             update.size > fmax(stage->first_update, fmax(update.tolerance, update.round_off)))
        guess(stage);
    return update;
}

static void move(void *context, const double *update) {
    const stage_equations *stage = context;
    const size_t dofs = fx_state_mesh(stage->motion->state)->dofs;
    array_axpy(dofs, stage->u, 1, update);
    array_axpy(dofs, stage->v, 1 / stage->is.k_u, update);
}

/* Factors are kept, across steps too, for as long as they shrink the update tenfold. */
int fx_solve_stage(fx_motion *motion, fx_stage stage, double *y, double power[FX_POWERS]) {
    const double k = stage.k_u;
    stage_equations equations = {
        motion, stage,
        y,      y + fx_state_mesh(motion->state)->dofs,
        power,  .has_old_factors = fabs(motion->factored_step - k) <= 1e-9 * k};
    guess(&equations);
    fx_nonlinear_system system = {
        &equations,
        evaluate,
        factor,
        solve,
        move,
        .refactoring = FX_REFACTOR_WHEN_SLOW,
        .has_factors = equations.has_old_factors,
        .most_iterations = motion->options->iterations > 0 ? motion->options->iterations
                           : fx_warps(&motion->state->model->discrete.method) ? FX_WARPED_ITERATIONS
                                                                              : USUAL_ITERATIONS};
    int iterations = 0;
    flexy_status status = fx_newton_iterate(&motion->newton, &system, &iterations, NULL);
    /* Old factors keep the volume along old directions, and at a large lambda one update from them
     * can turn a point inside out. A fixed step cannot be shortened, so it is tried without them.
     */
    if ((status == FLEXY_NOT_FINITE || status == FLEXY_NOT_CONVERGED) &&
        motion->options->step > 0 && fx_projects(&motion->state->model->discrete.method)) {
        guess(&equations);
        system.refactoring = FX_REFACTOR_ALWAYS;
        system.has_factors = false;
        iterations = 0;
        status = fx_newton_iterate(&motion->newton, &system, &iterations, NULL);
    }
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
