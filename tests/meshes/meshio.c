/* The formats that come through meshio. */
#include "tests/meshes/measures.h"

#include <stdlib.h>

/* A trapezium of area 2.5, whose lower side sags by a parabola of area 0.2, and a triangle of 1. */
static const char DECK[] =
    "*Heading\r\n** a comment\n*Part, name=P\n*Node\n7, 0., 0.\n3, 3, 0\n20, 2, 1\n12, 0, 1\n"
    "*Include, input=more.inp\n*NODE, NSET=Tip\n8, .5, 2\n"
    "*Element, type=CPE8R\n31, 7, 3, 20, 12,\n41, 42, 43, 44\n"
    "*element, TYPE=cps6, ELSET=Roof\n40, 12, 20, 8, 43, 45, 46\n"
    "*Elset, elset=Left\n31,\n*Nset, nset=LEFT\n7, 44\n*Nset, nset=left\n12, tip\n"
    "*Elset, elset=Both, generate\n31, 40, 9\n*Surface, name=Eave, type=ELEMENT\nROOF, S1\n"
    "*End Part\n*Assembly\n*Instance, name=P-1, part=P\n1, 2, 0\n1, 0, 0, 1, 0, 4, 90\n*End "
    "Instance\n"
    "*Nset, nset=Ends, instance=P-1\n7, 3\n*End Assembly\n*Node Print, nset=Tip\nU\n";

TEST(an_abaqus_deck_keeps_its_sets) {
    write_text("m.inp", DECK);
    write_text("more.inp",
               "41, 1.5, -0.1\n42, 2.5, .5\n43, 1, 1\n44, 0, .5\n45, 1.25, 1.5\n46, .25, 1.5");
    mesh_file *mesh = mesh_from("m.inp", (mesh_request){0});
    ASSERT_NEAR(region_measure(mesh, "Both", 0, 2), 3.7, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "Roof", 0, 2), 1, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "Left.elements", 0, 2), 2.7, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "Eave", 0, 1), 2, 1e-13);
    /* A side belongs to a node set only if its middle node does. */
    ASSERT_NEAR(region_measure(mesh, "Left", 0, 1), 1, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "Left", 0, 0), 1, 0);
    ASSERT_NEAR(region_measure(mesh, "Ends", 0, 1), 0, 0);
    ASSERT_NEAR(region_measure(mesh, "Ends", 0, 0), 2, 0);
    ASSERT_NEAR(hypot(mesh->arrays.rest[2] + 1, mesh->arrays.rest[3] - 3), 0, 1e-14); /* node 3 */
    ck_assert_str_eq(mesh_file_place(mesh, 1).text, "m.inp: element 40");
    mesh_file_free(mesh);
}

static const char BLOCKS[] =
    "SetFactory(\"OpenCASCADE\"); Box(1) = {0, 0, 0, 2, 1.5, 0.5}; Box(2) = {3, 0, 0, 1, 1, 0.5};\n"
    "Transfinite Curve{:} = 3; Transfinite Surface{1:6}; Recombine Surface{1:6};\n"
    "Transfinite Volume{1}; Physical Volume(\"big\", 1) = {1}; Physical Volume(\"small\", 2) = "
    "{2};\n"
    "Physical Surface(\"ends\", 5) = {1, 8}; Mesh.SaveElementTagType = 2; Mesh 3; Save "
    "\"m.mesh\";\n"
    "Mesh.SecondOrderIncomplete = 1; SetOrder 2; Mesh.SaveGroupsOfNodes = 1; Save \"m.inp\";\n"
    "Mesh.SecondOrderIncomplete = 0; Mesh 1; Mesh 3; SetOrder 2; Save \"m.vtk\";\n";

TEST(gmshs_other_formats_give_the_same_regions) {
    write_text("make.geo", BLOCKS);
    ASSERT_STATUS(shell("gmsh -v 1 make.geo -parse_and_exit"), 0);
    for (int k = 0; k < 3; k++) {
        mesh_file *mesh =
            mesh_from((const char *[]){"m.mesh", "m.inp", "m.vtk"}[k], (mesh_request){0});
        ASSERT_NEAR(measure_of(mesh), 2, 1e-9);
        ASSERT_NEAR(region_measure(mesh, k == 1 ? "small" : NULL, 2, 3), 0.5, 1e-9);
        ASSERT_NEAR(region_measure(mesh, k == 1 ? "ends" : NULL, 5, 2), 1.25, 1e-9);
        mesh_file_free(mesh);
    }
}

