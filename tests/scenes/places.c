/* Places by region, range and formula, on meshes of every shape and on the mapped box. */
#include "tests/audit/scene.h"
#include "tests/support/irregular.h"

/* The last two are the same block as a mapped box, in 2D and in 3D. */
enum { BODIES = FAMILIES + 2 };

static int dim_of(int body) {
    return body < FAMILIES ? FAMILY[body].dim : body - FAMILIES + 2;
}

static double depth_of(int body) {
    return dim_of(body) == 3 ? 0.7 : 1;
}

/* A plane's trace is curved in a cell that is no parallelogram, and is followed by a broken line.
 */
static double cut_tolerance(int body, double least) {
    return body < FAMILIES && FAMILY[body].simplices < 1 ? 5e-4 : least;
}

static const char *along_y(int body, const char *size) {
    return formatted("[0, %s%s]", size, dim_of(body) == 3 ? ", 0" : "");
}

static void write_scene(int body, const char *rest) {
    if (body < FAMILIES)
        write_mesh("m.msh", irregular_block(body, false), 1, 0, 0);
    const char *shape = body < FAMILIES     ? "mesh: m.msh"
                        : dim_of(body) == 2 ? "map: [2.1*u, 0.9*v], cells: [4, 2]"
                                            : "map: [2.1*u, 0.9*v, 0.7*w], cells: [4, 2, 2]";
    write_text("s.yaml", formatted("body: {%s}\nmaterial: {young: 7, poisson: 0, density: "
                                   "1.3}\nmethod: {alignment: classical}\n%s\n",
                                   shape, rest));
}

/* The clamp's force along y, and where the load's centre lies along x, from its couple. */
static void assert_carries(int body, const char *load, double total, double centre, double share) {
    write_scene(body, formatted("supports: [{at: {x: 0}, fix: y}, {at: {x: 0, y: 0}}, {at: {x: 0, "
                                "y: 0.9}, fix: x}]\nloads: [%s]\n"
                                "probes: {all: {at: {x: 0}, quantity: reaction}, top: {at: {x: 0, "
                                "y: 0.9}, quantity: reaction}}",
                                load));
    ASSERT_STATUS(shell(RUN), 0);
    share = fmax(share, cut_tolerance(body, 0));
    ASSERT_CLOSE(last("all.y"), -total, share);
    ASSERT_CLOSE(last("top.x") * 0.9, total * centre, share);
}

TEST_EACH(a_load_keeps_its_total_where_its_place_cuts_through_cells, BODIES) {
    const double depth = depth_of(_i);
    assert_carries(_i,
                   formatted("{at: {y: 0.9, x: [0.31, 1.37]}, traction: %s}", along_y(_i, "0.02")),
                   0.02 * 1.06 * depth, 0.84, 1e-9);
    assert_carries(_i, "{at: {y: 0.9, x: [1.61, 1.66]}, pressure: 0.03}", -0.03 * 0.05 * depth,
                   1.635, 1e-9);
    assert_carries(_i, formatted("{at: {x: [1.2, 9]}, gravity: %s}", along_y(_i, "0.02")),
                   0.02 * 1.3 * 0.9 * 0.9 * depth, 1.65, 1e-9);
    assert_carries(_i, formatted("{at: {x: 1.37}, force: %s}", along_y(_i, "0.02")), 0.02, 1.37,
                   1e-5);
    assert_carries(_i,
                   formatted("{at: {x: 1.37, y: 0.2%s}, force: %s}",
                             dim_of(_i) == 3 ? ", z: 0.11" : "", along_y(_i, "0.02")),
                   0.02, 1.37, 1e-9);
}

