#include "analysis/continuation.h"

#include "analysis/failure_location.h"
#include "analysis/free_body.h"
#include "analysis/neutral.h"
#include "analysis/path_loading.h"
#include "base/fail.h"
#include "math/array.h"

enum { USUAL_ITERATIONS = 30, PATIENCE = 4 };

/* Round-off may change the softest mode's stiffness by this share before the solves are refined. */
static const double MOST_ROUND_OFF = 1e-4;

/* Factors from within this length along the path serve Newton's method. */
static const double NEAR = 0.01;

static void solve_for_spectrum(void *context, const double *load, double *x) {
    fx_continuation *path = context;
    fx_solve_elastic(&path->newton, memcpy(x, load, path->dofs * sizeof *x));
}

flexy_status fx_continuation_prepare(fx_continuation *path, flexy_state *state,
                                     const flexy_path_options *options, flexy_error *error) {
    *path = (fx_continuation){state,
                              options,
                              fx_state_mesh(state)->dofs,
                              .is_timed = fx_depends_on_time(state->model),
                              .tolerance = options->tolerance,
                              .displacement_scale = fx_state_mesh(state)->size,
                              .factor_scale = 1};
    path->mixed = fx_mixed_make(&path->pool, state->model);
    path->spectrum = fx_spectrum_make(&path->pool, state->model, solve_for_spectrum, path);
    path->load_rate = fx_path_vector(path);
    path->move_rate = fx_path_vector(path);
    path->rate = fx_path_vector(path);
    path->factored_at = fx_path_vector(path);
    path->work = fx_path_vector(path);
    if (path->is_timed)
        path->ends = FX_TAKE(&path->pool, 2 * path->dofs, double);
    if (path->pool.failed)
        return FX_NO_MEMORY(error, "the path");
    state->instant = (fx_instant){.is_static = true};
    memset(state->v, 0, path->dofs * sizeof *state->v);
    return fx_newton_prepare(&path->newton, state, error);
}

void fx_continuation_free(fx_continuation *path) {
    fx_newton_free(&path->newton);
    fx_pool_free(&path->pool);
}

double *fx_path_vector(fx_continuation *path) {
    return FX_TAKE(&path->pool, path->dofs + 1, double);
}

fx_path_point fx_path_point_make(fx_continuation *path) {
    return (fx_path_point){fx_path_vector(path), fx_path_vector(path), fx_path_vector(path)};
}

void fx_path_copy(const fx_continuation *path, double *to, const double *from) {
    memmove(to, from, (path->dofs + 1) * sizeof *to);
}

void fx_path_point_copy(const fx_continuation *path, fx_path_point *to, const fx_path_point *from) {
    fx_path_copy(path, to->x, from->x);
    fx_path_copy(path, to->tangent, from->tangent);
    fx_path_copy(path, to->mode, from->mode);
    to->stiffness = from->stiffness;
    to->precise_stiffness = from->precise_stiffness;
    to->contacts = from->contacts;
}

void fx_path_subtract(const fx_continuation *path, double *to, const double *a, const double *b) {
    for (size_t i = 0; i <= path->dofs; i++)
        to[i] = a[i] - b[i];
}

static double mean_product(const fx_continuation *path, const double *a, const double *b) {
    const fx_mesh *mesh = fx_state_mesh(path->state);
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        sum += mesh->volume[node] *
               vector_dot(vector_at(a, mesh->dim, node), vector_at(b, mesh->dim, node));
    return sum / mesh->total_volume;
}

double fx_path_dot(const fx_continuation *path, const double *a, const double *b) {
    return mean_product(path, a, b) / (path->displacement_scale * path->displacement_scale) +
           (a[path->dofs] / path->factor_scale) * (b[path->dofs] / path->factor_scale);
}

double fx_path_norm(const fx_continuation *path, const double *a) {
    return sqrt(fx_path_dot(path, a, a));
}

double fx_root_mean_square(const fx_continuation *path, const double *a) {
    return sqrt(mean_product(path, a, a));
}

