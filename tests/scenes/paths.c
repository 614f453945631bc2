/* Arc-length continuation, against closed forms for a column, a shallow arch and a balloon. */
#include "reference/arch.h"
#include "reference/column.h"
#include "tests/support/outputs.h"

#include <stdlib.h>
#include <string.h>

/* Along (0.8, 0.6), with EI = 1.3 and length 7. P and the side load S are in Euler's loads. */
static const char COLUMN[] =
    "parameters: {H: 0.04, P: 1.5, S: 0, e: pi^2/4*1.3/49}\n"
    "body: {map: [2 + 5.6*u - 0.6*H*(v - 0.5), 4.2*u + 0.8*H*(v - 0.5)], cells: [6, 1], "
    "plane: stress}\n"
    "material: {young: 1.3*12/H^3, poisson: 0, density: 2.3}\nmethod: {degree: 4}\n"
    "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [-e*(0.8*P + 0.6*S), e*(0.8*S - "
    "0.6*P)]}]\n"
    "analysis: {type: path}\nprobes: {tip: {at: {u: 1}, quantity: displacement}}\n";

/* In the units of reference/arch.h. */
static const char ARCH[] =
    "parameters: {L: 7, H: L/350, h: 5.3, P: 1, r: H/sqrt(12)}\n"
    "body: {map: [L*u, h*r*sin(pi*u) + H*(v - 0.5)], cells: [4, 2], plane: stress}\n"
    "material: {young: 12/H^3*L^4/pi^4/r, poisson: 0, density: 1/H}\nmethod: {degree: 3}\n"
    "supports: [{at: {u: 0, v: 0.5}}, {at: {u: 1, v: 0.5}}]\n"
    "loads: [{body_force: [0, -P*sin(pi*x/L)/H]}]\n"
    "analysis: {type: path, until: {c.y: -2.1*h*r}}\n"
    "probes: {c: {at: {u: 0.5, v: 0.5}, quantity: displacement}}\n";
static const double GYRATION = 0.02 / 3.4641016151377544;

static outcome run_scene(const char *scene, const char *options) {
    write_text("s.yaml", scene);
    return shell("flexy run s.yaml --no-figures --no-frames --out o %s", options);
}

/* The kinds' first letters. */
static const char *kinds(void) {
    const char *all = "";
    for (int row = 0; row < csv_rows("o/events.csv"); row++)
        all = formatted("%s%c", all, *csv_text("o/events.csv", "kind", row));
    return all;
}

static double event(int row) {
    return csv_number("o/events.csv", "factor", row);
}

static const struct {
    const char *options;
    double load;
} COLUMNS[] = {{"", 1.5},
               {"--set P=3e11 --set 'analysis.until={time: 5e-12}'", 3e11},
               {"--set P=1e-14 --set 'analysis.until={time: 2e14}'", 1e-14},
               {"--set H=0.004", 1.5},
               {"--set material.law=neo-hookean --set material.damping=0.3", 1.5},
               {"--set method.rotation=curl --set method.tangent=warped", 1.5}};

TEST_EACH(a_perfect_column_bifurcates_at_eulers_load, LENGTH(COLUMNS)) {
    const outcome run = run_scene(COLUMN, COLUMNS[_i].options);
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.err, "ends at an unstable equilibrium");
    ck_assert_str_eq(kinds(), "b");
    ASSERT_NEAR(event(0) * COLUMNS[_i].load, 1, 1e-4);
}

/* A side load picks its own side, and leaves no bifurcation. A branch goes towards the end. */
TEST_EACH(a_buckled_column_is_the_elastica, 4) {
    static const char *const options[] = {
        "--set S=1e-6", "--set S=-1e-6", "--set analysis.branch=1",
        "--set analysis.branch=1 --set 'analysis.until={time: 1, tip.y: -9}'"};
    solve_scene(COLUMN, options[_i]);
    ck_assert_str_eq(kinds(), _i < 2 ? "" : "b");
    const double x = probe_cell("tip.x", -1) / 7, y = probe_cell("tip.y", -1) / 7;
    ASSERT_NEAR(probe_cell("time", -1), 1, 0);
    ASSERT_NEAR(1 + 0.8 * x + 0.6 * y, buckled_column_tip(1.5).along, 3e-4);
    ASSERT_NEAR(0.8 * y - 0.6 * x, (_i % 2 ? -1 : 1) * buckled_column_tip(1.5).deflection, 3e-4);
    ck_assert(!file_exists("o/warnings.csv"));
}

