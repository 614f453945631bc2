/* The band and sparse solvers, judged by the residual under the operator, or against a
 * solution that was chosen beforehand. */
#include "analysis/newton.h"
#include "math/array.h"
#include "tests/support/sample.h"

#include <stdlib.h>

static const double BLOCK[3] = {1, 1.3, 0.8};

/* Clamped at u = 0, with one more face that slides. */
static sample constrained_block(flexy_problem problem) {
    const flexy_support supports[] = {{flexy_face(0, 0)}, {flexy_face(0, 1), .slides = {true}}};
    problem.supports = supports;
    problem.support_count = LENGTH(supports);
    return sample_new(&problem);
}

static void linearise(sample *body, fx_newton *newton) {
    ASSERT_OK(fx_newton_prepare(newton, body->state, &error));
    fx_update_kinematics(body->state);
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
}

/* Of (K + shift M) x = b in the free components, for a random b of size 1, over the size of x. */
static double residual(sample *body, fx_newton *newton, double shift) {
    double *b = sample_noise(body, 1), *x = memcpy(sample_vector(body), b, body->dofs * sizeof *b);
    double *change = sample_vector(body);
    ck_assert(fx_newton_factor(newton, shift));
    fx_solver_solve(&newton->solver, x);
    ASSERT_OK(flexy_force_variation(body->state, x, 1, 0, change, &error));
    for (size_t dof = 0; dof < body->dofs; dof++)
        b[dof] +=
            change[dof] - shift * flexy_node_mass(body->model, dof / (size_t)body->dim) * x[dof];
    fx_periodic_sum(fx_state_mesh(body->state), body->dim, b);
    for (size_t dof = 0; dof < body->dofs; dof++)
        b[dof] = newton->constrained[dof] ? 0 : b[dof];
    return array_largest(body->dofs, b) / array_largest(body->dofs, x);
}

static double lowest_eigenvalue(sample *body) {
    double frequency;
    ASSERT_OK(flexy_solve_modes(body->state, 1, &frequency, NULL, &error));
    return pow(2 * FX_PI * frequency, 2);
}

