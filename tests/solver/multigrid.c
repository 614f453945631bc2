/* Multigrid against factors: the same answers and the same warnings, without turning to them. */
#include "analysis/newton.h"
#include "math/array.h"
#include "tests/support/irregular.h"
#include "tests/support/sample.h"

#include <stdlib.h>

static const double SIZE[3] = {1.7, 1.3, 0.8};

typedef struct {
    sample direct, multigrid;
} routes;

static routes both_routes(flexy_problem problem) {
    routes both;
    problem.method.solver = FLEXY_SOLVER_DIRECT;
    both.direct = sample_new(&problem);
    problem.method.solver = FLEXY_SOLVER_MULTIGRID;
    both.multigrid = sample_new(&problem);
    return both;
}

static void assert_alike(routes *both, uint64_t stalls) {
    const size_t dofs = both->direct.dofs;
    const double *u = flexy_displacement(both->direct.state);
    ASSERT_BELOW(largest_gap(dofs, u, flexy_displacement(both->multigrid.state)),
                 1e-9 * largest_gap(dofs, u, NULL) + 1e-300);
    for (size_t k = 0;; k++) {
        const flexy_warning *one = flexy_warning_at(both->direct.state, k),
                            *other = flexy_warning_at(both->multigrid.state, k);
        ck_assert_str_eq(one ? one->kind : "none", other ? other->kind : "none");
        if (!one || !other)
            break;
        ASSERT_NEAR(one->time, other->time, 1e-12);
    }
    ck_assert_uint_eq(flexy_multigrid_work_done(both->direct.state).cycles, 0);
    ck_assert_uint_gt(flexy_multigrid_work_done(both->multigrid.state).cycles, 0);
    ck_assert_uint_eq(flexy_multigrid_work_done(both->multigrid.state).stalls, stalls);
    sample_free(&both->direct);
    sample_free(&both->multigrid);
}

static routes solve_statics(flexy_problem problem) {
    routes both = both_routes(problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(both.direct.state, &options, &error));
    ASSERT_OK(flexy_solve_static(both.multigrid.state, &options, &error));
    return both;
}

static void check_statics(flexy_problem problem) {
    routes both = solve_statics(problem);
    ck_assert(largest_gap(both.direct.dofs, flexy_displacement(both.direct.state), NULL) > 1e-3);
    assert_alike(&both, 0);
}

/* Clamped at u = 0, under gravity. The second support and load are there to be filled in. */
static flexy_support supports[3];
static flexy_load loads[2];

static flexy_problem clamped(flexy_problem problem) {
    supports[0] = (flexy_support){flexy_face(0, 0)};
    loads[0] = (flexy_load){FLEXY_GRAVITY, .value.constant = {0.002, -0.006, 0}};
    loads[0].value.constant[2] = problem.body.dim == 3 ? 0.001 : 0;
    problem.material.young = 1.4;
    problem.material.density = 1.2;
    problem.supports = supports;
    problem.loads = loads;
    problem.support_count = problem.load_count = 1;
    return problem;
}

static flexy_problem clamped_block(int dim, int degree) {
    const int cells = (dim == 2 ? 14 : 6) / degree;
    flexy_problem problem =
        clamped(rippled_problem(dim, SIZE, cells + 1, cells, dim == 2 ? 1 : cells - cells / 3));
    problem.method.degree = degree;
    return problem;
}

static flexy_problem on_mesh(int family, int degree) {
    static const flexy_selection wall = {sizeof wall, "u0"};
    flexy_problem problem = flexy_problem_defaults();
    problem.body =
        (flexy_body){.dim = FAMILY[family].dim, .mesh = irregular_block(family, degree > 1)};
    problem.method.degree = degree;
    problem = clamped(problem);
    supports[0] = (flexy_support){.selection = &wall};
    return problem;
}

/* The copy's product and diagonal, against the assembled ones. The state is far from rest, moves,
 * and is damped in every other run, which makes the tangent unsymmetric. */