/* The determinant keeps its sign there. */
TEST(a_square_column_has_its_bifurcation_twice) {
    const outcome run =
        run_scene("body: {map: [5*u, 0.05*(v - 0.5), 0.05*(w - 0.5)], cells: [3, 1, 1]}\n"
                  "material: {young: 12/0.05^4*100/pi^2, poisson: 0}\nmethod: {degree: 3}\n"
                  "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [-2, 0, 0]}]\n"
                  "analysis: {type: path, branch: 1}\n",
                  "");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "2 modes buckle there at once");
    ck_assert_str_eq(kinds(), "bb");
    ASSERT_NEAR(event(0), 0.5, 1e-4);
    ASSERT_NEAR(event(1), 0.5, 1e-4);
}

TEST(a_free_ring_bifurcates_under_a_following_pressure) {
    solve_scene(
        "parameters: {r: 1.7, H: 0.02}\n"
        "body: {map: [(r - H*u)*cos(2*pi*v), (r - H*u)*sin(2*pi*v)], cells: [1, 12], periodic: "
        "[v]}\n"
        "material: {young: 12/H^3*1.69^3, poisson: 0}\nmethod: {degree: 5}\n"
        "loads: [{at: {u: 0}, pressure: 4, follow: true}]\nanalysis: {type: path, steps: 2}\n",
        "");
    ck_assert_str_eq(kinds(), "bb");
    ASSERT_NEAR(event(0), 0.75, 1e-3);
    ASSERT_NEAR(event(1), 0.75, 1e-3);
}

/* A rise of 2.05 has a snap of only 0.4% of the load. */
TEST_EACH(an_arch_snaps_through_however_slightly, 3) {
    static const char *const options[] = {"--set h=2.05 --set analysis.steps=1",
                                          "--set h=3.1 --set P=1e9 --set L=7e-3", "--set h=1.9"};
    const double rise = (double[]){2.05, 3.1, 1.9}[_i], load = _i == 1 ? 1e9 : 1;
    solve_scene(ARCH, options[_i]);
    ck_assert_str_eq(kinds(), rise > 2 ? "ll" : "");
    for (int k = 0; k < 2 && rise > 2; k++)
        ASSERT_NEAR(event(k) * load, arch_load(rise, (1 - 2 * k) * arch_limit_height(rise)),
                    3e-3 * rise);
    ASSERT_NEAR(probe_cell("c.y", -1) / (GYRATION * (_i == 1 ? 1e-3 : 1)), -2.1 * rise, 1e-7);
    for (int row = 1; row < csv_rows("o/probes.csv"); row++)
        ck_assert(probe_cell("c.y", row) < probe_cell("c.y", row - 1));
}

TEST(the_figure_marks_what_is_unstable) {
    solve_scene(ARCH, "--set h=3.1");
    const double height = arch_limit_height(3.1);
    for (int is_stable = 0; is_stable < 2; is_stable++) {
        const curve_points drawn = figure_curve("o/path.csv", 1, is_stable ? "stable" : "unstable");
        ck_assert_uint_gt(drawn.count, 5);
        for (size_t k = 0; k < drawn.count; k++) {
            const double beyond = fabs(3.1 + drawn.x[k] / GYRATION) - height;
            ck_assert(isnan(beyond) || (is_stable ? beyond > -0.01 : beyond < 0.01));
        }
    }
    ck_assert_uint_eq(figure_curve("o/path.csv", 1, "limit point").count, 2);
    ASSERT_NEAR(3.1 + csv_number("o/events.csv", "c.y", 0) / GYRATION, height, 0.01);
}

TEST(a_branch_is_left_where_it_meets_the_path_again) {
    solve_scene(ARCH, "--set analysis.branch=1 --set method.degree=4");
    ck_assert_str_eq(kinds(), "bb");
    ASSERT_NEAR(event(1), arch_load(5.3, -arch_bifurcation_height(5.3)), 0.05);
    ASSERT_NEAR(probe_cell("time", -1), arch_load(5.3, -1.1 * 5.3), 0.05);
}

