/* Scenes on meshes: materials by place, rollers, pieces, and refinement. */
#include "tests/audit/scene.h"
#include "tests/support/irregular.h"

static const char *padded(int family, const char *two) {
    return formatted("[%s%s]", two, FAMILY[family].dim == 3 ? ", 0" : "");
}

static double area_of(int family) {
    return FAMILY[family].dim == 3 ? 0.9 * 0.7 : 0.9;
}

TEST_EACH(materials_in_series_each_take_their_own_strain, FAMILIES) {
    write_mesh("m.msh", irregular_block(_i, false), 1, 0, 0);
    write_text("s.yaml", formatted("body: {mesh: m.msh}\nmaterial:\n  - {young: 3, poisson: 0}\n  "
                                   "- {at: far, young: 5*(1 + t), poisson: 0, law: stvk}\n"
                                   "supports: [{at: 1}]\nloads: [{at: u1, traction: "
                                   "%s}]\nprobes:\n  tip: {at: u1, quantity: displacement}\n"
                                   "  near: {at: {region: near, x: 1.05}, quantity: strain}\n  "
                                   "far: {at: {region: far, x: 1.05}, quantity: strain}\n",
                                   padded(_i, "1.155, 0")));
    ASSERT_SOUND("");
    /* Under stvk a stretch of 1.1 takes 10 x 1.1 x 0.105. */
    ASSERT_CLOSE(last("tip.x"), 1.05 * (1.155 / 3 + 0.1), 1e-9);
    ASSERT_CLOSE(last("far.xx"), 0.105, 1e-9);
    ASSERT_CLOSE(last("near.xx"), 0.385 + 0.385 * 0.385 / 2, 1e-9);
    ASSERT_STATUS(shell(RUN "--set 'probes.far.at={x: 1.05}'"), 0);
    ASSERT_CLOSE(last("far.xx"), last("near.xx"), 1e-12);
    ASSERT_CONTAINS(warning_of("interface"), "between two materials");
}

static const char LAYERS[] =
    "body: {map: [100*u, 2*v - 1], cells: [20, 2], plane: stress}\nmaterial:\n"
    "  - {at: {y: [-1, 0]}, young: 200e3, poisson: 0.3}\n  - {at: {y: [0, 1]}, young: 70e3, "
    "poisson: 0.33}\n"
    "method: {alignment: classical}\nsupports: [{at: {x: 0}}]\nloads: [{at: {x: 100}, force: [0, "
    "-0.1]}]\n"
    "probes: {tip: {at: {x: 100, y: 0}, quantity: displacement}}\n";

TEST(a_box_of_two_layers_bends_as_a_composite_beam) {
    write_text("s.yaml", LAYERS);
    ASSERT_SOUND("--set method.degree=4");
    const double axis = (70e3 - 200e3) / 2 / 270e3, EI = 270e3 * (1.0 / 3 - axis * axis);
    ASSERT_CLOSE(last("tip.y"), -0.1 * 1e6 / (3 * EI), 1e-3);
    ASSERT_STATUS(shell(RUN "--set method.scheme=simplex --set 'body.cells=[800,16]'"), 0);
    ASSERT_CLOSE(last("tip.y"), -0.1 * 1e6 / (3 * EI), 3e-2);
    ASSERT_STATUS(shell(RUN "--set 'body.cells=[20,3]'"), 0);
    ASSERT_CONTAINS(warning_of("material"), "cuts through cells");
}

TEST(a_bad_list_of_materials_is_refused_with_its_cause) {
    static const char *const BAD[][2] = {
        {"material.1.at={y: [0, 1], x: [0, 50]}", "10 of the 40 cells have no material"},
        {"material.1.at={y: [-1, 1]}", "s.yaml:3:5: later materials take all"},
        {"material.1.at={y: [2, 3]}", "the centre of no cell"},
        {"material.1.at={y: 0}", "fills cells"},
        {"material.1.poisson=0.7", "--set material.1.poisson=0.7: Poisson's ratio"},
        {"material.1.density=x - 50", "the density must be positive"},
        {"method.scheme=nodal", "only one material"}};
    write_text("s.yaml", LAYERS);
    for (int k = 0; k < LENGTH(BAD); k++) {
        const outcome run = shell(RUN "--set '%s'", BAD[k][0]);
        ASSERT_STATUS(run, 2);
        ASSERT_CONTAINS(run.err, BAD[k][1]);
    }
}

