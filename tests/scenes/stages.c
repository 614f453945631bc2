/* Analyses in stages: what each takes over from the last. */
#include "tests/support/outputs.h"

#include <string.h>

/* It can only stretch, as a spring of stiffness 80 x 0.2 / 1.5. Supports follow. */
#define BAR                                                                                        \
    "body: {map: [1.5*u, 0.2*v], cells: [3, 1]}\n"                                                 \
    "material: {young: 80, poisson: 0, density: 2.3}\n"                                            \
    "probes: {tip: {at: {u: 1}, quantity: displacement}, r: {at: {u: 1}, quantity: reaction}, "    \
    "p: {quantity: momentum}, e: {quantity: energy}}\n"                                            \
    "supports:\n  - {at: {v: 0}, fix: y}\n  - {at: {v: 1}, fix: y}\n"
#define HELD_BAR BAR "  - {at: {u: 0}, fix: x}\n"

static const double STIFFNESS = 80 * 0.2 / 1.5, MASS = 2.3 * 1.5 * 0.2;

static void assert_column(const char *column, double scale, int count, const double *expected) {
    ck_assert_int_eq(csv_rows("o/probes.csv"), count);
    for (int row = 0; row < count; row++)
        ASSERT_NEAR(scale * probe_cell(column, row), expected[row], 1e-9);
}

#define ASSERT_COLUMN(column, scale, ...)                                                          \
    assert_column(column, scale, LENGTH(((const double[]){__VA_ARGS__})),                          \
                  (const double[]){__VA_ARGS__})

/* The following pressure is a force of 0.7, since the section keeps its size. */
static const char *const FIRST_LOADS[] = {"force: [0.7, 0]", "pressure: -3.5, follow: true"};

TEST_EACH(a_load_is_ramped_then_stays_then_is_ramped_down, LENGTH(FIRST_LOADS)) {
    solve_scene(formatted(HELD_BAR "loads:\n  - {at: {u: 1}, %s, during: [a, 'b, too']}\n"
                                   "  - {at: {u: 1}, force: [0.2, 0], during: ['b, too', c]}\n"
                                   "analysis: [{name: a, steps: 2}, {name: 'b, too', steps: 2}, "
                                   "{name: c, steps: 2}]\n",
                          FIRST_LOADS[_i]),
                "--strict");
    ASSERT_COLUMN("tip.x", STIFFNESS, 0, 0.35, 0.7, 0.7, 0.8, 0.9, 0.9, 0.55, 0.2);
    ASSERT_COLUMN("time", 1, 0, 0.5, 1, 0, 0.5, 1, 0, 0.5, 1);
    ASSERT_CONTAINS(read_text("o/probes.csv"), "e.total,stage\n");
    ck_assert_str_eq(csv_text("o/probes.csv", "stage", 4), "b, too");
    ck_assert(file_exists("o/a-last.csv") && file_exists("o/1-last.csv"));
}

TEST(a_load_that_mentions_time_starts_again_and_leaves_from_its_last_value) {
    solve_scene(HELD_BAR "loads: [{at: {u: 1}, force: [0.1 + 0.4*t^2, 0], during: [a, b]}]\n"
                         "analysis: [{name: a}, {name: b, steps: 2}, {name: c, steps: 2}]\n",
                "--strict");
    ASSERT_COLUMN("tip.x", STIFFNESS, 0.1, 0.5, 0.1, 0.2, 0.5, 0.5, 0.25, 0);
}

static const char *const FIXES[] = {"x", "normal"};