/* The limit is at 3.1 + 2 ((3.1^2 - 4) / 3)^(3/2) / 4 = 4.3786. */
TEST(a_path_ends_just_under_a_limit_point_and_not_beyond_it) {
    solve_scene(ARCH, "--set h=3.1 --set analysis.steps=1 --set 'analysis.until={time: 4.37}'");
    ck_assert_str_eq(kinds(), "");
    ck_assert(probe_cell("c.y", -1) / GYRATION > arch_limit_height(3.1) - 3.1);
}

TEST(a_load_that_mentions_t_is_taken_at_the_factor) {
    solve_scene(COLUMN, "--set 'loads.0.force=[-0.8*e*(0.4 + t^2), -0.6*e*(0.4 + t^2)]'");
    ck_assert_str_eq(kinds(), "b");
    ASSERT_NEAR(event(0), sqrt(0.6), 1e-4);
}

TEST(a_brief_peak_of_the_load_is_not_stepped_over) {
    solve_scene(COLUMN, "--set 'loads.0.force=[-0.8*e*(0.2 + exp(-((t - 0.55)/0.012)^2)), "
                        "-0.6*e*(0.2 + exp(-((t - 0.55)/0.012)^2))]'");
    ck_assert_str_eq(kinds(), "bb");
    for (int row = 0; row < 2; row++)
        ASSERT_NEAR(event(row), 0.55 + (row ? 0.012 : -0.012) * sqrt(-log(0.8)), 1e-5);
}

TEST(a_column_that_is_unloaded_again_goes_on_straight) {
    solve_scene(COLUMN,
                "--strict --set 'loads.0.force=[-1.2*e*(1 - abs(1 - t)), -0.9*e*(1 - abs(1 - t))]' "
                "--set 'analysis={type: path, until: {time: 1.9}, branch: 1}'");
    ck_assert_str_eq(kinds(), "bb");
    ASSERT_NEAR(event(1), 4.0 / 3, 1e-3);
    ASSERT_NEAR(probe_cell("tip.y", -1), 0, 1e-4);
}

/* The elastica's load only rises, but at first so slowly that the least false stress would show. */
TEST(a_nearly_neutral_branch_has_no_false_critical_points) {
    solve_scene(COLUMN, "--set analysis.branch=1 --set 'material=[{young: 1.3*12/H^3, poisson: 0}, "
                        "{at: {u: [0.5, 1]}, young: 3e5*1.3*12/H^3, poisson: 0}]'");
    ck_assert_str_eq(kinds(), "b");
}

/* Round-off differs from one depth to the next, so several are tried. */
TEST_EACH(a_very_slender_column_takes_its_branch, 4) {
    solve_scene(COLUMN, formatted("--set analysis.branch=1 --set H=%g", 0.0016 - 0.0001 * _i));
    ck_assert_str_eq(kinds(), "b");
    ASSERT_NEAR(event(0), 2.0 / 3, 1e-4);
}

/* Clamped at both ends, it buckles at a strain of (2 pi r / L)^2. */
TEST(a_move_drives_a_path) {
    solve_scene(COLUMN,
                "--set loads=[] --set 'analysis.until={time: 2}' --set 'supports=[{at: {u: 0}}, "
                "{at: {u: 1}, move: [-0.8*pi^2*H^2/21, -0.6*pi^2*H^2/21]}]'");
    ck_assert_str_eq(kinds(), "b");
    ASSERT_NEAR(event(0), 1, 1e-3);
}

/* Pointing at the axis from a ring of radius R, far away, it bears nearly a uniform weight. */
TEST(a_spin_drives_a_path) {
    solve_scene(COLUMN, "--set 'body.map=[7e4 - 7*u, H*(v - 0.5)]' "
                        "--set 'loads=[{spin: sqrt(10*1.3/343/2.3/H/7e4)}]'");
    ck_assert_str_eq(kinds(), "b");
    ASSERT_NEAR(event(0), 0.783735, 1e-3);
}