void fx_path_visit(const fx_continuation *path, const double *x) {
    flexy_state *state = path->state;
    fx_set_factor(state, x[path->dofs]);
    memcpy(state->u, x, path->dofs * sizeof *x);
    fx_supports_displace(&state->model->supports, state->instant, state->u);
    flexy_state_set(state, NULL, NULL);
    state->scratch.has_kinematics = false;
}

/* At the last evaluation of the force. It also finds how the equilibrium moves with the factor. */
static bool factor_tangent(fx_continuation *path) {
    fx_newton *newton = &path->newton;
    const size_t dofs = path->dofs;
    const bool moves = array_largest(dofs, path->move_rate) != 0;
    path->free_modes = fx_find_free_modes(newton);
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
    fx_operator *K = &newton->tangent.base;
    path->is_symmetric = K->is_symmetric && !K->remainder;
    /* This spares Cholesky's method a failure; but that makes by far the better preconditioner. */
    K->is_symmetric &= !path->was_indefinite || newton->solver.is_refined;
    const double shift = path->free_modes > 0 ? fx_least_shift(newton) : 0;
    newton->solver.prescribed = moves ? path->move_rate : NULL;
    newton->solver.wants_definite = false;
    const bool is_regular = newton->has_been_measured
                                ? fx_newton_factor(newton, shift)
                                : fx_newton_factor_with_care(newton, shift, MOST_ROUND_OFF);
    newton->has_been_measured = true;
    newton->solver.prescribed = NULL;
    path->has_factors = is_regular;
    if (!is_regular)
        return false;
    memcpy(path->factored_at, path->state->u, dofs * sizeof(double));
    path->factored_at[dofs] = path->state->instant.time;
    memcpy(path->rate, path->load_rate, dofs * sizeof(double));
    if (moves)
        array_axpy(dofs, path->rate, -1, newton->solver.lifted);
    fx_solve_elastic(&path->newton, path->rate);
    array_axpy(dofs, path->rate, 1, path->move_rate);
    path->rate[dofs] = 1;
    return isfinite(array_largest(dofs, path->rate));
}

typedef struct {
    fx_continuation *path;
    const double *normal;
    double *x;
    double factor_update;
    bool restarts, has_moved; /* the mixed form: see equilibrium.c */
    double slack;
} correction;

static flexy_status evaluate(void *context, double *residual, flexy_error *error) {
    correction *run = context;
    fx_continuation *path = run->path;
    flexy_state *state = path->state;
    if (path->options->interrupt && *path->options->interrupt)
        return FX_FAIL(error, FLEXY_STOPPED, "interrupted at t = %g", state->instant.time);
    fx_path_visit(path, run->x);
    memcpy(run->x, state->u, path->dofs * sizeof(double));
    if (state->model->has_timed_modulus) /* its forces would overwrite this evaluation */
        fx_find_rates(path);
    if (path->mixed.own && !run->restarts) {
        if (run->has_moved)
            run->slack = fx_mixed_follow(&path->mixed, state) * fx_state_mesh(state)->size;
        fx_net_force_about(state, path->mixed.own, path->mixed.gap, residual);
    } else {
        if (path->mixed.own)
            fx_mixed_start(&path->mixed, state);
        run->slack = 0;
        fx_net_force(state, residual);
    }
    run->has_moved = false;
    return FLEXY_OK;
}

static bool factor(void *context) {
    fx_continuation *path = ((correction *)context)->path;
    if (!path->state->model->has_timed_modulus)
        fx_find_rates(path);
    return factor_tangent(path);
}

