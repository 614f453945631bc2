/* The band and sparse solvers, judged by the residual under the assembled matrix, or against a
 * solution that was chosen beforehand. */
#include "math/array.h"
#include "solve/newton.h"
#include "tests/support/sample.h"

#include <stdlib.h>

static const double BLOCK[3] = {1, 1.3, 0.8};

/* Clamped at u = 0, with one more face that slides. */
static sample held_block(flexy_problem problem) {
    const flexy_support supports[] = {{flexy_face(0, 0)}, {flexy_face(0, 1), .slides = {true}}};
    problem.supports = supports;
    problem.support_count = LENGTH(supports);
    return sample_new(&problem);
}

static void assemble(sample *body, fx_newton *newton) {
    ASSERT_OK(fx_newton_prepare(newton, body->state, &error));
    fx_observe(body->state);
    fx_newton_assemble(newton, (fx_shares){.displacement = 1});
}

/* Of (K + shift M) x = b in the free components, for a random b of size 1, over the size of x. */
static double residual(sample *body, fx_newton *newton, double shift) {
    double *b = sample_noise(body, 1), *x = sample_vector(body);
    ck_assert(fx_newton_factor(newton, shift));
    fx_system_solve(&newton->system, b, x);
    fx_matrix_apply(&body->state->scratch.tangent, -1, x, b);
    for (size_t dof = 0; dof < body->dofs; dof++)
        b[dof] -= shift * flexy_node_mass(body->model, dof / (size_t)body->dim) * x[dof];
    fx_ties_sum(&body->model->supports, body->dim, b);
    for (size_t dof = 0; dof < body->dofs; dof++)
        b[dof] = newton->system.held[dof] ? 0 : b[dof];
    return array_largest(body->dofs, b) / array_largest(body->dofs, x);
}

static double lowest_eigenvalue(sample *body) {
    double frequency;
    ASSERT_OK(flexy_solve_modes(body->state, 1, &frequency, NULL, &error));
    return pow(2 * FX_PI * frequency, 2);
}

/* Shifts on either side of the lowest eigenvalue, and back, with one analysis. */
static void check_solver(flexy_problem problem, bool is_sparse) {
    sample body = held_block(problem);
    const double lowest = lowest_eigenvalue(&body);
    fx_newton newton = {0};
    assemble(&body, &newton);
    ck_assert((newton.system.sparse != NULL) == is_sparse);
    for (int k = 0; k < 3; k++) {
        ASSERT_BELOW(residual(&body, &newton, -lowest * (k == 1 ? 1.001 : 0.999)), 1e-11);
        ck_assert(newton.system.indefinite == (k == 1));
    }
    fx_newton_free(&newton);
    sample_free(&body);
}

TEST_EACH(narrow_grids_are_solved_on_a_band_by_every_path, 24) {
    seed_random(_i);
    flexy_problem problem =
        rippled_problem(2 + _i % 2, BLOCK, 2 + random_below(3), 2 + random_below(2), 1);
    problem.method.degree = 1 + random_below(_i % 2 ? 2 : FLEXY_MAX_DEGREE);
    problem.body.periodic[1] = _i % 3 == 0;
    if (_i % 4 == 0)
        problem.method.scheme = flexy_scheme_named("nodal");
    for (int rank = 0; flexy_path_offered(rank); rank++) {
        ck_assert_int_eq(setenv("FLEXY_PATH", flexy_path_offered(rank), 1), 0);
        check_solver(problem, false);
    }
}

TEST_EACH(wide_grids_are_solved_as_sparse, 3) {
    static const char *const scheme[] = {"variational", "variational", "nodal"};
    flexy_problem problem =
        _i == 1 ? rippled_problem(3, BLOCK, 3, 3, 3) : rippled_problem(2, BLOCK, 110, 110, 1);
    problem.method.scheme = flexy_scheme_named(scheme[_i]);
    problem.method.degree = _i == 1 ? 4 : 1;
    problem.body.periodic[1] = _i == 2;
    check_solver(problem, true);
}