TEST_EACH(a_support_arrives_where_the_body_is_and_lets_go_gradually, LENGTH(FIXES)) {
    solve_scene(formatted(HELD_BAR "  - {at: {u: 1}, fix: %s, during: [hold, stay]}\n"
                                   "loads: [{at: {u: 1}, force: [0.6, 0], during: pull}]\n"
                                   "analysis: [{name: pull}, {name: hold, steps: 2}, {name: stay}, "
                                   "{name: free, steps: 3}, {name: after}]\n",
                          FIXES[_i]),
                "--strict");
    ASSERT_COLUMN("tip.x", STIFFNESS, 0, 0.6, 0.6, 0.6, 0.6, 0.6, 0.6, 0.6, 0.4, 0.2, 0, 0, 0);
    ASSERT_COLUMN("r.x", 1, 0, 0, 0, 0.3, 0.6, 0.6, 0.6, 0, 0, 0, 0, 0, 0);
}

TEST(a_move_goes_from_where_the_body_is_to_its_own_value) {
    solve_scene(HELD_BAR "  - {at: {u: 1}, fix: x, move: [0.02, 0], during: [a, b, c]}\n"
                         "  - {at: {u: 1}, fix: x, move: [0.08, 0], during: b}\n"
                         "  - {at: {u: 1}, fix: x, move: [0, 0], during: d}\n"
                         "analysis: [{name: a}, {name: b}, {name: c}, {name: d}]\n",
                "--strict --set analysis.steps=2");
    ASSERT_COLUMN("tip.x", 100, 0, 1, 2, 2, 5, 8, 8, 5, 2, 2, 1, 0);
}

TEST(a_floor_that_leaves_lets_the_body_down_gradually) {
    solve_scene("body: {map: [0.2*u, 1.5*v], cells: [1, 3]}\nmaterial: {young: 80, poisson: 0}\n"
                "supports: [{at: {v: 1}}, {at: {u: 0}, fix: x}, {at: {u: 1}, fix: x}]\n"
                "loads: [{at: {v: 0}, force: [0, -0.6]}, {floor: {height: -0.01}, during: a}]\n"
                "analysis: [{name: a}, {name: b, steps: 2}]\n"
                "probes: {end: {at: {v: 0}, quantity: displacement}}\n",
                "");
    ck_assert(probe_cell("end.y", 1) > -0.012);
    ASSERT_NEAR(probe_cell("end.y", 3), (probe_cell("end.y", 1) - 0.6 / STIFFNESS) / 2, 1e-9);
    ASSERT_NEAR(probe_cell("end.y", 4), -0.6 / STIFFNESS, 1e-9);
}

static const char BENT[] =
    "body: {map: [2*u, 0.2*v*(1.2 - 0.4*u) + 0.1*u], cells: [4, 1]}\n"
    "material: {young: 900, poisson: 0.3, density: 1.7}\n"
    "supports: [{at: {u: 0}, move: [0.01*y, 0]}]\n"
    "loads: [{gravity: [0, -0.9]}, {at: {u: 1}, force: [0.05, -0.2]}, {spin: 0.2},\n"
    "  {at: {v: 1}, pressure: 0.1, follow: true}]\n"
    "analysis: [{name: load}, {name: look, type: modes, count: 1},\n"
    "  {name: wait, type: dynamic, end: 0.5, frames: 1}]\n"
    "probes: {tip: {at: {u: 1}, quantity: displacement}}\n";

static const char *const METHODS[] = {
    "", "--set analysis.integrator=midpoint --set analysis.wait.step=0.05",
    "--set method.rotation=quaternion --set analysis.end=0.1",
    "--set method.rotation=curl --set analysis.end=0.1", "--set method.scheme=simplex"};

TEST_EACH(a_preloaded_body_that_is_left_alone_stays_at_rest, LENGTH(METHODS)) {
    solve_scene(BENT, METHODS[_i]);
    ck_assert(probe_cell("tip.y", 1) < -0.1);
    ASSERT_NEAR(probe_cell("tip.x", -1), probe_cell("tip.x", 1), 1e-8);
    ASSERT_NEAR(probe_cell("tip.y", -1), probe_cell("tip.y", 1), 1e-8);
    ck_assert(!file_exists("o/warnings.csv") || !strstr(read_text("o/warnings.csv"), "energy"));
}

