/* Integrators of the user's own, passed straight to the library. */
#include "tests/support/sample.h"

#include <string.h>

static int fresh_starts;

/* M (v - v0) = h f(t + h, u0 + h v, v), by Newton's method. */
static bool backward_euler(const flexy_motion *motion, double t, double h, double *u, double *v) {
    const size_t n = motion->count;
    double *start = memcpy(motion->spare, v, n * sizeof *v), *x = start + n;
    fresh_starts += motion->steps == 0;
    for (size_t i = 0; i < n; i++)
        u[i] += h * v[i];
    for (int iteration = 0; iteration < 6; iteration++) {
        motion->force(motion, t + h, u, v, x);
        for (size_t i = 0; i < n; i++)
            x[i] = h * x[i] - motion->mass[i] * (v[i] - start[i]);
        if (!motion->factor(motion, t + h, u, v, 1, h, h * h))
            return false;
        motion->solve(motion, x);
        for (size_t i = 0; i < n; i++) {
            ck_assert(!motion->constrained[i] || x[i] == 0);
            v[i] += x[i];
            u[i] += h * x[i];
        }
    }
    return true;
}

static void shaken(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    u[0] = 0.05 * sin(2 * point->time);
    u[1] = 0.02 * point->time * point->time;
}

static sample moved_by(const flexy_integrator *integrator, int dim, bool is_periodic) {
    static const double size[3] = {1.7, 0.8, 0.6};
    flexy_problem problem = rippled_problem(dim, size, 3, 2, 1);
    problem.method.degree = 1;
    problem.body.periodic[0] = is_periodic;
    problem.material.damping = 0.07;
    const flexy_support held[] = {{flexy_face(1, 0), .move = {.function = shaken, .timed = true}},
                                  {flexy_face(1, 1), {true}, .until = 0.5}};
    problem.supports = held;
    problem.support_count = 2;
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0.03, -0.1}}};
    problem.load_count = 1;
    sample body = sample_new(&problem);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = integrator;
    options.end = 1;
    options.frames = 4;
    options.step = 0.125;
    ASSERT_OK(flexy_solve_dynamic(body.state, &options, &error));
    return body;
}

TEST_EACH(backward_euler_as_a_plug_in_is_the_built_in_one, 4) {
    sample ours = moved_by(flexy_integrator_named("implicit-euler"), 2 + _i % 2, _i / 2);
    sample theirs =
        moved_by(&(flexy_integrator){"mine", .step = backward_euler}, 2 + _i % 2, _i / 2);
    ASSERT_BELOW(
        largest_gap(ours.dofs, flexy_displacement(ours.state), flexy_displacement(theirs.state)),
        1e-10);
    ASSERT_BELOW(largest_gap(ours.dofs, flexy_velocity(ours.state), flexy_velocity(theirs.state)),
                 1e-9);
    ASSERT_NEAR(flexy_balances(theirs.state)->work, flexy_balances(ours.state)->work, 1e-9);
    ck_assert_int_eq(fresh_starts, 2); /* at the start, and at the release */
    sample_free(&ours);
    sample_free(&theirs);
}