/* Any values in the tangent's pattern will do; these are far from symmetric. A shift over the
 * largest sum of a row makes the determinant positive, and one row's sign then turns it. */
TEST_EACH(an_unsymmetric_system_is_solved_and_not_its_transpose, 8) {
    const bool is_sparse = _i % 2, is_turned = _i / 2 % 2;
    flexy_problem problem = warped_problem(2 + _i / 4);
    problem.method.degree = 1;
    problem.material.density = 2.3;
    sample body = held_block(problem);
    fx_newton newton = {0};
    assemble(&body, &newton);
    fx_system *system = &newton.system;
    if (is_sparse) { /* a grid that took this solver by itself would be large and slow */
        fx_number_for_sparse(&system->equations);
        system->sparse = fx_sparse_new(&system->equations);
    }
    const fx_matrix *K = &body.state->scratch.tangent;
    const size_t dim = (size_t)body.dim, last = body.nodes - 1;
    for (size_t entry = 0; entry < K->start[body.nodes] * dim * dim; entry++)
        K->value[entry] = random_between(-1, 1);
    const double shift = 1e5;
    for (size_t block = K->start[last]; is_turned && block < K->start[last + 1]; block++)
        if ((size_t)system->equations.neighbour[block] == last * dim)
            K->value[block * dim * dim] -= 2 * shift * flexy_node_mass(body.model, last);

    double *exact = sample_noise(&body, 1), *b = sample_vector(&body);
    for (size_t dof = 0; dof < body.dofs; dof++) {
        exact[dof] = system->held[dof] ? 0 : exact[dof];
        b[dof] = shift * flexy_node_mass(body.model, dof / dim) * exact[dof];
    }
    fx_matrix_apply(K, 1, exact, b);
    ck_assert(fx_system_factor(system, K, shift, false));
    ck_assert(system->indefinite == is_turned);
    fx_system_solve(system, b, b);
    ASSERT_BELOW(largest_gap(body.dofs, b, exact), 1e-12);
    fx_newton_free(&newton);
    sample_free(&body);
}

/* The identity, with two of its rows exchanged: no pivot is negative, but the determinant is. */
TEST(an_exchange_of_rows_turns_the_determinant) {
    flexy_problem problem = warped_problem(2);
    sample body = sample_new(&problem);
    fx_newton newton = {0};
    assemble(&body, &newton);
    const fx_matrix *K = &body.state->scratch.tangent;
    for (size_t node = 0; node < body.nodes; node++) {
        for (size_t block = K->start[node]; block < K->start[node + 1]; block++) {
            const bool is_own = (size_t)newton.system.equations.neighbour[block] == 2 * node;
            for (size_t e = 0; e < 4; e++)
                K->value[4 * block + e] = is_own && (e % 3 == 0) == (node != 5);
        }
    }
    ck_assert(fx_system_factor(&newton.system, K, 0, false));
    ck_assert(newton.system.indefinite);
    fx_newton_free(&newton);
    sample_free(&body);
}

TEST(a_body_that_is_held_everywhere_has_no_equations) {
    flexy_problem problem = block_problem(2, BLOCK, 1, 1, 1);
    problem.method.degree = 1;
    const flexy_support both[] = {{flexy_face(0, 0)}, {flexy_face(0, 1)}};
    problem.supports = both;
    problem.support_count = LENGTH(both);
    sample body = sample_new(&problem);
    fx_newton newton = {0};
    assemble(&body, &newton);
    ck_assert(fx_newton_factor(&newton, 0));
    double *x = sample_noise(&body, 1);
    fx_newton_solve(&newton, x);
    ASSERT_BELOW(array_largest(body.dofs, x), 0);
    fx_newton_free(&newton);
    sample_free(&body);
}
