/* Linear buckling, against Timoshenko and Gere's closed forms for thin bars and rings. */
#include "tests/support/outputs.h"

static const double PI = 3.14159265358979323846;

/* A clamped column along (0.8, 0.6), whose EI is 1.3 and length 7. */
static const char COLUMN[] =
    "parameters: {H: 0.02, P: 1}\n"
    "body: {map: [2 + 5.6*u - 0.6*H*(v - 0.5), 4.2*u + 0.8*H*(v - 0.5)], cells: [9, 1], "
    "plane: stress}\n"
    "material: {young: 1.3*12/H^3, poisson: 0, density: 2.3}\nmethod: {degree: 4}\n"
    "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [-0.8*P, -0.6*P]}]\n"
    "analysis: {type: buckling, count: 3}\n";
static const double EI_OVER_L2 = 1.3 / 49;

static double factor(int mode) {
    ck_assert_int_eq((int)csv_number("o/buckling.csv", "mode", mode - 1), mode);
    return csv_number("o/buckling.csv", "factor", mode - 1);
}

static outcome run_column(const char *options) {
    write_text("s.yaml", COLUMN);
    return shell("flexy run s.yaml --no-figures --no-frames --out o %s", options);
}

static const struct {
    const char *options;
    double load;
} COLUMNS[] = {{"", 1},
               {"--set P=1e-14", 1e-14},
               {"--set P=3e11", 3e11},
               {"--set H=0.0007", 1},
               {"--set material.law=stvk", 1},
               {"--set material.law=neo-hookean", 1},
               {"--set material.law=fixed-corotated", 1},
               {"--set material.damping=0.4 --set method.rotation=svd", 1},
               {"--set 'initial={position: [x + y/9, y], velocity: [1, x]}'", 1},
               {"--set 'loads.0.force=[-1.6*t^2, -1.2*t^2]'", 2}};

TEST_EACH(a_column_has_eulers_loads, LENGTH(COLUMNS)) {
    solve_scene(COLUMN, COLUMNS[_i].options);
    ck_assert_int_eq(csv_rows("o/buckling.csv"), 3);
    for (int mode = 1; mode <= 3; mode++)
        ASSERT_NEAR(factor(mode) * COLUMNS[_i].load / (pow((mode - 0.5) * PI, 2) * EI_OVER_L2), 1,
                    3e-4);
    ck_assert(!file_exists("o/warnings.csv"));
}

TEST(the_first_shape_is_a_quarter_wave) {
    flexy_on(COLUMN, "run", "");
    const number_list x = frame_array(0, "Points", 3), u = frame_array(0, "displacement", 3);
    ck_assert_uint_gt(u.count, 100);
    for (size_t k = 0; k < u.count; k += 3) {
        const double along = (0.8 * (x.each[k] - 2) + 0.6 * x.each[k + 1]) / 7;
        ASSERT_NEAR(0.8 * u.each[k + 1] - 0.6 * u.each[k], 1.25 * (1 - cos(PI * along / 2)), 3e-3);
    }
}

/* One frame sees only the mean slope, and the least energy for that is at P = 3 EI / L^2. */
TEST(one_frame_for_the_body_has_one_factor) {
    const outcome run = run_column("--set method.alignment=global");
    ASSERT_STATUS(run, 3);
    ck_assert_int_eq(csv_rows("o/buckling.csv"), 1);
    ASSERT_NEAR(factor(1) / EI_OVER_L2, 3, 1e-3);
}

/* Its tangent is unsymmetric, and couples distant nodes. */
TEST(a_narrow_window_comes_near_to_euler) {
    solve_scene(COLUMN, "--set method.alignment=window --set method.delta=0.02");
    ASSERT_NEAR(factor(1) / EI_OVER_L2, PI * PI / 4, 0.02);
}

/* Greenhill's q L^3 / EI is (3 j / 2)^2, where j is the first zero of Bessel's J of order -1/3. */
TEST(a_column_buckles_under_its_own_weight) {
    solve_scene(COLUMN, "--set 'loads=[{gravity: [-0.8, -0.6]}]'");
    ASSERT_NEAR(factor(1) * 2.3 * 0.02 * 7 / EI_OVER_L2, 7.83735, 1e-3);
}

