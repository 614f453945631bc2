#include "tests/support/sample.h"

static const double BAR[3] = {4, 1, 1};

static flexy_status settle(sample *body, flexy_error *error) {
    const flexy_static_options options = flexy_static_defaults();
    return flexy_solve_static(body->state, &options, error);
}

static void hold(flexy_problem *problem, const flexy_support *supports, size_t support_count,
                 const flexy_load *loads, size_t load_count) {
    problem->supports = supports;
    problem->support_count = support_count;
    problem->loads = loads;
    problem->load_count = load_count;
}

TEST_EACH(a_bar_stretches_by_its_load_over_its_stiffness, 2 * 3) {
    static const char *const schemes[] = {"variational", "nodal", "simplex"};
    flexy_problem problem = block_problem(2 + _i % 2, BAR, 3, 1, 1);
    problem.method.scheme = flexy_scheme_named(schemes[_i / 2]);
    problem.material.poisson = 0;
    const flexy_place wall = flexy_face(0, 0), end = flexy_face(0, 1);
    hold(&problem, &(flexy_support){wall}, 1, &(flexy_load){FLEXY_FORCE, end, {{1e-7}}}, 1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    ASSERT_NEAR(sample_probe(&body, FLEXY_DISPLACEMENT, &end).m[0][0], 4e-7,
                _i == 5 ? 2e-8 : 1e-15);
    ASSERT_NEAR(sample_probe(&body, FLEXY_REACTION, &wall).m[0][0], -1e-7, 1e-15);
    ck_assert(!flexy_is_unstable(body.state));
    sample_free(&body);
}

/* A bent beam only stiffens, so nothing should be taken for a snap, though a blend's tangent is not
 * symmetric. */
TEST_EACH(a_blended_beam_bends_in_the_steps_asked_for, 4) {
    static const char *const blends[] = {"global", "element", "hybrid", "window"};
    flexy_problem problem = block_problem(2, (double[]){27, 0.9, 1}, 10, 1, 1);
    problem.method.degree = 2;
    problem.method.alignment = flexy_alignment_named(blends[_i]);
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1,
         &(flexy_load){FLEXY_FORCE, flexy_face(0, 1), {{0, -2e-4}}}, 1);
    sample body = sample_new(&problem);
    flexy_static_options options = flexy_static_defaults();
    options.steps = 4;
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    ck_assert_uint_eq(flexy_work_done(body.state).steps, 4);
    ck_assert(!flexy_is_unstable(body.state));
    sample_free(&body);
}

