/* The load `spin`: a frame that turns about the origin. */
#include "tests/support/outputs.h"

/* Timoshenko and Goodier's disc with a hole, of radii 0.4 and 1.3, as a quarter. */
static const char DISC[] =
    "body: {map: [(0.4 + 0.9*u)*cos(pi*v/2), (0.4 + 0.9*u)*sin(pi*v/2)], cells: [6, 4], "
    "plane: stress}\n"
    "material: {young: 9e6, poisson: 0.27, density: 2.3}\nmethod: {degree: 4}\n"
    "supports: [{at: {v: 0}, fix: y}, {at: {v: 1}, fix: x}]\nloads: [{spin: -1.7}]\n"
    "analysis: {type: static, steps: 2}\nprobes: {bore: {quantity: displacement, at: {u: 0, v: "
    "0}}}\n";

static const char *const DISCS[] = {
    "", "--set method.alignment=classical",
    ("--set 'body.map=[(0.4 + 0.9*u)*cos(2*pi*v), (0.4 + 0.9*u)*sin(2*pi*v)]' "
     "--set body.cells=[6,16] --set body.periodic=v --set supports=[]")};

static double growth_of_bore(void) {
    const double hoop = 2.3 * 1.7 * 1.7 / 4 * (3.27 * 1.3 * 1.3 + 0.73 * 0.4 * 0.4);
    return 0.4 * hoop / 9e6;
}

TEST_EACH(a_discs_bore_grows_as_the_force_is_raised, LENGTH(DISCS)) {
    solve_scene(DISC, DISCS[_i]);
    ASSERT_NEAR(probe_cell("bore.x", 1) / growth_of_bore(), 0.5, 1e-5);
    ASSERT_NEAR(probe_cell("bore.x", 2) / growth_of_bore(), 1, 1e-5);
}

/* Off the axis, the centrifugal force pulls it further off. */
TEST(a_free_disc_is_told_to_stay_on_the_axis) {
    solve_scene(DISC, DISCS[2]);
    ASSERT_CONTAINS(csv_text("o/warnings.csv", "message", 0), "hold the body on the spin's axis");
}

TEST(a_disc_of_triangles_grows_as_much) {
    write_text("disc.geo", "SetFactory(\"OpenCASCADE\");\nDisk(1) = {0, 0, 0, 1.3};\n"
                           "Disk(2) = {0, 0, 0, 0.4};\nRectangle(3) = {0, 0, 0, 2, 2};\n"
                           "BooleanDifference(4) = {Surface{1}; Delete;}{Surface{2}; Delete;};\n"
                           "BooleanIntersection(5) = {Surface{4}; Delete;}{Surface{3}; Delete;};\n"
                           "Mesh.MeshSizeMax = 0.12;\n");
    solve_scene("body: {mesh: disc.geo, plane: stress}\nmethod: {degree: 3}\n"
                "material: {young: 9e6, poisson: 0.27, density: 2.3}\nloads: [{spin: 1.7}]\n"
                "supports: [{at: {y: 0}, fix: y}, {at: {x: 0}, fix: x}]\n"
                "probes: {bore: {quantity: displacement, at: {x: 0.4, y: 0}}}\n",
                "");
    ASSERT_NEAR(probe_cell("bore.x", -1) / growth_of_bore(), 1, 1e-4);
}

/* E u'' + rho w^2 (x + u) = 0, so x + u = sin(k x) / (k cos(k L)): the force follows the body. */
TEST(a_soft_rod_is_pulled_harder_as_it_stretches) {
    solve_scene("body: {map: [1.5*u, 0.2*v], cells: [6, 1]}\nmethod: {degree: 4}\n"
                "material: {young: 8, poisson: 0, density: 2}\nloads: [{spin: 1.2}]\n"
                "supports: [{at: {u: 0}, fix: x}, {at: {v: 0}, fix: y}]\n"
                "probes: {tip: {quantity: position, at: {u: 1}}}\n",
                "");
    ASSERT_NEAR(probe_cell("tip.x", -1), tan(0.9) / 0.6, 1e-7);
}

