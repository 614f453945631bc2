/* A study's errors: their references, their table and their figures. */
#include "tests/support/outputs.h"

#include <string.h>

/* With n linear cells of length d and lumped masses, its first mode has omega = (2 c / d) sin(k d /
 * 2), where k = pi / 2L. */
static const char ROD[] =
    "parameters: {L: 1.7, rho: 2.3, n: 3, unit: 1}\n"
    "body: {map: [L*u, 0.3*v], cells: [n, 1]}\n"
    "material: {young: 13*unit, poisson: 0, density: rho}\nmethod: {degree: 1}\n"
    "supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}]\n"
    "analysis: {type: modes, count: 1}\n"
    "expect: {frequency.1: {value: sqrt(13/rho)/(4*L), rtol: 1e-9, source: Rayleigh}}\n";

static double rod_error(int cells) {
    const double half = M_PI / (4 * cells);
    return 1 - sin(half) / half;
}

static void assert_rod_curve(const char *figure, const char *label, const double x[3],
                             const int cells[3], double tolerance) {
    const curve_points drawn = figure_curve(figure, 1, label);
    ck_assert_uint_eq(drawn.count, 3);
    for (int level = 0; level < 3; level++) {
        ASSERT_NEAR(drawn.x[level], x[level], 1e-15);
        ASSERT_NEAR(drawn.y[level], rod_error(cells[level]), tolerance);
    }
}

static const double HALVED[] = {1.0 / 3, 1.0 / 6, 1.0 / 12};
static const int DOUBLED[] = {3, 6, 12};

TEST(the_error_is_against_the_expected_value_by_size_unknowns_work_and_time) {
    flexy_on(ROD, "study", "--levels 3 --repeat 2");
    assert_rod_curve("o/error-h.csv", "", HALVED, DOUBLED, 1e-9);
    assert_rod_curve("o/error-unknowns.csv", "", (double[]){16, 42, 130}, DOUBLED, 1e-9);
    double seconds[3];
    for (int row = 0; row < 3; row++) {
        seconds[row] = csv_number("o/study.csv", "seconds", row);
        ASSERT_NEAR(csv_number("o/errors.csv", "frequency.1.error", row), rod_error(DOUBLED[row]),
                    1e-9);
    }
    assert_rod_curve("o/error-time.csv", "", seconds, DOUBLED, 1e-9);
    ASSERT_NEAR(csv_number("o/errors.csv", "frequency.1.order", 2),
                log2(rod_error(6) / rod_error(12)), 1e-6);
    const char *script = read_text("o/error-h.gp");
    ASSERT_CONTAINS(script, "against the expected value");
    ASSERT_CONTAINS(script, "set xtics ('1/12' 0.0833333333333333, '1/6' ");
    ASSERT_CONTAINS(script, "set label '2' at");
    ASSERT_CONTAINS(read_text("o/index.html"), "(Rayleigh)");
}

/* The extrapolation is itself in error at the fourth order. */
TEST(without_an_expectation_it_is_against_a_finer_solution) {
    flexy_on(ROD, "study", "--levels 3 --against-finer");
    assert_rod_curve("o/error-h.csv", "", HALVED, DOUBLED, 1e-5);
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "against the extrapolated value");
}

TEST(a_parameter_that_sets_only_the_cells_is_a_refinement_in_any_order_and_ratio) {
    flexy_on(ROD, "study", "--vary n=7,4,19");
    assert_rod_curve("o/error-h.csv", "", (double[]){0.25, 1.0 / 7, 1.0 / 19}, (int[]){4, 7, 19},
                     1e-9);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 2, 0.01);
    const double error = rod_error(19) * sqrt(13 / 2.3) / 6.8,
                 band = csv_number("o/order.csv", "uncertainty", 0);
    ck_assert(band > error && band < 3 * error);
}

