#include "analysis/neutral.h"

#include "analysis/free_body.h"

#include <float.h>

double fx_least_shift(fx_newton *newton) {
    return (newton->solver.is_refined ? 1e-20 : 1e-14) * fx_newton_mean_eigenvalue(newton);
}

double fx_neutral_shift(const flexy_model *model, double load) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const double round_off =
        10 * DBL_EPSILON * fx_stiffest_modulus(model) * mesh->total_volume / mesh->spacing;
    return fmax(1e-6 * load, round_off) / (mesh->total_mass * mesh->size);
}

static void balance_by_inertia(fx_newton *newton, double *f) {
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    double *whole = newton->work, *elastic = whole + mesh->dofs;
    for (size_t dof = 0; dof < mesh->dofs; dof++) {
        const double mass = mesh->mass[dof / (size_t)mesh->dim];
        whole[dof] = elastic[dof] = mass > 0 ? f[dof] / mass : 0;
    }
    fx_split_free_modes(newton, elastic);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        f[dof] -= mesh->mass[dof / (size_t)mesh->dim] * (whole[dof] - elastic[dof]);
}

static void solve_by(void (*solve)(fx_solver *, double *), fx_newton *newton, double *x) {
    bool is_free = false;
    for (size_t k = 0; k < fx_state_mesh(newton->state)->piece_count; k++)
        is_free |= newton->rigid[k].count > 0;
    if (is_free)
        balance_by_inertia(newton, x);
    solve(&newton->solver, x);
    if (is_free)
        fx_split_free_modes(newton, x);
}

void fx_solve_elastic(fx_newton *newton, double *x) {
    solve_by(fx_solver_solve, newton, x);
}

void fx_precondition_elastic(fx_newton *newton, double *x) {
    solve_by(fx_solver_precondition, newton, x);
}

/* Quadrature may leave loads that balance a little out of balance. */
bool fx_is_pushed(const flexy_state *state, const fx_rigid_modes *rigid, const double *f,
                  double load) {
    bool any = false;
    for (int j = 0; j < rigid->count; j++)
        any |= fabs(fx_rigid_power(state, rigid, j, f)) > 1e-5 * load / sqrt(rigid->piece->mass);
    return any;
}

void fx_list_free_modes(const fx_newton *newton, double *vectors) {
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    for (const fx_rigid_modes *rigid = newton->rigid; rigid < newton->rigid + mesh->piece_count;
         rigid++)
        for (int j = 0; j < rigid->count; j++, vectors += mesh->dofs)
            for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
                vector_store(vectors, mesh->dim, node,
                             fx_rigid_velocity(newton->state, rigid, j, node));
}
