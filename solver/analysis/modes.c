/* The lowest modes, by subspace iteration on A = M^1/2 (K + shift M)^-1 M^1/2. That needs only the
 * factors, finds repeated eigenvalues as readily as single ones, and serves unsymmetric tangents.
 *
 * The shift starts under the whole spectrum, so that no growing mode is passed over. Where the
 * modes lie too close to be told apart from there, it moves up to just under the lowest that is
 * still unknown, and those that are known are locked. */
#include "analysis/iterative_modes.h"
#include "analysis/rigid.h"
#include "analysis/stability.h"
#include "audit/cuts.h"
#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

#include <cblas.h>
#include <gsl/gsl_sort_double.h>
#include <lapacke.h>

enum { MOST_ITERATIONS = 500, ITERATIONS_A_SHIFT = 8, MOST_SEARCHES = 8 };

/* Round-off in the tangent may change an eigenvalue by this share before the solves are refined. */
static const double MOST_ROUND_OFF = 1e-6;

typedef struct {
    fx_newton newton;
    fx_pool pool;
    int rows, size;     /* of the bases */
    int wanted, locked; /* the locked modes are the first columns */
    bool is_symmetric;
    int rigid;             /* how many motions the supports leave free */
    double shift, neutral; /* the second is as far from 0 as a rigid motion's eigenvalue may be */
    double *root_mass;
    double *basis, *image, *shape; /* Y; A Y; M^-1/2 A Y */
    double *projected, *ritz, *real, *imaginary, *key, *reflectors;
    size_t *rank;          /* the Ritz values, from the lowest mode up */
    double *residual;      /* of each wanted mode, at the last iteration */
    double complex *found; /* their eigenvalues */
    double *shapes;        /* and nodal vectors */
} subspace;

static double *column(const subspace *space, double *matrix, int j) {
    return matrix + (size_t)j * (size_t)space->rows;
}

static int active(const subspace *space) {
    return space->size - space->locked;
}

static int moving_masses(const flexy_state *state) {
    const flexy_model *model = state->model;
    const fx_mesh *mesh = &model->discrete.mesh;
    fx_supports_mask(&model->supports, state->instant.epoch, state->scratch.constrained);
    fx_mark_rollers(&model->supports, state->instant.epoch, state->scratch.constrained);
    int count = 0;
    for (size_t dof = 0; dof < mesh->dofs; dof++) {
        const size_t node = dof / (size_t)mesh->dim;
        count += !state->scratch.constrained[dof] && model->inertia[node] > 0 &&
                 fx_master(&model->discrete.mesh, node) == node;
    }
    return count;
}

