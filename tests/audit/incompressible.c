/* Nearly incompressible scenes: what the warning of locking blames, and its cure. */
#include "tests/audit/scene.h"
#include "tests/support/irregular.h"

#define PROJECTED "--set method.volumetric=projected "

static const double PI = 3.14159265358979323846;

static const char TUBE[] =
    "body: {map: [(2 + 3*u)*cos(pi*v/2), (2 + 3*u)*sin(pi*v/2)], cells: [5, 6]}\n"
    "material: {young: 1000, poisson: 0.49999}\nmethod: {degree: 3, alignment: classical}\n"
    "supports: [{at: {v: 0}, fix: [y]}, {at: {v: 1}, fix: [x]}]\n"
    "loads: [{at: {u: 0}, pressure: 1}]\nprobes:\n"
    "  s: {at: {u: 0, v: 0}, quantity: stress}\n  m: {at: {u: 0, v: 0.3}, quantity: von_mises}\n";

TEST(the_warning_names_projection_which_cures_lames_tube) {
    write_text("s.yaml", TUBE);
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CONTAINS(warning_of("locking"), "is nearly incompressible");
    ASSERT_CONTAINS(warning_of("locking"), "set method.volumetric to projected");
    ASSERT_SOUND(PROJECTED);
    ASSERT_CLOSE(last("s.yy"), 29.0 / 21, 0.01);
    ASSERT_CLOSE(last("s.xx"), -1.0, 0.01);
    ASSERT_CLOSE(last("m.value"), sqrt(3) * 25 / 21, 0.01);
}

TEST(statics_after_a_motion_is_judged_by_its_stress_alone) {
    write_text("s.yaml", TUBE);
    const char *stages = "--set loads.0.during=[b] --set 'analysis=[{name: a, type: dynamic, end: "
                         "1e-6, frames: 1}, {name: b, type: static}]'";
    ASSERT_STATUS(shell(RUN "%s", stages), 0);
    ASSERT_CONTAINS(warning_of("locking"), "stage b: the body is nearly incompressible");
    ASSERT_SOUND(PROJECTED "%s", stages);
}

TEST(a_scheme_without_a_degree_is_sent_to_variational) {
    write_text("s.yaml", TUBE);
    ASSERT_STATUS(shell(RUN "--set method.scheme=simplex"), 0);
    ASSERT_CONTAINS(warning_of("locking"), "projected, under the scheme variational");
    const outcome refused = shell(RUN PROJECTED "--set method.scheme=simplex");
    ASSERT_STATUS(refused, 2);
    ASSERT_CONTAINS(refused.err, "use variational");
    ASSERT_CONTAINS(shell(RUN "--set method.volumetric=projectd").err, "projected");
}

/* A lid whose ends are held excites the checkerboard, on an even count of cells. */
TEST(a_pressure_that_alternates_is_named) {
    write_text(
        "s.yaml",
        "body: {map: [1.3*u, 0.9*v], cells: [10, 8]}\n"
        "material: {young: 3, poisson: 0.49999}\n"
        "method: {degree: 1, volumetric: projected, alignment: classical}\n"
        "supports: [{at: {v: 1}, move: [0.01, 0]}, {at: {u: 0}}, {at: {u: 1}}, {at: {v: 0}}]\n"
        "probes: {s: {at: {u: 0, v: 0}, quantity: stress}}\n");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CONTAINS(warning_of("locking"), "pressure can alternate");
    ASSERT_SOUND("--set method.degree=2");
}

/* In plane strain at this ratio, EI is H^3 / 9 of Young's modulus, to five digits. */
static const char STRIP[] =
    "parameters: {H: 0.02}\nbody: {map: [3*u, H*(v - 0.5)], cells: [8, 1]}\n"
    "material: {young: 9/H^3, poisson: 0.49999, density: 2/H}\n"
    "method: {degree: 4, volumetric: projected}\n"
    "supports: [{at: {u: 0}, fix: [x]}, {at: {u: 0, v: 0}, fix: [y]}]\n"
    "loads: [{at: {u: 1}, force: [0, 1e-3]}]\n"
    "probes: {tip: {at: {u: 1}, quantity: displacement}}\n";

TEST(a_thin_body_is_not_blamed_on_its_ratio) {
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(shell(RUN "--set method.degree=1"), 0);
    ASSERT_CONTAINS(warning_of("locking"), "is thin beside its cells");
    ASSERT_STATUS(shell(RUN "--set method.degree=1 --set method.volumetric=full "
                            "--set material.poisson=0.46"),
                  0);
    ASSERT_CONTAINS(warning_of("locking"), "is thin beside its cells");
    ASSERT_STATUS(shell(RUN "--set method.degree=1 --set method.volumetric=full "
                            "--set material.law=arap"),
                  0);
    ASSERT_CONTAINS(warning_of("locking"), "is thin beside its cells");
}

TEST(a_projected_beam_bends_rings_and_buckles_as_eulers) {
    write_text("s.yaml", STRIP);
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("tip.y"), 1e-3 * 27 / 3, 1e-3);
    ASSERT_SOUND("--set 'analysis={type: modes, count: 1}' --set 'loads=[]'");
    ASSERT_CLOSE(frequency(1), 1.8751041 * 1.8751041 / 9 / sqrt(2) / (2 * PI), 1e-3);
    ASSERT_SOUND("--set 'analysis={type: buckling}' --set 'loads.0.force=[-1, 0]'");
    ASSERT_CLOSE(csv_number("o/buckling.csv", "factor", 0), PI * PI / 36, 1e-3);
}

TEST(thin_simplices_of_degree_2_are_soft_and_do_not_lock) {
    write_mesh("m.msh", irregular_block(TRIANGLES, false), 1, 0, 0);
    ASSERT_STATUS(shell("awk '/EndNodes/ { n = 0 } n && NF == 4 { $3 /= 12 } /^.Nodes/ { n = 1 } { "
                        "print }' m.msh >thin.msh"),
                  0);
    write_text("s.yaml", "body: {mesh: thin.msh}\nmaterial: {young: 9/0.075^3, poisson: 0.49999}\n"
                         "method: {degree: 2, volumetric: projected}\n"
                         "supports: [{at: u0, fix: [x]}, {at: {x: 0, y: 0}, fix: [y]}]\n"
                         "loads: [{at: u1, force: [0, 1e-3]}]\n"
                         "probes: {tip: {at: u1, quantity: displacement}}\n");
    const double exact = 1e-3 * pow(2.1, 3) / 3;
    ASSERT_STATUS(shell(RUN), 0);
    ck_assert(last("tip.y") > 1.01 * exact);
    ASSERT_CONTAINS(warning_of("locking"), "one projected pressure each");
    ASSERT_SOUND("--set method.degree=3");
    ASSERT_CLOSE(last("tip.y"), exact, 0.01);
}

TEST(a_manufactured_motion_that_keeps_its_volume_is_met) {
    write_text("s.yaml", "body: {map: [1.3*u + 0.2*v^2, 0.8*v + 0.1*u], cells: [5, 4]}\n"
                         "material: {young: 3, poisson: 0.49999, law: neo-hookean}\n"
                         "method: {degree: 3}\nsupports: [{at: {u: 0}}]\n"
                         "exact: {displacement: [0.2*sin(2*y), 0.3*sin(x + 0.2*sin(2*y))], "
                         "manufacture: true}\n");
    ASSERT_SOUND(PROJECTED);
    ASSERT_BELOW(last("error.l2"), 1e-4);
}
