/* Linear buckling: the lowest positive factors at which K - factor G is singular. */
#include "analysis/condensed.h"
#include "analysis/diagnosis.h"
#include "analysis/neutral.h"
#include "analysis/prebuckling.h"
#include "audit/cuts.h"
#include "base/fail.h"
#include "base/threads.h"
#include "linear/pencil.h"
#include "math/array.h"

enum { SPARE_PAIRS = 4, STEPS_BEFORE_SHIFT = 4, FEWEST_STEPS = 12, MOST_STEPS = 300 };
enum { MOST_SHIFTS = 12 };

/* A stress near the moduli cancels the stiffness of any body, which is no buckling. Stressed copies
 * also feel how the strain changes the stiffness, which does that sooner. */
static const double MOST_STRAIN = 0.25, MOST_COPIED_STRAIN = 0.1;

/* A body that buckles under less would be a million times longer than it is thick. */
static const double LEAST_STRAIN = 1e-12;

/* On a residual, over its eigenvalue. The second is for a search that noise holds up. */
static const double TOLERANCE = 1e-8, LOOSE_TOLERANCE = 1e-5;
enum { STRICT_STEPS = 50 };

typedef struct {
    fx_prestress prestress;
    fx_condensed condensed;
    fx_davidson search;
    fx_pool pool;
    int wanted;
    double most_strain, limit; /* and the factor that gives it */
} buckling;

static void by_K(void *problem, const double *x, double *y) {
    fx_rest_product(&((buckling *)problem)->prestress, x, y);
}

static void by_G(void *problem, const double *x, double *y) {
    fx_condensed_product(&((buckling *)problem)->condensed, x, y);
}

static void precondition(void *problem, double *x) {
    fx_precondition_elastic(&((buckling *)problem)->prestress.newton, x);
}

/* Round-off may split a repeated eigenvalue of an unsymmetric pencil into such a pair. */
static bool is_real(fx_ritz_pair pair) {
    return fabs(cimag(pair.theta)) <= LOOSE_TOLERANCE * cabs(pair.theta);
}

static bool is_within_limit(const buckling *problem, fx_ritz_pair pair) {
    return creal(pair.theta) * problem->limit > 1;
}

/* Whether the wanted factors are known, or all that the limit and the block leave. */
static bool has_converged(const buckling *problem, double tolerance) {
    const fx_davidson *search = &problem->search;
    for (int j = 0, found = 0; j < search->count && found < problem->wanted; j++) {
        const fx_ritz_pair pair = search->pairs[j];
        if ((creal(pair.theta) + pair.residual) * problem->limit <= 1)
            return true;
        if (!(pair.residual <= tolerance * cabs(pair.theta)))
            return false;
        found += is_real(pair);
    }
    return true;
}

/* To under the lowest factor, which the best Ritz value bounds from above. That parts close
 * factors, and hides the negative ones, which may be far smaller. */
static flexy_status shift(buckling *problem, flexy_error *error) {
    const fx_ritz_pair best = problem->search.pairs[0];
    double factor = 0.9 * (is_within_limit(problem, best) ? 1 / cabs(best.theta) : problem->limit);
    for (int attempt = 0; attempt <= MOST_SHIFTS; attempt++) {
        if (fx_prestress_factor(&problem->prestress, attempt < MOST_SHIFTS ? factor : 0))
            return FLEXY_OK;
        FX_TRY(fx_solver_check_memory(&problem->prestress.newton.solver, error));
        FX_TRY(fx_report_progress(problem->prestress.newton.state, "buckling", 0, error));
        factor /= 3;
    }
    return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the tangent at rest is singular");
}