static flexy_status allocate(subspace *space, int available, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(space->newton.state);
    space->rows = (int)mesh->dofs;
    space->size = space->wanted < (available - 10) / 2 ? 2 * space->wanted + 10 : available;
    const size_t size = (size_t)space->size, wanted = (size_t)space->wanted;
    fx_pool *pool = &space->pool;
    space->root_mass = FX_TAKE(pool, mesh->dofs, double);
    space->basis = FX_TAKE(pool, mesh->dofs * size, double);
    space->image = FX_TAKE(pool, mesh->dofs * size, double);
    space->shape = FX_TAKE(pool, mesh->dofs * size, double);
    space->projected = FX_TAKE(pool, size * size, double);
    space->ritz = FX_TAKE(pool, size * size, double);
    space->real = FX_TAKE(pool, size, double);
    space->imaginary = FX_TAKE(pool, size, double);
    space->key = FX_TAKE(pool, size, double);
    space->reflectors = FX_TAKE(pool, size, double);
    space->rank = FX_TAKE(pool, size, size_t);
    space->residual = FX_TAKE(pool, wanted, double);
    space->found = FX_TAKE(pool, wanted, double complex);
    if (!space->shapes)
        space->shapes = FX_TAKE(pool, mesh->dofs * wanted, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the modes");
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        space->root_mass[dof] = sqrt(mesh->mass[dof / (size_t)mesh->dim]);
    return FLEXY_OK;
}

static flexy_status apply(subspace *space, flexy_error *error) {
    for (int j = space->locked; j < space->size; j++) {
        FX_TRY(fx_report_progress(space->newton.state, "modes",
                                  (double)space->locked / space->wanted, error));
        const double *y = column(space, space->basis, j);
        double *x = column(space, space->shape, j), *z = column(space, space->image, j);
        for (int i = 0; i < space->rows; i++)
            x[i] = space->root_mass[i] * y[i];
        fx_solver_solve(&space->newton.solver, x);
        for (int i = 0; i < space->rows; i++)
            z[i] = space->root_mass[i] * x[i];
    }
    return fx_solver_check_memory(&space->newton.solver, error);
}

/* A locked mode is its own image, and comes first, so the others are made orthogonal to it. */
static bool orthonormalise_image(subspace *space) {
    const int n = space->rows, m = space->size;
    memcpy(space->basis, space->image, (size_t)n * (size_t)m * sizeof(double));
    return LAPACKE_dgeqrf(LAPACK_COL_MAJOR, n, m, space->basis, n, space->reflectors) == 0 &&
           LAPACKE_dorgqr(LAPACK_COL_MAJOR, n, m, m, space->basis, n, space->reflectors) == 0;
}

static double complex ritz_value(const subspace *space, size_t k) {
    return space->real[k] + space->imaginary[k] * I;
}

/* Of the j-th lowest mode that is not locked. */
static double complex eigenvalue(const subspace *space, int j) {
    return 1 / ritz_value(space, space->rank[j]) - space->shift;
}

/* The Ritz values farthest from the shift are the least accurate, and may lie on its wrong side.
 * The others are put in the order of their eigenvalues' real parts. */
static void rank_ritz_values(subspace *space) {
    const size_t m = (size_t)active(space),
                 trusted = (m + (size_t)(space->wanted - space->locked)) / 2;
    for (size_t k = 0; k < m; k++)
        space->key[k] = -cabs(ritz_value(space, k));
    gsl_sort_index(space->rank, space->key, 1, m);
    const bool is_whole = space->size < 2 * space->wanted + 10;
    for (size_t j = 0; j < m; j++)
        space->key[space->rank[j]] =
            j < trusted || is_whole ? creal(eigenvalue(space, (int)j)) : 1e300 + 1e290 * (double)j;
    gsl_sort_index(space->rank, space->key, 1, m);
}

static bool find_ritz_pairs(subspace *space) {
    const int n = space->rows, m = active(space);
    double *T = space->is_symmetric ? space->ritz : space->projected;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, m, n, 1,
                column(space, space->basis, space->locked), n,
                column(space, space->image, space->locked), n, 0, T, m);
    const lapack_int info = space->is_symmetric
                                ? LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', m, T, m, space->real)
                                : LAPACKE_dgeev(LAPACK_COL_MAJOR, 'N', 'V', m, T, m, space->real,
                                                space->imaginary, NULL, 1, space->ritz, m);
    rank_ritz_values(space);
    return info == 0;
}

/* out = the matrix's active columns times the Ritz vector of the j-th lowest mode */
static void combine(const subspace *space, double *matrix, int j, double *out) {
    const int m = active(space);
    cblas_dgemv(CblasColMajor, CblasNoTrans, space->rows, m, 1,
                column(space, matrix, space->locked), space->rows,
                space->ritz + space->rank[j] * (size_t)m, 1, 0, out, 1);
}

/* How far A takes that Ritz vector out of the subspace. */
static double residual_of(const subspace *space, int j) {
    const int n = space->rows, m = space->size;
    double *z = space->newton.residual, *within = space->reflectors;
    combine(space, space->image, j, z);
    const double size = cblas_dnrm2(n, z, 1);
    cblas_dgemv(CblasColMajor, CblasTrans, n, m, 1, space->basis, n, z, 1, 0, within, 1);
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, m, -1, space->basis, n, within, 1, 1, z, 1);
    return cblas_dnrm2(n, z, 1) / size;
}

/* How many of the wanted modes have converged, from the lowest unlocked one up. A residual may stop
 * at the solves' round-off. `rate` receives how fast the next one's falls. */
static int count_converged(subspace *space, double *rate) {
    const double noise = space->newton.solver.is_refined ? 1e-4 : 1e-7;
    int converged = 0;
    for (int j = 0; j < space->wanted - space->locked; j++) {
        double *last = &space->residual[space->locked + j];
        const double now = residual_of(space, j);
        const bool has_stalled = now <= noise && (now >= *last || *last < 0);
        if (converged == j && (now <= 1e-12 || has_stalled))
            converged++;
        else if (converged == j)
            *rate = now / fabs(*last);
        *last = has_stalled ? -now : now; /* the sign remembers it */
    }
    return converged;
}

static void keep(subspace *space, int count) {
    for (int j = 0; j < count; j++) {
        space->found[space->locked + j] = eigenvalue(space, j);
        combine(space, space->shape, j, column(space, space->shapes, space->locked + j));
    }
}

/* Turns the active columns of the image into Ritz vectors, the lowest first. */
static void lock(subspace *space, int count) {
    keep(space, count);
    for (int j = 0; j < active(space); j++)
        combine(space, space->image, j, column(space, space->basis, j));
    memcpy(column(space, space->image, space->locked), space->basis,
           (size_t)active(space) * (size_t)space->rows * sizeof(double));
    space->locked += count;
}

