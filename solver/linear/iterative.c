#include "linear/iterative.h"

#include "linear/vectors.h"
#include "math/array.h"

/* Each negative eigenvalue costs a few cycles, and this many are no equilibrium's. */
enum { MOST_NEGATIVE = 40 };

/* A solve that takes more has a condition number of about their ratio squared, by which its
 * residual may understate its error. */
static const double USUAL_STEPS = 15;

/* A solve that converges must have found every negative eigenvalue whose part in the right side is
 * over its accuracy. A random one's is about the inverse root of the unknowns, or more. */
static const double TEST_ACCURACY = 1e-4;

fx_iterative_status fx_iterative_build(fx_iterative *solver, const fx_operator *A, int reach,
                                       const bool *constrained, const tensor *const *axes) {
    fx_finest *finest = &solver->multigrid.finest;
    if (!finest->mesh) {
        fx_finest_prepare(finest, A, reach, constrained, axes);
        double **const vectors[] = {&solver->r, &solver->z, &solver->p, &solver->q};
        for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
            *vectors[k] = FX_TAKE(&finest->pool, A->mesh->dofs, double);
    }
    if ((A->remainder || !A->is_symmetric) && !solver->gmres.size)
        solver->gmres = fx_gmres_make(&finest->pool, A->mesh->dofs);
    solver->A = A;
    solver->is_symmetric = A->is_symmetric;
    solver->is_indefinite = false;
    if (finest->pool.failed || !fx_finest_copy(finest, A))
        return FX_LACKS_MEMORY;
    const fx_build_status status = fx_multigrid_build(&solver->multigrid, A);
    return status == FX_BUILT               ? FX_CONVERGES
           : status == FX_FAR_FROM_DEFINITE ? FX_TOO_INDEFINITE
                                            : FX_LACKS_MEMORY;
}

void fx_iterative_free(fx_iterative *solver) {
    fx_multigrid_free(&solver->multigrid);
    *solver = (fx_iterative){0};
}

static size_t length_of(const fx_iterative *solver) {
    return solver->multigrid.finest.mesh->dofs;
}

static void multiply(const fx_iterative *solver, const double *x, double *y) {
    fx_vector_update(length_of(solver), 0, NULL, 0, y);
    if (solver->has_remainder)
        solver->A->remainder(solver->A, x, y);
    fx_finest_apply(&solver->multigrid.finest, true, 1, x, y);
}

void fx_iterative_precondition(fx_iterative *solver, const double *f, double *x) {
    ++*solver->cycles;
    fx_multigrid_cycle(&solver->multigrid, f, x);
}

/* It goes on past a direction of negative curvature, which only shows that A is indefinite. The
 * residual can hide the error in a soft mode, so the last step's energy must be small too. */
static fx_iterative_status conjugate_gradients(fx_iterative *solver, double accuracy, double *x) {
    const size_t n = length_of(solver);
    double first = 0, before = 0, energy = 0, gain = 0;
    for (int step = 0, negative = 0; step < solver->most_cycles; step++) {
        fx_iterative_precondition(solver, solver->r, solver->z);
        const double rho = fx_vector_dot(n, solver->r, solver->z);
        first = step == 0 ? rho : first;
        if (!(rho >= 0))
            return FX_TOO_INDEFINITE;
        if (rho == 0)
            return FX_CONVERGES;
        fx_vector_update(n, 1, solver->z, step > 0 ? rho / before : 0, solver->p);
        multiply(solver, solver->p, solver->q);
        const double alpha = rho / fx_vector_dot(n, solver->p, solver->q);
        solver->is_indefinite |= alpha < 0;
        negative += alpha < 0;
        if (!isfinite(alpha) || negative > MOST_NEGATIVE)
            return FX_TOO_INDEFINITE;
        fx_vector_update(n, alpha, solver->p, 1, x);
        fx_vector_update(n, -alpha, solver->q, 1, solver->r);
        energy += gain = fabs(alpha) * rho;
        before = rho;
        const double goal = pow(fmax(accuracy / fmax(1, pow(step / USUAL_STEPS, 2)), 1e-12), 2);
        if (rho <= goal * first && gain <= goal * energy)
            return FX_CONVERGES;
    }
    return FX_STALLS;
}