/* Shifts on either side of the lowest eigenvalue, and back, with one analysis. */
static void check_solver(flexy_problem problem, bool is_sparse) {
    sample body = constrained_block(problem);
    const double lowest = lowest_eigenvalue(&body);
    fx_newton newton = {0};
    linearise(&body, &newton);
    ck_assert((newton.solver.sparse != NULL) == is_sparse);
    for (int k = 0; k < 3; k++) {
        ASSERT_BELOW(residual(&body, &newton, -lowest * (k == 1 ? 1.001 : 0.999)), 1e-11);
        ck_assert(newton.solver.indefinite == (k == 1));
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
    for (int rank = 0; flexy_backend_offered(rank); rank++) {
        ck_assert_int_eq(setenv("FLEXY_PATH", flexy_backend_offered(rank), 1), 0);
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

/* An operator that is given by all of its entries. */
typedef struct {
    fx_operator base;
    double *entry;
    fx_adjacency graph;
} given_operator;

static void assemble_given(const fx_operator *base, const fx_matrix *into) {
    const given_operator *A = (const given_operator *)base;
    const size_t dim = (size_t)base->mesh->dim, dofs = base->mesh->dofs;
    for (size_t node = 0; node < base->mesh->nodes; node++) {
        for (size_t k = A->graph.start[node]; k < A->graph.start[node + 1]; k++) {
            const size_t other = (size_t)A->graph.item[k];
            tensor block = ZERO_TENSOR;
            for (size_t e = 0; e < dim * dim; e++)
                block.m[e / dim][e % dim] =
                    A->entry[(node * dim + e / dim) * dofs + other * dim + e % dim];
            fx_matrix_add_tensor(into, node, other, block);
        }
    }
}

static given_operator zero_operator(fx_solver *solver) {
    const fx_mesh *mesh = solver->equations.mesh;
    return (given_operator){{mesh, false, assemble_given},
                            FX_TAKE(&solver->pool, mesh->dofs * mesh->dofs, double),
                            *fx_equations_graph(&solver->equations, &solver->pool)};
}

/* Any values in the tangent's pattern will do; these are far from symmetric. A diagonal over the
 * largest sum of a row makes the determinant positive, and one row's sign then turns it. */
TEST_EACH(an_unsymmetric_system_is_solved_and_not_its_transpose, 8) {
    const bool is_sparse = _i % 2, is_turned = _i / 2 % 2;
    flexy_problem problem = warped_problem(2 + _i / 4);
    problem.method.degree = 1;
    sample body = constrained_block(problem);
    fx_newton newton = {0};
    linearise(&body, &newton);
    fx_solver *solver = &newton.solver;
    const given_operator A = zero_operator(solver);
    if (is_sparse) { /* a grid that took this solver by itself would be large and slow */
        fx_number_for_sparse(&solver->equations,
                             fx_order_for_sparse(&solver->equations, &solver->pool));
        solver->sparse = fx_sparse_new(&solver->equations);
    }
    const size_t dim = (size_t)body.dim, dofs = body.dofs;
    double *exact = sample_noise(&body, 1), *b = sample_vector(&body);
    for (size_t dof = 0; dof < dofs; dof++) {
        exact[dof] = newton.constrained[dof] ? 0 : exact[dof];
        for (size_t k = A.graph.start[dof / dim] * dim; k < A.graph.start[dof / dim + 1] * dim; k++)
            A.entry[dof * dofs + (size_t)A.graph.item[k / dim] * dim + k % dim] =
                random_between(-1, 1);
        A.entry[dof * dofs + dof] += is_turned && dof == dofs - dim ? -100 : 100;
    }
    for (size_t dof = 0; dof < dofs; dof++)
        b[dof] = array_dot(dofs, A.entry + dof * dofs, exact);
    double *product = sample_vector(&body), *diagonal = sample_noise(&body, 1);
    fx_operator_apply(&A.base, exact, product);
    ASSERT_BELOW(largest_gap(dofs, product, b), 1e-12);
    fx_operator_diagonal(&A.base, diagonal);
    for (size_t dof = 0; dof < dofs; dof++)
        ASSERT_NEAR(diagonal[dof], A.entry[dof * dofs + dof], 0);
    ck_assert(fx_solver_factor(solver, &A.base));
    ck_assert(solver->indefinite == is_turned);
    fx_solver_solve(solver, b);
    ASSERT_BELOW(largest_gap(dofs, b, exact), 1e-12);
    fx_newton_free(&newton);
    sample_free(&body);
}

/* The identity, with two of its rows exchanged: no pivot is negative, but the determinant is. */
TEST(an_exchange_of_rows_turns_the_determinant) {
    flexy_problem problem = warped_problem(2);
    sample body = sample_new(&problem);
    fx_newton newton = {0};
    linearise(&body, &newton);
    const given_operator A = zero_operator(&newton.solver);
    for (size_t dof = 0; dof < body.dofs; dof++)
        A.entry[dof * body.dofs + (dof / 2 == 5 ? dof ^ 1 : dof)] = 1;
    ck_assert(fx_solver_factor(&newton.solver, &A.base));
    ck_assert(newton.solver.indefinite);
    fx_newton_free(&newton);
    sample_free(&body);
}

TEST(a_body_that_is_constrained_everywhere_has_no_equations) {
    flexy_problem problem = block_problem(2, BLOCK, 1, 1, 1);
    problem.method.degree = 1;
    const flexy_support both[] = {{flexy_face(0, 0)}, {flexy_face(0, 1)}};
    problem.supports = both;
    problem.support_count = LENGTH(both);
    sample body = sample_new(&problem);
    fx_newton newton = {0};
    linearise(&body, &newton);
    ck_assert(fx_newton_factor(&newton, 0));
    double *x = sample_noise(&body, 1);
    fx_solver_solve(&newton.solver, x);
    ASSERT_BELOW(array_largest(body.dofs, x), 0);
    fx_newton_free(&newton);
    sample_free(&body);
}

TEST(a_constrained_middle_component_gets_no_entries) {
    double dense[6][6] = {{0}};
    const fx_matrix A = {FX_STRIDED, 3, (double *)dense,
                         .equation = (const int[]){0, -1, 2, 3, 4, 5}, .stride = 6};
    fx_matrix_add_tensor(&A, 0, 1, (tensor){{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}});
    ck_assert(dense[0][4] == 2 && dense[2][3] == 7 && array_largest(6, dense[1]) == 0);
}