static fx_update find_update(void *context, double *update) {
    correction *run = context;
    fx_continuation *path = run->path;
    const size_t dofs = path->dofs;
    const double size = fx_state_mesh(path->state)->size;
    fx_solve_elastic(&path->newton, update);
    memcpy(path->work, update, dofs * sizeof *update);
    path->work[dofs] = 0;
    run->factor_update =
        -fx_path_dot(path, run->normal, path->work) / fx_path_dot(path, run->normal, path->rate);
    array_axpy(dofs, update, run->factor_update, path->rate);
    const double extent = array_largest(dofs, run->x),
                 move = array_largest(dofs, update) +
                        fabs(run->factor_update) / path->factor_scale * extent;
    /* Updates that go back and forth across a floor are no round-off. */
    const double stall = path->state->model->loads.has_contact ? 1e-9 : 1e-6;
    return (fx_update){run->slack + move, path->tolerance * extent,
                       stall * fmax(extent, path->displacement_scale),
                       100 * path->state->model->noise * size};
}

static void move(void *context, const double *update) {
    correction *run = context;
    const size_t dofs = run->path->dofs;
    array_axpy(dofs, run->x, 1, update);
    run->x[dofs] += run->factor_update;
    run->restarts = array_largest(dofs, update) < 0.01 * run->slack;
    run->has_moved = true;
}

static flexy_status explain_singular(fx_continuation *path, flexy_error *error) {
    flexy_state *state = path->state;
    FX_TRY(fx_solver_check_memory(&path->newton.solver, error));
    if (path->is_timed && isfinite(array_largest(path->dofs, state->u) + state->instant.time) &&
        !isfinite(array_largest(path->dofs, path->load_rate)))
        return FX_FAIL(error, FLEXY_NOT_FINITE, "a load or the modulus has no value at t = %.3g",
                       state->instant.time);
    if (isfinite(state->instant.time) && !isfinite(array_largest(path->dofs, path->move_rate)))
        return FX_FAIL(error, FLEXY_NOT_FINITE, "a support's move has no value at t = %.3g",
                       state->instant.time);
    return FX_FAIL(error, FLEXY_NOT_FINITE,
                   "the forces are not finite at %s, or their tangent is singular",
                   fx_failure_location(state).text);
}

/* Contacts come and go; and a large lambda makes a false pressure of the error that old factors
 * leave, however small beside the displacement. A very slender body's branch is as sensitive. */
static bool needs_new_factors(const fx_continuation *path) {
    const flexy_model *model = path->state->model;
    return model->loads.has_contact || fx_projects(&model->discrete.method) ||
           path->tolerance < 0.01 * path->options->tolerance;
}

flexy_status fx_correct(fx_continuation *path, const double *origin, const double *normal,
                        double *x, flexy_error *error) {
    correction run = {path, normal, x, .restarts = !origin, .has_moved = true};
    if (origin && path->mixed.own) {
        fx_path_visit(path, origin);
        fx_mixed_start(&path->mixed, path->state);
    }
    fx_path_subtract(path, path->work, x, path->factored_at);
    const bool has_factors = path->has_factors && !origin &&
                             !path->state->model->loads.has_contact &&
                             fx_path_norm(path, path->work) < NEAR;
    const int most = path->options->iterations > 0 ? path->options->iterations : USUAL_ITERATIONS;
    const fx_nonlinear_system system = {
        &run,
        evaluate,
        factor,
        find_update,
        move,
        .refactoring = needs_new_factors(path) ? FX_REFACTOR_ALWAYS : FX_REFACTOR_WHEN_SLOW,
        .has_factors = has_factors,
        .most_iterations = most,
        .patience = PATIENCE};
    int iterations = 0;
    const flexy_status status = fx_newton_iterate(&path->newton, &system, &iterations, error);
    if (status == FLEXY_NOT_FINITE)
        return explain_singular(path, error);
    if (status == FLEXY_NOT_CONVERGED)
        return FX_FAIL(error, status, "Newton's method did not converge in %d iteration%s%s",
                       iterations, iterations == 1 ? "" : "s",
                       iterations == most ? "; raise analysis.iterations" : "");
    fx_path_visit(path, x);
    return status;
}