TEST(a_body_on_one_pin_hangs_under_it) {
    flexy_problem problem = block_problem(2, BAR, 4, 1, 1);
    const flexy_place pin = {{true, true}, {0, 0}};
    hold(&problem, &(flexy_support){pin}, 1, &(flexy_load){FLEXY_GRAVITY, .value = {{0, -1e-4}}},
         1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    const tensor centre = sample_probe(&body, FLEXY_CENTRE, NULL);
    ASSERT_NEAR(centre.m[0][0], 0, 1e-8);
    ASSERT_NEAR(centre.m[0][1], -hypot(2, 0.5), 0.02);
    sample_free(&body);
}

TEST(a_loose_body_is_said_to_drift) {
    flexy_problem problem = block_problem(2, BAR, 2, 1, 1);
    hold(&problem, &(flexy_support){flexy_face(0, 0), {false, true}}, 1,
         &(flexy_load){FLEXY_GRAVITY, .value = {{0, -1}}}, 1);
    sample body = sample_new(&problem);
    flexy_error error;
    ck_assert_int_eq(settle(&body, &error), FLEXY_NOT_CONVERGED);
    ASSERT_CONTAINS(error.message, "drift");
    ASSERT_CONTAINS(error.message, "along y");
    ASSERT_NEAR(largest_gap(body.dofs, flexy_displacement(body.state), NULL), 0, 0);
    sample_free(&body);
}

/* Euler's load for a clamped column is pi^2 EI / 4L^2. */
TEST_EACH(a_straight_column_is_unstable_past_eulers_load, 2) {
    static const double column[3] = {40, 1, 1};
    const double euler = FX_PI * FX_PI / 12 / (4 * 40 * 40);
    flexy_problem problem = block_problem(2, column, 8, 1, 1);
    problem.method.degree = 3;
    problem.material.poisson = 0;
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1,
         &(flexy_load){FLEXY_FORCE, flexy_face(0, 1), {{-(_i ? 1.1 : 0.9) * euler}}}, 1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    ck_assert_int_eq(flexy_is_unstable(body.state), _i);
    sample_free(&body);
}

TEST_EACH(a_floor_alone_carries_the_weight, 2 * 2) {
    const int dim = 2 + _i % 2;
    const double height = _i / 2 ? -3 : 0;
    flexy_problem problem = block_problem(dim, BAR, 2, 2, 2);
    problem.material.poisson = 0;
    flexy_load loads[] = {{FLEXY_GRAVITY}, {FLEXY_FLOOR, .value = {{height, 1}}}};
    loads[0].value.constant[dim - 1] = -0.01;
    hold(&problem, NULL, 0, loads, 2);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    const flexy_place top = flexy_face(dim - 1, 1), base = flexy_face(dim - 1, 0);
    const double low = sample_probe(&body, FLEXY_POSITION, &base).m[0][dim - 1];
    ASSERT_NEAR(low, height - 5e-4, 5e-4);
    ASSERT_NEAR(sample_probe(&body, FLEXY_POSITION, &top).m[0][dim - 1] - low, 1 - 0.01 / 2, 1e-9);
    sample_free(&body);
}

TEST(an_interrupt_leaves_the_last_equilibrium) {
    flexy_problem problem = block_problem(2, BAR, 2, 1, 1);
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1,
         &(flexy_load){FLEXY_GRAVITY, .value = {{0, -1e-3}}}, 1);
    sample body = sample_new(&problem);
    static const volatile sig_atomic_t raised = 1;
    flexy_static_options options = flexy_static_defaults();
    options.interrupt = &raised;
    ck_assert_int_eq(flexy_solve_static(body.state, &options, NULL), FLEXY_STOPPED);
    ASSERT_NEAR(flexy_time(body.state), 0, 0);
    sample_free(&body);
}

typedef struct {
    tensor frame;
    double size[3];
} placed_strip;

static void strip_map(const flexy_point *point, const void *context, double X[3]) {
    const placed_strip *strip = context;
    const vector along = {{strip->size[0] * (3 + point->box[0]), strip->size[1] * point->box[1],
                           strip->size[2] * point->box[2]}};
    vector_store(X, 3, 0, tensor_apply(strip->frame, along));
}

/* Strips, rods and plates, in one step to PL^2/EI = 2, where the elastica deflects 0.4934574804 L.
 */
TEST_EACH(thin_bodies_converge_in_any_units_and_orientation, 12) {
    seed_random(_i);
    const int dim = _i % 3 == 0 ? 2 : 3;
    const double L = pow(10, random_between(-6, 3)), H = L / (_i % 2 ? 1000 : 100),
                 E = pow(10, random_between(-3, 11));
    const double width = dim == 2 ? 1 : _i % 3 == 1 ? H : L / 2;
    const placed_strip strip = {random_rotation(dim), {L, _i / 6 ? -H : H, width}};
    flexy_problem problem = block_problem(dim, strip.size, 4, 1, 1);
    problem.body.map = (flexy_field){.function = strip_map, .context = &strip};
    problem.method.degree = 5;
    problem.material.young = E;
    problem.material.poisson = 0;
    const flexy_place end = flexy_face(0, 1);
    flexy_load load = {FLEXY_FORCE, end};
    const vector across = tensor_column(strip.frame, 1);
    vector_store(load.value.constant, 3, 0,
                 vector_scale(2 * E * width * H * H * H / 12 / (L * L), across));
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1, &load, 1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    ASSERT_NEAR(vector_dot(tensor_row(sample_probe(&body, FLEXY_DISPLACEMENT, &end), 0), across) /
                    L,
                0.4934574804, 2.5e-4);
    ck_assert(!flexy_is_unstable(body.state));
    sample_free(&body);
}