/* On rollers. With no contraction the pressure is 2 E H (s - 1) / (R s^2), at a stretch of s. */
TEST(a_balloon_has_its_greatest_pressure_at_twice_its_size) {
    solve_scene("parameters: {R: 1.7, H: 0.002}\n"
                "body: {map: [(R + H*w)*u/sqrt(1 + u^2 + v^2), (R + H*w)*v/sqrt(1 + u^2 + v^2), "
                "(R + H*w)/sqrt(1 + u^2 + v^2)], cells: [1, 1, 1]}\n"
                "material: {young: 2*R/H, poisson: 0}\nmethod: {degree: 4}\n"
                "supports: [{at: {u: 0}, fix: x}, {at: {v: 0}, fix: y}, {at: {u: 1}, fix: normal}, "
                "{at: {v: 1}, fix: normal}]\nloads: [{at: {w: 0}, pressure: 1, follow: true}]\n"
                "analysis: {type: path, until: {c.z: 2*R}}\n"
                "probes: {c: {at: {u: 0, v: 0}, quantity: displacement}}\n",
                "");
    ck_assert_str_eq(kinds(), "l");
    ASSERT_NEAR(event(0), 1, 2e-3);
    ASSERT_NEAR(csv_number("o/events.csv", "c.z", 0), 1.7, 0.01);
    ASSERT_NEAR(probe_cell("time", -1), 8.0 / 9, 2e-3);
}

/* The floor stops the snap, and the load then rises for good. */
TEST(a_floor_catches_an_arch) {
    solve_scene(ARCH,
                "--set h=3.1 --set 'analysis.until={time: 9}' --set "
                "'loads=[{body_force: [0, -sin(pi*x/L)/H]}, {floor: {height: -H/2 - 0.4*r}}]'");
    ck_assert_str_eq(kinds(), "ll");
    ASSERT_NEAR(event(1), arch_load(3.1, -0.4), 0.01);
    ASSERT_NEAR(probe_cell("c.y", -1) / GYRATION, -3.5, 0.01);
}

TEST_EACH(linear_buckling_that_overrates_an_arch_says_so, 2) {
    const outcome run =
        run_scene(ARCH, formatted("--set h=%d --set 'analysis={type: buckling}' --set "
                                  "method.degree=5",
                                  _i ? 60 : 3));
    ASSERT_STATUS(run, 0);
    const char *named = strstr(run.err, "a path meets a limit point at ");
    ck_assert(_i ? !strstr(run.err, "a path meets") : named != NULL);
    if (named)
        ASSERT_NEAR(strtod(named + 30, NULL), arch_load(3, arch_limit_height(3)), 0.01);
}

/* Beck's column has no critical point, but flutters from P L^2 / EI = 20.05. */
TEST(flutter_counts_as_unstable) {
    const outcome run =
        run_scene(COLUMN, "--set 'loads=[{at: {u: 1}, pressure: 25*1.3/49/H, follow: true}]'");
    ASSERT_CONTAINS(run.err, "flutter");
    ck_assert_str_eq(kinds(), "");
    const double first = figure_curve("o/path.csv", 1, "unstable").y[0];
    ck_assert(first <= 20.05 / 25 && first > 20.05 / 25 - 0.005);
}

static const struct {
    const char *options;
    int status;
    const char *cause;
} FAILURES[] = {{"--set P=0", 3, "no load or move strains"},
                {"--set P=-1 --set 'analysis.until={tip.x: -1}'", 3, "not in sight"},
                {"--set 'loads.0.force=[0, 1e-3*sqrt(0.5 - t)]'", 3, "has no value at t = 0.5"},
                {"--set 'loads.0.force=[0, 1e-2*(t + (t > 0.5))]'", 3, "past t = 0.5"},
                {"--set 'supports=[{at: {u: 0, v: 0}}]'", 3, "hold it"},
                {"--set P=0.5 --set 'supports=[{at: {u: 0}}, {at: {u: 1}, fix: y, until: 0.45}]'",
                 3, "released at t = 0.45"},
                {"--set P=0.5 --set analysis.branch=1", 0, "no branch was taken"},
                {"--set 'analysis.until={tip.z: 1}'", 2, "no column 'tip.z'"},
                {"--set 'analysis.until={tip.x: 1, tip.y: 1}'", 2, "only one column"},
                {"--set analysis.until=3", 2, "a column and its value"},
                {"--set analysis.branch=0", 2, "from 1 to"},
                {"--set analysis.count=2", 2, "only with"}};