TEST_EACH(the_matrix_free_product_is_the_tangents, 16) {
    static const char *const laws[] = {"hooke", "stvk", "neo-hookean"};
    seed_random(_i);
    flexy_problem problem =
        _i < FAMILIES ? on_mesh(_i, 2 + _i % 2) : clamped(warped_problem(2 + _i % 2));
    if (_i >= FAMILIES)
        problem.method.degree = 2 + random_below(_i % 2 ? 2 : 5);
    problem.material.law = flexy_law_named(laws[_i % 3]);
    problem.material.damping = _i / 2 % 2 ? 0.3 : 0;
    problem.method.solver = FLEXY_SOLVER_MULTIGRID;
    for (int rank = 0; flexy_backend_offered(rank + 1); rank++) {
        ck_assert_int_eq(setenv("FLEXY_PATH", flexy_backend_offered(rank), 1), 0);
        sample body = sample_new(&problem);
        flexy_state_set(body.state,
                        sample_turned(&body, random_rotation(body.dim), sample_noise(&body, 1e-4)),
                        sample_noise(&body, 0.01));
        fx_newton newton = {FX_FEW_SOLVES};
        ASSERT_OK(fx_newton_prepare(&newton, body.state, &error));
        fx_update_kinematics(body.state);
        fx_newton_linearise(&newton, (fx_coefficients){0.7, 1.9});
        ck_assert(fx_newton_factor(&newton, 3.1) && newton.solver.iterative);
        const fx_multigrid *multigrid = &newton.solver.iterative->multigrid;
        ck_assert(multigrid->finest.kernels);
        double *x = sample_noise(&body, 1), *expected = sample_vector(&body),
               *found = sample_vector(&body);
        fx_operator_apply(&newton.tangent.base, x, expected);
        fx_constrain_force(&multigrid->finest.constraints, expected);
        fx_finest_apply(&multigrid->finest, true, 1, x, found);
        ASSERT_BELOW(largest_gap(body.dofs, expected, found),
                     (problem.material.damping > 0 ? 1e-8 : 1e-11) *
                         largest_gap(body.dofs, expected, NULL));
        fx_operator_diagonal(&newton.tangent.base, expected);
        for (size_t dof = 0; dof < body.dofs; dof++)
            if (!newton.constrained[dof])
                ASSERT_NEAR(multigrid->diagonal[dof] / expected[dof], 1, 1e-10);
        fx_newton_free(&newton);
        sample_free(&body);
    }
}

TEST_EACH(statics_is_the_same_on_a_box_of_any_degree, 7) {
    check_statics(clamped_block(2 + (_i < 3), _i < 3 ? 1 + _i : _i < 5 ? _i - 2 : 2 * _i - 6));
}

TEST_EACH(statics_is_the_same_on_any_mesh, 2 * FAMILIES) {
    check_statics(on_mesh(_i / 2, 1 + _i % 2));
}

static void between_corners(flexy_problem *problem) {
    static const flexy_selection middle = {sizeof middle, .box = {{true, 0.9, 0.97}}};
    supports[1] = (flexy_support){flexy_face(1, 1), .selection = &middle};
    problem->support_count = 2;
}

/* Each of the ways in which equations can be constrained, or made unsymmetric. */
TEST_EACH(statics_is_the_same_with_any_support_load_or_method, 22) {
    static const flexy_selection roller = {sizeof roller, .is_roller = true};
    const int kind = _i / 2;
    flexy_problem problem =
        clamped_block(2 + (kind < 3 && _i % 2 == 0), kind == 6 || _i % 2 ? 1 : 2);
    if (kind == 0)
        problem.body.periodic[1] = true;
    if (kind == 1 || kind == 2)
        problem.support_count = 2;
    if (kind == 1)
        supports[1] = (flexy_support){flexy_face(1, 1), .selection = &roller};
    if (kind == 2)
        supports[1] = (flexy_support){flexy_face(0, 1), {false, true}, .move.constant = {0.06}};
    if (kind == 3 && problem.method.degree == 2)
        between_corners(&problem);
    if (kind == 4 || kind == 5)
        problem.load_count = 2;
    if (kind == 4)
        loads[1] =
            (flexy_load){FLEXY_FOLLOWING_PRESSURE, flexy_face(1, 1), .value.constant = {0.02}};
    if (kind == 5)
        loads[1] = (flexy_load){FLEXY_FLOOR, .value.constant = {-0.1}};
    if (kind == 6)
        problem.method.scheme = flexy_scheme_named(_i % 2 ? "nodal" : "simplex");
    if (kind == 7 || kind == 8)
        problem.method.alignment = flexy_alignment_named(kind == 7 ? "global" : "element");
    if (kind == 9)
        problem.method.tangent = FLEXY_TANGENT_WARPED;
    if (kind == 10) { /* free to slide along y */
        supports[0].slides[1] = true;
        loads[0].value.constant[1] = 0;
    }
    check_statics(problem);
}