/* The expectation's formula follows rho and L, but not the modulus. */
static const struct {
    const char *options;
    bool holds;
} SETTINGS[] = {{"--vary rho=2.3,0.7", true},
                {"--set L=3 --set method.alignment=classical", true},
                {"--set unit=4", false},
                {"--vary unit=1,4", false},
                {"--set material.young=52", false},
                {"--set analysis.count=2", true},
                {"--set body.map.0=2*u", false}};

TEST_EACH(an_expectation_that_a_setting_outdates_is_no_reference, LENGTH(SETTINGS)) {
    flexy_on(ROD, "study", formatted("--levels 3 %s", SETTINGS[_i].options));
    ck_assert((strstr(read_text("o/error-h.gp"), "the expected value") != NULL) ==
              SETTINGS[_i].holds);
    ASSERT_NEAR(csv_number("o/errors.csv", "frequency.1.error", 0), rod_error(3), 1e-5);
    ASSERT_NEAR(csv_number("o/errors.csv", "frequency.1.error", -1), rod_error(12), 1e-5);
}

TEST(the_error_is_drawn_against_the_degree) {
    flexy_on(ROD, "study", "--vary method.degree=3,1,2 --against-finer");
    const curve_points drawn = figure_curve("o/error-degree.csv", 1, "");
    ck_assert(drawn.count == 2 && drawn.x[0] == 1 && drawn.x[1] == 2 &&
              !file_exists("o/order.csv"));
    ASSERT_NEAR(drawn.y[0], rod_error(3), 1e-6);
    ASSERT_CONTAINS(read_text("o/error-degree.gp"), "against degree 3");
}

/* Linear theory converges sooner than the true model, and to another value. */
TEST(methods_share_the_finer_solution_of_the_recommended_one) {
    ASSERT_STATUS(
        shell(
            "flexy study cantilever --levels 3 --set body.cells=[4,1] --set method.degree=3 --vary "
            "method.alignment=classical,local --against-finer --quantity tip.y --no-figures --out "
            "o"),
        0);
    ASSERT_NEAR(figure_curve("o/error-h.csv", 1, "classical").y[2], 2.0 / 3 / 0.4934574804 - 1,
                1e-3);
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "against local, ");
}

/* At this small strain the alignments agree, and only `classical` has the degree to be accurate. */
TEST(a_sharper_method_that_agrees_with_the_recommended_one_is_the_reference) {
    flexy_on(
        ROD, "study",
        "--levels 3 --against-finer --vary 'method={degree: 1},{degree: 3, alignment: classical}'");
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "degree 3, classical, ");
    assert_rod_curve("o/error-h.csv", "degree 1", HALVED, DOUBLED, 1e-9);
}

TEST(a_degree_that_a_scheme_lacks_makes_no_second_curve) {
    flexy_on(ROD, "study",
             "--levels 2 --vary method.scheme=variational,simplex --vary method.degree=1,2");
    ck_assert_int_eq(csv_rows("o/study.csv"), 8);
    ck_assert_uint_eq(figure_curve("o/error-h.csv", 1, "variational, degree 2").count, 2);
    ck_assert_uint_eq(figure_curve("o/error-h.csv", 1, "simplex").count, 2);
}

/* In free fall, Euler's steps of h lag by g t h / 2, and backward Euler's lead by as much. */
static const char FALL[] = "parameters: {dt: 0.1}\nbody: {map: [1.7*u, 0.6*v], cells: [1, 2]}\n"
                           "material: {young: 0.01, poisson: 0.2}\nloads: [{gravity: [0, -1.3]}]\n"
                           "analysis: {type: dynamic, end: 0.6, frames: 3, step: dt}\n"
                           "probes: {d: {at: {u: 1}, quantity: displacement}}\n";