static const char *const IMPLICIT[] = {"midpoint", "bdf2", "generalised-alpha", "implicit-euler"};

/* Each step is about a third of its period, so that inertia does not hide round-off. */
TEST_EACH(a_thin_buckled_column_stays_at_rest_through_long_steps, LENGTH(IMPLICIT)) {
    solve_scene("parameters: {L: 0.037, H: 0.00023, E: 6.9e10}\nmethod: {degree: 4}\n"
                "body: {map: [L*u*(0.7 + 0.3*u), H*(v - 0.5)], cells: [7, 1]}\n"
                "material: {young: E, poisson: 0, density: 2700}\nsupports: [{at: {u: 0}}]\n"
                "loads: [{at: {u: 1}, force: [-pi^2/48*E*H^3/L^2, 0]}]\n"
                "analysis: [{name: a, type: path, branch: 1, until: {tip.y: -0.6*L}},\n"
                "  {name: b, type: dynamic, end: 0.03, frames: 1, step: 3e-3, integrator: bdf2}]\n"
                "probes: {tip: {at: {u: 1}, quantity: displacement}}\n",
                formatted("--strict --set analysis.b.integrator=%s", IMPLICIT[_i]));
    ASSERT_NEAR(probe_cell("tip.y", -1) / 0.037, -0.6, 1e-8);
}

/* The bar's first mode is let go, with under a millionth of the preload's displacement. */
TEST_EACH(a_small_vibration_is_followed_under_a_large_preload, 2) {
    solve_scene(HELD_BAR
                "parameters: {f: pi/2*sqrt(80/2.3)/1.5}\nmethod: {degree: 4}\n"
                "loads:\n  - {at: {u: 1}, traction: [16, 0]}\n"
                "  - {body_force: [2.3*f^2*1e-7*sin(pi*u/2), 0], during: [a]}\n"
                "analysis: [{name: a}, {name: b, type: dynamic, end: 4.5*pi/f, frames: 1}]\n",
                _i ? "--set analysis.b.integrator=generalised-alpha" : "");
    ASSERT_NEAR(probe_cell("p.x", -1) / (-1e-7 * MASS * sqrt(80 / 2.3) / 1.5), 1, 1e-3);
}

TEST(a_motion_lets_go_at_once_and_keeps_the_energy_that_was_stored) {
    solve_scene(HELD_BAR "  - {at: {u: 1}, fix: x, move: [0.03, 0], during: pull}\n"
                         "analysis: [{name: pull}, {name: look, type: modes, count: 1},\n"
                         "  {name: ring, type: dynamic, end: 0.2, frames: 1}]\n",
                "--strict");
    const double stored = STIFFNESS * 0.03 * 0.03 / 2;
    ASSERT_NEAR(probe_cell("e.total", -1) / stored, 1, 1e-5);
    ck_assert(probe_cell("e.kinetic", -1) > stored / 2);
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 0), sqrt(80 / 2.3) / (4 * 1.5), 1e-3);
    ASSERT_CONTAINS(read_text("o/balances.csv"), "ring: energy.initial");
}

TEST(momentum_is_carried_from_motion_to_motion) {
    solve_scene(BAR "initial: {velocity: [0.3, 0]}\nloads: [{gravity: [2, 0], during: b}]\n"
                    "analysis: [{name: first, type: modes, count: 1},\n"
                    "  {name: a, type: dynamic, end: 0.5}, {name: b, type: dynamic, end: 0.25},\n"
                    "  {name: c, type: dynamic, end: 1}]\n",
                "--strict --set analysis.frames=1");
    ASSERT_NEAR(probe_cell("p.x", -1) / MASS, 0.8, 1e-9);
    ASSERT_NEAR(probe_cell("tip.x", -1), 0.15 + 0.075 + 0.0625 + 0.8, 1e-9);
}

