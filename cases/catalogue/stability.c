#include "cases/harness/harness.h"
#include "cases/harness/scene_case.h"
#include "cases/output/body_figures.h"
#include "cases/output/path_run.h"
#include "reference/arch.h"
#include "reference/column.h"

/* Of the scenes column and arch. */
static const double LENGTH = 7, RISE = 6, GYRATION = 0.02 / (2 * 1.7320508075688772);

#define SETTINGS(...) ((const char *[]){__VA_ARGS__, NULL})

static bool keep_points(simulation *run, void *context) {
    (void)run, (void)context;
    return true;
}

/* A run that finds no buckling is a result here. Pass the run to `finish`. */
static flexy_status solve(case_run *t, simulation *run, const char *name,
                          const char *const *settings, simulation_watcher *watcher, void *context) {
    case_require(t, simulation_start(run, scene_case_open(t, name, settings)), &run->error);
    const flexy_status status = simulation_run(run, watcher ? watcher : keep_points, context);
    if (run->scene->type == PATH || status != FLEXY_NOT_CONVERGED)
        case_require(t, status, &run->error);
    return status;
}

static void finish(simulation *run) {
    scene *opened = (scene *)run->scene;
    simulation_free(run);
    scene_free(opened);
}

/* Counted from 1; NaN if there is none. */
static double critical_factor(const simulation *run, flexy_critical kind, int number) {
    return simulation_eigenvalues(run)[(int)kind * run->scene->mode_count + number - 1];
}

/* The lowest, by linear theory and on the path. */
typedef struct {
    double linear, on_path;
} critical_loads;

static critical_loads load_column(case_run *t, const char *method, const char *grid,
                                  const char *depth) {
    critical_loads found;
    simulation run;
    solve(t, &run, "column", SETTINGS(method, grid, depth, "analysis={type: buckling}"), NULL,
          NULL);
    found.linear = simulation_eigenvalues(&run)[0];
    finish(&run);
    solve(t, &run, "column",
          SETTINGS(method, grid, depth, "analysis={type: path, steps: 2, until: {time: 1.6}}"),
          NULL, NULL);
    found.on_path = critical_factor(&run, FLEXY_BIFURCATION, 1);
    finish(&run);
    return found;
}

/* Richardson's rule, at order 2. */
static critical_loads extrapolate(critical_loads coarse, critical_loads fine) {
    return (critical_loads){(4 * fine.linear - coarse.linear) / 3,
                            (4 * fine.on_path - coarse.on_path) / 3};
}

static void judge_column(case_run *t, const variant *method, critical_loads found, double theory,
                         double tolerance, const char *reason) {
    check_near(t, TEXT("column.linear.%s", method->name), found.linear, theory, tolerance, reason);
    check_near(t, TEXT("column.path.%s", method->name), found.on_path, theory, tolerance, reason);
    table_row(table_named(t->result, "column"), "%s %.4f %.4f %.4f", method->pen.label,
              found.linear, found.on_path, theory);
}

static void euler(case_run *t) {
    static const char GRID[] = "body.cells=[8, 1]", DEPTH[] = "H=0.05",
                      ELEMENTS[] = "method={degree: 4, alignment: element}";
    json_t *table = table_new(
        t->result, "column",
        "The column's lowest critical load, over Euler's. The figures for element and nodal are "
        "extrapolated from two grids.",
        "method:Method|linear:Linear buckling|path:Bifurcation of the path|theory:Theory");
    case_part(t, ALWAYS);
    judge_column(t, &LOCAL, load_column(t, "method.degree=4", GRID, DEPTH), 1, 1e-4,
                 "Euler's load; shear and stretch add about (H/L)²");
    judge_column(t, &ELEMENT,
                 extrapolate(load_column(t, ELEMENTS, GRID, DEPTH),
                             load_column(t, ELEMENTS, "body.cells=[16, 1]", DEPTH)),
                 1, 1e-4, "Euler's load, which a frame in each element nears at order 2");
    const char *one_frame = "one frame sees only the mean slope, whose least energy is at 3EI/L²";
    judge_column(t, &GLOBAL, load_column(t, "method.alignment=global", GRID, DEPTH),
                 3 / euler_load(1, 1), 1e-4, one_frame);
    judge_column(t, &HYBRID, load_column(t, "method.alignment=hybrid", GRID, DEPTH),
                 20.0 / 7 / euler_load(1, 1), 1e-4,
                 "a side load Pθ at the tip turns the mean axes by 7PθL²/20EI");
    judge_column(
        t, &NODAL,
        extrapolate(load_column(t, "method={scheme: nodal}", "body.cells=[80, 4]", "H=0.35"),
                    load_column(t, "method={scheme: nodal}", "body.cells=[160, 8]", "H=0.35")),
        column_critical_load(0.5), 5e-3,
        "beam theory with half the geometric stiffness gone from the interior; shear and "
        "stretch add about (H/L)², the grid 0.1%");
    const critical_loads none = load_column(t, "method.alignment=classical", GRID, DEPTH);
    check_below(t, "column.classical", !isnan(none.linear) + !isnan(none.on_path), 0,
                "in linear elasticity loads add, and nothing buckles");
    table_row(table, "%s %.4f %.4f %.4f", CLASSICAL.pen.label, none.linear, none.on_path, NAN);
}