TEST(a_move_is_multiplied_as_a_load_is) {
    solve_scene(COLUMN, "--set loads=[] "
                        "--set 'supports=[{at: {u: 0}}, {at: {u: 1}, move: [-0.4, -0.3]}]'");
    ASSERT_NEAR(factor(1) * 0.5 / 7 / (4 * PI * PI * 0.02 * 0.02 / 12 / 49), 1, 3e-4);
}

/* The first piece is pulled so hard that its negative factors are the smallest by far. The pull
 * clamps the rest, over a layer whose length adds to that of the rest. */
TEST(negative_factors_hide_no_positive_one) {
    solve_scene(COLUMN, "--set body.cells=[60,1] --set H=0.002 --set analysis.count=1 --set "
                        "'loads=[{at: {u: 1}, force: [-0.8, -0.6]}, "
                        "{at: {u: 0.5}, force: [2000, 1500]}]'");
    const double length = 0.5 * (1 + 2 / PI / 50);
    ASSERT_NEAR(factor(1) / (pow(PI / 2 / length, 2) * EI_OVER_L2), 1, 1e-3);
}

static const char BAR[] = "parameters: {B: 0.03, H: 0.03}\n"
                          "body: {map: [5*u, B*(v - 0.5), H*(w - 0.5)], cells: [6, 1, 1]}\n"
                          "material: {young: 7e6, poisson: 0}\nmethod: {degree: 4}\n"
                          "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [-1, 0, 0]}]\n"
                          "analysis: {type: buckling, count: 4}\n";

TEST(a_square_column_has_each_load_twice) {
    solve_scene(BAR, "");
    const double euler = PI * PI / 4 * 7e6 * pow(0.03, 4) / 12 / 25;
    for (int mode = 1; mode <= 4; mode++)
        ASSERT_NEAR(factor(mode) / euler, mode <= 2 ? 1 : 9, mode <= 2 ? 1e-4 : 3e-3);
}

/* Prandtl's load. The beam bends far more than its depth first, which must not count. The
 * cells are graded, since the clamp stops the warping within a layer. */
TEST(a_deep_beam_buckles_sideways) {
    solve_scene(BAR, "--set B=0.004 --set H=0.04 --set body.cells=[8,1,4] --set analysis.count=1 "
                     "--set 'body.map.0=5*u*(0.05 + 0.95*u)' "
                     "--set 'loads.0.force=[0, 0, -1]'");
    const double section = 0.04 * pow(0.004, 3), EI = 7e6 * section / 12,
                 GJ = 3.5e6 * section / 3 * (1 - 0.63 * 0.1);
    ASSERT_NEAR(factor(1) * 25 / sqrt(EI * GJ), 4.013, 0.02);
}

/* Bryan's plate has N b^2 / (pi^2 D) = (m b / a + a / (m b))^2 for m half waves. The first two
 * differ by 0.5%. */
TEST(a_plate_has_bryans_loads) {
    solve_scene(
        "parameters: {H: 0.003}\n"
        "body: {map: [1.42*u, v, H*(w - 0.5)], cells: [4, 3, 1]}\n"
        "material: {young: 12/H^3/pi^2, poisson: 0}\nmethod: {degree: 4}\n"
        "supports: [{at: {u: 0}, fix: [y, z]}, {at: {u: 1}, fix: [y, z]}, {at: {v: 0}, fix: z}, "
        "{at: {v: 1}, fix: z}, {at: {u: 0, v: 0, w: 0}}]\n"
        "loads: [{at: {u: 1}, force: [-1, 0, 0]}, {at: {u: 0}, force: [1, 0, 0]}]\n"
        "analysis: {type: buckling, count: 3}\n",
        "");
    const int waves[] = {2, 1, 3};
    for (int k = 0; k < 3; k++)
        ASSERT_NEAR(factor(k + 1) / pow(waves[k] / 1.42 + 1.42 / waves[k], 2), 1, 2e-3);
}

