#include "tests/solver/tables.h"
#include "tests/support/sample.h"

static const double BLOCK[3] = {2, 1, 0.5};
static const flexy_load WEIGHT = {FLEXY_GRAVITY, .value = {{0, -0.01}}};

static sample held_block(int dim, const flexy_support *supports, size_t count,
                         const flexy_load *load) {
    flexy_problem problem = block_problem(dim, BLOCK, 2, 1, 1);
    problem.method.degree = 1;
    problem.material.poisson = 0;
    problem.supports = supports;
    problem.support_count = count;
    problem.loads = load;
    problem.load_count = load != NULL;
    return sample_new(&problem);
}

static void settle(sample *body) {
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body->state, &options, &error));
}

static void run_to(sample *body, const flexy_integrator *integrator, double end, double step) {
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = integrator;
    options.end = end;
    options.frames = 3;
    options.step = step;
    options.tolerance = 1e-10;
    ASSERT_OK(flexy_solve_dynamic(body->state, &options, &error));
}

static double probed(const sample *body, flexy_quantity quantity, flexy_place place, int i) {
    return sample_probe(body, quantity, &place).m[0][i];
}

static const flexy_place EVERYWHERE = {{false}};

TEST_EACH(a_moved_support_stretches_a_bar_and_the_later_one_counts, 2) {
    const flexy_support ends[] = {{flexy_face(0, 0)},
                                  {flexy_face(0, 1), .move = {{9, 9, 9}}, .slides = {0, 1, 1}},
                                  {flexy_face(0, 1), .move = {{0.4, 9, 9}}, .slides = {0, 1, 1}}};
    sample body = held_block(2 + _i, ends, 3, NULL);
    settle(&body);
    const double force = 0.2 * (_i ? BLOCK[2] : 1);
    ASSERT_NEAR(probed(&body, FLEXY_DISPLACEMENT, flexy_face(0, 0.5), 0), 0.2, 1e-12);
    ASSERT_NEAR(probed(&body, FLEXY_DISPLACEMENT, flexy_face(0, 1), 1), 0, 1e-12);
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, flexy_face(0, 1), 0), force, 1e-12);
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, flexy_face(0, 0), 0), -force, 1e-12);
    sample_free(&body);
}

static void shaking(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    u[0] = 0.01 * (1 - cos(2 * point->time));
}

TEST_EACH(a_shaken_support_has_its_velocity_and_supplies_the_inertia, integrator_count()) {
    const flexy_support all = {EVERYWHERE, .move = {.function = shaking, .timed = true}};
    sample body = held_block(2, &all, 1, NULL);
    run_to(&body, flexy_integrators()[_i], 1, 0.1);
    ASSERT_NEAR(probed(&body, FLEXY_DISPLACEMENT, EVERYWHERE, 0), 0.01 * (1 - cos(2)), 1e-15);
    ASSERT_NEAR(probed(&body, FLEXY_VELOCITY, EVERYWHERE, 0), 0.02 * sin(2), 1e-9);
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, EVERYWHERE, 0), 2 * 0.04 * cos(2), 1e-7);
    sample_free(&body);
}

/* Between two shaken ends, the middle is an oscillator of unit mass and stiffness 2. */
TEST_EACH(a_shaken_support_drives_the_body_at_the_integrators_order, integrator_count()) {
    const flexy_integrator *integrator = flexy_integrators()[_i];
    const flexy_field move = {.function = shaking, .timed = true};
    const flexy_support ends[] = {{flexy_face(0, 0), .move = move},
                                  {flexy_face(0, 1), .move = move}};
    const double exact = 0.01 * (1 + cos(2 * 1.5) - 2 * cos(sqrt(2) * 1.5));
    const double speed = 0.02 * (sqrt(2) * sin(sqrt(2) * 1.5) - sin(2 * 1.5));
    double error[2];
    for (int level = 0; level < 2; level++) {
        sample body = held_block(2, ends, 2, NULL);
        run_to(&body, integrator, 1.5, (integrator->order == 1 ? 0.01 : 0.05) / (1 + level));
        error[level] = hypot(probed(&body, FLEXY_DISPLACEMENT, flexy_face(0, 0.5), 0) - exact,
                             probed(&body, FLEXY_VELOCITY, flexy_face(0, 0.5), 0) - speed);
        sample_free(&body);
    }
    if (integrator->order > 0)
        ASSERT_NEAR(log2(error[0] / error[1]), integrator->order, 0.2);
    else
        ASSERT_BELOW(error[1], 1e-8);
}

/* The time of release is no multiple of the step, or of the frame. */
TEST_EACH(a_released_body_falls_from_that_moment, 2 * integrator_count()) {
    const flexy_support grip = {EVERYWHERE, .until = 0.437};
    sample body = held_block(2 + _i % 2, &grip, 1, &WEIGHT);
    const double weight = 0.01 * (body.dim == 2 ? 2 : 1);
    run_to(&body, flexy_integrators()[_i / 2], 0.2, 0.05);
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, EVERYWHERE, 1), weight, 1e-15);
    run_to(&body, flexy_integrators()[_i / 2], 1, 0.05);
    ASSERT_NEAR(probed(&body, FLEXY_MOMENTUM, EVERYWHERE, 1), -weight * (1 - 0.437), 1e-12);
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, EVERYWHERE, 1), 0, 0);
    sample_free(&body);
}

