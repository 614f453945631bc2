#include "tests/support/outputs.h"

#include <jansson.h>
#include <stdio.h>

/* A bar under its own weight, along x: u = x (4 - x) / 20, which the elements of degree 2 hold. */
#define BAR                                                                                        \
    "body: {map: [2*u, 0.7*v], cells: [2, 1]}\nmaterial: {young: 5, poisson: 0}\n"                 \
    "method: {alignment: classical}\nsupports: [{at: {u: 0}}]\nloads: [{gravity: [0.5, 0]}]\n"
#define EXACT "exact: {displacement: [x*(4 - x)/20, 0]}\n"

typedef struct {
    int cells;
    double length, field; /* factors on the coordinates and on the displacement; 0 for 1 */
    const char *name;
    bool is_deformed, lacks_a_cell;
} bar_file;

/* The exact values at the nodes. The lower row is of clockwise quadrilaterals, the upper of
 * triangles. */
static void write_bar(const char *file, bar_file how) {
    const int n = how.cells, nodes = 3 * (n + 1);
    const double length = how.length != 0 ? how.length : 1, factor = how.field != 0 ? how.field : 1;
    write_text(file, "");
    FILE *out = fopen(file, "w");
    fprintf(out, "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%d\n", nodes);
    for (int k = 0; k < nodes; k++) {
        const int column = k / 3;
        const double x = 2.0 * column / n, y = (double[]){0, 0.25, 0.7}[k % 3];
        fprintf(out, "%d %.17g %.17g 0\n", k + 1, length * (x + how.is_deformed * x * (4 - x) / 20),
                length * y);
    }
    fprintf(out, "$EndNodes\n$Elements\n%d\n", 3 * n - how.lacks_a_cell);
    for (int k = 1; k < 3 * n; k += 3) {
        if (!how.lacks_a_cell || k != 4)
            fprintf(out, "%d 3 0 %d %d %d %d\n", k, k, k + 1, k + 4, k + 3);
        fprintf(out, "%d 2 0 %d %d %d\n%d 2 0 %d %d %d\n", k + 1, k + 1, k + 4, k + 5, k + 2, k + 1,
                k + 5, k + 2);
    }
    fputs("$EndElements\n", out);
    for (int step = 0; step < 2; step++) {
        fprintf(out, "$NodeData\n1\n\"%s\"\n1\n%d\n3\n%d\n3\n%d\n", how.name ? how.name : "U", step,
                step, nodes);
        for (int k = 0; k < nodes; k++) {
            const int column = k / 3;
            const double x = 2.0 * column / n;
            fprintf(out, "%d %.17g 0 0\n", k + 1, step * factor * x * (4 - x) / 20);
        }
        fputs("$EndNodeData\n", out);
    }
    fclose(out);
}

/* The colour bar of the last figure. */
static double top_of_map(void) {
    json_t *result = json_loads(read_text("o/case.json"), 0, NULL);
    double high = NAN;
    json_unpack(result, "{s[{}{s[{s{sF}}]}]}", "figures", "panels", "bar", "high", &high);
    json_decref(result);
    return high;
}

/* Over a step h, a parabola x^2 is missed by h^2 / sqrt(30) and its slope by h / sqrt(3), as root
 * mean squares. Those of x (4 - x) and of its slope are sqrt(128 / 15) and sqrt(16 / 3). */
TEST_EACH(the_errors_are_those_of_theory_with_or_without_an_exact_field, 2) {
    write_text("s.yaml", _i ? BAR : BAR EXACT);
    const int cells[] = {3, 5, 11};
    for (int f = 0; f < 3; f++)
        write_bar(formatted("%d.msh", f), (bar_file){cells[f], .is_deformed = _i});
    ASSERT_STATUS(shell("flexy grade s.yaml 2.msh 0.msh 1.msh --expect 2 --out o --no-figures %s",
                        _i ? "--deformed" : ""),
                  0);
    ASSERT_CONTAINS(read_text("o/errors.csv"),
                    "file,h,unknowns,error.l2,error.h1,error.max\n0.msh,");
    for (int f = 0; f < 3; f++) {
        const double h = 2.0 / cells[f];
        ASSERT_NEAR(csv_number("o/errors.csv", "h", f), sqrt(1.4 / (3 * cells[f])), 1e-12);
        ASSERT_NEAR(csv_number("o/errors.csv", "unknowns", f), 6 * (cells[f] + 1), 0);
        ASSERT_NEAR(csv_number("o/errors.csv", "error.l2", f), h * h / 16, 1e-9);
        ASSERT_NEAR(csv_number("o/errors.csv", "error.h1", f), h / 4, 1e-9);
        ASSERT_NEAR(csv_number("o/errors.csv", "error.max", f), h * h / 16, h * h / 100);
    }
    ASSERT_NEAR(top_of_map(), sqrt(1.0 / 30) * 4 / 121 / sqrt(128.0 / 15), 1e-9);
    /* Only x is refined, so h falls by the root of the step. */
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 4, 1e-5);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 1), 2, 1e-5);
    ck_assert(file_exists("o/reference.csv") == _i && file_exists("o/error-map.gp"));
    ASSERT_STATUS(shell("flexy grade s.yaml ?.msh --expect 3.5 --out o --no-figures %s",
                        _i ? "--deformed" : ""),
                  1);
}