TEST_EACH(a_formula_selects_a_patch, BODIES) {
    const bool is_solid = dim_of(_i) == 3;
    const char *disc = is_solid ? "(x - 1.3)^2 + (z - 0.36)^2 < 0.3^2" : "abs(x - 1.3) < 0.3";
    const double area = is_solid ? M_PI * 0.09 : 0.6;
    assert_carries(_i, formatted("{at: {y: 0.9, where: '%s'}, pressure: 0.03}", disc), -0.03 * area,
                   1.3, is_solid ? 1e-4 : 1e-5);
    assert_carries(_i, formatted("{at: {y: 0.9}, pressure: '0.03*(%s)', resolution: 40}", disc),
                   -0.03 * area, 1.3, 1e-4);
    assert_carries(_i, formatted("{at: {where: 'x > 2.0999'}, traction: %s}", along_y(_i, "0.02")),
                   0.02 * 0.9 * depth_of(_i), 2.1, 1e-3);
}

TEST_EACH(a_formula_finds_a_patch_or_a_hole_within_one_facet, BODIES) {
    const double depth = depth_of(_i);
    assert_carries(_i, "{at: {y: 0.9, where: 1.21 < x < 1.23}, pressure: 0.03}",
                   -0.03 * 0.02 * depth, 1.22, 1e-3);
    assert_carries(_i, "{at: {y: 0.9, where: abs(x - 1.22) > 0.01}, pressure: 0.03}",
                   -0.03 * 2.08 * depth, (2.205 - 0.0244) / 2.08, 1e-5);
}

TEST(a_range_cuts_a_curved_face_that_a_formula_names) {
    write_text("s.yaml",
               "body: {map: [(1 + u)*cos(pi*v/2), (1 + u)*sin(pi*v/2)], cells: [1, 7]}\nmaterial: "
               "{young: 1, poisson: 0.3}\nmethod: {alignment: classical, degree: 1}\n"
               "supports: [{at: {u: 0}}]\nloads: [{at: {where: 'hypot(x, y) == 2', y: [0.3, 1.1]}, "
               "pressure: 1}]\nprobes: {r: {at: {u: 0}, quantity: reaction}}\n");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CLOSE(last("r.x"), 0.8, 1e-5);
    ck_assert_str_eq(warning_of("place"), "");
    ASSERT_STATUS(shell(RUN "--set 'loads.0.at={where: x^2 + y^2 == 4 && y < 1.1}'"), 0);
    ASSERT_CONTAINS(warning_of("place"), "ends on a curved face");
}

TEST_EACH(a_following_pressure_on_part_of_a_facet_is_the_dead_one_at_first, BODIES) {
    assert_carries(_i, "{at: {y: 0.9, x: [0.31, 1.37]}, pressure: 1e-7, follow: true}",
                   -1e-7 * 1.06 * depth_of(_i), 0.84, 1e-4);
}

/* Under its weight along x, the block's displacement is quadratic, which its elements hold exactly.
 */
static double sag(double x) {
    return 1.3 * 0.1 / 7 * (2.1 * x - x * x / 2);
}

TEST_EACH(a_probe_may_lie_anywhere, BODIES) {
    const bool is_solid = dim_of(_i) == 3;
    write_scene(
        _i,
        formatted("supports: [{at: {x: [-0.01, 0.01]}}]\nloads: [{gravity: [0.1, 0%s]}]\nprobes:\n"
                  "  point: {at: {x: 1.37, y: 0.2%s}, quantity: displacement}\n  section: {at: {x: "
                  "0.77}, quantity: von_mises}\n"
                  "  line: {at: {x: 0.77, y: 0.31}, quantity: stress}\n  slab: {at: {x: [0.3, "
                  "1.9]}, quantity: stress}\n"
                  "  side: {at: {region: boundary, y: 0, x: [1, 3]}, quantity: position}\n  typed: "
                  "{at: {x: 2.1001, y: 0.5%s}, quantity: displacement}",
                  is_solid ? ", 0" : "", is_solid ? ", z: 0.6" : "", is_solid ? ", z: 0.6" : ""));
    ASSERT_SOUND("--set method.degree=3");
    ASSERT_CLOSE(last("point.x"), sag(1.37), 1e-9);
    ASSERT_CLOSE(last("section.value"), 0.13 * (2.1 - 0.77), cut_tolerance(_i, 1e-5));
    ASSERT_CLOSE(last("line.xx"), 0.13 * (2.1 - 0.77), cut_tolerance(_i, 1e-5));
    ASSERT_CLOSE(last("slab.xx"), 0.13 * (2.1 - 1.1), cut_tolerance(_i, 1e-9));
    ASSERT_CLOSE(last("side.x"), 1.55 + (sag(1) + 4 * sag(1.55) + sag(2.1)) / 6,
                 cut_tolerance(_i, 1e-9));
    ASSERT_CLOSE(last("typed.x"), sag(2.1), 1e-9);
}