TEST(the_scalar_back_end_assembles_and_agrees) {
    ck_assert_int_eq(setenv("FLEXY_PATH", "scalar", 1), 0);
    check_statics(clamped_block(2, 3));
}

TEST_EACH(the_units_do_not_matter, 2) {
    const double unit = _i ? 1e60 : 1e-60;
    flexy_problem problem = clamped_block(2, 2);
    problem.material.young *= unit;
    problem.material.density *= unit;
    check_statics(problem);
}

/* The load has no part in the mode that buckles, so only the test of stability can find it. Euler's
 * load is pi^2 E I / (4 L^2). A dead load's tangent is symmetric, and that of `nodal` is not; its
 * own load lies lower. */
TEST_EACH(a_straight_column_is_found_unstable_past_eulers_load_and_not_before, 4) {
    static const double size[3] = {9, 0.8};
    static const double share[] = {0.97, 1.03, 0.7, 1.3};
    const bool is_past = _i % 2, is_nodal = _i / 2;
    flexy_problem problem =
        clamped(block_problem(2, size, is_nodal ? 72 : 18, is_nodal ? 8 : 2, 1));
    problem.material.poisson = 0;
    if (is_nodal)
        problem.method.scheme = flexy_scheme_named("nodal");
    const double euler = FX_PI * FX_PI * 1.4 * pow(size[1], 3) / 12 / (4 * size[0] * size[0]);
    loads[0] = (flexy_load){FLEXY_FORCE, flexy_face(0, 1), .value.constant = {-euler * share[_i]}};
    routes both = solve_statics(problem);
    ck_assert(flexy_is_unstable(both.multigrid.state) == is_past);
    assert_alike(&both, 0);
}

static void turn_and_stretch(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    const double x = 1.2 * point->rest[0] + 0.05 * point->rest[1], y = 0.9 * point->rest[1];
    u[0] = cos(1.1) * x - sin(1.1) * y - point->rest[0];
    u[1] = sin(1.1) * x + cos(1.1) * y - point->rest[1];
}

/* The first update leaves the mixed form's gradients compressed by half. */
TEST(a_long_turn_in_one_step_needs_no_factors) {
    static const flexy_selection boundary = {sizeof boundary, "boundary"};
    flexy_problem problem = clamped_block(2, 2);
    supports[0] = (flexy_support){.move.function = turn_and_stretch, .selection = &boundary};
    check_statics(problem);
}

/* GMRES's own residual is small here long before the force is. */
TEST(a_thin_beam_under_following_pressure_is_the_same) {
    static const double size[3] = {1.1, 0.033};
    flexy_problem problem = clamped(block_problem(2, size, 4, 2, 1));
    problem.material.poisson = 0;
    problem.method.degree = 3;
    loads[0] = (flexy_load){FLEXY_FOLLOWING_PRESSURE, flexy_face(1, 1), .value.constant = {4e-7}};
    routes both = solve_statics(problem);
    assert_alike(&both, 0);
}

TEST(a_free_body_of_one_cell_is_not_called_unstable) {
    flexy_problem problem = block_problem(3, SIZE, 1, 1, 1);
    problem.material.young = 1.4;
    routes both = solve_statics(problem);
    ck_assert(!flexy_is_unstable(both.multigrid.state));
    assert_alike(&both, 0);
}

TEST(where_the_mass_outweighs_every_coupling_nothing_is_factored) {
    flexy_problem problem = clamped_block(3, 1);
    problem.method.solver = FLEXY_SOLVER_MULTIGRID;
    sample body = sample_new(&problem);
    fx_newton newton = {FX_MANY_SOLVES};
    ASSERT_OK(fx_newton_prepare(&newton, body.state, &error));
    fx_update_kinematics(body.state);
    fx_newton_linearise(&newton, (fx_coefficients){.displacement = 1});
    ck_assert(fx_newton_factor(&newton, 1e6) && !newton.solver.iterative->multigrid.coarsest);
    double *x = sample_noise(&body, 1), *solved = sample_vector(&body);
    fx_constrain_motion(&newton.solver.iterative->multigrid.finest.constraints, x);
    fx_operator_apply(&newton.tangent.base, x, solved);
    fx_solver_solve(&newton.solver, solved);
    ASSERT_BELOW(largest_gap(body.dofs, x, solved), 1e-9);
    fx_newton_free(&newton);
    sample_free(&body);
}

