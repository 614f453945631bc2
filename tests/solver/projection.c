/* The projected volumetric term: its force, tangent and stress, and what is refused. */
#include "math/array.h"
#include "tests/support/irregular.h"
#include "tests/support/sample.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static const char *const LAWS[] = {"hooke", "stvk", "neo-hookean", "fixed-corotated",
                                   "stable-neo-hookean"};

static flexy_problem projected(flexy_problem problem, const char *law, double poisson) {
    problem.method.volumetric = FLEXY_VOLUMETRIC_PROJECTED;
    problem.material.law = flexy_law_named(law);
    problem.material.young = 2.3;
    problem.material.poisson = poisson;
    problem.material.young_factor.constant[0] = 1.7;
    return problem;
}

static flexy_problem on_mesh(int family, int degree, bool is_curved) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){FAMILY[family].dim, .mesh = irregular_block(family, is_curved)};
    problem.method.degree = degree;
    return problem;
}

static const double *turned(sample *body) {
    return sample_turned(body, random_rotation(body->dim), sample_noise(body, 0.002));
}

static double stored(sample *body, const double *u) {
    flexy_state_set(body->state, u, NULL);
    return sample_probe(body, FLEXY_ENERGY, NULL).m[0][1];
}

static void assert_gradient(sample *body, const double *u) {
    const double step = 1e-6, *direction = sample_noise(body, 1);
    double slope = 0;
    for (int side = -1; side <= 1; side += 2) {
        double *moved = memcpy(sample_vector(body), u, body->dofs * sizeof *u);
        array_axpy(body->dofs, moved, side * step, direction);
        slope += side * stored(body, moved) / (2 * step);
    }
    const double *force = sample_force(body, u, sample_vector(body));
    ASSERT_NEAR(array_dot(body->dofs, force, direction), -slope,
                1e-6 * sqrt(array_dot(body->dofs, force, force)));
}

/* Without damping the tangent is applied point by point, and with it by its assembled entries. */
static void assert_tangent(flexy_problem problem, bool is_gradient) {
    for (int damped = 0; damped < 2; damped++) {
        problem.material.damping = 0.3 * damped;
        sample body = sample_new(&problem);
        const double *u = turned(&body);
        ASSERT_BELOW(tangent_gap(&body, u, sample_noise(&body, 0.1)), 1e-7);
        if (is_gradient)
            assert_gradient(&body, u);
        sample_free(&body);
    }
}

TEST_EACH(each_laws_force_is_a_gradient_with_an_exact_tangent, 2 * LENGTH(LAWS)) {
    flexy_problem problem = projected(warped_problem(2 + _i % 2), LAWS[_i / 2], 0.47);
    problem.method.degree = 1 + _i % 3;
    assert_tangent(problem, true);
}

TEST_EACH(the_tangent_is_exact_under_every_alignment, 2) {
    flexy_problem problem = projected(warped_problem(2 + _i), "hooke", 0.47);
    problem.method.delta = 0.3;
    for (const flexy_alignment *const *alignment = flexy_alignments(); *alignment; alignment++) {
        problem.method.alignment = *alignment;
        assert_tangent(problem, !(*alignment)->blend);
    }
}

/* Gram and Schmidt's rotation, under which theta is not stationary. */
static void first_column(int dim, size_t count, const double *F, double *R,
                         const flexy_method *method) {
    (void)dim, (void)method;
    for (; count > 0; count--, F += 9, R += 9) {
        const double length = hypot(F[0], F[3]), c = F[0] / length, s = F[3] / length;
        tensor_store(R, (tensor){{{c, -s}, {s, c}, {0, 0, 1}}});
    }
}

TEST(the_tangent_follows_an_extractor_of_the_users_own) {
    flexy_problem problem = projected(warped_problem(2), "hooke", 0.47);
    problem.method.rotation = &(flexy_extractor){"qr", .extract = first_column};
    assert_tangent(problem, false);
}

static const flexy_selection FAR = {sizeof FAR, "far"};

/* The force, its change, the energy, and the stress at every node, in one array. */
static double *measure(const flexy_problem *problem, const char *backend, size_t ends[4]) {
    setenv("FLEXY_PATH", backend, 1);
    seed_random(3);
    sample body = sample_new(problem);
    const size_t n = body.dofs;
    memcpy(ends, (size_t[]){n, 2 * n, 2 * n + 1, 2 * n + 1 + 9 * body.nodes}, 4 * sizeof *ends);
    double *found = kept_memory(ends[3] * sizeof *found);
    const double *u = turned(&body), *v = sample_noise(&body, 0.1);
    memcpy(found, sample_force(&body, u, v), n * sizeof *found);
    ASSERT_OK(
        flexy_force_variation(body.state, sample_noise(&body, 1), 0.9, 0.4, found + n, &error));
    found[2 * n] = stored(&body, u);
    ASSERT_OK(flexy_nodal_field(body.state, FLEXY_STRESS, found + ends[2], &error));
    sample_free(&body);
    return found;
}