TEST(box_coordinates_take_ranges_and_mix_with_rest_ones) {
    assert_carries(FAMILIES, "{at: {v: 1, u: [0.1, 0.6]}, pressure: 0.03}", -0.03 * 1.05, 0.735,
                   1e-9);
    write_scene(FAMILIES, "supports: [{at: {u: 0}}]\nloads: [{gravity: [0.1, 0]}]\n"
                          "probes: {a: {at: {u: 0.37, y: 0.2}, quantity: position}, b: {at: {u: "
                          "0.37, y: [0.1, 0.4]}, quantity: position}}");
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("a.x"), 0.777 + sag(0.777), 1e-9);
    ASSERT_NEAR(last("a.y"), 0.2, 1e-5);
    ASSERT_NEAR(last("b.y"), 0.25, 1e-9);
}

TEST(a_probe_on_a_curved_face_takes_the_nearest_point) {
    write_text("s.yaml", "body: {map: [(1 + u)*cos(1.5*v), (1 + u)*sin(1.5*v)], cells: [2, "
                         "4]}\nmaterial: {young: 1, poisson: 0.3}\nmethod: {degree: 1}\n"
                         "parameters: {r: 2}\nsupports: [{at: {y: 0}}]\nprobes: {p: {at: {x: "
                         "r*cos(0.5625), y: r*sin(0.5625)}, quantity: position}}\n");
    ASSERT_SOUND("");
    ASSERT_CLOSE(hypot(last("p.x"), last("p.y")), 2 * cos(0.1875), 1e-12);
    const outcome far = shell(RUN "--set r=2.1");
    ASSERT_STATUS(far, 2);
    ASSERT_CONTAINS(far.err, "selects nothing; the body has x from");
}

TEST(a_formula_names_a_curved_face_whatever_the_round_off) {
    static const char *const BORES[] = {"x^2 + y^2 == 1.21", "hypot(x, y) <= 1.1",
                                        "x^2 + y^2 < 1.21 && u == 0"};
    for (int k = 0; k < 2 * LENGTH(BORES); k++) {
        write_text("s.yaml",
                   formatted("body: {map: [(1.1 + u)*cos(pi*v/2), (1.1 + u)*sin(pi*v/2)], cells: "
                             "[2, 13]}\nmaterial: {young: 1, poisson: 0.3}\n"
                             "method: {alignment: classical, degree: %d}\nsupports: [{at: {where: "
                             "x == 0 || y == 0}, fix: normal}]\n"
                             "loads: [{at: {where: '%s'}, pressure: 1}]\nprobes: {cut: {at: {x: "
                             "0}, quantity: reaction}}\n",
                             1 + k % 2, BORES[k / 2]));
        ASSERT_STATUS(shell(RUN), 0);
        ASSERT_CLOSE(last("cut.x"), -1.1, 1e-5);
    }
}

TEST(a_support_that_ends_inside_a_cell_warns) {
    write_scene(MIXED_CELLS, "supports: [{at: {y: 0, x: [0, 0.8]}}]\nloads: [{gravity: [0, 0.1]}]");
    ASSERT_STATUS(shell(RUN), 0);
    ASSERT_CONTAINS(warning_of("place"), "supports.0 cuts through cells");
    ASSERT_SOUND("--set 'supports.0.at.x=[0, 1.05]'");
}