TEST(a_stall_is_left_to_factors) {
    flexy_problem problem = clamped_block(2, 3);
    problem.method.alignment = flexy_alignment_named("classical");
    problem.material.poisson = 0.499999;
    routes both = solve_statics(problem);
    assert_alike(&both, 1);
}

TEST_EACH(implicit_steps_are_the_same, 4) {
    flexy_problem problem = clamped_block(2 + (_i == 0), 1 + (_i != 1));
    problem.material.damping = _i == 2 ? 0.05 : 0;
    routes both = both_routes(problem);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(_i == 3 ? "generalised-alpha" : "implicit-euler");
    options.end = 4;
    options.step = 1;
    options.frames = 2;
    ASSERT_OK(flexy_solve_dynamic(both.direct.state, &options, &error));
    ASSERT_OK(flexy_solve_dynamic(both.multigrid.state, &options, &error));
    assert_alike(&both, 0);
}

/* Held, free, periodic, on a mesh, preloaded, and unsymmetric. */
TEST_EACH(modes_are_the_same, 6) {
    enum { COUNT = 5 };
    flexy_problem problem = _i == 3   ? on_mesh(TRIANGLES, 2)
                            : _i == 5 ? clamped(warped_problem(2))
                                      : clamped_block(2 + (_i == 0), 2);
    problem.support_count = _i != 1;
    problem.body.periodic[1] = _i == 2;
    if (_i == 5)
        problem.method.alignment = flexy_alignment_named("global");
    routes both = _i >= 4 ? solve_statics(problem) : both_routes(problem);
    const size_t dofs = both.direct.dofs;
    double expected[COUNT], found[COUNT], *shapes = calloc(dofs * 2 * COUNT, sizeof *shapes);
    ck_assert(shapes);
    ASSERT_OK(flexy_solve_modes(both.direct.state, COUNT, expected, shapes, &error));
    ASSERT_OK(flexy_solve_modes(both.multigrid.state, COUNT, found, shapes + COUNT * dofs, &error));
    for (size_t j = 0; j < COUNT; j++) {
        const bool is_rigid = _i == 1 && j < 3;
        ASSERT_NEAR(found[j], expected[j], (is_rigid ? 1e-5 : 1e-9) * expected[COUNT - 1]);
        if (!is_rigid)
            ASSERT_BELOW(largest_gap(dofs, shapes + j * dofs, shapes + (COUNT + j) * dofs), 1e-5);
    }
    free(shapes);
    assert_alike(&both, 0);
}

static sample solve_alone(flexy_problem problem) {
    problem.method.alignment = flexy_alignment_named("classical");
    sample body = sample_new(&problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    return body;
}

/* The larger has four levels, and enough points for threads. */
TEST(cycles_do_not_grow_with_the_grid_and_threads_change_no_bit) {
    sample body[3];
    for (int k = 0; k < 3; k++) {
        flexy_problem problem = clamped(rippled_problem(2, SIZE, k ? 88 : 11, k ? 72 : 9, 1));
        problem.method.solver = FLEXY_SOLVER_MULTIGRID;
        flexy_set_threads(k == 2 ? 3 : 1);
        body[k] = solve_alone(problem);
    }
    ASSERT_BELOW((double)flexy_multigrid_work_done(body[1].state).cycles,
                 1.5 * (double)flexy_multigrid_work_done(body[0].state).cycles);
    ck_assert_mem_eq(flexy_displacement(body[1].state), flexy_displacement(body[2].state),
                     body[1].dofs * sizeof(double));
    for (int k = 0; k < 3; k++)
        sample_free(&body[k]);
}

/* A thick block; a plate of as many nodes; the block when nearly incompressible, or told not to. */
TEST_EACH(multigrid_is_chosen_only_where_factors_are_dear, 4) {
    flexy_problem problem = clamped(_i == 1 ? rippled_problem(3, SIZE, 40, 30, 1)
                                            : rippled_problem(3, SIZE, 12, 11, 10));
    problem.material.poisson = _i == 2 ? 0.4999 : 0.3;
    problem.method.solver = _i == 3 ? FLEXY_SOLVER_DIRECT : FLEXY_SOLVER_AUTOMATIC;
    sample body = sample_new(&problem);
    fx_newton newton = {FX_FEW_SOLVES};
    ASSERT_OK(fx_newton_prepare(&newton, body.state, &error));
    ck_assert((newton.solver.iterative != NULL) == (_i == 0));
    fx_newton_free(&newton);
    sample_free(&body);
}
