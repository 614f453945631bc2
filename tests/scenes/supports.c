/* The keys of a support, and the reaction. */
#include "tests/support/outputs.h"
#include "tests/support/uneven.h"

static const char COARSE[] = "--set method.degree=1 --set material.law=hooke";

TEST_EACH(the_reaction_balances_the_loads_at_each_step, UNEVEN_BODIES) {
    const int dim = 2 + _i % 2;
    solve_scene(formatted("%ssupports: [{at: {u: 0}}]\n"
                          "loads: [{at: {u: 1}, force: %s}, {at: {u: 0, v: 1}, force: %s}]\n"
                          "analysis: {steps: 3}\n"
                          "probes: {held: {at: {u: 0}, quantity: reaction}, free: {at: {u: 1}, "
                          "quantity: reaction}}\n",
                          uneven_scene(UNEVEN[_i]), vector_text(dim, "0.03", "-0.007", "0.002"),
                          vector_text(dim, "0.05*t^2", "0.011*t^2", "-0.013*t^2")),
                COARSE);
    const double ramped[] = {0.03, -0.007, 0.002}, timed[] = {0.05, 0.011, -0.013};
    ck_assert_int_eq(csv_rows("o/probes.csv"), 4);
    for (int row = 0; row <= 3; row++) {
        const double t = row / 3.0;
        ASSERT_NEAR(probe_cell("time", row), t, 1e-15);
        for (int i = 0; i < dim; i++) {
            ASSERT_NEAR(probe_axis("held", i, row), -ramped[i] * t - timed[i] * t * t, 1e-9);
            ASSERT_NEAR(probe_axis("free", i, row), 0, 0);
        }
    }
}

TEST_EACH(a_support_moves_only_the_components_that_it_fixes, 3) {
    const double move[] = {0.02, -0.05, 0.03};
    solve_scene(
        formatted("%ssupports: [{at: {u: 0}}, {at: &corner {u: 0.75, v: 1, w: 0}, fix: [%c], "
                  "move: [0.02, -0.05, 0.03]}]\nanalysis: {steps: 2}\n"
                  "probes: {d: {at: *corner, quantity: displacement}, r: {at: *corner, "
                  "quantity: reaction}, root: {at: {u: 0}, quantity: reaction}}\n",
                  uneven_scene(UNEVEN[1]), "xyz"[_i]),
        COARSE);
    ASSERT_NEAR(probe_axis("d", _i, 1), move[_i] / 2, 1e-14);
    ASSERT_NEAR(probe_axis("d", _i, 2), move[_i], 1e-14);
    ck_assert(probe_axis("r", _i, 2) * move[_i] > 0);
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(probe_axis("root", i, 2), i == _i ? -probe_axis("r", i, 2) : 0, 1e-9);
        ck_assert(i == _i || probe_axis("r", i, 2) == 0);
    }
}

TEST(where_supports_overlap_the_later_counts) {
    solve_scene(formatted("%ssupports: [{at: {u: 0}, move: [0.01*y, 0.02]}, {at: {u: 0, v: 1}, "
                          "fix: y, move: [9, 0.03]}]\n"
                          "probes: {low: {at: {u: 0, v: 0}, quantity: displacement}, high: {at: "
                          "{u: 0, v: 1}, quantity: displacement}}\n",
                          uneven_scene(UNEVEN[0])),
                COARSE);
    ASSERT_NEAR(probe_cell("low.x", -1), 0.002, 1e-14);
    ASSERT_NEAR(probe_cell("low.y", -1), 0.02, 1e-14);
    ASSERT_NEAR(probe_cell("high.x", -1), 0.015, 1e-14);
    ASSERT_NEAR(probe_cell("high.y", -1), 0.03, 1e-14);
}

static const char *const CARRIERS[] = {"rk45", "midpoint"};