/* At 12 times sqrt(EI / m L^4), Ritz's method on Euler and Bernoulli's beam gives 13.17015 out of
 * the plane. Within it, the square is less by that of the spin. */
TEST(a_blade_stiffens_and_says_what_its_modes_leave_out) {
    write_text("s.yaml",
               "parameters: {H: 0.003, L: 1.4, rho: 2.3}\n"
               "body: {map: [H*(v - 0.5), H*(w - 0.5), L*u], cells: [6, 1, 1]}\n"
               "material: {young: 12*(2*pi)^2*rho*L^4/H^2, poisson: 0, density: rho}\n"
               "method: {degree: 4}\nsupports: [{at: {u: 0}}]\n"
               "loads: [{spin: [0.6*24*pi, -0.8*24*pi, 0]}]\nanalysis: {type: modes, count: 2}\n");
    const outcome run = shell("flexy run s.yaml --no-figures --no-frames --strict --out o");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "Coriolis");
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 0), sqrt(13.17015 * 13.17015 - 144), 5e-3);
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 1), 13.17015, 5e-3);
}

static const char *const INTEGRATORS[] = {"rk45, tolerance: 1e-9", "midpoint, step: 0.002",
                                          "generalised-alpha, step: 0.002"};

/* Seen from outside, the block rests. In the frame it circles backwards, unstrained. */
TEST_EACH(a_body_that_rests_outside_the_frame_circles_in_it, LENGTH(INTEGRATORS)) {
    solve_scene(formatted("body: {map: [1 + 0.7*u + 0.1*v, 0.5 + 0.4*v], cells: [2, 1]}\n"
                          "material: {young: 30, poisson: 0.2, density: 2.3}\n"
                          "loads: [{spin: 0.9}]\ninitial: {velocity: [0.9*y, -0.9*x]}\n"
                          "analysis: {type: dynamic, end: 2, frames: 2, integrator: %s}\n"
                          "probes: {c: {quantity: position, at: {u: 0, v: 0}}, "
                          "e: {quantity: energy}}\n",
                          INTEGRATORS[_i]),
                "--strict");
    ASSERT_NEAR(probe_cell("c.x", -1), cos(1.8) + 0.5 * sin(1.8), 1e-5);
    ASSERT_NEAR(probe_cell("c.y", -1), 0.5 * cos(1.8) - sin(1.8), 1e-5);
    ASSERT_NEAR(probe_cell("e.total", -1) / probe_cell("e.total", 0), 1, 1e-5);
}

/* A shaft whirls when it spins at the frequency of its lowest mode, 3.51602 sqrt(EI / m L^4). */
TEST(a_shafts_buckling_factor_is_the_square_of_its_whirling_speed) {
    solve_scene("body: {map: [0.01*(v - 0.5), 0.02*(w - 0.5), 3*u], cells: [5, 1, 1]}\n"
                "material: {young: 5e7, poisson: 0, density: 2.3}\nmethod: {degree: 4}\n"
                "supports: [{at: {u: 0}}]\nloads: [{spin: [0, 0, 2]}]\n"
                "analysis: {type: buckling}\n",
                "");
    const double whirl = 3.51602 * sqrt(5e7 * 1e-4 / 12 / 2.3) / 9;
    ASSERT_NEAR(2 * sqrt(csv_number("o/buckling.csv", "factor", 0)) / whirl, 1, 2e-4);
}

static const char *const REFUSALS[][2] = {{"{spin: x}", "the same everywhere"},
                                          {"{spin: t*x}", "the same everywhere"},
                                          {"{spin: 2, at: {u: 1}}", "whole body"},
                                          {"{spin: 2}, {spin: 1}", "only one spin"}};

TEST_EACH(a_spin_that_is_no_frame_is_refused, LENGTH(REFUSALS)) {
    write_text("s.yaml", DISC);
    const outcome run = shell("flexy run s.yaml --set 'loads=[%s]'", REFUSALS[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSALS[_i][1]);
}
