/* By Arnoldi's method on M^1/2 (K + shift M)^-1 M^1/2. One vector is enough, since it does not
 * matter how often an eigenvalue is repeated. */
#include "analysis/stability.h"

#include "base/fail.h"
#include "math/array.h"

#include <lapacke.h>
#include <stdio.h>

/* Rigid motions have the largest Ritz values, and each takes steps of its own. */
enum { STEPS = 16, MOST_STEPS = STEPS + 12 };

/* A complex pair that grows by less in a cycle than about 3% is taken for two real eigenvalues. */
static const double LEAST_FLUTTER = 0.01;

fx_growth fx_growth_of(double complex eigenvalue, double neutral) {
    if (cabs(eigenvalue) <= neutral)
        return FX_STABLE;
    if (fabs(cimag(eigenvalue)) > LEAST_FLUTTER * cabs(eigenvalue))
        return FX_FLUTTERS;
    return creal(eigenvalue) < 0 ? FX_DIVERGES : FX_STABLE;
}

bool fx_factors_show_stability(const fx_newton *newton) {
    const fx_operator *K = &newton->tangent.base;
    return K->is_symmetric && !K->remainder && !newton->solver.is_refined;
}

typedef struct {
    int steps;
    double *basis;
    double H[MOST_STEPS][MOST_STEPS + 1]; /* by columns */
} arnoldi;

static void apply(fx_newton *newton, const double *y, double *z) {
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        z[dof] = sqrt(mesh->mass[dof / (size_t)mesh->dim]) * y[dof];
    fx_solver_solve(&newton->solver, z);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        z[dof] *= sqrt(mesh->mass[dof / (size_t)mesh->dim]);
}

static void build_basis(fx_newton *newton, arnoldi *krylov, int most) {
    const size_t n = fx_state_mesh(newton->state)->dofs;
    fx_random_vector(fx_state_mesh(newton->state), 1, krylov->basis + n);
    apply(newton, krylov->basis + n, krylov->basis);
    array_orthonormalise(n, 0, krylov->basis, krylov->H[0]);
    for (bool goes_on = krylov->H[0][0] > 0; goes_on && krylov->steps < most;) {
        const size_t j = (size_t)krylov->steps++;
        double *column = krylov->H[j], again[MOST_STEPS + 1];
        apply(newton, krylov->basis + j * n, krylov->basis + (j + 1) * n);
        array_orthonormalise(n, j + 1, krylov->basis, column);
        array_orthonormalise(n, j + 1, krylov->basis, again); /* the values span many decades */
        goes_on = again[j + 1] > 0.5 && column[j + 1] > 1e-13 * array_largest(j + 1, column);
    }
}

static size_t moves_most(const fx_mesh *mesh, const arnoldi *krylov, const double *ritz) {
    size_t found = 0;
    double most = 0;
    for (size_t dof = 0; dof < mesh->dofs; dof++) {
        double y = 0;
        for (int j = 0; j < krylov->steps; j++)
            y += ritz[j] * krylov->basis[(size_t)j * mesh->dofs + dof];
        const double mass = mesh->mass[dof / (size_t)mesh->dim];
        if (mass > 0 && y * y / mass > most) {
            most = y * y / mass;
            found = dof;
        }
    }
    return found;
}

static fx_stability judge_ritz_pairs(const fx_newton *newton, arnoldi *krylov) {
    const int m = krylov->steps;
    fx_stability found = {FX_STABLE};
    double real[MOST_STEPS], imaginary[MOST_STEPS], ritz[MOST_STEPS][MOST_STEPS];
    const double remainder = m > 0 ? krylov->H[m - 1][m] : 0;
    if (m == 0 || LAPACKE_dgeev(LAPACK_COL_MAJOR, 'N', 'V', m, (double *)krylov->H, MOST_STEPS + 1,
                                real, imaginary, NULL, 1, (double *)ritz, MOST_STEPS) != 0)
        return found;
    for (int j = 0; j < m; j++) {
        const double complex theta = real[j] + imaginary[j] * I;
        const double last = hypot(ritz[j][m - 1], imaginary[j] > 0 ? ritz[j + 1][m - 1] : 0);
        if (imaginary[j] < 0 || !(remainder * last < 1e-4 * cabs(theta)))
            continue;
        const double complex eigenvalue = 1 / theta - newton->tangent.by_mass;
        const fx_growth growth = fx_growth_of(eigenvalue, newton->tangent.by_mass);
        if (growth > found.growth)
            found = (fx_stability){growth, eigenvalue,
                                   moves_most(fx_state_mesh(newton->state), krylov, ritz[j])};
    }
    return found;
}

flexy_status fx_find_stability(fx_newton *newton, fx_stability *found, flexy_error *error) {
    const bool is_indefinite = newton->solver.indefinite && !newton->tangent.base.remainder;
    *found = (fx_stability){FX_STABLE};
    if (!is_indefinite && fx_factors_show_stability(newton))
        return FLEXY_OK;
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    const int steps = STEPS + (newton->tangent.by_mass > 0 ? 6 * (mesh->dim - 1) : 0);
    fx_pool pool = {0};
    arnoldi krylov = {.basis = FX_TAKE(&pool, (size_t)(steps + 1) * mesh->dofs, double)};
    if (!krylov.basis)
        return FX_NO_MEMORY(error, "the test of stability");
    /* Its products, or new factors, read them, and other evaluations have come since. */
    if (newton->solver.gmres.size || newton->solver.iterative)
        fx_update_kinematics(newton->state);
    newton->solver.accuracy = 1e-8;
    build_basis(newton, &krylov, steps);
    *found = judge_ritz_pairs(newton, &krylov);
    fx_pool_free(&pool);
    if ((is_indefinite || newton->solver.has_refused) && found->growth == FX_STABLE)
        found->growth = FX_DIVERGES;
    return fx_solver_check_memory(&newton->solver, error);
}

void fx_warn_unstable(flexy_state *state, const char *subject, double time, fx_stability found) {
    const fx_mesh *mesh = fx_state_mesh(state);
    char place[96] = "";
    if (found.eigenvalue != 0)
        snprintf(place, sizeof place, ", most of all at %s", fx_name_dof(mesh, found.dof).text);
    const double complex omega = csqrt(found.eigenvalue);
    const char *remedy =
        state->is_unconstrained && fx_find_spin(&state->model->loads, false)
            ? "hold the body on the spin's axis, which a free one leaves at any speed, or if it is "
              "so held, lower the load"
            : "lower the load, or add a small side load to follow the buckled shape";
    if (found.growth == FX_DIVERGES)
        flexy_warn(state, "unstable", time,
                   "%s is unstable: at t = %.6g a disturbance would grow%s, and a real body would "
                   "leave it; %s",
                   subject, time, place, remedy);
    if (found.growth == FX_FLUTTERS)
        flexy_warn(state, "flutter", time,
                   "%s is unstable by flutter: at t = %.6g an oscillation of frequency %.4g would "
                   "grow at the rate %.3g%s; lower the load, or follow the motion with a dynamic "
                   "analysis",
                   subject, time, creal(omega) / (2 * FX_PI), fabs(cimag(omega)), place);
}
