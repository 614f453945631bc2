/* The audit as a user of the library sees it. */
#include "tests/support/sample.h"

static bool stop_at_third(const flexy_state *state, const flexy_progress *progress, void *calls) {
    (void)state;
    ck_assert(progress->done >= 0 && progress->done <= 1);
    return ++*(int *)calls < 3;
}

static sample hanging_body(int dim) {
    static const flexy_support clamp = {{{true}}};
    static const flexy_load weight = {FLEXY_GRAVITY, .value = {{0.004, -0.013}}};
    flexy_problem problem = warped_problem(dim);
    problem.supports = &clamp;
    problem.loads = &weight;
    problem.support_count = problem.load_count = 1;
    return sample_new(&problem);
}

TEST_EACH(a_monitor_stops_every_analysis, 3) {
    sample body = hanging_body(2);
    int calls = 0;
    double frequency[3];
    const flexy_static_options statics = flexy_static_defaults();
    flexy_dynamic_options dynamics = flexy_dynamic_defaults();
    dynamics.end = 1;
    flexy_set_monitor(body.state, stop_at_third, &calls);
    ck_assert_int_eq(_i == 0   ? flexy_solve_static(body.state, &statics, NULL)
                     : _i == 1 ? flexy_solve_dynamic(body.state, &dynamics, NULL)
                               : flexy_solve_modes(body.state, 3, frequency, NULL, NULL),
                     FLEXY_STOPPED);
    ck_assert_int_eq(calls, 3);
    sample_free(&body);
}

TEST_EACH(the_balances_hold_the_weight_and_its_work, 2) {
    sample body = hanging_body(2 + _i);
    ck_assert(!flexy_balances(body.state));
    double mass = 0;
    for (size_t node = 0; node < body.nodes; node++)
        mass += flexy_node_mass(body.model, node);
    const tensor before = sample_probe(&body, FLEXY_CENTRE, NULL);
    flexy_dynamic_options dynamics = flexy_dynamic_defaults();
    dynamics.end = 2;
    ASSERT_OK(flexy_solve_dynamic(body.state, &dynamics, &error));
    const tensor fall = tensor_sub(sample_probe(&body, FLEXY_CENTRE, NULL), before);
    const flexy_balance *balance = flexy_balances(body.state);
    const double work = mass * (0.004 * fall.m[0][0] - 0.013 * fall.m[0][1]);
    ASSERT_NEAR(balance->work, work, 1e-9 * work);
    ASSERT_NEAR(balance->kinetic + balance->stored, work, 1e-5 * work);
    const flexy_static_options statics = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body.state, &statics, &error));
    ASSERT_NEAR(flexy_balances(body.state)->reaction[1], 0.013 * mass, 1e-9 * mass);
    ck_assert(!flexy_warning_at(body.state, 0));
    sample_free(&body);
}

static void wrong_variation(const flexy_moduli *moduli, const double *H, const double *R,
                            const double *dH, const double *dR, double *dP) {
    flexy_law_named("stvk")->variation(moduli, H, R, dH, dR, dP);
    tensor_store(dP, tensor_scale(0.3, tensor_load(dP)));
}

TEST(a_wrong_tangent_is_named_after_little_work) {
    flexy_law law = *flexy_law_named("stvk");
    law.name = "mine";
    law.variation = wrong_variation;
    flexy_problem problem = warped_problem(2);
    problem.material.law = &law;
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0.004, -0.013}}};
    problem.support_count = problem.load_count = 1;
    sample body = sample_new(&problem);
    const flexy_static_options options = flexy_static_defaults();
    flexy_error error;
    ck_assert_int_ne(flexy_solve_static(body.state, &options, &error), FLEXY_OK);
    ASSERT_CONTAINS(error.message, "the tangent is inexact");
    ASSERT_BELOW((double)flexy_work_done(body.state).factorisations, 200);
    sample_free(&body);
}

static void half_pressure(const flexy_point *point, const void *context, double p[3]) {
    (void)context;
    p[0] = point->rest[0] < 0.77 ? 3 : 0;
}

TEST(a_jump_on_a_face_is_found_without_a_resolution) {
    static const double SIZE[3] = {1.7, 0.6, 0.9};
    flexy_problem problem = block_problem(3, SIZE, 3, 2, 1);
    problem.loads = &(flexy_load){FLEXY_PRESSURE, flexy_face(2, 0), {.function = half_pressure}};
    problem.load_count = 1;
    sample body = sample_new(&problem);
    double *force = sample_vector(&body), total = 0;
    flexy_load_force(body.state, force);
    for (size_t node = 0; node < body.nodes; node++)
        total += force[3 * node + 2];
    ASSERT_NEAR(total, 3 * 0.77 * 0.6, 1e-8);
    sample_free(&body);
}