TEST(tetgens_three_files_make_one_mesh) {
    write_text("m.node", "# points\n5 3 0 0\n1 0 0 0\n2 2 0 0\n3 0 3 0\n4 0 0 1\n5 0 0 -2\n");
    write_text("m.ele", "2 4 1\n1 1 2 3 4 7\n2 1 3 2 5 9\n# by TetGen\n");
    write_text("m.face", "2 1\n1 1 2 4 7\n2 1 3 5 0\n# by TetGen\n");
    mesh_file *mesh = mesh_from("m.ele", (mesh_request){0});
    ASSERT_NEAR(region_measure(mesh, NULL, 7, 3), 1, 1e-14);
    ASSERT_NEAR(region_measure(mesh, NULL, 9, 3), 2, 1e-14);
    ASSERT_NEAR(region_measure(mesh, NULL, 7, 2), 1, 1e-14);
    mesh_file_free(mesh);
}

#define VTU(nodes, offsets, types)                                                                 \
    "<VTKFile type='UnstructuredGrid' version='2.2'><UnstructuredGrid>"                            \
    "<Piece NumberOfPoints='4' NumberOfCells='2'><Points><DataArray type='Float64' "               \
    "NumberOfComponents='3' format='ascii'>0 0 0 3 0 0 2 1 0 0 1 0</DataArray></Points><Cells>"    \
    "<DataArray type='Int32' Name='connectivity' format='ascii'>" nodes "</DataArray>"             \
    "<DataArray type='Int32' Name='offsets' format='ascii'>" offsets "</DataArray>"                \
    "<DataArray type='UInt8' Name='types' format='ascii'>" types "</DataArray></Cells><CellData>"  \
    "<DataArray type='Int32' Name='ply' format='ascii'>4 0</DataArray>"                            \
    "<DataArray type='Int32' Name='MaterialID' format='ascii'>2 6</DataArray>"                     \
    "</CellData></Piece></UnstructuredGrid></VTKFile>"

TEST(whole_numbers_on_cells_are_regions) {
    write_text("m.vtu", VTU("0 1 2 0 2 3", "3 6", "5 69"));
    mesh_file *mesh = mesh_from("m.vtu", (mesh_request){0});
    ASSERT_NEAR(region_measure(mesh, NULL, 2, 2), 1.5, 1e-14);
    ASSERT_NEAR(region_measure(mesh, "ply=0", 0, 2), 1, 1e-14);
    mesh_file_free(mesh);
}

TEST(a_series_gives_its_last_step_and_all_its_pieces) {
    write_text(
        "m.pvd",
        "<DataSet timestep=\"0\" file=\"none.vtu\"/><DataSet timestep=\"1\" file=\"m.pvtu\"/>");
    write_text("m.pvtu", "<Piece Source=\"a.vtu\"/><Piece Source=\"b.vtu\"/>");
    write_text("a.vtu", VTU("0 1 2 0 2 3", "3 6", "5 5"));
    ASSERT_STATUS(shell("sed s/ply/vtkGhostType/ a.vtu >b.vtu"), 0);
    mesh_file *mesh = mesh_from("m.pvd", (mesh_request){0});
    ASSERT_NEAR(measure_of(mesh), 2.5 + 1, 1e-14);
    mesh_file_free(mesh);
}

static const char *const BAD[][3] = {
    {"m.vtu", VTU("0 1 2 0 2 4", "3 6", "5 5"), "m.vtu: element 1 uses a node that is missing"},
    {"m.vtu", VTU("0 1 2 0 2 3", "3 6", "5 6"), "cannot handle (type 6)"},
    {"m.vtu", "<VTKFile type='UnstructuredGrid'><Unstr", "m.vtu: cannot read it: it is truncated"},
    {"m.inp", "*NODE\n1,0,0,0\n*ELEMENT,TYPE=C3D6\n",
     "m.inp: line 3: element type C3D6 is a prism"},
    {"m.inp", "*Instance, name=a\n*Instance, name=b\n", "line 2: a deck of several parts"},
    {"m.docx", "PK", "its name does not end as a mesh's does"}};

TEST_EACH(a_bad_file_is_refused_with_the_cause, LENGTH(BAD)) {
    write_text(BAD[_i][0], BAD[_i][1]);
    ASSERT_CONTAINS(refusal_of(BAD[_i][0], (mesh_request){0}), BAD[_i][2]);
}

TEST(a_missing_meshio_is_explained) {
    write_text("m.vtu", VTU("0 1 2 0 2 3", "3 6", "5 5"));
    setenv("FLEXY_PYTHON", "/nowhere/python3", 1);
    ASSERT_CONTAINS(refusal_of("m.vtu", (mesh_request){0}), "python3-meshio");
}
