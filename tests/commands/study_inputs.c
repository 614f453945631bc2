/* Studies of meshes from files, and of outside solvers. */
#include "tests/support/outputs.h"

#include <string.h>

/* A rectangle of n by n quadrilaterals, in MSH 2.2. */
static void write_mesh(const char *name, int n, double length) {
    const char *text =
        formatted("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%d\n", (n + 1) * (n + 1));
    for (int k = 0; k < (n + 1) * (n + 1); k++) {
        const int row = k / (n + 1);
        text = formatted("%s%d %.17g %.17g 0\n", text, k + 1, length * (k % (n + 1)) / n,
                         0.3 * row / n);
    }
    text = formatted("%s$EndNodes\n$Elements\n%d\n", text, n * n);
    for (int e = 0; e < n * n; e++) {
        const int a = e + e / n + 1;
        text = formatted("%s%d 3 2 1 1 %d %d %d %d\n", text, e + 1, a, a + 1, a + n + 2, a + n + 1);
    }
    write_text(name, formatted("%s$EndElements\n", text));
}

/* With lumped masses, n linear cells give its frequency times sin(a) / a, for a = pi / 4n. */
static const char ROD[] = "body: {mesh: a.msh}\nmaterial: {young: 13, poisson: 0, density: 2.3}\n"
                          "method: {degree: 1}\nanalysis: {type: modes, count: 1}\n"
                          "supports: [{at: {x: 0}}, {at: {y: 0}, fix: y}, {at: {y: 0.3}, fix: y}]\n"
                          "expect: {frequency.1: {value: sqrt(13/2.3)/6.8, rtol: 1e-9}}\n";

TEST(meshes_in_uneven_ratios_give_the_order_and_a_band_that_covers) {
    static const int cells[] = {3, 4, 9};
    for (int m = 0; m < 3; m++)
        write_mesh(formatted("%c.msh", 'a' + m), cells[m], 1.7);
    flexy_on(ROD, "study", "--vary body.mesh=b.msh,c.msh,a.msh");
    for (int row = 0; row < 3; row++) {
        const double a = M_PI / (4 * cells[row]);
        ASSERT_NEAR(csv_number("o/errors.csv", "h", row), sqrt(0.51) / cells[row], 1e-14);
        ASSERT_NEAR(csv_number("o/errors.csv", "unknowns", row), 2 * pow(cells[row] + 1, 2), 0);
        ASSERT_NEAR(csv_number("o/errors.csv", "frequency.1.error", row), 1 - sin(a) / a, 1e-9);
        ASSERT_CONTAINS(read_text("o/run.json"), formatted("%c.msh\": {", 'a' + row));
    }
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 2, 0.02);
    const double error = sqrt(13 / 2.3) / 6.8 - csv_number("o/study.csv", "frequency.1", 1),
                 band = csv_number("o/order.csv", "uncertainty", 0);
    ck_assert(band > error && band < 3 * error);
}

TEST(meshes_of_different_bodies_are_no_refinement) {
    write_mesh("a.msh", 3, 1.7);
    write_mesh("b.msh", 6, 2.1);
    flexy_on(ROD, "study", "--vary body.mesh=a.msh,b.msh");
    ck_assert(!file_exists("o/order.csv") && !file_exists("o/errors.csv"));
}

TEST(shards_do_not_merge_if_the_mesh_changed_between_them) {
    write_mesh("a.msh", 2, 1.7);
    write_text("s.yaml", ROD);
    ASSERT_STATUS(shell("flexy study s.yaml --levels 2 --no-figures --shard 1/2 --out p1 && "
                        "flexy study s.yaml --levels 2 --no-figures --shard 2/2 --out p2 && "
                        "flexy report p1 p2 --no-figures --out o"),
                  0);
    ASSERT_NEAR(csv_number("o/study.csv", "h", 1), sqrt(0.51) / 4, 1e-14);
    write_mesh("a.msh", 3, 1.7);
    ASSERT_STATUS(shell("flexy study s.yaml --levels 2 --no-figures --shard 2/2 --out p2"), 0);
    ASSERT_STATUS(shell("flexy report p1 p2 --no-figures --out o"), 2);
}

#define SOLVER "--solver \"$SOURCE/cases/examples/solvers/corotational.py\" "

/* Under this load it falls by g t^3 / 6, and the trapezoidal rule overshoots by g t h^2 / 12. */
static const char FALL[] =
    "body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmaterial: {young: 0.01, poisson: 0.2}\n"
    "loads: [{gravity: [0, -1.2*t]}]\nanalysis: {type: dynamic, end: 0.6, frames: 3}\n"
    "probes: {d: {at: {u: 1}, quantity: displacement}}\n"
    "expect: {d.y: {value: -0.0432, rtol: 1e-9}}\n";

TEST(an_outside_solver_runs_once_a_step_and_is_in_every_figure) {
    flexy_on(FALL, "study",
             SOLVER "--vary analysis.integrator=euler,implicit-euler --vary analysis.step=0.2,0.1 "
                    "--vary method.degree=2");
    ck_assert_int_eq(csv_rows("o/study.csv"), 6);
    ASSERT_CONTAINS(read_text("o/study.csv"), "\ncorotational,,0.1,1,1,8,");
    static const char *const figures[] = {"error-step", "error-work", "error-time"};
    for (int f = 0; f < LENGTH(figures); f++) {
        const char *file = formatted("o/%s.csv", figures[f]);
        const curve_points theirs = figure_curve(file, 1, "corotational, degree 1");
        ck_assert(theirs.count == 2 && figure_curve(file, 1, "Flexy, euler, degree 2").count == 2);
        ASSERT_NEAR(theirs.y[1], 0.06 * 0.01 / 0.0432, 1e-6);
        ASSERT_STATUS(shell("grep -q \"keyentry.*lw 2.47 .*corotational\" o/%s.gp", figures[f]), 0);
    }
    ASSERT_NEAR(figure_curve("o/history.csv", 1, "corotational, degree 1").y[3], -0.0438, 1e-8);
}

TEST(a_solver_is_left_out_of_what_it_cannot_do_and_refused_if_that_is_all) {
    write_text("s.yaml", FALL);
    const outcome refused = shell("flexy study s.yaml " SOLVER "--out o");
    ASSERT_STATUS(refused, 2);
    ASSERT_CONTAINS(refused.err, "corotational cannot do this scene");
    const outcome run =
        shell("flexy study s.yaml " SOLVER
              "--set analysis.step=0.2 --vary material.law=hooke,stvk --no-figures --out o");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.err, "left out of some runs");
    ASSERT_CONTAINS(run.out, "corotational is given cells of the type triangle.");
    ck_assert_int_eq(csv_rows("o/study.csv"), 3);
}

TEST(a_solver_that_fails_is_a_failed_row) {
    write_text("s.yaml", FALL);
    write_text("bad", "[ \"$1\" = describe ] || exit 7\nexec "
                      "\"$SOURCE/cases/examples/solvers/corotational.py\" describe\n");
    ASSERT_STATUS(shell("flexy study s.yaml --solver 'sh bad' --set analysis.step=0.2 --levels 1 "
                        "--no-figures --out o"),
                  3);
    ck_assert(strcmp(csv_text("o/study.csv", "status", 0), "ok") == 0 &&
              strcmp(csv_text("o/study.csv", "status", 1), "failed") == 0);
}