/* Bryan's load for that many half waves. */
static double bryan(int waves) {
    return pow(waves / 1.6 + 1.6 / waves, 2);
}

static void plate(case_run *t) {
    static const char REASON[] = "Bryan's plate; shear takes some (H/b)², and the grid as much";
    case_part(t, UNLESS_QUICK);
    double local[2] = {NAN, NAN}, global = NAN;
    if (!t->skipping) {
        simulation run;
        solve(t, &run, "plate", NULL, NULL, NULL);
        local[0] = simulation_eigenvalues(&run)[0];
        local[1] = simulation_eigenvalues(&run)[1];
        draw_modes(t->result, "plate", &run, 2, local, run.shapes);
        finish(&run);
        solve(t, &run, "plate",
              SETTINGS("method.alignment=global", "analysis.count=1", "method.degree=3"), NULL,
              NULL);
        global = simulation_eigenvalues(&run)[0];
        finish(&run);
    }
    check_near(t, "plate.two-waves", local[0], bryan(2), 5e-4, REASON);
    check_near(t, "plate.one-wave", local[1], bryan(1), 5e-4, REASON);
    check_below(t, "plate.global", !isnan(global), 0,
                "a plate whose edges are held has no mean slope, so one frame never turns");
    FINDING(t,
            "The plate buckles at %.3f, against Bryan's %.3f. Under one frame for the body it "
            "does not buckle at all.",
            local[0], bryan(2));
}

/* The farthest that the tip is from the elastica's, in lengths. Just past Euler's load the
 * deflection goes as a square root, and would magnify the error of that load. */
static bool compare_with_elastica(simulation *run, void *error) {
    const elastica_point exact = buckled_column_tip(fmax(run->time, 1));
    if (run->time > 1.05)
        *(double *)error =
            larger(*(double *)error, hypot(1 + run->values[0] / LENGTH - exact.along,
                                           run->values[1] / LENGTH - exact.deflection));
    return true;
}

static void elastica(case_run *t) {
    json_t *panel = figure_plot(
        figure_new(t->result, "elastica",
                   "The column on the branch that leaves its first bifurcation, which is marked. "
                   "The nodal one is twenty depths long, with eight cells through its depth.",
                   1),
        NULL, (axis){"Deflection of the tip / L", LINEAR}, (axis){"Load / Euler's", LINEAR});
    case_part(t, ALWAYS);
    double error = 0;
    simulation run;
    solve(t, &run, "column", SETTINGS("analysis.steps=20"), compare_with_elastica, &error);
    check_within(
        t, "elastica", error, 1e-12, 5e-4,
        "the inextensible elastica, in elliptic integrals; shear and stretch add some (H/L)²");
    plot_path(panel, &run, 1, 1 / LENGTH, LOCAL.pen, false);
    finish(&run);
    FINDING(t, "Up to three times Euler's load, the tip stays within %.0e lengths of the elastica.",
            error);
    case_part(t, UNLESS_QUICK);
    if (!t->skipping) {
        solve(t, &run, "column",
              SETTINGS("method={scheme: nodal}", "body.cells=[160, 8]", "H=0.35"), NULL, NULL);
        plot_path(panel, &run, 1, 1 / LENGTH, NODAL.pen, false);
        finish(&run);
    }
    json_t *exact = panel_series(panel, pen_like(EXACT, "elastica", 2), MARKERS);
    for (int k = 1; k <= 10; k++)
        series_point(exact, buckled_column_tip(1 + 0.02 * k * k).deflection, 1 + 0.02 * k * k);
}

