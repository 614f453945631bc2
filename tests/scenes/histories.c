/* Energy's parts, and a history's statistics in `expect` and `study`. */
#include "tests/support/outputs.h"

/* A block of mass 2.346 is thrown: its centre rises by 0.9 t - 0.65 t^2. */
static const char THROW[] =
    "body: {map: [1.7*u, 0.6*v], cells: [2, 1]}\n"
    "material: {young: 3, poisson: 0.2, density: 2.3}\n"
    "loads: [{gravity: [0.4, -1.3]}]\ninitial: {velocity: [-0.6, 0.9]}\n"
    "analysis: {type: dynamic, end: 2, frames: 10}\n"
    "probes: {e: {quantity: energy}, d: {at: {u: 1}, quantity: displacement}}\n";

TEST(the_potential_is_the_work_against_gravity_and_the_total_is_kept) {
    solve_scene(THROW, "");
    ASSERT_CONTAINS(read_text("o/probes.csv"),
                    "time,e.kinetic,e.elastic,d.x,d.y,e.potential,e.total\n");
    for (int row = 0; row <= 10; row++) {
        const double t = 0.2 * row, x = -0.6 * t + 0.2 * t * t, y = 0.9 * t - 0.65 * t * t;
        ASSERT_NEAR(probe_cell("e.potential", row), -2.346 * (0.4 * x - 1.3 * y), 1e-6);
        ASSERT_NEAR(probe_cell("e.total", row), 2.346 * (0.36 + 0.81) / 2, 1e-6);
    }
    ck_assert_uint_eq(figure_curve("o/probes-plot.csv", 1, "total").count, 11);
    ck_assert_uint_eq(figure_curve("o/probes-plot.csv", 3, "total").count, 0);
}

TEST(the_total_is_kept_through_a_bounce) {
    solve_scene(THROW, "--set 'loads=[{gravity: [0, -1.3]}, {floor: {height: -0.1}}]' --set "
                       "analysis.frames=40 --set analysis.tolerance=1e-8 --set method.degree=1");
    ck_assert(probe_cell("d.y", -1) > -0.5); /* in free fall it would be -0.8 */
    for (int row = 0; row <= 40; row++)
        ASSERT_NEAR(probe_cell("e.total", row), 2.346 * (0.36 + 0.81) / 2, 1e-5);
}

/* The top, at t = 0.692, lies between two frames. The trapezium rule is 1.3 h^2 / 12 under the
 * mean. */
TEST(expect_takes_extremes_and_means_over_a_span) {
    flexy_on(formatted("%sexpect:\n  d.y.max: {value: 0.81/2.6, atol: 1e-6}\n"
                       "  d.y.min: [{value: -0.8, atol: 1e-6}, {time: 1, value: 0, atol: 1e-6}]\n"
                       "  d.y.amplitude: {from: 1, value: 1.05/2, atol: 1e-6}\n"
                       "  d.y.mean: {from: 0.4, time: 1.6, value: 0.9 - 0.65*1.12 - 1.3*0.04/12, "
                       "atol: 1e-6}\n",
                       THROW),
             "verify", "");
    static const char *const names[] = {"d.y.max", "d.y.min", "d.y.min@1", "d.y.amplitude@1..2",
                                        "d.y.mean@0.4..1.6"};
    ck_assert_int_eq(csv_rows("o/checks.csv"), LENGTH(names));
    for (int row = 0; row < LENGTH(names); row++)
        ck_assert_str_eq(csv_text("o/checks.csv", "check", row), names[row]);
}

TEST(a_frequency_that_cannot_be_measured_fails_with_its_cause) {
    write_text("s.yaml", formatted("%sexpect: {d.y.frequency: {value: 1, atol: 100}}\n", THROW));
    const outcome run = shell("flexy verify s.yaml --no-figures");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "turning points");
}

static const char *const REFUSED[][2] = {
    {"--set 'expect={d.y.median: {value: 0, atol: 1}}'", "no 'median'"},
    {"--set 'expect={d.y: {value: 0, atol: 1, from: 1}}'", "goes only with"},
    {"--set 'expect={d.y.max: {value: 0, atol: 1, from: 2}}'", "begin before it ends"},
    {"--set expect.d.y.max.value=1", "needs 'rtol' or 'atol'"},
    {"--quantity d.y.max@0.3..2", "not one that is reported"},
    {"--quantity d.z", "the nearest is 'd."},
    {"--quantity d.y,", "--quantity takes"},
    {"--quantity d.y.frequency --set 'analysis={type: static}'", "type: dynamic"},
    {"--quantity d.y.mean --set analysis.frames=2000000", "at most 1000000"}};

TEST_EACH(a_quantity_that_the_scene_lacks_is_refused, LENGTH(REFUSED)) {
    write_text("s.yaml", THROW);
    const outcome run = shell("flexy study s.yaml --out o %s", REFUSED[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i][1]);
    ck_assert(!file_exists("o"));
}

/* One linear cell, with half of its mass at the free end, has omega = sqrt(2) c / L = 5. The
 * midpoint rule makes that (2 / h) atan(omega h / 2). */
TEST(a_study_follows_a_frequency_as_the_step_falls) {
    flexy_on(
        "body: {map: [2*u, 0.3*v], cells: [1, 1]}\nmaterial: {young: 100, poisson: 0, density: 2}\n"
        "method: {degree: 1}\nsupports: [{at: {u: 0}}]\ninitial: {velocity: [0.01*u, 0]}\n"
        "analysis: {type: dynamic, end: 4, frames: 80, integrator: midpoint}\n"
        "probes: {tip: {at: {u: 1}, quantity: displacement}}\n"
        "expect: {tip.x.frequency: {value: 5/(2*pi), rtol: 1e-5}}\n",
        "study", "--vary analysis.step=0.05,0.025,0.0125");
    for (int row = 0; row < 3; row++) {
        const double h = ldexp(0.05, -row), f = atan(2.5 * h) / (M_PI * h);
        ASSERT_NEAR(csv_number("o/study.csv", "tip.x.frequency", row), f, 1e-5);
        ASSERT_NEAR(csv_number("o/errors.csv", "tip.x.frequency.error", row), 1 - f / (2.5 / M_PI),
                    1e-5);
        ck_assert_uint_eq(figure_curve("o/history.csv", 1, formatted("time step %g", h)).count, 81);
    }
}
