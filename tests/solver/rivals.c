/* The rival alignments, the warped tangent, and the integrators that have a history. */
#include "model/tangent.h"
#include "tests/support/sample.h"

#include <stdlib.h>

/* Two uneven simplices that share no node, each cut into 2^dim. */
static flexy_problem simplex_pair(int dim, int degree) {
    static const double plane[] = {0, 0, 1.3, 0.1, 0.2, 0.9, 3, 0.2, 3.4, 1.1, 3.9, -0.1};
    static const double space[] = {0, 0,   0, 1.3, 0.1, 0,   0.2, 0.9,  0.1, 0.1, 0.3, 0.8,
                                   3, 0.2, 0, 3.4, 1.1, 0.2, 3.9, -0.1, 0,   3.2, 0.4, 1.2};
    static const size_t nodes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    static const flexy_block blocks[] = {{FLEXY_TRIANGLE, 1, 2, nodes},
                                         {FLEXY_TETRAHEDRON, 1, 2, nodes}};
    static const flexy_arrays meshes[] = {{6, 1, 0, plane, &blocks[0], .refinements = 1},
                                          {8, 1, 0, space, &blocks[1], .refinements = 1}};
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){dim, .mesh = &meshes[dim - 2]};
    problem.method.degree = degree;
    return problem;
}

static sample aligned(flexy_problem problem, const char *alignment) {
    problem.method.alignment = flexy_alignment_named(alignment);
    return sample_new(&problem);
}

static double relative_gap(size_t count, const double *a, const double *b) {
    return largest_gap(count, a, b) / largest_gap(count, b, NULL);
}

static double gap_between(flexy_problem problem, const char *one, const char *other) {
    sample a = aligned(problem, one), b = aligned(problem, other);
    const double *u = sample_turned(&a, random_rotation(a.dim), sample_noise(&a, 0.02));
    const double gap = relative_gap(a.dofs, sample_force(&a, u, NULL), sample_force(&b, u, NULL));
    sample_free(&a);
    sample_free(&b);
    return gap;
}

TEST_EACH(element_is_local_on_linear_simplices_and_global_on_one_cell, 2) {
    ASSERT_BELOW(gap_between(simplex_pair(2 + _i, 1), "element", "local"), 1e-12);
    ck_assert(gap_between(simplex_pair(2 + _i, 2), "element", "local") > 1e-3);
    flexy_problem problem = warped_problem(2 + _i);
    problem.method.scheme = flexy_scheme_named("simplex");
    ASSERT_BELOW(gap_between(problem, "element", "local"), 1e-12);
    problem.method.scheme = flexy_scheme_named("variational");
    ck_assert(gap_between(problem, "element", "global") > 1e-3);
    problem.body.cells[0] = problem.body.cells[1] = problem.body.cells[2] = 1;
    ASSERT_BELOW(gap_between(problem, "element", "global"), 1e-12);
}

TEST_EACH(each_piece_turns_alone_and_the_tangent_is_exact_on_simplices, 2 * 2 * 3) {
    sample body = aligned(simplex_pair(2 + _i % 2, 1 + _i / 4), _i / 2 % 2 ? "hybrid" : "element");
    const double *none = sample_vector(&body), *noise = sample_noise(&body, 0.005);
    const tensor R[2] = {random_rotation(body.dim), random_rotation(body.dim)};
    double *u[2];
    for (int k = 0; k < 2; k++) {
        u[k] = sample_turned(&body, R[0], k ? noise : none);
        const double *other = sample_turned(&body, R[1], k ? noise : none);
        for (size_t dof = 0; dof < body.dofs; dof++)
            if (flexy_node_point(body.model, dof / (size_t)body.dim).rest[0] > 2)
                u[k][dof] = other[dof];
    }
    ASSERT_BELOW(largest_gap(body.dofs, sample_force(&body, u[0], NULL), NULL), 1e-13);
    ASSERT_BELOW(tangent_gap(&body, u[1], none), 1e-7);
    sample_free(&body);
}

/* In the mean axes the displacement has no moment of mass about the centre. */
TEST_EACH(hybrid_takes_the_mean_axes, 2 * 2) {
    flexy_problem problem = rippled_problem(2 + _i % 2, (const double[]){2, 1, 0.6}, 3, 2, 2);
    problem.method.rotation = flexy_extractor_named(_i / 2 ? "curl" : "polar");
    sample body = aligned(problem, "hybrid");
    const double *u = sample_turned(&body, random_rotation(body.dim), sample_noise(&body, 0.1));
    flexy_state_set(body.state, u, NULL);
    const tensor R = sample_probe(&body, FLEXY_ROTATION, NULL);
    const vector centre = tensor_row(sample_probe(&body, FLEXY_CENTRE, NULL), 0);
    vector moment = {{0}};
    for (size_t node = 0; node < body.nodes; node++) {
        const flexy_point point = flexy_node_point(body.model, node);
        const vector X = vector_at(point.rest, 3, 0);
        const vector x = vector_sub(vector_add(X, vector_at(u, body.dim, node)), centre);
        moment = vector_axpy(moment, flexy_node_mass(body.model, node),
                             vector_cross(X, tensor_tapply(R, x)));
    }
    ASSERT_BELOW(vector_norm(moment), 1e-13);
    sample_free(&body);
}

static double *turned_nodes(sample *body, tensor R, const double *x) {
    double *y = sample_vector(body);
    for (size_t node = 0; node < body->nodes; node++)
        vector_store(y, body->dim, node, tensor_apply(R, vector_at(x, body->dim, node)));
    return y;
}

