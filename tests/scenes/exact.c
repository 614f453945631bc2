#include "flexy/method.h"
#include "tests/support/outputs.h"

#define BODY "body: {map: [1.3*u + 0.2*v^2, v + 0.15*u*v], cells: [3, 2]}\n"
#define SOLID "material: {young: 3, poisson: 0.28}\n"
#define HELD "supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}]\n"
#define RIPPLE "[0.1*sin(2*x + y) + 0.25*x, 0.08*cos(x - 2*y) + 0.1*x^2 + 0.2*y]"
#define WAVE "['0.1*sin(2*x + y - 3*t) + 0.25*x', '0.05*cos(x - 2*y)*exp(t) + 0.2*x*t + 0.2*y']"
#define MANUFACTURED(field) "exact: {manufacture: true, displacement: " field "}\n"

static double order_of(const char *column) {
    return log2(csv_number("o/study.csv", column, -2) / csv_number("o/study.csv", column, -1));
}

static void assert_orders(const char *scene, const char *options, int degree) {
    flexy_on(scene, "study", formatted("-j 1 --set method.degree=%d %s", degree, options));
    ASSERT_NEAR(order_of("error.l2"), degree + 1.1, 0.3);
    ASSERT_NEAR(order_of("error.h1"), degree + 0.1, 0.3);
}

/* The solution is (0.1 x, 0), and the field that it is compared with (0.1 x, 0.2 x y). */
TEST(errors_are_relative_norms) {
    solve_scene("body: {map: [u, v], cells: [2, 3]}\nmaterial: {young: 1, poisson: 0}\n"
                "supports: [{at: {u: 0}}, {at: {u: 1}, move: [0.1, 0]}]\n"
                "exact: {displacement: [0.1*x, 0.2*x*y]}\n",
                "");
    ASSERT_NEAR(probe_cell("error.l2", -1), sqrt(4.0 / 7), 1e-12);
    ASSERT_NEAR(probe_cell("error.h1", -1), sqrt(8.0 / 11), 1e-12);
    ASSERT_NEAR(probe_cell("error.max", -1), sqrt(4.0 / 5), 1e-12);
    ASSERT_NEAR(probe_cell("error.l2", 0), 0, 0);
}

TEST(every_law_converges_with_free_and_partly_held_faces) {
    for (const flexy_law *const *law = flexy_laws(); *law; law++)
        assert_orders(BODY SOLID HELD MANUFACTURED(RIPPLE),
                      formatted("--set material.law=%s", (*law)->name), 2);
}

static const char *const STATIC_SCENES[][2] = {
    {BODY SOLID HELD MANUFACTURED(RIPPLE),
     "--set body.plane=stress --set material.law=neo-hookean"},
    {BODY SOLID HELD MANUFACTURED(RIPPLE), "--set method.alignment=classical"},
    {BODY SOLID HELD MANUFACTURED(WAVE), "--set 'material.young=1 + t' --set material.damping=1"},
    {BODY HELD MANUFACTURED(
         RIPPLE) "material: {stiffness: [[5, 1, 0.7], [1, 2, 0.3], [0.7, 0.3, 1]]}",
     ""},
    {"body: {map: [-u, v + 0.1*u*w, 0.8*w], cells: [2, 1, 1]}\n" SOLID HELD MANUFACTURED(
         "[0.1*sin(x + y + z), 0.1*cos(x - y)*z, 0.1*exp(x*y)]"),
     ""},
    {"body: {map: [2*u, v], cells: [6, 2], periodic: u}\nsupports: [{at: {v: 0}}]\n" SOLID
         MANUFACTURED("[0.05*sin(pi*x + y), 0.04*cos(pi*x)*y]"),
     ""}};

TEST_EACH(statics_converges, LENGTH(STATIC_SCENES)) {
    assert_orders(STATIC_SCENES[_i][0], STATIC_SCENES[_i][1], 2);
}

static const char *const MOTIONS[] = {
    "--set material.damping=0.02 --set 'material.density=1 + x*y + u'",
    "--set material.damping=0.02 --set method.alignment=classical",
    "--set supports.0.until=0.21 --set 'material.young=3 + t'"};

TEST_EACH(motion_converges, LENGTH(MOTIONS)) {
    assert_orders(
        BODY SOLID HELD MANUFACTURED(WAVE) "analysis: {type: dynamic, end: 0.4, frames: 2, "
                                           "tolerance: 1e-8}",
        formatted("--levels 2 --set body.cells=[4,4] %s", MOTIONS[_i]), 2);
}