/* The same body and loads, turned about z. Unturned, its rollers are plain supports. */
static void write_rolling_scene(int family, double angle, const char *analysis) {
    write_mesh("m.msh", irregular_block(family, false), 1, 0, angle);
    write_text(
        "s.yaml",
        formatted("parameters: {c: cos(%g), s: sin(%g)}\nbody: {mesh: m.msh}\nmaterial: {young: 3, "
                  "poisson: 0.3, damping: 0.01}\n"
                  "supports:\n  - {at: u0, fix: %s, move: %s}\n  - {at: v0, fix: %s}\n  - {at: v1, "
                  "fix: %s, until: 0.3}\n%s"
                  "loads: [{gravity: %s}, {at: u1, pressure: 0.1, follow: true}]\nanalysis: %s\n"
                  "probes: {tip: {at: u1, quantity: displacement}, held: {at: u0, quantity: "
                  "reaction}, body: {quantity: energy}}\n",
                  angle, angle, angle != 0 ? "normal" : "x",
                  padded(family, "0.05*c*t^2, 0.05*s*t^2"), angle != 0 ? "normal" : "y",
                  angle != 0 ? "normal" : "y",
                  FAMILY[family].dim == 3 ? "  - {at: w0, fix: z}\n" : "",
                  padded(family, "0.1*c + 0.2*s, 0.1*s - 0.2*c"), analysis));
}

TEST_EACH(rollers_on_skew_faces_are_the_plain_supports_turned, 2 * FAMILIES) {
    static const char *const ANALYSES[] = {
        "{steps: 2}", "{type: modes, count: 2}",
        "{type: dynamic, end: 0.5, frames: 2, integrator: midpoint, step: 0.05}",
        "{type: dynamic, end: 0.5, frames: 2, tolerance: 1e-9}",
        "{type: dynamic, end: 0.5, frames: 1, integrator: generalised-alpha, step: 0.05}"};
    const int family = _i % FAMILIES, analysis = (_i + 2 * (_i / FAMILIES)) % LENGTH(ANALYSES);
    double found[2][6] = {{0}};
    for (int k = 0; k < 2; k++) {
        const double angle = 0.6 * k;
        write_rolling_scene(family, angle, ANALYSES[analysis]);
        ASSERT_STATUS(shell(RUN "--set method.degree=%d", FAMILY[family].dim == 2 ? 2 : 1), 0);
        ck_assert_str_eq(warning_of("balance"), "");
        for (size_t v = 0; v < 2; v++) {
            const double x = last(v ? "held.x" : "tip.x"), y = last(v ? "held.y" : "tip.y");
            found[k][2 * v] = x * cos(angle) + y * sin(angle);
            found[k][2 * v + 1] = y * cos(angle) - x * sin(angle);
        }
        found[k][4] = last("body.elastic");
        found[k][5] = analysis == 1 ? frequency(2) : last("body.kinetic");
    }
    ck_assert(found[0][4] > 1e-4);
    for (int k = 0; k < 6; k++)
        ASSERT_NEAR(found[1][k], found[0][k], 1e-7);
}

TEST(flat_rollers_hold_their_corner_at_any_angle) {
    write_text("s.yaml", "body: {map: [2*u - 1, v + 0.08*abs(2*u - 1)], cells: [4, 1]}\nmaterial: "
                         "{young: 3, poisson: 0.3}\nsupports: [{at: {v: 0}, fix: normal}]\n"
                         "loads: [{at: {v: 1}, force: [0.01, -0.01]}]\nprobes: {apex: {at: {u: "
                         "0.5, v: 0}, quantity: displacement}}\n");
    ASSERT_SOUND("");
    ASSERT_NEAR(last("apex.x"), 0, 1e-15);
}

TEST(a_roller_in_a_coarse_hole_is_a_pin) {
    write_text(
        "s.yaml",
        "body: {map: [(1 + u)*cos(2*pi*v), (1 + u)*sin(2*pi*v)], cells: [1, 7], periodic: "
        "[v]}\nmaterial: {young: 3, poisson: 0.3}\nmethod: {degree: 1, alignment: classical}\n"
        "supports: [{at: {u: 0}, fix: normal}, {at: {u: 1, v: 0}, fix: y}]\nloads: [{at: {u: 1}, "
        "force: [-y, x]}]\nprobes: {stop: {at: {u: 1, v: 0}, quantity: reaction}}\n");
    ASSERT_STATUS(shell(RUN), 0);
    /* The load's couple is the mean square radius of a heptagon of radius 2. */
    ASSERT_CLOSE(last("stop.y"), -4 * (2 + cos(2 * M_PI / 7)) / 3 / 2, 1e-9);
}

