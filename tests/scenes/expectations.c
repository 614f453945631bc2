/* The block `expect`, and the columns of checks.csv and expected.csv. */
#include "tests/support/outputs.h"

/* The centre falls along (0.85 - 0.6 t + 0.2 t^2, 0.3 + 0.9 t - 0.65 t^2). */
static const char FALL[] =
    "title: A thrown block\ndescription: It flies freely.\n"
    "body: {map: [1.7*u, 0.6*v], cells: [2, 1], plane: stress}\n"
    "material: {young: 3, poisson: 0.2, density: 2.3, law: stvk}\nmethod: {degree: 3}\n"
    "loads: [{gravity: [0.4, -1.3]}]\ninitial: {velocity: [-0.6, 0.9]}\n"
    "analysis: {type: dynamic, end: 2, frames: 4}\nprobes: {c: {quantity: centre}}\n"
    "expect:\n"
    "  c.y:\n"
    "    - {time: 0.5, value: 0.59, atol: 0.004, rtol: 0.001, source: Galileo}\n"
    "    - {value: -0.51, atol: 0.001, rtol: 0.03, source: 'Newton, 1687'}\n"
    "  c.x:\n"
    "    - {time: 1.5, value: 0.38, atol: 0.015, source: too low}\n"
    "    - {time: 0, value: 0.9, rtol: 0.05, source: too high}\n";

static const struct {
    const char *check, *verdict, *source;
    double measured, expected, margin;
} EXPECTED[] = {{"c.y@0.5", "pass", "Galileo", 0.5875, 0.59, 0.004},
                {"c.y", "pass", "Newton, 1687", -0.5, -0.51, 0.0153},
                {"c.x@1.5", "fail", "too low", 0.4, 0.38, 0.015},
                {"c.x@0", "fail", "too high", 0.85, 0.9, 0.045}};

TEST(each_expectation_is_a_check_at_its_time_with_the_wider_tolerance) {
    write_text("fall.yaml", FALL);
    const outcome run = shell("flexy verify fall.yaml --no-figures --out o");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "2 passed, 2 failed, 0 skipped");
    const char *checks = "o/checks.csv", *table = "o/fall/expected.csv";
    ck_assert_int_eq(csv_rows(checks), LENGTH(EXPECTED));
    for (int row = 0; row < LENGTH(EXPECTED); row++) {
        const double measured = EXPECTED[row].measured, expected = EXPECTED[row].expected;
        ck_assert_str_eq(csv_text(checks, "case", row), "fall");
        ck_assert_str_eq(csv_text(checks, "check", row), EXPECTED[row].check);
        ASSERT_NEAR(csv_number(checks, "value", row), measured, 1e-6);
        ASSERT_NEAR(csv_number(checks, "low", row), expected - EXPECTED[row].margin, 1e-15);
        ASSERT_NEAR(csv_number(checks, "high", row), expected + EXPECTED[row].margin, 1e-15);
        ck_assert_str_eq(csv_text(checks, "verdict", row), EXPECTED[row].verdict);
        ck_assert_str_eq(csv_text(checks, "reason", row), EXPECTED[row].source);
        ck_assert_str_eq(csv_text(table, "quantity", row), EXPECTED[row].check);
        ASSERT_NEAR(csv_number(table, "measured", row), measured, 1e-6);
        ASSERT_NEAR(csv_number(table, "expected", row), expected, 0);
        ASSERT_NEAR(csv_number(table, "difference", row), measured - expected, 1e-6);
        ASSERT_NEAR(csv_number(table, "allowed", row), EXPECTED[row].margin, 1e-15);
        ck_assert_str_eq(csv_text(table, "source", row), EXPECTED[row].source);
    }
}

TEST(the_page_gives_the_title_the_description_and_the_set_up) {
    solve_scene(FALL, "");
    static const char *const parts[] = {
        "A thrown block",  "It flies freely.", "2 × 1 cells in plane stress", "of degree 3",
        "local alignment", "law stvk",         "motion to t = 2 by rk45"};
    for (int p = 0; p < LENGTH(parts); p++)
        ASSERT_CONTAINS(read_text("o/index.html"), parts[p]);
}

/* A clamped rod between rollers has odd quarter waves, here about a state stretched by 0.02. */
TEST(a_frequency_is_expected_by_its_number_beside_the_probes) {
    flexy_on("body: {map: [1.7*u, 0.1*v], cells: [3, 1]}\n"
             "material: {young: 13, poisson: 0, density: 2.3}\n"
             "method: {degree: 6, alignment: classical}\n"
             "supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}]\n"
             "loads: [{at: {u: 1}, traction: [0.26, 0]}]\nanalysis: {type: modes, count: 3}\n"
             "probes: {tip: {at: {u: 1}, quantity: displacement}}\n"
             "expect: {frequency.2: {value: 1, atol: 0.5}, tip.x: {value: 0, atol: 1}}\n",
             "verify", "");
    ASSERT_NEAR(csv_number("o/checks.csv", "value", 0), 3 * sqrt(13 / 2.3) / (4 * 1.7), 1e-8);
    ASSERT_NEAR(csv_number("o/checks.csv", "value", 1), 0.02 * 1.7, 1e-10);
}
