/* Meshes that Gmsh itself writes. */
#include "cases/input/mesh/node_order.h"
#include "tests/meshes/measures.h"

#include <stdlib.h>
#include <string.h>

/* Two parallelograms, of areas 2.5 and 1.25, and their prisms of height 0.7. The first is mapped.
 */
static const char SHAPES[] =
    "Point(1) = {0, 0, 0, 9}; Point(2) = {5, 0, 0, 9};\n"
    "a[] = Extrude {2, 0, 0} { Point{1}; Layers{2}; };\n"
    "b[] = Extrude {0.3, 1.25, 0} { Curve{a[1]}; Layers{1}; Recombine; };\n"
    "c[] = Extrude {1, 0, 0} { Point{2}; };\n"
    "d[] = Extrude {0.3, -1.25, 0} { Curve{c[1]}; };\n";
static const char SOLIDS[] =
    "e[] = Extrude {0.1, 0.2, 0.7} { Surface{b[1]}; Layers{1}; Recombine; };\n"
    "f[] = Extrude {0.1, 0.2, 0.7} { Surface{d[1]}; };\n";

static void run_gmsh(const char *text) {
    write_text("make.geo", text);
    ASSERT_STATUS(shell("gmsh -v 1 make.geo -parse_and_exit"), 0);
}

TEST_EACH(every_element_has_its_nodes_where_gmsh_puts_them, 2) {
    run_gmsh(formatted("%s%sFor k In {0:11}\n Mesh.SecondOrderIncomplete = k %% 2;\n"
                       "Mesh.ElementOrder = Floor(k / 2) + 1; Mesh 1; Mesh 3;\n"
                       "Save Sprintf(\"%%g.msh\", k);\nEndFor\n",
                       SHAPES, _i ? SOLIDS : ""));
    for (int k = 0; k < 12; k++) {
        mesh_file *mesh = mesh_from(formatted("%d.msh", k), (mesh_request){0});
        ck_assert(mesh->dim == 2 + _i && mesh->arrays.block_count == 2);
        for (const flexy_block *b = mesh->arrays.blocks; b < mesh->arrays.blocks + 2; b++) {
            ck_assert_int_eq(b->degree, k / 2 + 1);
            ASSERT_BELOW(misplacement(mesh, b), 1e-7);
        }
        ck_assert((mesh->arrays.node_count > mesh->given_nodes) == (k % 2 && k > 1));
        if (k < 4)
            ASSERT_NEAR(measure_of(mesh), 3.75 * (_i ? 0.7 : 1), 1e-10);
        mesh_file_free(mesh);
    }
}

/* A full quadratic, and for a box a term of the highest degree that the serendipity space has. */
static double bent(cell_kind kind, const double x[3]) {
    const double quadratic =
        1 + x[0] * (0.3 * x[0] - 0.7 * x[1] + 0.2 * x[2]) + x[1] * (x[1] - x[2]);
    return quadratic +
           (flexy_is_simplex(kind.shape) ? 0 : pow(x[1], kind.degree) * x[0] * (1 + 2 * x[2]));
}

TEST_EACH(an_incomplete_element_keeps_its_curves, 4 * 5) {
    const cell_kind kind = {(flexy_shape)(FLEXY_TRIANGLE + _i % 4), 2 + _i / 4, GMSH_ORDER, true};
    const flexy_element element = {kind.shape, kind.degree};
    size_t place[FLEXY_MAX_NODES];
    const size_t given = cell_places(kind, place);
    double error = 0;
    for (size_t node = 0; node < flexy_shape_nodes(kind.shape, kind.degree); node++) {
        double weight[FLEXY_MAX_NODES], at[3] = {0}, sum = 0;
        cell_completion(kind, node, weight);
        for (size_t n = 0; n < given; n++) {
            flexy_node_at(element, place[n], at);
            sum += weight[n] * bent(kind, at);
        }
        flexy_node_at(element, node, at);
        error = hypot(error, sum - bent(kind, at));
    }
    ASSERT_BELOW(error, 1e-12);
}