static flexy_status factor(subspace *space, double shift, flexy_error *error) {
    space->shift = shift;
    for (int j = space->locked; j < space->wanted; j++)
        space->residual[j] = INFINITY;
    FX_TRY(fx_report_progress(space->newton.state, "modes", (double)space->locked / space->wanted,
                              error));
    if (fx_newton_factor_with_care(&space->newton, shift, MOST_ROUND_OFF))
        return FLEXY_OK;
    FX_TRY(fx_solver_check_memory(&space->newton.solver, error));
    return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the tangent is singular");
}

/* From the j-th lowest mode up to the lowest elastic one; infinite unless it is a rigid motion. */
static double elastic_gap(const subspace *space, int j) {
    const int elastic = space->rigid - space->locked;
    return j < elastic && elastic < active(space)
               ? cabs(eigenvalue(space, elastic) - eigenvalue(space, j))
               : INFINITY;
}

/* To just under the j-th lowest mode, by more than its error. Too near, that mode would swamp the
 * others in the subspace. */
static double shift_under(const subspace *space, int j) {
    const double lowest = creal(eigenvalue(space, j));
    const double spread = cabs(eigenvalue(space, active(space) - 1) - lowest);
    const double doubt = 2 * fabs(space->residual[space->locked + j]) * fabs(lowest + space->shift);
    return fmax(doubt, fmin(1e-3 * spread, elastic_gap(space, j))) - lowest;
}

static flexy_status iterate(subspace *space, flexy_error *error) {
    space->locked = 0;
    for (int j = 0; j < space->size; j++)
        fx_random_vector(fx_state_mesh(space->newton.state), j, column(space, space->basis, j));
    FX_TRY(apply(space, error));
    for (int iteration = 1, since = 1, lowered = 0; iteration <= MOST_ITERATIONS;
         iteration++, since++) {
        const bool independent = orthonormalise_image(space);
        FX_TRY(apply(space, error));
        if (!independent || !find_ritz_pairs(space))
            return FX_FAIL(error, FLEXY_NOT_FINITE, "the modes are not finite");
        double rate = 0;
        const int converged = count_converged(space, &rate);
        /* A shift near round-off lets the rigid modes swamp the rest: raise it once they show. */
        /* One far over the lowest elastic mode, as the first is in a thin body, swamps that
         * instead. */
        const bool is_too_high =
            since >= 3 && lowered < MOST_SEARCHES &&
            creal(eigenvalue(space, 0)) + space->shift > 10 * elastic_gap(space, 0);
        const bool has_seen_rigid_modes = (space->rigid > 0 && iteration == 3) || is_too_high;
        lowered += is_too_high;
        if (iteration > 3 && !is_too_high && converged == space->wanted - space->locked) {
            keep(space, converged);
            return FLEXY_OK;
        }
        if (has_seen_rigid_modes || (since >= ITERATIONS_A_SHIFT && rate > 0.5)) {
            const int known = space->is_symmetric && !has_seen_rigid_modes ? converged : 0;
            const double shift = shift_under(space, known);
            if (known > 0)
                lock(space, known);
            FX_TRY(factor(space, shift, error));
            since = 0;
        }
    }
    return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the modes did not converge in %d iterations%s",
                   MOST_ITERATIONS,
                   space->newton.round_off > FX_WARNING_LEVEL
                       ? ": the body is so thin that round-off swamps them"
                       : "");
}

static double lowest_found(const subspace *space) {
    double lowest = INFINITY;
    for (int j = 0; j < space->wanted; j++)
        lowest = fmin(lowest, creal(space->found[j]));
    return lowest;
}

/* If it does not succeed, it leaves the solver with factors. */
static flexy_status search_by_multigrid(subspace *space, double mean, bool *is_done,
                                        flexy_error *error) {
    fx_newton *newton = &space->newton;
    fx_modes modes = {space->wanted, space->rigid, space->found, space->shapes};
    if (fx_newton_factor_with_care(newton, space->rigid > 0 ? 1e-9 * mean : 0, MOST_ROUND_OFF) &&
        newton->solver.iterative)
        FX_TRY(fx_find_modes_by_multigrid(newton, &modes, error));
    *is_done = modes.are_found;
    if (modes.are_found)
        space->neutral = space->rigid > 0 ? 1e-14 * mean + 1e-6 * modes.highest : 0;
    else if (newton->solver.iterative)
        fx_solver_turn_to_factors(&newton->solver);
    return FLEXY_OK;
}