TEST(statics_after_a_motion_reports_only_equilibria) {
    solve_scene(HELD_BAR "loads: [{at: {u: 1}, force: [0.5, 0]},\n"
                         "  {at: {u: 1}, force: [0.2, 0], during: rest}]\n"
                         "analysis: [{name: ring, type: dynamic, end: 0.4, frames: 1},\n"
                         "  {name: rest, steps: 2}]\n",
                "--strict");
    ck_assert(probe_cell("e.kinetic", 1) > 1e-3);
    for (int step = 0; step <= 2; step++) {
        ASSERT_NEAR(STIFFNESS * probe_cell("tip.x", 2 + step), 0.5 + 0.1 * step, 1e-9);
        ck_assert(probe_cell("e.kinetic", 2 + step) == 0);
    }
}

TEST(until_counts_in_the_last_stage_of_a_support) {
    solve_scene(BAR "  - {at: {u: 0}, fix: x, until: 0.25}\nloads: [{gravity: [2, 0]}]\n"
                    "analysis: [{name: hang}, {name: drop, type: dynamic, end: 1, frames: 4}]\n",
                "--strict");
    ASSERT_NEAR(probe_cell("p.x", 3), 0, 1e-9);
    ASSERT_NEAR(probe_cell("p.x", -1) / MASS, 2 * 0.75, 1e-6);
}

/* Half of a pinned column. Its modes of vibration and of buckling are both cos(pi x / 2L), and
 * Euler's load is 1. */
#define COLUMN                                                                                     \
    "parameters: {L: 1.3, H: 0.004, rho: 2.3, E: 48*L^2/pi^2/H^3}\nmethod: {degree: 4}\n"          \
    "body: {map: [L*u, H*(v - 0.5)], cells: [4, 1]}\n"                                             \
    "material: {young: E, poisson: 0, density: rho}\n"                                             \
    "supports: [{at: {u: 0}, fix: x}, {at: {u: 1}, fix: y}]\n"                                     \
    "probes: {end: {at: {u: 1}, quantity: displacement}}\n"

TEST(modes_are_about_the_preload_and_each_stage_has_its_table) {
    solve_scene(COLUMN "loads: [{at: {u: 1}, force: [-0.64*t, 0], during: [press, pressed]}]\n"
                       "analysis: [{name: press}, {name: pressed, type: modes, count: 1},\n"
                       "  {name: free, type: modes, count: 2}]\n",
                "--strict");
    const double free = 1 / (4 * 1.3 * sqrt(2.3 * 0.004));
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 0) / free, 1, 1e-4);
    ASSERT_NEAR(csv_number("o/pressed-modes.csv", "frequency", 0) / free, 0.6, 1e-4);
    ck_assert_int_eq(csv_rows("o/modes.csv"), 2);
}

static const struct {
    const char *loads;
    double factor;
} PRELOADS[] = {
    {"{force: [-0.4, 0], at: {u: 1}}, {force: [-0.2, 0], at: {u: 1}, during: b}", 3},
    {"{force: [2.5, 0], at: {u: 1}}, {force: [-1e-12*t, 0], at: {u: 1}, during: b}", 3.5e12},
    {"{force: [-0.4, 0], at: {u: 1}, during: a}, {force: [-0.2, 0], at: {u: 1}, during: b}", 5},
    {"{force: [-0.4, 0], at: {u: 1}}", 2.5}};

TEST_EACH(buckling_multiplies_what_is_new_or_else_all, LENGTH(PRELOADS)) {
    solve_scene(formatted(COLUMN "loads: [%s]\nanalysis: [{name: a}, {name: b, type: buckling}]\n",
                          PRELOADS[_i].loads),
                "--strict");
    ASSERT_NEAR(csv_number("o/buckling.csv", "factor", 0) / PRELOADS[_i].factor, 1, 2e-4);
}