static uint64_t iterations_to_bend(int dim, const char *law, double slenderness) {
    const double size[3] = {slenderness, 1, 1};
    flexy_problem problem = block_problem(dim, size, 6, 1, 1);
    problem.method.degree = 3;
    problem.material.law = flexy_law_named(law);
    const double load = 2.0 / 12 / (slenderness * slenderness);
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1,
         &(flexy_load){FLEXY_FORCE, flexy_face(0, 1), {{0, -load}}}, 1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    const uint64_t iterations = flexy_work_done(body.state).iterations;
    sample_free(&body);
    return iterations;
}

/* The beams follow one elastica, so only a false stretch could set them apart. */
TEST_EACH(a_thin_beam_takes_hardly_more_iterations_than_a_thick_one, 2 * 3) {
    static const char *const laws[] = {"hooke", "stvk", "neo-hookean"};
    ck_assert_uint_le(iterations_to_bend(2 + _i % 2, laws[_i / 2], 500),
                      iterations_to_bend(2 + _i % 2, laws[_i / 2], 10) + 2);
}

/* At 1.5 times Euler's load the elastica's tip lies 0.7886 L to one side: 2 k / K(k), where
 * K(k) = sqrt(1.5) pi / 2. */
TEST_EACH(a_column_buckles_the_way_that_it_is_pushed, 2 * 3 * 5) {
    static const int steps[] = {1, 2, 4, 5, 10};
    static const double pushes[] = {1e-3, 1e-5, -1e-3}, column[3] = {100, 1, 1};
    const double load = 1.5 * FX_PI * FX_PI / 12 / (4 * 100 * 100), push = pushes[_i / 2 % 3];
    flexy_problem problem = block_problem(2, column, 8, 1, 1);
    problem.method.degree = 4;
    problem.material.law = flexy_law_named(_i % 2 ? "stvk" : "hooke");
    problem.material.poisson = 0;
    const flexy_place end = flexy_face(0, 1);
    hold(&problem, &(flexy_support){flexy_face(0, 0)}, 1,
         &(flexy_load){FLEXY_FORCE, end, {{-load, push * load}}}, 1);
    sample body = sample_new(&problem);
    flexy_static_options options = flexy_static_defaults();
    options.steps = steps[_i / 6];
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    ASSERT_NEAR(sample_probe(&body, FLEXY_DISPLACEMENT, &end).m[0][1] / 100, copysign(0.7886, push),
                2e-3);
    sample_free(&body);
}

/* A strip that is free to slide sideways, at twice Euler's load, pi^2 E h^3 / (48 L^2). */
TEST_EACH(a_free_column_is_unstable_with_any_extractor, 2) {
    static const double size[3] = {3.1, 0.2, 1};
    const double P = 2 * FX_PI * FX_PI * pow(size[1], 3) / (48 * size[0] * size[0]);
    const flexy_support roller = {flexy_face(0, 0), .slides = {false, true}};
    const flexy_load thrust = {FLEXY_FORCE, flexy_face(0, 1), {{-P}}};
    flexy_problem problem = block_problem(2, size, 6, 1, 1);
    problem.material.poisson = 0;
    problem.method.degree = 3;
    problem.method.rotation = flexy_extractor_named(_i ? "curl" : "polar");
    hold(&problem, &roller, 1, &thrust, 1);
    sample body = sample_new(&problem);
    ASSERT_OK(settle(&body, &error));
    ck_assert(flexy_is_unstable(body.state));
    sample_free(&body);
}
