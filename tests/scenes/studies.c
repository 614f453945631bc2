/* The columns of study.csv and order.csv, and the data of a study's figures. */
#include "tests/support/outputs.h"

/* With n linear cells of length d and lumped masses, its modes have omega = (2 c / d) sin(k d / 2),
 * for the wave numbers k = pi / 2L, 3 pi / 2L and so on. */
static const char ROD[] = "parameters: {L: 1.7, rho: 2.3}\n"
                          "body: {map: [L*u, 0.01*v], cells: [3, 1]}\n"
                          "material: {young: 13, poisson: 0, density: rho}\nmethod: {degree: 1}\n"
                          "supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}]\n"
                          "analysis: {type: modes, count: 2}\n";

static double rod_frequency(int mode, int cells, double length, double density) {
    return sqrt(13 / density) * cells / length * sin((2 * mode + 1) * M_PI / (4 * cells)) / M_PI;
}

static const double DENSITIES[] = {2.3, 0.7};

TEST(a_refinement_tabulates_and_draws_each_level_and_its_order) {
    flexy_on(ROD, "study", "--levels 3 --vary rho=2.3,0.7 --set body.map.1=0.3*v");
    ck_assert_int_eq(csv_rows("o/study.csv"), 6);
    ck_assert_int_eq(csv_rows("o/order.csv"), 4);
    for (int variant = 0; variant < 2; variant++) {
        const char *setting = formatted("%g", DENSITIES[variant]);
        const char *label = formatted("rho = %s", setting);
        const curve_points values = figure_curve("o/study-plot.csv", 1, label);
        const curve_points changes = figure_curve("o/order-plot.csv", 1, label);
        ck_assert(values.count == 3 && changes.count == 2);
        double f[3];
        for (int level = 0; level < 3; level++) {
            const int row = 3 * variant + level, cells = 3 << level;
            f[level] = rod_frequency(0, cells, 1.7, DENSITIES[variant]);
            ck_assert_str_eq(csv_text("o/study.csv", "rho", row), setting);
            ASSERT_NEAR(csv_number("o/study.csv", "h", row), 1.0 / cells, 1e-16);
            ASSERT_NEAR(csv_number("o/study.csv", "unknowns", row),
                        2 * (cells + 1) * ((1 << level) + 1), 0);
            ck_assert(csv_number("o/study.csv", "seconds", row) >= 0);
            ck_assert_str_eq(csv_text("o/study.csv", "status", row), "ok");
            ASSERT_NEAR(csv_number("o/study.csv", "frequency.1", row), f[level], 1e-9);
            ASSERT_NEAR(csv_number("o/study.csv", "frequency.2", row),
                        rod_frequency(1, cells, 1.7, DENSITIES[variant]), 1e-9);
            ASSERT_NEAR(values.x[level], 1.0 / cells, 1e-16);
            ASSERT_NEAR(values.y[level], f[level], 1e-9);
            if (level > 0) {
                ASSERT_NEAR(changes.x[level - 1], 1.0 / cells, 1e-16);
                ASSERT_NEAR(changes.y[level - 1], f[level] - f[level - 1], 1e-9);
            }
        }
        const int row = 2 * variant;
        const double ratio = (f[1] - f[0]) / (f[2] - f[1]), rest = (f[2] - f[1]) / (ratio - 1);
        ck_assert_str_eq(csv_text("o/order.csv", "rho", row), setting);
        ck_assert_str_eq(csv_text("o/order.csv", "quantity", row), "frequency.1");
        ck_assert_str_eq(csv_text("o/order.csv", "behaviour", row), "monotone");
        ASSERT_NEAR(csv_number("o/order.csv", "order", row), log2(ratio), 1e-5);
        ASSERT_NEAR(csv_number("o/order.csv", "extrapolated", row), f[2] + rest, 1e-8);
        ASSERT_NEAR(csv_number("o/order.csv", "gci", row), 1.25 * rest / f[2], 1e-8);
    }
}

TEST(a_sweep_is_drawn_against_its_last_key) {
    flexy_on(ROD, "study", "--vary rho=2.3,0.7 --vary L=1.1,1.9,3.2");
    const double lengths[] = {1.1, 1.9, 3.2};
    for (int run = 0; run < 6; run++) {
        const double density = DENSITIES[run / 3], length = lengths[run % 3];
        ASSERT_NEAR(csv_number("o/study.csv", "rho", run), density, 0);
        ASSERT_NEAR(csv_number("o/study.csv", "L", run), length, 0);
        for (int mode = 0; mode < 2; mode++) {
            const curve_points drawn =
                figure_curve("o/study-plot.csv", mode + 1, formatted("rho = %g", density));
            ck_assert_uint_eq(drawn.count, 3);
            ASSERT_NEAR(drawn.x[run % 3], length, 0);
            ASSERT_NEAR(drawn.y[run % 3], rod_frequency(mode, 3, length, density), 1e-9);
        }
    }
}