/* A pull of 0.03 E H stretches it by 3%, which is a Green strain of 3.05%. */
TEST(a_large_strain_before_buckling_draws_a_warning) {
    write_text("s.yaml", COLUMN "loads: [{force: [0.03*E*H, 0], at: {u: 1}},\n"
                                "  {force: [-1, 0], at: {u: 1}, during: b}]\n"
                                "analysis: [{name: a}, {name: b, type: buckling}]\n");
    ASSERT_CONTAINS(shell("flexy run s.yaml --no-figures --no-frames --out o").err,
                    "earlier stages strain the body by up to 3%");
}

/* A cantilever whose clamp is first turned by 0.9. */
#define TURNED                                                                                     \
    "parameters: {L: 1.3, H: 0.004, E: 48*L^2/pi^2/H^3, c: cos(0.9), s: sin(0.9)}\n"               \
    "body: {map: [L*u, H*(v - 0.5)], cells: [4, 1]}\nmethod: {degree: 4}\n"                        \
    "material: {young: E, poisson: 0}\n"                                                           \
    "supports: [{at: {u: 0}, move: [-y*sin(0.9*t), y*(cos(0.9*t) - 1)], during: turn},\n"          \
    "  {at: {u: 0}, during: [press, more]}]\n"                                                     \
    "loads: [{at: {u: 1}, force: [-0.4*c, -0.4*s], during: [press, more]},\n"                      \
    "  {at: {u: 1}, force: [-0.2*c, -0.2*s], during: more}]\n"                                     \
    "analysis: [{name: turn}, {name: press}, {name: more, type: buckling}]\n"

TEST(buckling_is_about_the_shape_that_the_body_has) {
    solve_scene(TURNED, "--strict");
    ASSERT_NEAR(csv_number("o/buckling.csv", "factor", 0), 3, 5e-4);
}

static const char *const SCHEMES[] = {"method.volumetric=projected --set material.poisson=0.3",
                                      "method.scheme=nodal --set body.cells=[40,2]",
                                      "method.alignment=element"};

/* Whatever error a method has in the buckling load, the preload and the rest must sum to it. */
TEST_EACH(a_preload_takes_its_share_of_any_methods_buckling_load, LENGTH(SCHEMES)) {
    const char *scene = COLUMN "loads: [{force: [-0.4, 0], at: {u: 1}},\n"
                               "  {force: [-1, 0], at: {u: 1}, during: b}]\n"
                               "analysis: [{name: a}, {name: all, type: buckling},\n"
                               "  {name: b, type: buckling}]\n";
    solve_scene(scene, formatted("--set H=0.02 --set %s", SCHEMES[_i]));
    ASSERT_NEAR(0.4 + csv_number("o/buckling.csv", "factor", 0),
                0.4 * csv_number("o/all-buckling.csv", "factor", 0), 2e-3);
}

/* A ring buckles at 3 EI / R^3 under a pressure that follows it, and at 4 under one that does not.
 */
TEST(a_pressure_that_stays_keeps_its_stiffness) {
    solve_scene(
        "parameters: {H: 0.01}\nmaterial: {young: 12/H^3, poisson: 0}\nmethod: {degree: 5}\n"
        "body: {map: [(1 + H*(v - 0.5))*sin(pi*u/2), (1 + H*(v - 0.5))*cos(pi*u/2)], cells: [6, "
        "1]}\n"
        "supports: [{at: {u: 0}, fix: x}, {at: {u: 1}, fix: y}]\n"
        "loads: [{at: {v: 1}, pressure: 2, follow: true}, {at: {v: 1}, pressure: 0.5, follow: "
        "true, during: b}]\n"
        "analysis: [{name: a}, {name: b, type: buckling}]\n",
        "");
    ASSERT_NEAR(2 + 0.5 * csv_number("o/buckling.csv", "factor", 0), 3, 0.02);
}