static flexy_status iterate(buckling *problem, flexy_error *error) {
    fx_prestress *prestress = &problem->prestress;
    const fx_mesh *mesh = prestress->base.mesh;
    const fx_operator *K = &prestress->newton.tangent.base;
    const bool is_symmetric = K->is_symmetric && !K->remainder && prestress->stress &&
                              prestress->newton.state->model->discrete.follows_polar;
    const fx_pencil pencil = {mesh->dofs, is_symmetric, problem, by_K, by_G, precondition};
    fx_davidson *search = &problem->search;
    *search = fx_davidson_make(&problem->pool, pencil, problem->wanted + SPARE_PAIRS, TOLERANCE);
    if (problem->pool.failed)
        return FX_NO_MEMORY(error, "the buckling modes");
    for (int j = 0; j < search->block; j++) {
        fx_random_vector(mesh, j, search->directions + (size_t)j * mesh->dofs);
        precondition(problem, search->directions + (size_t)j * mesh->dofs);
    }
    for (int step = 1; step <= MOST_STEPS; step++) {
        FX_TRY(fx_report_progress(prestress->newton.state, "buckling", 0, error));
        if (!fx_davidson_step(search))
            return FX_FAIL(error, FLEXY_NOT_FINITE, "the buckling modes are not finite");
        if (step == STEPS_BEFORE_SHIFT && !problem->condensed.topples)
            FX_TRY(shift(problem, error));
        if (step >= FEWEST_STEPS &&
            has_converged(problem, step <= STRICT_STEPS ? TOLERANCE : LOOSE_TOLERANCE))
            return FLEXY_OK;
    }
    return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the buckling modes did not converge in %d steps",
                   MOST_STEPS);
}

/* The theory is of the first order in the strain. */
static void warn_of_strain(const buckling *problem, int mode, double factor) {
    flexy_state *state = problem->prestress.newton.state;
    const double strain = factor * problem->prestress.greatest_strain;
    fx_warn_of_noise(state, strain);
    if (strain > 2 * FX_WARNING_LEVEL)
        flexy_warn(state, "strain", 1,
                   "buckling factor %d, %.4g, strains the body by up to %.2g%%, which is too much "
                   "for linear buckling to hold within 1%%; check it by a path",
                   mode + 1, factor, 100 * strain);
}

static flexy_status hand_over(const buckling *problem, double *factors, double *shapes,
                              flexy_error *error) {
    const fx_davidson *search = &problem->search;
    const size_t dofs = search->pencil.rows;
    if (search->count > 0 &&
        creal(search->pairs[0].theta) * LEAST_STRAIN > problem->prestress.greatest_strain)
        return FX_FAIL(
            error, FLEXY_NOT_CONVERGED,
            "the tangent at rest is singular, or the method is unstable without any load");
    int found = 0, j = 0;
    for (; j < search->count && found < problem->wanted; j++) {
        if (!is_within_limit(problem, search->pairs[j]))
            break;
        if (!is_real(search->pairs[j]))
            continue;
        factors[found] = 1 / creal(search->pairs[j].theta);
        warn_of_strain(problem, found, factors[found]);
        double *shape = shapes ? shapes + (size_t)found * dofs : problem->prestress.newton.residual;
        fx_davidson_vector(search, j, shape);
        if (!fx_complete_mode(&problem->condensed, shape))
            flexy_warn(problem->prestress.newton.state, "unstable", 1,
                       "buckling mode %d would drive a rigid motion that the supports leave free, "
                       "so its factor holds only if that is held; add a support",
                       found + 1);
        array_scale(dofs, shape, 1 / shape[array_largest_at(dofs, shape)]);
        found++;
    }
    if (j > found)
        flexy_warn(problem->prestress.newton.state, "flutter", 1,
                   "some buckling factors are complex, and are left out: the body may flutter "
                   "before it buckles; statics under the load tests for that");
    if (found == problem->wanted)
        return FLEXY_OK;
    if (j == search->block)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "%d of the lowest %d buckling factors are real, so the body may flutter "
                       "instead; a path tests for that, and a higher count searches further",
                       found, j);
    if (found > 0)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "only %d of the %d buckling factors lie under %.3g, at which the "
                       "strain reaches %g%%; lower the count",
                       found, problem->wanted, problem->limit, 100 * problem->most_strain);
    const bool turns = problem->prestress.newton.state->model->discrete.method.alignment->turns;
    return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                   "the loads cause no buckling up to a factor of %.3g, at which the strain "
                   "reaches %g%%; %s",
                   problem->limit, 100 * problem->most_strain,
                   turns ? "they may compress nothing that is slender, or the method may have "
                           "no geometric stiffness"
                         : "an alignment that does not turn has no geometric stiffness");
}