/* A step of 0.07 is shortened to a third of a frame, and one of 0.09 too. */
TEST_EACH(a_varied_step_gives_the_order_in_the_step_that_was_taken, 2) {
    flexy_on(
        FALL, "study",
        formatted("--vary %s=0.2,0.07,0.09,0.025 --vary analysis.integrator=euler,implicit-euler",
                  _i ? "dt" : "analysis.step"));
    static const double steps[] = {0.2, 0.2 / 3, 0.025};
    for (int method = 0; method < 2; method++) {
        const char *name = method ? "implicit-euler" : "euler";
        ck_assert_str_eq(csv_text("o/order.csv", "analysis.integrator", 2 * method + 1), name);
        ASSERT_NEAR(csv_number("o/order.csv", "order", 2 * method + 1), 1, 1e-6);
        ASSERT_NEAR(csv_number("o/order.csv", "extrapolated", 2 * method + 1), -0.234, 1e-8);
        const curve_points drawn = figure_curve("o/error-step.csv", 1, name),
                           work = figure_curve("o/error-work.csv", 1, name);
        ck_assert(drawn.count == 3 && work.count == 3);
        for (int level = 0; level < 3; level++) {
            ASSERT_NEAR(drawn.x[level], steps[level], 1e-15);
            ASSERT_NEAR(drawn.y[level], steps[level] / 0.6, 1e-6);
            ck_assert(work.x[level] >= 0.6 / steps[level] && work.y[level] == drawn.y[level]);
        }
        ASSERT_NEAR(work.x[2], csv_number("o/study.csv", "forces", 6 + method), 0);
        ck_assert((csv_number("o/study.csv", "factorisations", method) > 0) == method);
        ck_assert((csv_number("o/study.csv", "iterations", method) > 0) == method);
        ASSERT_NEAR(figure_curve("o/history.csv", 1, name).y[3],
                    -0.39 * (0.6 + (method ? 0.025 : -0.025)), 1e-7);
    }
    ASSERT_CONTAINS(read_text("o/index.html"), "leave out 2 of the runs");
}

/* One linear cell, with half of its mass at the free end, has omega = 5. */
TEST(a_varied_tolerance_gives_an_order_a_band_and_the_mean_step) {
    flexy_on(
        "body: {map: [2*u, 0.3*v], cells: [1, 1]}\nmaterial: {young: 100, poisson: 0, density: 2}\n"
        "method: {degree: 1}\nsupports: [{at: {u: 0}}]\ninitial: {velocity: [0.01*u, 0]}\n"
        "analysis: {type: dynamic, end: 4, frames: 1, integrator: midpoint}\n"
        "probes: {tip: {at: {u: 1}, quantity: displacement}}\n"
        "expect: {tip.x: {value: 0.002*sin(20), rtol: 1e-9}}\n",
        "study", "--vary analysis.tolerance=1e-4,1e-5,1e-6,1e-7");
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 2.0 / 3, 0.05);
    ASSERT_BELOW(fabs(csv_number("o/study.csv", "tip.x", -1) - 0.002 * sin(20)),
                 csv_number("o/order.csv", "uncertainty", 0));
    const curve_points drawn = figure_curve("o/error-step.csv", 1, "");
    ASSERT_NEAR(log(drawn.y[2] / drawn.y[3]) / log(drawn.x[2] / drawn.x[3]), 2, 0.1);
    ASSERT_NEAR(figure_curve("o/error-tolerance.csv", 1, "").x[3], 1e-7, 0);
}

TEST(a_plug_in_is_set_beside_the_scenes_own_method_and_stands_out) {
    ASSERT_STATUS(shell("cc -shared -fPIC -I\"$SOURCE/solver/include\" "
                        "\"$SOURCE/cases/examples/qr.c\" -o qr.so -lm"),
                  0);
    flexy_on(FALL, "study",
             "--plugin qr.so --set analysis.integrator=euler --vary dt=0.2,0.1,0.05");
    static const char *const figures[] = {"error-step", "error-work", "error-time", "history"};
    for (int f = 0; f < LENGTH(figures); f++) {
        ck_assert_uint_ge(figure_curve(formatted("o/%s.csv", figures[f]), 1, "polar").count, 3);
        ck_assert_uint_ge(figure_curve(formatted("o/%s.csv", figures[f]), 1, "qr").count, 3);
        ASSERT_STATUS(shell("grep -q \"keyentry.*#D55E00' lw 2.47 dt solid.*qr\" o/%s.gp && "
                            "grep -q 'keyentry.* lw 1.3 dt (.*polar' o/%s.gp",
                            figures[f], figures[f]),
                      0);
    }
}