/* Nothing holds it. Its pressures are in units of EI / R^3, of which it bears 3. */
static const char FREE_RING[] =
    "parameters: {R: 41, h: 0.37, nu: 0.3, P: 1.2, p: 3.3/(1 - nu^2)*h^3/12/R^3}\n"
    "body: {map: [(R + h*(u - 0.5))*cos(2*pi*v), (R + h*(u - 0.5))*sin(2*pi*v)], cells: [1, 16], "
    "periodic: [v]}\n"
    "material: {young: 3.3, poisson: nu}\nmethod: {degree: 4, volumetric: projected}\n"
    "loads: [{at: {u: 1}, pressure: P*p, follow: true}, {at: {u: 1}, pressure: p, follow: true, "
    "during: b}]\n"
    "analysis: [{name: a}, {name: b, type: buckling, count: 2}]\n";

TEST_EACH(a_free_ring_is_stable_under_a_preload_that_follows_and_buckles_about_it, 2) {
    solve_scene(FREE_RING, _i ? "--strict --set nu=0.49999" : "--strict");
    for (int mode = 0; mode < 2; mode++)
        ASSERT_NEAR(csv_number("o/buckling.csv", "factor", mode), 3 - 1.2, 0.01);
}

static const char *const VOLUMETRIC[] = {"method.volumetric=full", "material.law=hooke",
                                         "material.law=stvk", "material.law=neo-hookean"};

/* The preload's strain times lambda is of the order of mu. */
TEST_EACH(a_preload_makes_no_false_pressure_in_a_nearly_incompressible_ring, LENGTH(VOLUMETRIC)) {
    solve_scene(FREE_RING,
                formatted("--set nu=0.49999 --set analysis.b.count=1 --set %s "
                          "--set 'body={map: [(R + h*(u - 0.5))*cos(pi/2*v), (R + h*(u - "
                          "0.5))*sin(pi/2*v)], cells: [1, 4]}' "
                          "--set 'supports=[{at: {v: 0}, fix: y}, {at: {v: 1}, fix: x}]'",
                          VOLUMETRIC[_i]));
    ASSERT_NEAR(csv_number("o/buckling.csv", "factor", 0), 3 - 1.2, 0.01);
}

TEST_EACH(a_free_ring_is_refused_if_its_preload_buckles_it_or_acts_on_its_turn, 2) {
    write_text("s.yaml", FREE_RING);
    const outcome run =
        shell(_i ? "flexy run s.yaml --no-figures --out o --set P=3.3"
                 : "flexy run s.yaml --no-figures --out o --set loads.0.follow=false");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, _i ? "stage b: the body is unstable" : "may act on that motion");
}

TEST(an_unloaded_body_is_back_at_rest_and_draws_no_warning) {
    solve_scene("body: {map: [u, 0.05*v], cells: [6, 1]}\nmethod: {degree: 4}\n"
                "material: {young: 1.2e5, poisson: 0}\nsupports: [{at: {u: 0}}]\n"
                "loads: [{at: {u: 1}, force: [0, -4], during: a}]\n"
                "analysis: [{name: a}, {name: b}, {name: c}]\n"
                "probes: {tip: {at: {u: 1}, quantity: displacement}}\n",
                "--strict");
    ck_assert(probe_cell("tip.y", 1) < -0.6 && probe_cell("tip.y", -1) == 0);
}