static void assert_back_ends_agree(const flexy_problem *problem) {
    size_t ends[4];
    const double *expected = measure(problem, "scalar", ends);
    for (int rank = 0; flexy_backend_offered(rank + 1); rank++) {
        const double *found = measure(problem, flexy_backend_offered(rank), ends);
        for (size_t k = 0, start = 0; k < 4; start = ends[k++])
            ASSERT_BELOW(largest_gap(ends[k] - start, found + start, expected + start),
                         1e-10 * largest_gap(ends[k] - start, expected + start, NULL));
    }
}

TEST_EACH(two_materials_on_every_shape_have_their_tangent_on_every_back_end, 2 * FAMILIES) {
    flexy_problem problem =
        projected(on_mesh(_i / 2, 2 + _i % 2, _i % 3 != 0), LAWS[_i % LENGTH(LAWS)], 0.47);
    flexy_material materials[2] = {problem.material,
                                   projected(problem, LAWS[_i / 2], -0.2).material};
    materials[0].damping = 0.07;
    materials[1].selection = &FAR;
    problem.materials = materials;
    problem.material_count = 2;
    sample body = sample_new(&problem);
    const double *u = turned(&body);
    ASSERT_BELOW(tangent_gap(&body, u, sample_noise(&body, 0.1)), 1e-6);
    assert_gradient(&body, u);
    sample_free(&body);
    assert_back_ends_agree(&problem);
}

/* At ν = 0 there is nothing to project; and a uniform state is its own projection. */
TEST_EACH(what_needs_no_projection_is_as_under_full, 4 * LENGTH(LAWS)) {
    const int dim = 2 + _i % 2;
    const bool is_uniform = _i / 2 % 2;
    flexy_problem problem = projected(warped_problem(dim), LAWS[_i / 4], is_uniform ? 0.45 : 0);
    problem.body.plane_stress = dim == 2 && _i / 4 % 2;
    sample body = sample_new(&problem);
    problem.method.volumetric = FLEXY_VOLUMETRIC_FULL;
    sample full = sample_new(&problem);
    const tensor F = {{{1.2, 0.3, 0.1 * (dim - 2)}, {-0.5, 0.9}, {0, 0, 1 + 0.2 * (dim - 2)}}};
    const double *u = is_uniform ? sample_turned(&body, F, sample_vector(&body)) : turned(&body);
    ASSERT_BELOW(largest_gap(body.dofs, sample_force(&body, u, NULL), sample_force(&full, u, NULL)),
                 1e-12);
    ASSERT_NEAR(stored(&body, u), stored(&full, u), 1e-12);
    const flexy_place corner = {{true, true, dim == 3}, {1, 0, 1}};
    const tensor own = sample_probe(&body, FLEXY_STRESS, &corner),
                 theirs = sample_probe(&full, FLEXY_STRESS, &corner);
    ASSERT_BELOW(largest_gap(9, (const double *)&own, (const double *)&theirs), 1e-12);
    sample_free(&body);
    sample_free(&full);
}

/* Where u = (X + 2 Y + Z)^(k + 1) along x, theta is a polynomial of degree k in space. It is kept
 * on any straight cell if k is within the projection's degree, and otherwise is not. */
TEST_EACH(the_projection_keeps_the_polynomials_of_its_degree_and_no_more, 2 * FAMILIES) {
    const int degree = 2 + _i % 2, kept = degree - (FAMILY[_i / 2].simplices > 0 ? 2 : 1);
    flexy_problem problem = projected(on_mesh(_i / 2, degree, false), "hooke", 0.4);
    problem.method.alignment = flexy_alignment_named("classical");
    sample body = sample_new(&problem);
    const double mu = 1.7 * 2.3 / 2.8, lambda = 4 * mu;
    double *stress = kept_memory(9 * body.nodes * sizeof *stress),
           *slope = kept_memory(body.nodes * sizeof *slope);
    for (int k = kept; k <= kept + 1; k++) {
        double *u = sample_vector(&body), worst = 0;
        for (size_t node = 0; node < body.nodes; node++) {
            const flexy_point X = flexy_node_point(body.model, node);
            const double s = X.rest[0] + 2 * X.rest[1] + X.rest[2];
            u[node * (size_t)body.dim] = pow(s, k + 1);
            slope[node] = (k + 1) * pow(s, k);
        }
        flexy_state_set(body.state, u, NULL);
        ASSERT_OK(flexy_nodal_field(body.state, FLEXY_STRESS, stress, &error));
        for (size_t node = 0; node < body.nodes; node++)
            worst = fmax(worst, fabs(stress[9 * node + 8] - lambda * slope[node]));
        ck_assert_msg(k == kept ? worst < 1e-10 : worst > 1e-3, "degree %d: %g", k, worst);
    }
    sample_free(&body);
}