/* p R^3 / EI is 4 for a pressure that keeps its direction, and 3 for one that follows. */
TEST_EACH(a_ring_buckles_sooner_under_a_following_pressure, 2) {
    solve_scene("parameters: {r: 1.7, H: 0.004}\n"
                "body: {map: [(r - H*u)*cos(pi*v/2), (r - H*u)*sin(pi*v/2)], cells: [1, 12]}\n"
                "material: {young: 12/H^3, poisson: 0}\nmethod: {degree: 5}\n"
                "supports: [{at: {v: 0}, fix: y}, {at: {v: 1}, fix: x}]\n"
                "loads: [{at: {u: 0}, pressure: 1}]\nanalysis: {type: buckling}\n",
                _i ? "--set loads.0.follow=true" : "");
    ASSERT_NEAR(factor(1) * 1.7 * pow(1.698, 2), _i ? 3 : 4, 0.01);
}

/* Nothing holds it, and a following pressure is indifferent to that. */
TEST(a_free_ring_has_each_load_twice) {
    solve_scene(
        "parameters: {r: 1.7, H: 0.02}\n"
        "body: {map: [(r - H*u)*cos(2*pi*v), (r - H*u)*sin(2*pi*v)], cells: [1, 16], periodic: "
        "[v]}\n"
        "material: {young: 12/H^3, poisson: 0}\nmethod: {degree: 5}\n"
        "loads: [{at: {u: 0}, pressure: 1, follow: true}]\nanalysis: {type: buckling, count: 4}\n",
        "");
    for (int mode = 1; mode <= 4; mode++)
        ASSERT_NEAR(factor(mode) * pow(1.69, 3) / (mode <= 2 ? 3 : 8), 1, 1e-3);
    ck_assert(!file_exists("o/warnings.csv"));
}

/* With no moment at either end it has a pinned bar's loads, whether it is pushed on a pin or free.
 */
TEST_EACH(a_column_that_can_turn_topples_and_bends, 2) {
    const outcome run =
        run_column(_i ? "--set supports=[] --set 'loads=[{at: {u: 1}, force: [-0.8, -0.6]}, {at: "
                        "{u: 0}, force: [0.8, 0.6]}]'"
                      : "--set body.cells=[9,2] --set 'supports=[{at: {u: 0, v: 0.5}}]'");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.err, "topples");
    for (int mode = 1; mode <= 3; mode++)
        ASSERT_NEAR(factor(mode) / (pow(mode * PI, 2) * EI_OVER_L2), 1, 1e-3);
}

static void build_triangles(const char *edit) {
    ASSERT_STATUS(shell("sed '%s' \"$SOURCE/cases/examples/triangles.c\" >t.c && cc -O1 -shared "
                        "-fPIC -I \"$SOURCE/solver/include\" -o triangles.so t.c -lm",
                        edit),
                  0);
}

TEST(single_precision_is_too_little_for_a_slender_column) {
    build_triangles("");
    ASSERT_CONTAINS(run_column("--set H=0.175 --set body.cells=[80,2] --set analysis.count=1 --set "
                               "'method={scheme: triangles}' --plugin ./triangles.so")
                        .err,
                    "noise may change");
}

TEST(a_plug_ins_scheme_is_tested_for_locking) {
    build_triangles("s/float/double/g; /[.]accuracy/d");
    const outcome run = run_column("--set H=0.175 --set body.cells=[40,2] --set analysis.count=1 "
                                   "--set 'method={scheme: triangles}' --plugin ./triangles.so");
    ck_assert(factor(1) > 2 * PI * PI / 4 * EI_OVER_L2);
    ASSERT_CONTAINS(run.err, "shows locking");
}

/* On a coarse grid only the path, which uses the scheme's own tangent, can say what is right. The
 * two differ by about the strain. */