TEST(every_form_that_gmsh_saves_gives_the_same_regions) {
    run_gmsh(
        formatted("%s%sPhysical Volume(\"both\") = {e[1], f[1]}; Physical Volume(8) = {f[1]};\n"
                  "Physical Surface(\"the base\", 8) = {b[1], -d[1]}; Physical Curve(3) = {a[1]};\n"
                  "Mesh.ElementOrder = 2; Mesh 3;\nFor k In {0:11}\n"
                  "Mesh.Binary = k %% 2; Mesh.MshFileVersion = k %% 4 < 2 ? 2.2 : 4.1;\n"
                  "Mesh.SaveParametric = k >= 4 && k < 8;\n"
                  "If (k == 8)\n Mesh.PartitionCreateGhostCells = 1; PartitionMesh 4;\nEndIf\n"
                  "Save Sprintf(\"%%g.msh\", k);\nEndFor\n",
                  SHAPES, SOLIDS));
    for (int k = 0; k < 12; k++) {
        mesh_file *mesh = mesh_from(formatted("%d.msh", k), (mesh_request){0});
        ASSERT_NEAR(measure_of(mesh), 3.75 * 0.7, 1e-10);
        ASSERT_NEAR(region_measure(mesh, "both", 0, 3), 3.75 * 0.7, 1e-10);
        ASSERT_NEAR(region_measure(mesh, NULL, 8, 3), 1.25 * 0.7, 1e-10);
        ASSERT_NEAR(region_measure(mesh, "the base", 0, 2), 3.75, 1e-10);
        ASSERT_NEAR(region_measure(mesh, NULL, 3, 1), 2, 1e-10);
        mesh_file_free(mesh);
    }
}

#define QUARTER                                                                                    \
    "Point(1) = {0, 0, 0}; Point(2) = {2, 0, 0, 0.9}; Point(3) = {0, 2, 0, 0.7};\n"                \
    "Line(1) = {1, 2}; Circle(2) = {2, 1, 3}; Line(3) = {3, 1};\n"                                 \
    "Curve Loop(1) = {1:3}; Plane Surface(1) = {1}; Physical Curve(\"rim\") = {2};\n"

static const struct {
    const char *text;
    int dim, degree;
} GEOS[] = {{"// a quarter disc\r" QUARTER, 2, 2},
            {QUARTER "Transfinite Curve{1:3} = 3 Using Progression 1.2; Transfinite Surface{1};\n"
                     "Recombine Surface{1}; Mesh 2; SetOrder 4; Save \"mine.msh\"; Exit;",
             2, 4},
            {"\xEF\xBB\xBFInclude \"quarter.geo\";\r\nPhysical Surface(1) = {1};\r\n"
             "Translate {5, 0, 0} { Duplicata { Surface{1}; } } // unsaved",
             2, 2},
            {QUARTER "Mesh.RecombineAll = 1; Mesh.SecondOrderIncomplete = 1;", 2, 2},
            {QUARTER "Extrude {0, 0, 1} { Surface{1}; Layers{1}; }", 3, 2}};

TEST_EACH(each_level_of_a_geo_halves_its_sizes_and_nears_its_curves, LENGTH(GEOS)) {
    ASSERT_STATUS(shell("mkdir -- '-a b'"), 0);
    write_text("-a b/quarter.geo", QUARTER);
    write_text("-a b/m.geo", GEOS[_i].text);
    mesh_file *coarse = mesh_from("-a b/m.geo", (mesh_request){0}),
              *fine = mesh_from("-a b/m.geo", (mesh_request){.level = 1});
    ck_assert(fine->dim == GEOS[_i].dim && fine->arrays.blocks[0].degree == GEOS[_i].degree &&
              coarse->arrays.blocks[0].degree == GEOS[_i].degree);
    ck_assert_uint_eq(elements_of(fine), elements_of(coarse) << fine->dim);
    ASSERT_NEAR(measure_of(coarse), M_PI, 1e-3);
    ASSERT_BELOW(fabs(measure_of(fine) - M_PI), fabs(measure_of(coarse) - M_PI) / 12);
    ASSERT_NEAR(region_measure(fine, "rim", 0, 1), M_PI, 0.03);
    ck_assert_str_eq(shell("ls -A -- '-a b'").out, "m.geo\nquarter.geo\n");
    mesh_file_free(coarse);
    mesh_file_free(fine);
}