/* Stretched by 1.2 and turned right round, so the straight way from rest passes through nothing. */
TEST(a_half_turn_is_met_with_its_true_reactions) {
    solve_scene(
        "body: {map: [u, 2*v], cells: [2, 3]}\nmaterial: {young: 5, poisson: 0}\n"
        "supports: [{at: {u: 0}}]\nprobes: {wall: {at: {u: 0}, quantity: reaction}}\n" MANUFACTURED(
            "[-2.2*x, -2*y]"),
        "");
    ASSERT_BELOW(probe_cell("error.h1", -1), 1e-12);
    ASSERT_NEAR(probe_cell("wall.x", -1), 2, 1e-11);
    ASSERT_NEAR(probe_cell("wall.y", -1), 0, 1e-11);
}

TEST(a_field_that_passes_through_zero_keeps_its_scale) {
    solve_scene(BODY SOLID HELD MANUFACTURED(
                    "[0.1*x*y*sin(pi*t), 0]") "analysis: {type: dynamic, end: 1, frames: 2}",
                "");
    ASSERT_BELOW(probe_cell("error.l2", -1), 1e-2);
}

TEST(errors_can_be_expected) {
    write_text(
        "s.yaml",
        BODY SOLID HELD MANUFACTURED(
            RIPPLE) "expect: {error.l2: {value: 0, atol: 0.01}, error.h1: {value: 0, atol: 1e-4}}");
    ASSERT_STATUS(shell("flexy verify s.yaml --no-figures --out o"), 1);
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", 0), "pass");
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", 1), "fail");
}

static const char *const REFUSED[][2] = {
    {HELD MANUFACTURED(RIPPLE) "loads: [{gravity: [0, 1]}]", "leave 'loads' out"},
    {HELD MANUFACTURED(RIPPLE) "initial: {position: [x, y]}", "leave 'initial' out"},
    {"supports: [{at: {u: 0}, move: [0, 1]}]\n" MANUFACTURED(RIPPLE), "leave 'move' out"},
    {MANUFACTURED(RIPPLE), "without supports"},
    {HELD MANUFACTURED(RIPPLE) "analysis: {type: modes}", "static or dynamic"},
    {HELD MANUFACTURED(RIPPLE) "method: {alignment: global}", "distant ones"},
    {HELD MANUFACTURED("[-2*x, 0]"), "inside out"},
    {HELD MANUFACTURED("[sqrt(x - 0.5), 0]"), "not finite at"},
    {HELD MANUFACTURED("[0.1*u, 0]"), "box coordinates"},
    {HELD MANUFACTURED("[x, y, 0]"), "must have 2"},
    {HELD "exact: {manufacture: true}", "needs 'displacement'"}};

TEST_EACH(what_has_no_meaning_is_refused, LENGTH(REFUSED)) {
    write_text("s.yaml", formatted(BODY SOLID "%s", REFUSED[_i][0]));
    const outcome run = shell("flexy run s.yaml --no-figures --out o");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "s.yaml:");
    ASSERT_CONTAINS(run.err, REFUSED[_i][1]);
}

TEST(a_field_that_the_law_cannot_bear_draws_a_warning) {
    const outcome run = shell("flexy run twist --set angle=0.5 --no-figures --out o");
    ASSERT_CONTAINS(run.err, "lost its ellipticity");
    ck_assert_str_eq(shell("flexy run twist --no-figures --out o").err, "");
}

/* The field has a kink where they meet, and its traction jumps there. */
TEST(two_materials_converge) {
    assert_orders(
        "body: {map: [u, v], cells: [2, 2]}\n"
        "material: [{young: 3, poisson: 0.28}, {at: {x: [0.5, 1]}, young: 11, poisson: 0.1, "
        "law: stvk}]\n" HELD MANUFACTURED(
            "['0.3*x + 0.1*abs(x - 0.5)*sin(y + 1)', '0.2*y + 0.1*sin(x*y)']"),
        "", 2);
}

/* Quadratic triangles on a curved body, between slanting rollers. */
TEST(a_mesh_on_rollers_converges) {
    write_text("sector.geo",
               "Point(1) = {0, 0, 0}; Point(2) = {1, 0.2, 0, 0.4}; Point(3) = {2, 0.4, 0, 0.4};\n"
               "Point(4) = {0.4, 2, 0, 0.4}; Point(5) = {0.2, 1, 0, 0.4};\n"
               "Line(1) = {2, 3}; Circle(2) = {3, 1, 4}; Line(3) = {4, 5}; Circle(4) = {5, 1, 2};\n"
               "Curve Loop(1) = {1:4}; Plane Surface(1) = {1};\n"
               "Physical Curve(\"cuts\") = {1, 3}; Physical Surface(\"wall\") = {1};\n");
    ASSERT_STATUS(shell("gmsh -2 -order 2 sector.geo -o sector.msh"), 0);
    assert_orders(
        "body: {mesh: sector.msh}\nsupports: [{at: cuts, fix: normal}]\n" SOLID MANUFACTURED(
            "[0.25*x + 0.05*sin(2*x + y), 0.25*y + 0.05*cos(x - 2*y)]"),
        "", 2);
}
