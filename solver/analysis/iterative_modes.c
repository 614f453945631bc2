/* They are the eigenvectors of M^-1/2 K M^-1/2, where a periodic image's mass is its master's. */
#include "analysis/iterative_modes.h"

#include "base/fail.h"
#include "linear/lobpcg.h"
#include "linear/vectors.h"

enum { SPARE_MODES = 3 };

typedef struct {
    fx_iterative *solver;
    size_t dofs;
    double *root_mass; /* 0 at an image, and where a held node has none */
    double *in;
} scaled_tangent;

static void divide(const scaled_tangent *K, const double *x, double *y) {
    for (size_t dof = 0; dof < K->dofs; dof++)
        y[dof] = K->root_mass[dof] > 0 ? x[dof] / K->root_mass[dof] : 0;
}

static void multiply(const scaled_tangent *K, const double *x, double *y) {
    for (size_t dof = 0; dof < K->dofs; dof++)
        y[dof] = K->root_mass[dof] * x[dof];
}

static void to_motion(const scaled_tangent *K, const double *x, double *motion) {
    divide(K, x, motion);
    fx_constrain_motion(&K->solver->multigrid.finest.constraints, motion);
}

static void apply(void *context, const double *x, double *y) {
    const scaled_tangent *K = context;
    to_motion(K, x, K->in);
    fx_vector_update(K->dofs, 0, NULL, 0, y);
    fx_finest_apply(&K->solver->multigrid.finest, true, 1, K->in, y);
    divide(K, y, y);
}

static void precondition(void *context, const double *x, double *y) {
    const scaled_tangent *K = context;
    multiply(K, x, K->in);
    fx_constrain_force(&K->solver->multigrid.finest.constraints, K->in);
    fx_iterative_precondition(K->solver, K->in, y);
    multiply(K, y, y);
}

/* Returns the number of free components, or 0 if one has no mass. */
static double find_root_mass(const flexy_model *model, const scaled_tangent *K) {
    const fx_mesh *mesh = &model->discrete.mesh;
    double count = 0;
    for (size_t node = 0, dof = 0; node < mesh->nodes; node++) {
        const tensor *projection =
            fx_free_directions(&K->solver->multigrid.finest.constraints, node);
        const double free = projection ? tensor_trace(*projection) : mesh->dim;
        if (free > 0.5 && !(model->inertia[node] > 0))
            return 0;
        count += free;
        for (int i = 0; i < mesh->dim; i++)
            K->root_mass[dof++] = free > 0.5 ? sqrt(model->inertia[node]) : 0;
    }
    return count;
}

static flexy_status search(fx_newton *newton, fx_modes *modes, fx_pool *pool, flexy_error *error) {
    const size_t dofs = fx_state_mesh(newton->state)->dofs;
    scaled_tangent K = {newton->solver.iterative, dofs, newton->work, newton->work + dofs};
    const int least = modes->wanted > modes->rigid ? modes->wanted : modes->rigid,
              block = least + least / 8 + SPARE_MODES;
    if (find_root_mass(newton->state->model, &K) < 5 * block)
        return FLEXY_OK;
    fx_lobpcg found =
        fx_lobpcg_make(pool, (fx_lobpcg){dofs, modes->wanted, block, apply, precondition, &K});
    if (pool->failed)
        return FX_NO_MEMORY(error, "the modes");
    bool goes_on = fx_lobpcg_start(&found);
    for (int step = 0; goes_on && !found.is_done && step < 2 * K.solver->most_cycles; step++) {
        FX_TRY(fx_report_progress(newton->state, "modes", (double)found.converged / modes->wanted,
                                  error));
        goes_on = fx_lobpcg_step(&found);
    }
    modes->are_found = found.is_done;
    modes->highest = fabs(found.theta[block - 1] - newton->tangent.by_mass);
    for (int j = 0; found.is_done && j < modes->wanted; j++) {
        modes->eigenvalues[j] = found.theta[j] - newton->tangent.by_mass;
        to_motion(&K, found.S + (size_t)j * dofs, modes->shapes + (size_t)j * dofs);
    }
    return FLEXY_OK;
}

flexy_status fx_find_modes_by_multigrid(fx_newton *newton, fx_modes *modes, flexy_error *error) {
    fx_pool pool = {0};
    const flexy_status status = search(newton, modes, &pool, error);
    fx_pool_free(&pool);
    return status;
}