uint64_t fx_contacts_at(const fx_continuation *path, const double *x) {
    fx_path_visit(path, x);
    const flexy_state *state = path->state;
    bool *touching = memset(state->scratch.constrained, 0, path->dofs * sizeof(bool));
    fx_loads_contacts(&state->model->loads, fx_state_configuration(state),
                      &(fx_piece){0, fx_state_mesh(state)->nodes}, touching);
    uint64_t hash = 0;
    for (size_t dof = 0; dof < path->dofs; dof++)
        hash = touching[dof] ? hash * 1000003 + dof : hash;
    return hash;
}

static flexy_status examine(fx_continuation *path, fx_path_point *point, flexy_error *error) {
    const fx_newton *newton = &path->newton;
    point->contacts = fx_contacts_at(path, point->x);
    fx_find_rates(path);
    fx_update_kinematics(path->state);
    if (!factor_tangent(path))
        return explain_singular(path, error);
    fx_path_copy(path, point->tangent, path->rate);
    const fx_operator *K = &newton->tangent.base;
    const fx_search_result result = fx_find_eigenvalues(
        &path->spectrum, path->is_symmetric,
        fx_factors_show_stability(newton) && newton->solver.indefinite && path->free_modes == 0,
        &point->stiffness, point->mode);
    path->has_too_many_modes = result == FX_TOO_MANY_NEGATIVE;
    if (path->has_too_many_modes)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "more than %d modes are unstable",
                       FX_MOST_NEGATIVE);
    if (result == FX_NOT_FOUND)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the tangent's eigenvalues did not converge");
    path->was_indefinite = point->stiffness.negative > 0;
    point->precise_stiffness = NAN;
    if (path->is_symmetric && K->precise_product) {
        K->precise_product(K, point->mode, memset(path->work, 0, path->dofs * sizeof(double)));
        point->precise_stiffness = array_dot(path->dofs, point->mode, path->work);
    }
    return fx_solver_check_memory(&newton->solver, error);
}

static bool is_spoilt(const fx_path_point *point) {
    const double least = fx_least_eigenvalue(&point->stiffness);
    return fabs(point->precise_stiffness - least) > 0.5 * fabs(least);
}

/* Once round-off could change the sign of an eigenvalue, all solves are refined. */
flexy_status fx_examine(fx_continuation *path, fx_path_point *point, flexy_error *error) {
    FX_TRY(examine(path, point, error));
    if (is_spoilt(point) && !path->newton.solver.is_refined) {
        path->newton.solver.is_refined = true;
        FX_TRY(examine(path, point, error));
    }
    return is_spoilt(point) ? FX_FAIL(error, FLEXY_NOT_CONVERGED,
                                      "round-off swamps the tangent, as the body is too thin or "
                                      "too nearly incompressible")
                            : FLEXY_OK;
}

void fx_orient(const fx_continuation *path, fx_path_point *point, const double *onward) {
    array_scale(path->dofs + 1, point->tangent,
                copysign(1 / fx_path_norm(path, point->tangent),
                         fx_path_dot(path, point->tangent, onward)));
}

/* Each motion is tried where the body is, and a little further on. */
flexy_status fx_require_indifference(fx_continuation *path, const double *x, flexy_error *error) {
    flexy_state *state = path->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    for (size_t k = 0; path->free_modes > 0 && k < mesh->piece_count; k++) {
        fx_rigid_modes rigid = path->newton.rigid[k];
        for (int moved = -1; moved < rigid.count; moved++) {
            fx_path_visit(path, x);
            for (int j = 0; j < rigid.count; j++)
                rigid.amount[j] =
                    j == moved ? 0.03 * rigid.piece->size * sqrt(rigid.piece->mass) : 0;
            fx_rigid_move(state, &rigid);
            const double load = fx_applied_loads(state, path->work);
            if (fx_is_pushed(state, &rigid, path->work, load))
                return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                               "the supports leave the body at %s free to %s, and the loads "
                               "act on that motion; hold it",
                               fx_name_node(mesh, rigid.piece->first).text,
                               moved < 0 ? "move" : "turn or shift");
        }
    }
    fx_path_visit(path, x);
    return FLEXY_OK;
}