TEST(the_only_shard_of_a_study_is_recorded_as_one) {
    flexy_on(ROD, "study", "--vary rho=2.3,0.7 --shard 1/1");
    ASSERT_CONTAINS(read_text("o/run.json"), "\"shard\": {");
    ck_assert_int_eq(csv_rows("o/study.csv"), 2);
}

/* In free fall, Euler's steps of h lag by g t h / 2, and backward Euler's lead by as much. */
static const char FALL[] = "body: {map: [1.7*u, 0.6*v, 1.1*w], cells: [1, 2, 1]}\n"
                           "material: {young: 0.01, poisson: 0.2}\n"
                           "loads: [{gravity: [0.4, -1.3, 0.7]}]\n"
                           "analysis: {type: dynamic, end: 0.6, frames: 2, step: 0.1, integrator: "
                           "euler}\nprobes: {d: {at: {u: 1}, quantity: displacement}}\n";
static const double GRAVITY[] = {0.4, -1.3, 0.7};

TEST(each_level_halves_a_fixed_step) {
    flexy_on(FALL, "study", "--levels 2");
    for (int level = 0; level < 2; level++) {
        ASSERT_NEAR(csv_number("o/study.csv", "unknowns", level), level ? 3 * 5 * 9 * 5 : 3 * 45,
                    0);
        for (int i = 0; i < 3; i++)
            ASSERT_NEAR(csv_number("o/study.csv", formatted("d.%c", "xyz"[i]), level),
                        GRAVITY[i] * 0.6 * (0.6 - ldexp(0.1, -level)) / 2, 1e-9);
    }
}

TEST(methods_are_drawn_against_time) {
    flexy_on(FALL, "study", "--vary analysis.integrator=euler,implicit-euler");
    for (int each = 0; each < 2 * 3; each++) {
        const int i = each / 2, lead = each % 2 ? 1 : -1;
        const curve_points drawn =
            figure_curve("o/study-plot.csv", i + 1, lead > 0 ? "implicit-euler" : "euler");
        ck_assert_uint_eq(drawn.count, 3);
        for (int row = 0; row < 3; row++) {
            const double t = 0.3 * row;
            ASSERT_NEAR(drawn.x[row], t, 1e-15);
            ASSERT_NEAR(drawn.y[row], GRAVITY[i] * t * (t + lead * 0.1) / 2, 1e-7);
        }
    }
}

/* An error of 0.3 h^1.5, and a value of 4 - 0.7 h^2.5, on steps with uneven ratios. */
TEST(an_outside_table_is_analysed_and_drawn_at_its_own_steps) {
    const double h[] = {0.9, 0.5, 0.2, 0.13};
    const char *table = "h,error,lift\n";
    for (int level = 0; level < 4; level++)
        table = formatted("%s%g,%.17g,%.17g\n", table, h[level], 0.3 * pow(h[level], 1.5),
                          4 - 0.7 * pow(h[level], 2.5));
    write_text("t.csv", table);
    ASSERT_STATUS(shell("flexy order t.csv --no-figures --out o"), 0);
    const double rest = 0.7 * pow(0.13, 2.5);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 1.5, 1e-9);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 1), 2.5, 1e-9);
    ASSERT_NEAR(csv_number("o/order.csv", "extrapolated", 1), 4, 1e-10);
    ASSERT_NEAR(csv_number("o/order.csv", "gci", 1), 1.25 * rest / (4 - rest), 1e-10);
    const curve_points errors = figure_curve("o/order-plot.csv", 1, "error");
    const curve_points changes = figure_curve("o/order-plot.csv", 2, "lift");
    ck_assert(errors.count == 4 && changes.count == 3);
    for (int level = 0; level < 4; level++) {
        ASSERT_NEAR(errors.x[level], h[level], 0);
        ASSERT_NEAR(errors.y[level], 0.3 * pow(h[level], 1.5), 1e-15);
    }
    for (int level = 1; level < 4; level++) {
        ASSERT_NEAR(changes.x[level - 1], h[level], 0);
        ASSERT_NEAR(changes.y[level - 1], 0.7 * (pow(h[level - 1], 2.5) - pow(h[level], 2.5)),
                    1e-14);
    }
}