TEST(a_cylinder_that_only_its_facets_hold_is_warned_of) {
    write_text("c.geo", "SetFactory(\"OpenCASCADE\");\nCylinder(1) = {0, 0, 0, 0, 0, 1.3, "
                        "0.8};\nMesh.MeshSizeMax = 0.7;\n");
    write_text(
        "s.yaml",
        "body: {mesh: c.geo}\nmaterial: {young: 3, poisson: 0.3}\nmethod: {alignment: classical}\n"
        "supports: [{at: {where: x^2 + y^2 == 0.64}, fix: normal}]\nloads: [{gravity: [0, 0, "
        "-1]}]\n");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CONTAINS(warning_of("roller"), "could all but slide");
}

TEST(a_body_on_one_skew_roller_may_not_be_pushed_along_it) {
    write_mesh("m.msh", irregular_block(TRIANGLES, false), 1, 0, 0.6);
    write_text(
        "s.yaml",
        "body: {mesh: m.msh}\nmaterial: {young: 3, poisson: 0}\nsupports: [{at: u0, fix: normal}]\n"
        "loads: [{at: u1, pressure: 0.03}]\nprobes: {tip: {at: u1, quantity: displacement}}\n");
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("tip.y"), -0.021 * sin(0.6), 1e-8);
    const outcome run = shell(RUN "--set 'loads=[{gravity: [0, -0.01]}]'");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "free to drift");
}

static void write_pieces(int family, const char *support, const char *loads, const char *probe) {
    write_text(
        "s.yaml",
        formatted(
            "body: {mesh: m.msh}\nmaterial: {young: 3, poisson: 0.3}\nmethod: {alignment: global, "
            "degree: 1}\nsupports: [{at: u0}%s]\n"
            "loads: [{at: u1, force: %s}%s]\nprobes: {tip: {at: u1, quantity: displacement}%s}\n",
            support, padded(family, "0, 0.02"), loads, probe));
}

TEST_EACH(each_piece_is_a_body_of_its_own, FAMILIES) {
    write_mesh("m.msh", irregular_block(_i, false), 1, 0, 0);
    write_pieces(_i, "", "", "");
    ASSERT_STATUS(shell(RUN), 0);
    const double alone = last("tip.y");
    ASSERT_STATUS(shell(RUN "--set 'loads.0.force=%s'", padded(_i, "0, -0.02")), 0);
    const double reversed = last("tip.y");
    /* The second is bent the other way, and the third is free, and squeezed. */
    write_mesh("m.msh", irregular_block(_i, false), 3, 1.3, 0);
    write_pieces(
        _i, ", {at: u0-2}",
        formatted(", {at: u1-2, force: %s}, {at: u0-3, pressure: 0.03}, {at: u1-3, pressure: 0.03}",
                  padded(_i, "0, -0.02")),
        ", free: {at: far-3, quantity: stress}, other: {at: u1-2, quantity: displacement}");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CLOSE(last("tip.y"), alone, 1e-7);
    ASSERT_CLOSE(last("other.y"), reversed, 1e-7);
    ASSERT_CLOSE(last("free.xx"), -0.03, 1e-2);
    const outcome loose = shell(RUN "--set 'supports=[{at: u0}]'");
    ASSERT_STATUS(loose, 3);
    ASSERT_CONTAINS(loose.err, "the mesh is in 3 pieces");
    const int rigid = FAMILY[_i].dim == 2 ? 3 : 6;
    ASSERT_STATUS(shell(RUN "--set 'supports=[{at: u0}]' --set 'loads=[]' --set 'analysis={type: "
                            "modes, count: %d}'",
                        2 * rigid + 1),
                  0);
    ASSERT_BELOW(frequency(2 * rigid), 1e-4 * frequency(2 * rigid + 1));
}

TEST(pieces_each_settle_on_the_floor) {
    write_mesh("m.msh", irregular_block(MIXED_CELLS, false), 2, 1.3, 0);
    write_text("s.yaml",
               "body: {mesh: m.msh}\nmaterial: {young: 300, poisson: 0.3}\nloads: [{gravity: [0, "
               "-1]}, {floor: {height: -0.2}}]\n"
               "probes: {a: {at: v0, quantity: position}, b: {at: v0-2, quantity: position}}\n");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_NEAR(last("a.y"), -0.2, 1e-3);
    ASSERT_NEAR(last("b.y"), last("a.y"), 1e-9);
}