TEST_EACH(a_scheme_without_a_stress_buckles_where_its_path_does, 3) {
    static const char *const methods[] = {"nodal}'", "springs}'",
                                          "triangles}' --plugin ./triangles.so"};
    if (_i == 2)
        build_triangles("s/float/double/g; /[.]accuracy/d");
    const char *options = formatted(
        "--set H=0.175 --set P=0.2 --set body.cells=[80,2] --set 'method={scheme: %s", methods[_i]);
    ASSERT_STATUS(run_column(formatted("%s --set analysis.count=1", options)), 0);
    const double linear = factor(1);
    ASSERT_STATUS(run_column(formatted("%s --set 'analysis={type: path}'", options)), 0);
    ASSERT_NEAR(linear / csv_number("o/events.csv", "factor", 0), 1, 1e-3);
}

static const struct {
    const char *options;
    int status;
    const char *cause;
} FAILURES[] = {
    {"--set P=-1", 3, "cause no buckling"},
    {"--set P=-1 --set material.law=neo-hookean --set material.poisson=0.3", 3, "no buckling"},
    {"--set P=-1 --set material.law=stvk --set material.poisson=0.49 --set body.plane=strain", 3,
     "no buckling"},
    {"--set 'loads.0.force=[-0.6, 0.8]'", 3, "no buckling"}, /* bent in its plane */
    {"--set 'loads.0.force=[-0.6, 0.8]' --set H=0.004 --set material.law=stvk", 3, "no buckling"},
    {"--set P=0", 3, "nothing can buckle"},
    {"--set method.alignment=classical", 3, "does not turn"},
    {"--set 'loads=[{at: {u: 1}, pressure: 1, follow: true}]'", 3, "flutter"}, /* Beck's column */
    {"--set 'method={scheme: nodal, alignment: global}'", 2, "needs the scheme variational"},
    {"--set 'method={scheme: nodal, alignment: classical}'", 3, "does not turn"},
    {"--set 'method={scheme: nodal}' --set H=0.175 --set body.cells=[80,2] "
     "--set 'loads.0.force=[-0.6, 0.8]'",
     3, "no buckling"},
    {"--set supports=[]", 3, "out of balance"},
    {"--set 'loads=[{floor: {height: -1}}]'", 2, "floor"},
    {"--set analysis.count=900", 2, "count must be from 1 to 370"},
    {"--set analysis.tolerance=1e-3", 2, "only with"}};

TEST_EACH(a_failure_names_its_cause, LENGTH(FAILURES)) {
    const outcome run = run_column(FAILURES[_i].options);
    ASSERT_STATUS(run, FAILURES[_i].status);
    ASSERT_CONTAINS(run.err, FAILURES[_i].cause);
    ck_assert(!file_exists("o/buckling.csv"));
}

/* With shear, Engesser's load is Euler's over 1 + P / (k G A). */
TEST(the_factors_that_there_are_are_kept) {
    const outcome run = run_column("--set H=1.4 --set analysis.count=30");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "of the 30 buckling factors lie under");
    ASSERT_CONTAINS(run.err, "too much for linear buckling");
    const double euler = PI * PI / 4 * EI_OVER_L2, kGA = 5.0 / 6 * 1.3 * 6 / (1.4 * 1.4);
    ASSERT_NEAR(factor(1) / (euler / (1 + euler / kGA)), 1, 0.03);
}

TEST(factors_are_expected_and_studied_by_name) {
    write_text("s.yaml", formatted("%sexpect: {factor.2: {value: 9*pi^2/4*1.3/49, rtol: 1e-3, "
                                   "source: Euler}}\n",
                                   COLUMN));
    ASSERT_CONTAINS(shell("flexy verify s.yaml --no-figures --out v").out, "1 passed, 0 failed");
    ASSERT_STATUS(shell("flexy study s.yaml --levels 2 --no-figures --out o"), 0);
    ASSERT_NEAR(csv_number("o/study.csv", "factor.1", -1) / EI_OVER_L2, PI * PI / 4, 1e-4);
    const outcome run = shell("sed s/factor.2/factor.4/ s.yaml >t.yaml && flexy verify t.yaml");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "factor.1 to factor.3");
}