static void preconditioned_product(void *context, const double *x, double *y) {
    fx_iterative *solver = context;
    multiply(solver, x, solver->q);
    fx_iterative_precondition(solver, solver->q, y);
}

/* Its preconditioned residual is all soft modes in a thin body, and can be small while the force is
 * not. So it goes to eight digits, and the true residual must then be small in energy as well. */
static fx_iterative_status gmres(fx_iterative *solver, double accuracy, double *x) {
    const size_t n = length_of(solver);
    double goal = 0, first = 0;
    fx_gmres_result result = {0};
    for (int steps = 0; steps < solver->most_cycles; steps += result.steps + 1) {
        fx_iterative_precondition(solver, solver->r, solver->z);
        const double size = sqrt(fx_vector_dot(n, solver->z, solver->z)),
                     rho = fabs(fx_vector_dot(n, solver->r, solver->z));
        if (!isfinite(size))
            return FX_TOO_INDEFINITE;
        if (size == 0 || (result.is_converged && rho <= pow(fmax(accuracy, 1e-6), 2) * first))
            return FX_CONVERGES;
        first = steps == 0 ? rho : first;
        goal = steps == 0 ? fmin(accuracy, 1e-8) * size : result.is_converged ? 1e-3 * size : goal;
        result =
            fx_gmres_solve(&solver->gmres, preconditioned_product, solver, goal / size, solver->z);
        if (result.is_converged && steps == 0 && !solver->has_remainder)
            solver->is_indefinite = result.has_negative_determinant;
        fx_vector_update(n, 1, solver->z, 1, x);
        multiply(solver, solver->z, solver->q);
        fx_vector_update(n, -1, solver->q, 1, solver->r);
    }
    return FX_STALLS;
}

fx_iterative_status fx_iterative_solve(fx_iterative *solver, bool has_remainder, double accuracy,
                                       const double *right_side, double *x) {
    const size_t n = length_of(solver);
    fx_vector_update(n, 1, right_side, 0, solver->r);
    fx_constrain_force(&solver->multigrid.finest.constraints, solver->r);
    /* The squares of a tiny or a huge force must not leave the range of doubles. */
    const double largest = array_largest(n, solver->r),
                 scale = largest > 0 ? fmax(largest, 1e-300) : 1;
    fx_vector_update(n, 0, NULL, 1 / scale, solver->r);
    fx_vector_update(n, 0, NULL, 0, x);
    solver->has_remainder = has_remainder && solver->A->remainder;
    const fx_iterative_status status =
        (solver->is_symmetric && !solver->has_remainder ? conjugate_gradients : gmres)(solver,
                                                                                       accuracy, x);
    fx_vector_update(n, 0, NULL, scale, x);
    return status;
}

fx_iterative_status fx_iterative_test(fx_iterative *solver, double *right_side, double *x) {
    if (solver->is_symmetric && solver->is_indefinite)
        return FX_CONVERGES;
    const size_t n = length_of(solver);
    fx_vector_random(n, 2, right_side);
    for (size_t dof = 0; dof < n; dof++)
        right_side[dof] *= sqrt(solver->multigrid.diagonal[dof]);
    return fx_iterative_solve(solver, false, TEST_ACCURACY / sqrt((double)n), right_side, x);
}

void fx_iterative_lift(const fx_iterative *solver, const double *x, double *y) {
    const fx_finest *finest = &solver->multigrid.finest;
    fx_vector_update(length_of(solver), 0, NULL, 0, y);
    if (!finest->kernels) { /* its matrix has lost the held columns */
        fx_operator_apply(solver->A, x, y);
        return;
    }
    if (solver->A->remainder)
        solver->A->remainder(solver->A, x, y);
    fx_finest_apply(finest, true, 1, x, y);
}
