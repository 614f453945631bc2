#include "analysis/neutral.h"

#include "analysis/free_body.h"

double fx_least_shift(fx_newton *newton) {
    return (newton->solver.is_refined ? 1e-20 : 1e-14) * fx_newton_mean_eigenvalue(newton);
}

void fx_balance_by_inertia(fx_newton *newton, double *f) {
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