static double *tangent_times(sample *body, const double *u, bool is_warped, const double *x) {
    double *y = sample_vector(body);
    flexy_state_set(body->state, u, NULL);
    ASSERT_OK(fx_reserve_tangent(body->state, &error));
    fx_update_kinematics(body->state);
    const fx_tangent K = fx_linearise(body->state, (fx_coefficients){1, 0, is_warped});
    fx_operator_apply(&K.base, x, y);
    if (K.base.precise_product) {
        double *precise = sample_vector(body);
        K.base.precise_product(&K.base, x, precise);
        ASSERT_BELOW(relative_gap(body->dofs, precise, y), 1e-12);
    }
    return y;
}

/* Swollen by a tenth and turned by R, every point has the rotation R. */
static void assert_warps(const flexy_problem *problem) {
    sample body = sample_new(problem);
    const tensor R = random_rotation(body.dim);
    const double *none = sample_vector(&body), *x = sample_noise(&body, 1);
    const double *u = sample_turned(&body, tensor_scale(1.1, R), none);
    const double *expected = turned_nodes(&body, R, tangent_times(&body, none, false, x));
    const double *turned = turned_nodes(&body, R, x);
    ASSERT_BELOW(relative_gap(body.dofs, tangent_times(&body, u, true, turned), expected), 1e-12);
    ck_assert(relative_gap(body.dofs, tangent_times(&body, u, false, turned), expected) > 1e-4);
    sample_free(&body);
}

TEST_EACH(the_warped_tangent_is_the_rest_stiffness_turned, 2 * 2) {
    setenv("FLEXY_PATH", _i / 2 ? "scalar" : "", 1);
    const int dim = 2 + _i % 2;
    for (int shape = 0; shape < 3; shape++) {
        flexy_problem problem = shape ? simplex_pair(dim, shape) : warped_problem(dim);
        for (const flexy_law *const *law = flexy_laws(); *law; law++) {
            problem.material.law = *law;
            assert_warps(&problem);
        }
        problem.material.law = flexy_laws()[0];
        problem.method.alignment = flexy_alignment_named(shape == 1 ? "hybrid" : "element");
        assert_warps(&problem);
    }
    for (int k = 0; k < 2; k++) {
        flexy_problem problem = warped_problem(dim);
        problem.method.scheme = flexy_scheme_named(k ? "simplex" : "nodal");
        assert_warps(&problem);
    }
}

static sample solved(flexy_problem problem, flexy_tangent tangent) {
    problem.method.tangent = tangent;
    sample body = sample_new(&problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    return body;
}

/* A straight column at a half, and at twice, Euler's load. */
TEST_EACH(warping_hides_no_instability_and_changes_no_frequency, 2) {
    static const double size[3] = {1, 0.05};
    flexy_problem problem = block_problem(2, size, 4, 1, 1);
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){FLEXY_FORCE, flexy_face(0, 1), {{-(_i ? 2 : 0.5) * 2.8e-5}}};
    problem.support_count = problem.load_count = 1;
    double frequency[2] = {0};
    for (int k = 0; k < 2; k++) {
        sample body = solved(problem, k ? FLEXY_TANGENT_WARPED : FLEXY_TANGENT_EXACT);
        ck_assert_int_eq(flexy_is_unstable(body.state), _i);
        if (!_i)
            ASSERT_OK(flexy_solve_modes(body.state, 1, &frequency[k], NULL, &error));
        sample_free(&body);
    }
    ASSERT_NEAR(frequency[1], frequency[0], 1e-7 * frequency[0]);
}

TEST(a_body_on_one_pin_hangs_the_same_under_warping) {
    flexy_problem problem = warped_problem(2);
    problem.supports = &(flexy_support){{{true, true}, {0, 1}}};
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0, -0.002}}};
    problem.support_count = problem.load_count = 1;
    sample exact = solved(problem, FLEXY_TANGENT_EXACT),
           warped = solved(problem, FLEXY_TANGENT_WARPED);
    ASSERT_BELOW(
        relative_gap(exact.dofs, flexy_displacement(warped.state), flexy_displacement(exact.state)),
        1e-7);
    sample_free(&exact);
    sample_free(&warped);
}

/* The error of a vibration, and the steps that it took. */
static double vibration_error(const char *integrator, double tolerance, int frames, double *steps) {
    static const double size[3] = {2, 1};
    flexy_problem problem = block_problem(2, size, 2, 1, 1);
    problem.method.degree = 1;
    sample body[2] = {sample_new(&problem), sample_new(&problem)};
    const tensor stretch = {{{1.05, 0.02}, {0, 0.97}, {0, 0, 1}}};
    for (int k = 0; k < 2; k++) {
        flexy_state_set(body[k].state, sample_turned(&body[k], stretch, sample_vector(&body[k])),
                        NULL);
        flexy_dynamic_options options = flexy_dynamic_defaults();
        options.integrator = flexy_integrator_named(k ? "rk45" : integrator);
        options.tolerance = k ? 1e-12 : tolerance;
        options.spectral_radius = 0.2;
        options.end = 3;
        options.frames = frames;
        ASSERT_OK(flexy_solve_dynamic(body[k].state, &options, &error));
    }
    *steps = (double)flexy_work_done(body[0].state).steps;
    const double error =
        largest_gap(body->dofs, flexy_velocity(body[0].state), flexy_velocity(body[1].state));
    sample_free(&body[0]);
    sample_free(&body[1]);
    return error;
}

TEST_EACH(unequal_steps_keep_the_second_order, 2) {
    const char *name = _i ? "bdf2" : "generalised-alpha";
    double few, many;
    const double coarse = vibration_error(name, 1e-6, 1, &few),
                 fine = vibration_error(name, 1e-9, 1, &many);
    ASSERT_NEAR(log(coarse / fine) / log(many / few), 2, 0.2);
    ASSERT_BELOW(vibration_error(name, 1e-9, 37, &many),
                 2 * fine); /* each frame cuts a step short */
}