TEST_EACH(a_path_that_stops_says_why_and_keeps_its_rows, LENGTH(FAILURES)) {
    const outcome run = run_scene(COLUMN, FAILURES[_i].options);
    ASSERT_STATUS(run, FAILURES[_i].status);
    ASSERT_CONTAINS(run.err, FAILURES[_i].cause);
    ck_assert(file_exists("o/probes.csv") == (FAILURES[_i].status != 2));
}

/* An incompressible neo-Hookean tube's pressure only tends to mu ln(B / A). */
TEST(a_path_that_levels_off_short_of_its_end_stops_soon) {
    const outcome run =
        run_scene("body: {map: [(13 + 3.3*u)*cos(2*pi*v), (13 + 3.3*u)*sin(2*pi*v)], cells: [1, "
                  "8], periodic: [v]}\n"
                  "material: {young: 1.26, poisson: 0.49999, law: neo-hookean}\n"
                  "method: {degree: 3, volumetric: projected}\n"
                  "loads: [{at: {u: 0}, pressure: 0.42, follow: true}]\nanalysis: {type: path}\n",
                  "");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "not in sight");
    ASSERT_NEAR(probe_cell("time", -1), log(16.3 / 13), 1e-4);
    ck_assert_int_lt(csv_rows("o/probes.csv"), 200);
}

TEST(critical_points_are_expected_and_studied_by_name) {
    write_text("s.yaml", formatted("%sexpect:\n  bifurcation.1: {value: 1/1.5, rtol: 1e-3}\n"
                                   "  tip.y.max: {value: 0, atol: 1e-15}\n",
                                   COLUMN));
    ASSERT_CONTAINS(shell("flexy verify s.yaml --no-figures --out v").out, "2 passed, 0 failed");
    ASSERT_STATUS(shell("flexy study s.yaml --levels 2 --set P=10 --no-figures --out o"), 0);
    ASSERT_NEAR(csv_number("o/study.csv", "bifurcation.2", -1), 0.9, 3e-4);
    ck_assert(!strstr(read_text("o/study.csv"), "limit.1"));
    ASSERT_STATUS(
        shell(
            "sed s/bifurcation/limit/ s.yaml >t.yaml && flexy verify t.yaml --no-figures --out w"),
        1);
}

/* The first stage's 0.4 of Euler's load stays, and only the new load is multiplied. */
TEST(a_path_goes_on_from_an_earlier_stage) {
    solve_scene(COLUMN, "--set 'analysis=[{name: hold, type: static}, {name: push, type: path}]' "
                        "--set 'loads=[{at: {u: 1}, force: [-0.32*e, -0.24*e]}, "
                        "{at: {u: 1}, force: [-1.6*e, -1.2*e], during: [push]}]'");
    ASSERT_NEAR(csv_number("o/events.csv", "factor", 0), 0.3, 1e-4);
}

TEST(an_interrupted_path_keeps_its_critical_points) {
    write_text("s.yaml", ARCH);
    const outcome run = shell(
        "flexy run s.yaml --no-figures --no-frames --out o --set analysis.steps=10000 "
        "--set h=3.1 --set 'analysis.until={c.y: -30*h*r}' & "
        "until grep -q '^[0-9.]*,[^,]*,-0.012' o/probes.csv || ! kill -0 $!; do sleep 0.02; done "
        "2>/dev/null; kill -TERM $!; wait $!");
    ASSERT_CONTAINS(run.err, "interrupted");
    ASSERT_NEAR(event(0), arch_load(3.1, arch_limit_height(3.1)), 0.01);
}

/* Its straight shape shows no sign of it. */
TEST(a_locked_bifurcation_draws_a_warning) {
    const outcome run = run_scene(COLUMN, "--set method.degree=2");
    ASSERT_CONTAINS(run.err, "shows locking");
}