/* Cholesky's method proves that a shift lies under a symmetric tangent's spectrum. For any other,
 * a mode that grows sends the search lower, until it finds none that grows faster. */
static flexy_status search(subspace *space, flexy_error *error) {
    const double mean = fx_newton_mean_eigenvalue(&space->newton);
    if (space->is_symmetric && space->newton.solver.iterative) {
        bool is_done = false;
        FX_TRY(search_by_multigrid(space, mean, &is_done, error));
        if (is_done)
            return FLEXY_OK;
    }
    FX_TRY(factor(space, space->rigid > 0 ? 1e-12 * mean : 0, error));
    while (space->is_symmetric && space->newton.solver.indefinite && space->shift < 1e6 * mean)
        FX_TRY(factor(space, fmax(10 * space->shift, 1e-13 * mean), error));
    double before = 0;
    for (int round = 0; round < MOST_SEARCHES; round++) {
        FX_TRY(iterate(space, error));
        space->neutral = space->rigid > 0
                             ? (space->newton.solver.is_refined ? 1e-24 : 1e-14) * mean +
                                   1e-6 * cabs(eigenvalue(space, active(space) - 1))
                             : 0;
        const double lowest = lowest_found(space);
        if (space->is_symmetric || !(lowest < 1.01 * before - space->neutral))
            break;
        before = lowest;
        FX_TRY(factor(space, -4 * lowest, error));
    }
    return FLEXY_OK;
}

static void audit(const subspace *space) {
    flexy_state *state = space->newton.state;
    const size_t dofs = (size_t)space->rows;
    fx_warn_of_cut_cells(state);
    for (int j = 0; j < space->wanted; j++)
        fx_warn_unstable(state, "the state about which the body vibrates", state->instant.time,
                         (fx_stability){fx_growth_of(space->found[j], space->neutral),
                                        space->found[j],
                                        array_largest_at(dofs, column(space, space->shapes, j))});
    if (!space->newton.solver.is_refined && space->newton.round_off > FX_WARNING_LEVEL)
        flexy_warn(state, "round-off", state->instant.time,
                   "the whole body is so thin, or so nearly incompressible, that round-off may "
                   "change its lowest frequencies at t = %g by %.3g%%; use the scheme variational, "
                   "which keeps their digits",
                   state->instant.time, 100 * fmin(space->newton.round_off, 1));
}

/* In the order of frequency, which for complex pairs is not that of their real parts. */
static void hand_over(const subspace *space, double *frequencies) {
    const size_t dofs = (size_t)space->rows;
    for (int j = 0; j < space->wanted; j++) {
        frequencies[j] = creal(csqrt(space->found[j])) / (2 * FX_PI);
        for (int i = j; i > 0 && frequencies[i] < frequencies[i - 1]; i--) {
            cblas_dswap(1, &frequencies[i], 1, &frequencies[i - 1], 1);
            cblas_dswap(space->rows, column(space, space->shapes, i), 1,
                        column(space, space->shapes, i - 1), 1);
        }
    }
    for (int j = 0; j < space->wanted; j++) {
        double *shape = column(space, space->shapes, j);
        array_scale(dofs, shape, 1 / shape[array_largest_at(dofs, shape)]);
    }
}

static flexy_status find_modes(subspace *space, flexy_state *state, flexy_error *error) {
    const int available = moving_masses(state);
    if (space->wanted < 1 || space->wanted > available)
        return FX_INVALID(error, "analysis.count", "the count must be from 1 to %d here, not %d",
                          available, space->wanted);
    FX_TRY(fx_report_progress(state, "modes", 0, error));
    FX_TRY(fx_newton_prepare(&space->newton, state, error));
    FX_TRY(allocate(space, available, error));
    fx_update_kinematics(state);
    state->scratch.now.v = NULL; /* modes are undamped */
    fx_newton_linearise(&space->newton, (fx_coefficients){.displacement = 1});
    space->is_symmetric = fx_factors_show_stability(&space->newton);
    space->rigid = fx_count_rigid_modes(state, space->newton.constrained);
    return search(space, error);
}

flexy_status flexy_solve_modes(flexy_state *state, int count, double *frequencies, double *shapes,
                               flexy_error *error) {
    FX_HOLD_BLAS;
    subspace space = {.newton = {FX_FEW_SOLVES}, .wanted = count, .shapes = shapes};
    const flexy_status status = find_modes(&space, state, error);
    if (status == FLEXY_OK) {
        audit(&space);
        hand_over(&space, frequencies);
    }
    fx_newton_free(&space.newton);
    fx_pool_free(&space.pool);
    return status;
}