static void half_ring(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    X[0] = (1 + 0.4 * point->box[1]) * cos(FX_PI * point->box[0]);
    X[1] = (1 + 0.4 * point->box[1]) * sin(FX_PI * point->box[0]);
}

TEST(a_cell_whose_corners_lie_in_a_line_has_its_polynomials) {
    flexy_problem problem = projected(flexy_problem_defaults(), "hooke", 0.47);
    problem.body.map.function = half_ring;
    problem.method.degree = 6;
    assert_tangent(problem, true);
}

static const double STRIP[3] = {10, 0.7, 0.5};

static sample bent_strip(const char *law, double poisson, flexy_load_kind kind, double load) {
    flexy_problem problem = projected(block_problem(2, STRIP, 6, 1, 1), law, poisson);
    problem.method.degree = 3;
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){kind, {{kind == FLEXY_FORCE}, {1}}, {{0, -load}}};
    problem.support_count = problem.load_count = 1;
    return sample_new(&problem);
}

/* The tip turns by over 80 degrees. */
TEST_EACH(newtons_method_takes_a_large_rotation_as_at_an_ordinary_ratio, LENGTH(LAWS)) {
    uint64_t iterations[2];
    for (int k = 0; k < 2; k++) {
        sample body = bent_strip(LAWS[_i], k ? 0.49999 : 0.3, FLEXY_FORCE, 0.015);
        flexy_static_options options = flexy_static_defaults();
        options.steps = 4;
        ASSERT_OK(flexy_solve_static(body.state, &options, &error));
        const flexy_place tip = flexy_face(0, 1);
        ck_assert(sample_probe(&body, FLEXY_DISPLACEMENT, &tip).m[0][1] < -8);
        iterations[k] = flexy_work_done(body.state).iterations;
        sample_free(&body);
    }
    ck_assert_uint_le(iterations[1], iterations[0] + 2);
}

TEST_EACH(long_implicit_steps_converge, LENGTH(LAWS)) {
    sample body = bent_strip(LAWS[_i], 0.49999, FLEXY_GRAVITY, 1e-3);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named("implicit-euler");
    options.end = 200;
    options.step = 20;
    options.frames = 1;
    ASSERT_OK(flexy_solve_dynamic(body.state, &options, &error));
    const flexy_place tip = flexy_face(0, 1);
    ck_assert(sample_probe(&body, FLEXY_DISPLACEMENT, &tip).m[0][1] < -5);
    sample_free(&body);
}

static void assert_refused(const flexy_problem *problem, const char *words) {
    flexy_model *model;
    flexy_error error;
    ck_assert_int_eq(flexy_model_new(problem, &model, &error), FLEXY_INVALID);
    ck_assert_str_eq(error.subject, "method.volumetric");
    ASSERT_CONTAINS(error.message, words);
}

TEST(what_has_no_term_to_project_is_refused) {
    flexy_problem problem = projected(warped_problem(2), "arap", 0.4);
    assert_refused(&problem, "the law arap has no volumetric term");
    const flexy_law copy = *flexy_law_named("hooke");
    problem.material.law = &copy;
    assert_refused(&problem, "the law hooke is a plug-in");
    problem = projected(problem, "hooke", 0.4);
    for (const flexy_scheme *const *scheme = flexy_schemes() + 1; *scheme; scheme++) {
        problem.method.scheme = *scheme;
        assert_refused(&problem, formatted("the scheme %s has", (*scheme)->name));
    }
    problem.method.scheme = &(flexy_scheme){"routine"};
    assert_refused(&problem, "the scheme routine has no volumetric term");
    problem = projected(on_mesh(TETRAHEDRA, 1, false), "hooke", 0.4);
    assert_refused(&problem, "raise method.degree to 2 or 3");
    problem = projected(on_mesh(MIXED_CELLS, 1, false), "hooke", 0.4);
    assert_refused(&problem, "a linear triangle");
    flexy_material materials[2] = {problem.material, problem.material};
    materials[1].stiffness = (const double[9]){2, 1, 0, 1, 2, 0, 0, 0, 1};
    problem.materials = materials;
    problem.material_count = 2;
    assert_refused(&problem, "a stiffness matrix, in material.1,");
    problem.method.volumetric = (flexy_volumetric)2;
    assert_refused(&problem, "full or projected");
}