TEST_EACH(a_body_falls_freely_without_strain, FAMILIES) {
    write_mesh("m.msh", irregular_block(_i, false), 1, 0, 0);
    write_text("s.yaml", formatted("body: {mesh: m.msh, scale: 2}\nmaterial: [{young: 3, poisson: "
                                   "0.3}, {at: far, young: 2, poisson: 0.1, density: 2.5}]\n"
                                   "loads: [{gravity: %s}]\nanalysis: {type: dynamic, end: 1, "
                                   "frames: 1}\nprobes: {body: {quantity: energy}}\n",
                                   padded(_i, "0, -3")));
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("body.kinetic"), 4.5 * 3.5 * 1.05 * area_of(_i) * pow(2, FAMILY[_i].dim),
                 1e-9);
    ASSERT_BELOW(last("body.elastic"), 1e-18);
}

TEST(a_jump_of_density_inside_simplices_keeps_the_mass) {
    write_mesh("m.msh", irregular_block(TRIANGLES, false), 1, 0, 0);
    write_text(
        "s.yaml",
        "body: {mesh: m.msh}\nmaterial: {young: 3, poisson: 0.3, density: '1 + 4*(x > "
        "1.37)'}\ninitial: {velocity: [1, 0]}\n"
        "analysis: {type: dynamic, end: 0.01, frames: 1}\nprobes: {body: {quantity: momentum}}\n");
    for (int degree = 1; degree <= 3; degree++) {
        ASSERT_SOUND("--set method.degree=%d", degree);
        ASSERT_CLOSE(last("body.x"), 0.9 * (2.1 + 4 * 0.73), 1e-5);
    }
}

TEST(linear_triangles_in_a_thin_strip_are_said_to_lock) {
    write_mesh("m.msh", irregular_block(TRIANGLES, false), 1, 0, 0);
    ASSERT_STATUS(shell("awk '/EndNodes/ { n = 0 } n && NF == 4 { $3 /= 4 } /^.Nodes/ { n = 1 } { "
                        "print }' m.msh >thin.msh"),
                  0);
    write_text(
        "s.yaml",
        "body: {mesh: thin.msh}\nmaterial: {young: 3, poisson: 0.3}\nmethod: {degree: "
        "1}\nsupports: [{at: u0}]\n"
        "loads: [{at: u1, force: [0, 1e-6]}]\nprobes: {tip: {at: u1, quantity: displacement}}\n");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CONTAINS(warning_of("locking"), "tip.y changes");
    ASSERT_SOUND("--set method.degree=3 --set body.refine=1");
}

TEST(a_study_refines_a_mesh_at_the_elements_order) {
    write_mesh("m.msh", irregular_block(MIXED_CELLS, false), 1, 0, 0);
    write_text(
        "s.yaml",
        "body: {mesh: m.msh}\nmaterial: [{young: 3, poisson: 0.3}]\nsupports: [{at: boundary}]\n"
        "exact: {displacement: [sin(x + 2*y)/20, cos(2*x - y)/20], manufacture: true}\n");
    ASSERT_STATUS(shell("flexy study s.yaml --levels 3 --no-figures --out o"), 0);
    ASSERT_NEAR(
        log2(csv_number("o/study.csv", "error.l2", 1) / csv_number("o/study.csv", "error.l2", 2)),
        3, 0.15);
    ASSERT_CONTAINS(read_text("o/run.json"),
                    shell("sha256sum m.msh | cut -c1-64 | tr -d '\\n'").out);
}

TEST(a_mesh_that_cannot_be_solved_is_refused_with_its_cause) {
    static const char *const BAD[][2] = {{"method.degree=4", "triangles must be from 1 to 3"},
                                         {"method.scheme=springs", "needs the lattice"},
                                         {"body.refine=13", "would not fit in memory"},
                                         {"body.cells=[2,2]", "either 'mesh', or"},
                                         {"body.mesh=none.msh", "cannot read the mesh"},
                                         {"body.scale=0", "must be positive"},
                                         {"body.periodic=[u]", "only a mapped box"}};
    write_mesh("m.msh", irregular_block(TRIANGLES, false), 1, 0, 0);
    write_text("s.yaml", "body: {mesh: m.msh}\nmaterial: {young: 3, poisson: 0.3}\n");
    for (int k = 0; k < LENGTH(BAD); k++) {
        const outcome run = shell(RUN "--set '%s'", BAD[k][0]);
        ASSERT_STATUS(run, 2);
        ASSERT_CONTAINS(run.err, BAD[k][1]);
    }
}