/* Every node is carried along a parabola, and let go at t = 0.6. */
TEST_EACH(a_moving_support_exerts_mass_times_acceleration_until_its_release, LENGTH(CARRIERS)) {
    solve_scene(
        formatted("body: {map: [1.7*u, 0.6*v*(1 + u)], cells: [1, 1]}\n"
                  "material: {young: 5, poisson: 0.2, density: 2.3}\nmethod: {degree: 1}\n"
                  "supports: [{at: {v: 0}, move: &path [0.4*t^2, -0.15*t^2], until: 0.6}, "
                  "{at: {v: 1}, move: *path, until: 0.6}]\nloads: [{gravity: [0.1, -1.3]}]\n"
                  "analysis: {type: dynamic, end: 1, frames: 4, step: 0.05, integrator: %s}\n"
                  "probes: {low: {at: {v: 0}, quantity: reaction}, high: {at: {v: 1}, "
                  "quantity: reaction}, d: {at: {u: 1}, quantity: displacement}, v: {at: "
                  "{u: 0}, quantity: velocity}}\n",
                  CARRIERS[_i]),
        "");
    const double mass = 2.3 * 1.7 * 0.9, carried[] = {0.8, -0.3}, g[] = {0.1, -1.3};
    for (int row = 1; row <= 4; row++) {
        const double t = row / 4.0, held = fmin(t, 0.6), loose = t - held;
        for (int i = 0; i < 2; i++) {
            ASSERT_NEAR(probe_axis("low", i, row) + probe_axis("high", i, row),
                        loose > 0 ? 0 : mass * (carried[i] - g[i]), 1e-5);
            ASSERT_NEAR(probe_axis("v", i, row), carried[i] * held + g[i] * loose, 1e-6);
            ASSERT_NEAR(probe_axis("d", i, row),
                        carried[i] * held * (held / 2 + loose) + g[i] * loose * loose / 2, 1e-6);
        }
    }
}

TEST(a_support_that_is_released_at_the_start_holds_nothing) {
    solve_scene("body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmaterial: {young: 5, poisson: 0.2}\n"
                "supports: [{at: {u: 0}, until: 0}]\nloads: [{gravity: [0.1, -1.3]}]\n"
                "analysis: {type: dynamic, end: 0.4, frames: 1}\n"
                "probes: {d: {at: {u: 0}, quantity: displacement}}\n",
                "");
    ASSERT_NEAR(probe_cell("d.y", -1), -1.3 * 0.08, 1e-6);
}

/* An endless layer in simple shear, with each box axis in turn across it. */
TEST_EACH(a_periodic_layer_shears_uniformly, 3) {
    const char across = "uvw"[_i], first = "uvw"[(_i + 1) % 3], second = "uvw"[(_i + 2) % 3];
    solve_scene(
        formatted("body: {map: [1.7*%c + 0.2*%c, 1.1*%c, 0.6*%c*(0.5 + 0.5*%c)], cells: [2, 3, "
                  "4], periodic: [%c, %c]}\n"
                  "material: {young: 13, poisson: 0.3}\n"
                  "method: {degree: 1, alignment: classical}\nsupports: [{at: {%c: 0}}]\n"
                  "loads: [{at: {%c: 1}, traction: [0.2, -0.3, 0.7]}]\n"
                  "probes: {d: {at: {%c: 1, %c: 0}, quantity: displacement}, r: {at: {%c: 0}, "
                  "quantity: reaction}}\n",
                  first, across, second, across, across, first, second, across, across, across,
                  first, across),
        "");
    const double traction[] = {0.2, -0.3, 0.7}, modulus[] = {5, 5, 17.5};
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(probe_axis("d", i, -1), 0.6 * traction[i] / modulus[i], 1e-10);
        ASSERT_NEAR(probe_axis("r", i, -1), -1.7 * 1.1 * traction[i], 1e-9);
    }
}

TEST_EACH(modes_are_taken_about_the_state_to_which_a_support_has_moved, 3) {
    const char *move[3] = {"0", "0", "0"};
    move[_i] = "-0.03";
    solve_scene(
        formatted("%ssupports: [{at: {u: 0}, move: %s}]\nanalysis: {type: modes, count: 1}\n"
                  "probes: {d: {at: {u: 1}, quantity: displacement}}\n",
                  uneven_scene(UNEVEN[1]), vector_text(3, move[0], move[1], move[2])),
        COARSE);
    ck_assert_int_eq(csv_rows("o/probes.csv"), 1);
    for (int i = 0; i < 3; i++)
        ASSERT_NEAR(probe_axis("d", i, 0), i == _i ? -0.03 : 0, 1e-10);
}