/* The farthest that the load is from the branch's, between the two bifurcations. */
static bool compare_with_branch(simulation *run, void *error) {
    const double height = RISE + run->values[1] / GYRATION;
    if (fabs(height) < arch_bifurcation_height(RISE))
        *(double *)error =
            larger(*(double *)error, fabs(run->time - arch_branch_load(RISE, height)));
    return true;
}

static void arch(case_run *t) {
    static const char REASON[] =
        "shallow arch theory; the slope and the pins' give add under 0.1% of the peak";
    static const char *const KINDS[] = {"limit", "bifurcation"};
    const double heights[] = {arch_limit_height(RISE), arch_bifurcation_height(RISE)},
                 margin = 1e-3 * arch_load(RISE, heights[FLEXY_LIMIT]);
    json_t *panel = figure_plot(
        figure_new(
            t->result, "arch",
            "The shallow arch: its symmetric path, and the swaying branch that joins the two "
            "bifurcations. Dashes are unstable.",
            1),
        NULL, (axis){"Fall of the crown / r", LINEAR}, (axis){"Load, qL⁴/π⁴EIr", LINEAR});
    case_part(t, ALWAYS);
    simulation run;
    double error = 0;
    solve(t, &run, "arch", SETTINGS("analysis.branch=1"), compare_with_branch, &error);
    check_within(t, "arch.branch", error, 1e-12, margin, REASON);
    plot_path(panel, &run, 1, -1 / GYRATION, (pen){"by the branch", VERMILION}, false);
    finish(&run);
    solve(t, &run, "arch", NULL, NULL, NULL);
    for (int kind = FLEXY_LIMIT; kind <= FLEXY_BIFURCATION; kind++) {
        for (int number = 1; number <= 2; number++) {
            const double exact = arch_load(RISE, number == 1 ? heights[kind] : -heights[kind]);
            check_within(t, TEXT("arch.%s.%d", KINDS[kind], number),
                         critical_factor(&run, (flexy_critical)kind, number), exact - margin,
                         exact + margin, REASON);
        }
    }
    plot_path(panel, &run, 1, -1 / GYRATION, (pen){"symmetric", BLUE}, true);
    finish(&run);
}

static void roof(case_run *t) {
    case_part(t, UNLESS_QUICK);
    simulation run = {.scene = scene_case_open(t, "roof", NULL)};
    if (!t->skipping) {
        finish(&run);
        solve(t, &run, "roof", NULL, NULL, NULL);
        plot_path(
            figure_plot(figure_new(t->result, "roof",
                                   "The hinged roof, which snaps back. Dashes are unstable.", 1),
                        NULL, (axis){"Fall of the centre, mm", LINEAR},
                        (axis){"Load / 3000 N", LINEAR}),
            &run, 2, -1, (pen){"stable", BLUE}, true);
    }
    for (size_t e = 0; e < run.scene->expectation_count; e++) {
        const expectation *one = &run.scene->expectations[e];
        scene_case_expect(t, "roof", one, run.values ? run.values[one->column] : NAN);
    }
    finish(&run);
}

static void run(case_run *t) {
    euler(t);
    plate(t);
    elastica(t);
    arch(t);
    roof(t);
}

const verification_case stability_case = {
    .name = "stability",
    .question = "Are buckling loads right, and the paths beyond them?",
    .setup =
        "The scenes column, plate, arch and roof, by linear buckling and by arc-length "
        "continuation. The column is run under each alignment that has a theory, and under "
        "nodal. Its branch is held to the elastica, the plate to Bryan's loads, and the shallow "
        "arch to its closed form. The hinged roof is held to published limit loads.",
    .run = run,
};