TEST_EACH(a_body_keeps_the_velocity_of_the_support_that_lets_it_go, integrator_count()) {
    const flexy_support thrower = {EVERYWHERE, .move = {.function = shaking, .timed = true},
                                   .until = 0.7};
    sample body = held_block(2, &thrower, 1, NULL);
    run_to(&body, flexy_integrators()[_i], 2, 0.05);
    ASSERT_NEAR(probed(&body, FLEXY_DISPLACEMENT, EVERYWHERE, 0),
                0.01 * (1 - cos(1.4)) + 1.3 * 0.02 * sin(1.4), 1e-9);
    sample_free(&body);
}

TEST(statics_lets_a_support_go_too) {
    const flexy_support ends[] = {{flexy_face(0, 0)}, {flexy_face(0, 1), .until = 0.5}};
    sample released = held_block(2, ends, 2, &WEIGHT), never_held = held_block(2, ends, 1, &WEIGHT);
    flexy_static_options options = flexy_static_defaults();
    options.steps = 4;
    ASSERT_OK(flexy_solve_static(released.state, &options, &error));
    settle(&never_held);
    ASSERT_BELOW(largest_gap(released.dofs, flexy_displacement(released.state),
                             flexy_displacement(never_held.state)),
                 1e-9);
    sample_free(&released);
    sample_free(&never_held);
}

/* An endless layer, sheared by a traction: only the ties keep its ends from bending. */
TEST_EACH(a_periodic_layer_shears_uniformly, 2 * 2 * 3) {
    flexy_problem problem = block_problem(2 + _i % 2, BLOCK, 1 + _i / 4, 2, 2);
    problem.method.scheme = flexy_scheme_named(_i / 2 % 2 ? "nodal" : "variational");
    problem.method.alignment = flexy_alignment_named("classical");
    problem.body.periodic[0] = true;
    problem.body.periodic[2] = problem.body.dim == 3;
    problem.supports = &(flexy_support){flexy_face(1, 0)};
    problem.loads = &(flexy_load){FLEXY_TRACTION, flexy_face(1, 1), {{0.1}}};
    problem.support_count = problem.load_count = 1;
    sample body = sample_new(&problem);
    settle(&body);
    for (size_t node = 0; node < body.nodes; node++) {
        const vector u = vector_at(flexy_displacement(body.state), body.dim, node);
        ASSERT_NEAR(u.v[0], 0.1 * 2.6 * flexy_node_point(body.model, node).rest[1], 1e-12);
        ASSERT_NEAR(u.v[1], 0, 1e-12);
    }
    ASSERT_NEAR(probed(&body, FLEXY_REACTION, flexy_face(1, 0), 0), body.dim == 2 ? -0.2 : -0.1,
                1e-12);
    sample_free(&body);
}

TEST_EACH(periodic_images_move_as_one_and_keep_the_momentum, integrator_count()) {
    flexy_problem problem = block_problem(2, BLOCK, 3, 2, 1);
    problem.method.degree = 1;
    problem.body.periodic[0] = problem.body.periodic[1] = true;
    sample body = sample_new(&problem);
    flexy_state_set(body.state, sample_noise(&body, 0.02), sample_noise(&body, 0.02));
    const double momentum = probed(&body, FLEXY_MOMENTUM, EVERYWHERE, 0);
    run_to(&body, flexy_integrators()[_i], 1, 0.05);
    const double *u = flexy_displacement(body.state);
    ASSERT_BELOW(largest_gap(2, u, u + body.dofs - 2), 0);
    ASSERT_NEAR(probed(&body, FLEXY_MOMENTUM, EVERYWHERE, 0), momentum, 1e-13);
    sample_free(&body);
}

static void closed_ring(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    X[0] = (1 + point->box[1]) * cos(2 * FX_PI * point->box[0]);
    X[1] = (1 + point->box[1]) * sin(2 * FX_PI * point->box[0]);
}

TEST_EACH(a_closed_ring_under_pressure_shows_no_seam, 2) {
    flexy_problem problem = block_problem(2, BLOCK, 8, 2, 1);
    problem.method.scheme = flexy_scheme_named(_i ? "nodal" : "variational");
    problem.body.map.function = closed_ring;
    problem.body.periodic[0] = true;
    problem.loads = &(flexy_load){FLEXY_FOLLOWING_PRESSURE, flexy_face(1, 0), {{0.02}}};
    problem.load_count = 1;
    sample body = sample_new(&problem);
    settle(&body);
    const flexy_place seam = {{true, true}, {0, 0}}, quarter = {{true, true}, {0.25, 0}};
    ck_assert(probed(&body, FLEXY_DISPLACEMENT, seam, 0) > 0.02);
    ASSERT_NEAR(probed(&body, FLEXY_DISPLACEMENT, seam, 0),
                probed(&body, FLEXY_DISPLACEMENT, quarter, 1), 1e-10);
    sample_free(&body);
}