static flexy_status check_problem(flexy_state *state, int count, flexy_error *error) {
    const flexy_model *model = state->model;
    const size_t dofs = model->discrete.mesh.dofs;
    if (count < 1 || (size_t)count > dofs)
        return FX_INVALID(error, "analysis.count", "the count must be from 1 to %zu here, not %d",
                          dofs, count);
    if (!model->discrete.method.scheme->kernels->integrates_stress &&
        model->discrete.method.alignment->blend)
        return FX_INVALID(error, "method.alignment",
                          "linear buckling under the alignment %s needs the scheme variational or "
                          "simplex; an analysis of type path takes any",
                          model->discrete.method.alignment->name);
    if (model->stage.releases)
        return FX_INVALID(error, "analysis",
                          "buckling needs a body in equilibrium: let it settle first, in statics");
    if (model->loads.has_contact)
        return FX_INVALID(
            error, "loads",
            "linear buckling cannot take contact with a floor; an analysis of type path can");
    return fx_report_progress(state, "buckling", 0, error);
}

static flexy_status find_factors(buckling *problem, flexy_state *state, flexy_error *error) {
    FX_TRY(check_problem(state, problem->wanted, error));
    FX_TRY(fx_prestress_prepare(&problem->prestress, state, error));
    if (problem->prestress.greatest_strain == 0)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                       "nothing can buckle, since no load or move strains the body at t = 1");
    FX_TRY(fx_condense(&problem->condensed, &problem->prestress, &problem->pool, error));
    if (problem->condensed.topples)
        flexy_warn(state, "unstable", 0,
                   "the supports leave the body free to turn, and the least load topples it; the "
                   "factors are those at which it also bends");
    problem->most_strain = problem->prestress.stress ? MOST_STRAIN : MOST_COPIED_STRAIN;
    problem->limit = problem->most_strain / problem->prestress.greatest_strain;
    fx_warn_of_cut_cells(state);
    return iterate(problem, error);
}

/* In a later stage, that is the shape in which the last one left it. */
static void put_at_rest(flexy_state *state, double time) {
    const fx_discretisation *discrete = &state->model->discrete;
    memset(state->u, 0, discrete->mesh.dofs * sizeof *state->u);
    memset(state->v, 0, discrete->mesh.dofs * sizeof *state->v);
    for (size_t p = 0; state->frames && p < discrete->points.count; p++)
        state->frames[p] = IDENTITY;
    if (state->model->stage.start)
        flexy_state_set(state, state->model->stage.start, NULL);
    state->instant =
        (fx_instant){time, time, .load_factor = time, .is_static = true, .omits_kept = time > 0};
    state->scratch.has_kinematics = false;
}

flexy_status flexy_solve_buckling(flexy_state *state, int count, double *factors, double *shapes,
                                  flexy_error *error) {
    FX_HOLD_BLAS;
    for (int j = 0; j < count; j++)
        factors[j] = NAN;
    buckling problem = {.wanted = count};
    put_at_rest(state, 1);
    flexy_status status = find_factors(&problem, state, error);
    if (status == FLEXY_OK)
        status = hand_over(&problem, factors, shapes, error);
    if (count > 0 && !isnan(factors[0]) &&
        fx_check_prebuckling(&problem.prestress, factors[0], status == FLEXY_OK ? error : NULL) ==
            FLEXY_STOPPED)
        status = FLEXY_STOPPED;
    put_at_rest(state, 0);
    fx_prestress_free(&problem.prestress);
    fx_pool_free(&problem.pool);
    return status;
}