TEST(people_see_words_and_no_column_that_says_nothing) {
    flexy_on(FALL, "study",
             "--set analysis.integrator=euler --vary analysis.step=0.002,0.001,0.0005 --set "
             "'loads=[{gravity: [0, -1.31234567]}]'");
    const char *table = read_text("o/study.tex");
    static const char *const absent[] = {"Status", "Warnings", "Factorisations",
                                         "d.y",    "ment x",   "& Unknowns"};
    for (int k = 0; k < LENGTH(absent); k++)
        ck_assert_msg(!strstr(table, absent[k]), "%s", table);
    ASSERT_CONTAINS(table, "Time step & ");
    /* The last value is -0.2362222 + 0.0001969, and its band is twice its error. */
    ASSERT_CONTAINS(read_text("o/order.tex"), "$1.00$ & $-0.23603$ & $-0.23622$ & ");
    ASSERT_CONTAINS(read_text("o/order.tex"), "\nDisplacement y at d & monotone");
}

/* Linear elements are exact at this rod's nodes, so the errors are those of interpolation: for
 * u = x^2, h^2 / sqrt(6) in L2 and h / 2 in the gradient, each relative. */
TEST(the_norms_are_against_the_exact_field) {
    flexy_on("body: {map: [u, 0.3*v], cells: [3, 1]}\nmaterial: {young: 7, poisson: 0}\n"
             "method: {degree: 1, alignment: classical}\nsupports: [{at: {u: 0}}]\n"
             "loads: [{body_force: [-0.14, 0]}, {at: {u: 1}, traction: [0.14, 0]}]\n"
             "exact: {displacement: [0.01*x^2, 0]}\n",
             "study", "--levels 3");
    const curve_points l2 = figure_curve("o/error-h.csv", 1, ""),
                       h1 = figure_curve("o/error-h.csv", 2, "");
    ck_assert(l2.count == 3 && h1.count == 3);
    for (int level = 0; level < 3; level++) {
        ASSERT_NEAR(l2.y[level], HALVED[level] * HALVED[level] / sqrt(6), 1e-9);
        ASSERT_NEAR(h1.y[level], HALVED[level] / 2, 1e-9);
    }
    ASSERT_CONTAINS(read_text("o/error-h.gp"), "Against the exact field");
    ck_assert_str_eq(csv_text("o/order.csv", "quantity", 1), "error.h1");
    ASSERT_NEAR(csv_number("o/order.csv", "order", 1), 1, 1e-6);
    ASSERT_NEAR(csv_number("o/errors.csv", "error.l2.order", 2), 2, 1e-6);
}

/* At degree 2 the formal orders are 3 and 2, where an energy's would be 4. The first level is too
 * coarse for this steep field, so it cannot confirm the order, and only the formal one can. */
TEST(each_norm_is_held_to_its_own_formal_order) {
    flexy_on("body: {map: [u, 0.3*v], cells: [3, 1]}\nmaterial: {young: 7, poisson: 0}\n"
             "method: {degree: 2, alignment: classical}\nsupports: [{at: {u: 0}}]\n"
             "loads: [{body_force: [-7*exp(10*(x - 1)), 0]}, {at: {u: 1}, traction: [0.7, 0]}]\n"
             "exact: {displacement: [0.01*(exp(10*(x - 1)) - exp(-10)), 0]}\n",
             "study", "--levels 3");
    for (int row = 0; row < 2; row++) {
        ASSERT_NEAR(csv_number("o/order.csv", "order", row) / (3 - row), 1, 0.1);
        ck_assert_str_eq(csv_text("o/order.csv", "asymptotic", row), "yes");
    }
}