TEST(free_tetrahedra_are_made_anew_at_half_the_size) {
    const char text[] =
        "SetFactory(\"OpenCASCADE\"); Sphere(1) = {0, 0, 0, 1}; Mesh.MeshSizeMin = 0.5;";
    mesh_file *coarse = mesh_file_from_geo("ball.geo", text, (mesh_request){0}),
              *fine = mesh_file_from_geo("ball.geo", text, (mesh_request){.level = 1});
    ck_assert(coarse && fine);
    ASSERT_NEAR((double)elements_of(fine) / (double)elements_of(coarse), 7, 2.5);
    ASSERT_BELOW(fabs(measure_of(fine) - 4 * M_PI / 3),
                 fabs(measure_of(coarse) - 4 * M_PI / 3) / 8);
    ASSERT_CONTAINS(mesh_file_place(fine, 3).text, "ball.geo: the element at (");
    mesh_file_free(coarse);
    mesh_file_free(fine);
}

static const char FREE_BODY[] = "body: {mesh: m.geo}\nmaterial: {young: 1, poisson: 0.3}\n"
                                "analysis: {type: dynamic, end: 1e-9, frames: 1}\n";

/* Gmsh 4.8 tangles three elements of this part, unless it is asked to optimise them. */
TEST(elements_that_curving_tangles_are_mended) {
    write_text(
        "m.geo",
        "SetFactory(\"OpenCASCADE\"); Box(1) = {0, 0, 0, 4, 2, 0.6}; Mesh.MeshSizeMax = 0.5;\n"
        "Cylinder(2) = {1, 1, -1, 0, 0, 3, 0.4}; Sphere(3) = {3, 1, 0.6, 0.45};\n"
        "BooleanDifference(4) = {Volume{1}; Delete;}{Volume{2, 3}; Delete;};\n");
    write_text("s.yaml", FREE_BODY);
    ASSERT_STATUS(shell("flexy run s.yaml --no-figures --no-frames"), 0);
}

TEST_EACH(parts_that_only_touch_get_a_warning, 2) {
    write_text("m.geo", formatted("SetFactory(\"OpenCASCADE\"); Rectangle(1) = {0, 0, 0, 1, 1};\n"
                                  "Rectangle(2) = {%s, 0, 0, 2, 1}; Transfinite Curve{:} = 4;",
                                  _i ? "1.001" : "1"));
    write_text("s.yaml", FREE_BODY);
    const outcome run = shell("flexy run s.yaml --no-figures --no-frames --strict");
    ASSERT_STATUS(run, _i ? 0 : 3);
    ASSERT_CONTAINS(
        run.err,
        _i ? "" : "2 pieces that touch but are not joined: 4 nodes lie on others, as at (1, 0)");
}

static const char *const BAD[][2] = {
    {"Point(1) = {0, 0, 0};\nLine(1) = {1, 2;\n", "m.geo:2: gmsh: syntax error"},
    {"Save \"a\";\n\nPoint(1) = {h, 0, 0};\n", "m.geo:3: gmsh: Unknown variable 'h'"},
    {"// nothing yet\n", "Does it define a surface or a volume?"},
    {QUARTER "Rotate {{1, 0, 0}, {0, 0, 0}, 1} { Surface{1}; }", "a surface mesh in space"},
    {QUARTER "Extrude {0, 0, 1} { Surface{1}; Layers{1}; Recombine; }",
     "m.geo: element type 13 is a prism"}};

TEST_EACH(a_bad_geo_is_refused_with_the_cause, LENGTH(BAD)) {
    write_text("m.geo", BAD[_i][0]);
    ASSERT_CONTAINS(refusal_of("m.geo", (mesh_request){0}), BAD[_i][1]);
}

TEST(too_fine_a_level_and_a_missing_gmsh_are_explained) {
    write_text("m.geo", QUARTER);
    ASSERT_CONTAINS(refusal_of("m.geo", (mesh_request){.level = 12}), "the limit is 2e+07");
    setenv("PATH", "/nowhere", 1);
    ASSERT_CONTAINS(refusal_of("m.geo", (mesh_request){0}), "m.geo: cannot start gmsh");
}