TEST(a_ledge_is_meant_and_not_the_section_beside_it) {
    write_text(
        "l.geo",
        "Point(1) = {0, 0, 0, 0.4}; Point(2) = {2.3, 0, 0, 0.4}; Point(3) = {2.3, 0.7, 0, 0.4}; "
        "Point(4) = {0.9, 0.7, 0, 0.4};\n"
        "Point(5) = {0.9, 1.9, 0, 0.4}; Point(6) = {0, 1.9, 0, 0.4};\nFor k In {1:6}\nLine(k) = "
        "{k, k % 6 + 1};\nEndFor\nCurve Loop(1) = {1:6}; Plane Surface(1) = {1};\n");
    write_text("s.yaml", "body: {mesh: l.geo}\nmaterial: {young: 1, poisson: 0.3}\nprobes: {ledge: "
                         "{at: {y: 0.7}, quantity: position}}\n");
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("ledge.x"), 1.6, 1e-12);
}

TEST(a_formula_that_a_refined_mesh_has_left_is_refused) {
    write_text("d.geo", "SetFactory(\"OpenCASCADE\");\nDisk(1) = {0, 0, 0, 2};\nMesh.ElementOrder "
                        "= 1;\nMesh.MeshSizeMax = 0.8;\n");
    write_text(
        "s.yaml",
        "body: {mesh: d.geo}\nmaterial: {young: 1, poisson: 0.3}\nmethod: {alignment: classical}\n"
        "loads: [{at: {where: 'hypot(x, y) > 1.999'}, pressure: 0.01}]\nprobes: {s: {at: {x: 0.3, "
        "y: 0.1}, quantity: stress}}\n");
    ASSERT_SOUND("");
    ASSERT_CLOSE(last("s.xx"), -0.01, 1e-8);
    const outcome refined = shell(RUN "--set body.refine=1");
    ASSERT_STATUS(refined, 2);
    ASSERT_CONTAINS(refined.err, "scattered nodes");
}

TEST(a_bad_place_is_refused_with_its_cause) {
    static const char *const BAD[][2] = {
        {"supports: [{at: root}]",
         "s.yaml:4:17: there is no region 'root'; the mesh has boundary, u0, u1"},
        {"supports: [{at: {x: 3}}]",
         "selects no node; the body has x from 0 to 2.1, y from 0 to 0.9"},
        {"supports: [{at: {x: 0.77}}]", "x = 0.77 cuts through cells"},
        {"supports: [{at: {x: 0.77, y: 0.3}}]", "the nearest is at"},
        {"supports: [{at: {u: 0}}]", "only a mapped box"},
        {"supports: [{at: {z: 0}}]", "no coordinate z"},
        {"supports: [{at: {x: [1, 0]}}]", "write [0, 1]"},
        {"supports: [{at: [u0, u1]}]", "write an item for each"},
        {"supports: [{at: far, fix: normal}]", "a roller acts on an outer face"},
        {"supports: [{at: u0, fix: [normal, y]}]", "goes by itself"},
        {"loads: [{at: far, pressure: 1}]", "acts on an outer face"},
        {"loads: [{at: {x: 1.05}, pressure: 1}]", "acts on an outer face"},
        {"loads: [{at: u1, gravity: [0, 1]}]", "acts on cells"},
        {"loads: [{at: {where: x > 5}, force: [0, 1]}]", "selects nothing"}};
    for (int k = 0; k < LENGTH(BAD); k++) {
        write_scene(TRIANGLES, BAD[k][0]);
        const outcome run = shell(RUN);
        ASSERT_STATUS(run, 2);
        ASSERT_CONTAINS(run.err, BAD[k][1]);
    }
}