TEST(a_field_that_is_a_little_wrong_does_not_converge) {
    write_text("s.yaml", BAR EXACT);
    for (int f = 0; f < 3; f++)
        write_bar(formatted("%d.msh", f), (bar_file){8 << f, .field = 1.2, .name = "d"});
    const outcome run = shell("flexy grade s.yaml ?.msh --field d --expect 2 --out o --no-figures");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "2.msh is close to 1.2 times the reference");
}

static const struct {
    bar_file file;
    const char *options, *cause;
} BAD[] = {
    {{4, .length = 1000},
     "",
     "m.msh: the mesh is 1000 times the size of the scene's body, so it seems to be in other "
     "units"},
    {{4, .field = 1e-3}, "", "m.msh: the field 'U' is 0.000987 times the reference"},
    {{4, .length = 1.01}, "", "lies outside"},
    {{4, .length = 0.99}, "", "does not fill the scene's body"},
    {{40, .lacks_a_cell = true}, "", "its area is 1.3875, and the body's 1.4"},
    {{4, .name = "velocity"}, "", "no field 'displacement' at its points; it has 'velocity'"},
    {{4}, "--field u", "no field 'u'"},
    {{4, .is_deformed = true}, "", "add --deformed"},
    {{4}, "--deformed", "leave out --deformed"},
    {{4, .field = NAN}, "", "missing or not finite at (0, 0, 0)"},
    {{4}, "m.msh --expect 2", "of the same size"},
    {{4}, "--expect 2", "2 mesh sizes or more"}};

TEST_EACH(a_file_that_is_not_of_the_scene_is_refused_with_the_cause, LENGTH(BAD)) {
    write_text("s.yaml", BAR EXACT);
    write_bar("m.msh", BAD[_i].file);
    const outcome run = shell("flexy grade s.yaml m.msh --out o %s", BAD[_i].options);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, BAD[_i].cause);
    ck_assert(!file_exists("o"));
}

/* The run's own norms come from its model, by other code and at other points. */
TEST(a_runs_own_frames_have_the_errors_that_it_reported) {
    write_text("m.geo", "SetFactory(\"OpenCASCADE\"); Cylinder(1) = {0, 0, 0, 0, 0.1, 0.6, 1}; "
                        "Mesh.MeshSizeMin = 0.9;");
    flexy_on("body: {mesh: m.geo}\nmaterial: {young: 1, poisson: 0.3}\nmethod: {degree: "
             "3}\nsupports: [{at: boundary}]\n"
             "exact: {displacement: [sin(x + y)/9, x*cos(z)/7, exp(y)/20], manufacture: true}\n",
             "run", "--set analysis.steps=1");
    ASSERT_STATUS(shell("flexy grade s.yaml o/frames.pvd --deformed --out g --no-figures"), 0);
    for (int k = 0; k < 2; k++) {
        const char *column = k ? "error.h1" : "error.l2";
        ASSERT_NEAR(csv_number("g/errors.csv", column, 0) / probe_cell(column, -1), 1, 0.01);
    }
}

/* Two straight cells leave out 2.6% of this ring, which hides the motion's change of area. */
TEST(a_small_motion_of_a_curved_body_is_not_taken_for_its_rest_shape) {
    flexy_on("body: {map: [(1 + u)*cos(pi*v/4), (1 + u)*sin(pi*v/4)], cells: [1, 2]}\nmethod: "
             "{degree: 1}\n"
             "material: {young: 1, poisson: 0.3}\nsupports: [{at: boundary}]\n"
             "exact: {displacement: [x/900, y/900], manufacture: true}\n",
             "run", "--set analysis.steps=1");
    const outcome run = shell("flexy grade s.yaml o/frames/frame-00001.vtu --out g");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "add --deformed");
}

/* The file is the reference's own first level, and the second is its last. */
TEST(an_error_within_the_references_uncertainty_gets_a_warning) {
    flexy_on(
        "body: {map: [30*u, v, w], cells: [60, 2, 2]}\nmethod: {degree: 1, alignment: classical}\n"
        "material: {young: 1e4, poisson: 0}\nsupports: [{at: {u: 0}}]\nloads: [{gravity: [1, 0, "
        "0]}]\n",
        "run", "--set analysis.steps=1");
    const outcome run = shell("flexy grade s.yaml o/frames.pvd --deformed --strict --no-figures "
                              "--out g --set analysis.steps=1");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "warning: error.l2 of o/frames.pvd");
    ASSERT_NEAR(csv_number("g/reference.csv", "uncertainty.h1", 0) /
                    csv_number("g/errors.csv", "error.h1", 0),
                3, 1e-6);
}