TEST(a_preload_that_has_buckled_the_body_is_named) {
    write_text("s.yaml", COLUMN "loads: [{force: [-1.3, 0], at: {u: 1}},\n"
                                "  {force: [-0.2, 0], at: {u: 1}, during: b}]\n"
                                "analysis: [{name: a}, {name: b, type: buckling}]\n");
    const outcome run = shell("flexy run s.yaml --no-figures --no-frames --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "stage b: the body is unstable");
    ASSERT_CONTAINS(read_text("o/warnings.csv"), "stage a: ");
}

TEST(a_preload_takes_its_share_of_a_limit_load) {
    const char *arch =
        "body: {map: [u, 0.06*cos(pi*u/2) + 0.02*(v - 0.5)], cells: [4, 1]}\nmethod: {degree: 4}\n"
        "material: {young: 1e6, poisson: 0}\n"
        "supports: [{at: {u: 0}, fix: x}, {at: {u: 1}, move: [0, -3]}]\n"
        "loads: [{at: {u: 0}, force: [0, -0.3]}, {at: {u: 0}, force: [0, -4], during: b}]\n"
        "analysis: [{name: a}, {name: b, type: path}]\n";
    solve_scene(arch, "");
    const double limit = 0.3 + 4 * csv_number("o/events.csv", "factor", 0);
    solve_scene(arch, "--set 'analysis=[{name: b, type: path}]' --set supports.1.move=[0,0]");
    ASSERT_NEAR(limit / (4.3 * csv_number("o/events.csv", "factor", 0)), 1, 1e-5);
}

TEST(a_path_raises_what_is_new_and_leaves_it_at_its_last_factor) {
    solve_scene(HELD_BAR "loads: [{at: {u: 1}, force: [0.3, 0], during: [a, b, c]},\n"
                         "  {at: {u: 1}, force: [0.5, 0], during: a},\n"
                         "  {at: {u: 1}, force: [0.1, 0], during: [b, c, d]}]\n"
                         "analysis: [{name: a}, {name: b, type: path, until: {time: 2.5}},\n"
                         "  {name: c}, {name: d}]\n",
                "--strict");
    ASSERT_NEAR(STIFFNESS * probe_cell("tip.x", 2), 0.3, 1e-9);
    ASSERT_NEAR(STIFFNESS * probe_cell("tip.x", -3), 0.55, 1e-9);
    ASSERT_NEAR(STIFFNESS * probe_cell("tip.x", -1), 0.25, 1e-9);
}

/* A free body takes no notice of the frame: it stays where it is, while the frame turns under it
 * by the integral of the spin. */
static const struct {
    const char *spin;
    double angle;
} SPINS[] = {{"0.6*t^2", 1.6},
             {"'min(t, 0.7)'", 0.245 + 0.91},
             {"'t > 0.5 ? 0.8 : 0'", 1.2},
             {"'t > 0 ? 0.8 : 0'", 1.6}};

TEST_EACH(a_frame_that_speeds_up_leaves_a_free_body_behind, LENGTH(SPINS)) {
    solve_scene(formatted("body: {map: [1 + 0.7*u + 0.1*v, 0.5 + 0.4*v], cells: [2, 1]}\n"
                          "material: {young: 30, poisson: 0.2, density: 2.3}\n"
                          "loads: [{spin: %s}]\nanalysis: {type: dynamic, end: 2, frames: 2}\n"
                          "probes: {c: {quantity: position, at: {u: 0, v: 0}}}\n",
                          SPINS[_i].spin),
                "--strict");
    const double a = SPINS[_i].angle;
    ASSERT_NEAR(probe_cell("c.x", -1), cos(a) + 0.5 * sin(a), 2e-5);
    ASSERT_NEAR(probe_cell("c.y", -1), 0.5 * cos(a) - sin(a), 2e-5);
}

/* E u'' + rho w^2 (x + u) = 0, so the tip lies at tan(k L) / k. */
TEST(one_spin_gives_way_to_another) {
    solve_scene(HELD_BAR "loads: [{spin: 1.2*t, during: slow}, {spin: 2, during: fast}]\n"
                         "analysis: [{name: slow, steps: 2}, {name: fast, steps: 2}]\n",
                "--strict --set method.degree=4 --set 'body.map.1=0.2*v - 0.1'");
    const double squares[] = {0.36, 1.44, 1.44, 2.72, 4};
    for (int row = 1; row <= 5; row++) {
        const double k = sqrt(2.3 * squares[row - 1] / 80);
        ASSERT_NEAR(probe_cell("tip.x", row), tan(1.5 * k) / k - 1.5, 1e-8);
    }
}
