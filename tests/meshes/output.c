/* The frames and figures of a run on a mesh. */
#include "tests/meshes/measures.h"
#include "tests/support/outputs.h"

#include <jansson.h>

/* Half a ring of radii 1 and 2: a quarter of quadrilaterals, and a quarter of triangles. */
static const char RING[] =
    "Point(1) = {0, 0, 0}; Point(2) = {1, 0, 0}; Point(3) = {2, 0, 0}; Line(1) = {2, 3};\n"
    "a[] = Extrude {{0, 0, 1}, {0, 0, 0}, Pi/2} { Curve{1}; Layers{2}; Recombine; };\n"
    "b[] = Extrude {{0, 0, 1}, {0, 0, 0}, Pi/2} { Curve{a[0]}; Layers{3}; };\n"
    "Transfinite Curve{1} = 2; Mesh.ElementOrder = 3;\n";

static const char *const BODIES[] = {
    RING,
    "Point(1) = {0, 0, 0, 9}; a[] = Extrude {2, 0.3, 0} { Point{1}; Layers{2}; };\n"
    "b[] = Extrude {0.2, 1, 0} { Curve{a[1]}; Layers{1}; Recombine; };\n"
    "Extrude {0, 0.1, -0.7} { Surface{b[1]}; Layers{1}; Recombine; }\n",
    "SetFactory(\"OpenCASCADE\"); Box(1) = {0, 0, 0, 2, 1, 0.7}; Mesh.MeshSizeMin = 9;\n"};

/* The body starts from a quadratic displacement, which the frame's own reader must find again. */
TEST_EACH(a_frame_has_the_true_cells_with_vtks_nodes, 2 * LENGTH(BODIES)) {
    static const double TYPES[][2] = {{22 + 28, 69 + 70}, {29 + 29, 72 + 72}, {24 + 24, 71 + 71}};
    const int body = _i / 2, degree = 2 + _i % 2;
    const size_t dim = body ? 3 : 2;
    write_text("m.geo", BODIES[body]);
    flexy_on(
        formatted("body: {mesh: m.geo}\nmaterial: {young: 1, poisson: 0.3}\nmethod: {degree: %d}\n"
                  "initial: {position: [x + 0.1*y%s, y - 0.05*x%s]}\n"
                  "analysis: {type: dynamic, end: 1e-9, step: 1e-9, frames: 1}\n",
                  degree, body ? "*z" : "", body ? "^2, z" : ""),
        "run", "");
    const number_list types = frame_array(0, "types", 0);
    ASSERT_NEAR(types.each[0] + types.each[types.count - 1], TYPES[body][degree - 2], 0);
    mesh_file *frame = mesh_from("o/frames/frame-00000.vtu", (mesh_request){.wants_field = true});
    double *X = (double *)frame->arrays.rest, error = 0;
    for (size_t k = 0; k < dim * frame->arrays.node_count; k++)
        X[k] -= frame->field[k];
    for (size_t k = 0; k < dim * frame->arrays.node_count; k += dim)
        error = hypot(error, hypot(frame->field[k] - 0.1 * X[k + 1] * (body ? X[k + 2] : 1),
                                   frame->field[k + 1] + 0.05 * X[k] * (body ? X[k] : 1)));
    ASSERT_BELOW(error, 1e-10);
    ck_assert_uint_eq(frame->arrays.block_count, body ? 1 : 2);
    for (size_t b = 0; b < frame->arrays.block_count; b++) {
        ck_assert_int_eq(frame->arrays.blocks[b].degree, degree);
        ASSERT_BELOW(body ? misplacement(frame, &frame->arrays.blocks[b]) : 0, 1e-9);
    }
    ASSERT_NEAR(measure_of(frame), ((double[]){1.5 * M_PI, 1.94 * 0.7, 1.4})[body],
                body ? 1e-10 : 4e-3);
    mesh_file_free(frame);
}

/* Side by side, under one strain of 0.001. */
static const char LAYERS[] =
    "body: {map: [2*u, v], cells: [3, 4]}\nmethod: {alignment: classical}\n"
    "material: [{at: {y: [0, 0.25]}, young: 1000, poisson: 0}, {at: {y: [0.25, 1]}, young: 300, "
    "poisson: 0}]\n"
    "supports: [{at: {x: 0}}, {at: {x: 2}, move: [0.002, 0]}]\n";

static json_t *shape_panel(json_t *result) {
    json_t *panel = NULL;
    json_unpack(result, "{s[{s[o]}]}", "figures", "panels", &panel);
    return panel;
}

TEST(the_stress_jumps_between_materials_in_frames_and_figures) {
    flexy_on(LAYERS, "run", "--set view.magnify=1");
    const int last = csv_rows("o/probes.csv") - 1;
    const number_list material = frame_array(last, "material", 0),
                      points = frame_array(last, "connectivity", 0),
                      stress = frame_array(last, "stress", 9), x = frame_array(last, "Points", 3);
    ck_assert(material.count == 48 && x.count == 3UL * 7 * (9 + 1));
    for (size_t k = 0; k < points.count; k++) {
        const size_t point = (size_t)points.each[k];
        const bool is_upper = material.each[k / 4] == 1;
        ASSERT_BELOW((is_upper ? -1 : 1) * (x.each[3 * point + 1] - 0.25), 1e-12);
        ASSERT_NEAR(stress.each[9 * point], is_upper ? 0.3 : 1, 1e-9);
    }
    json_t *result = json_loads(read_text("o/case.json"), 0, NULL), *series;
    size_t s;
    int bands = 0;
    json_array_foreach(json_object_get(shape_panel(result), "series"), s, series) {
        bands += json_object_get(series, "level") &&
                 json_array_size(json_object_get(series, "points")) > 0;
    }
    ck_assert_int_eq(bands, 2);
    json_decref(result);
}

/* Chords between the nodes would be 0.02 inside the arcs. */
TEST(curved_edges_are_drawn_curved) {
    write_text("m.geo", RING);
    solve_scene("body: {mesh: m.geo}\nmaterial: {young: 1, poisson: 0.3}\n"
                "analysis: {type: dynamic, end: 1, frames: 1}\n",
                "");
    ASSERT_NEAR(polygons_area(figure_curve("o/film.csv", 1, "")), 1.5 * M_PI, 0.01);
    ASSERT_CONTAINS(read_text("o/case.json"),
                    "6 triangles and 2 quadrilaterals from m.geo in plane strain");
}

static const char BAR[] =
    "body: {map: [2*u, 0.5*v, 0.3*w], cells: [2, 1, 1]}\nmaterial: {young: 5, poisson: 0}\n"
    "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, traction: [0.01, 0, 0]}]\n";

/* The bar grows by 0.004. Each view gives the drawing's width and height. */
TEST_EACH(a_scene_chooses_the_view_and_the_magnification, 3) {
    static const struct {
        const char *view;
        double extent[2];
    } VIEWS[] = {{"{from: -y, magnify: 50}", {2.2, 0.3}},
                 {"{from: [0, 0, 3], magnify: 1}", {2.004, 0.5}},
                 {"{from: z, up: x, magnify: 25}", {0.5, 2.1}}};
    solve_scene(formatted("%sview: %s\n", BAR, VIEWS[_i].view), "");
    json_t *result = json_loads(read_text("o/case.json"), 0, NULL), *series, *point;
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    size_t s, p;
    json_array_foreach(json_object_get(shape_panel(result), "series"), s, series) {
        json_array_foreach(json_object_get(series, "points"), p, point) {
            for (size_t i = 0; i < 2 && json_object_get(series, "level") &&
                               json_is_number(json_array_get(point, i));
                 i++) {
                low[i] = fmin(low[i], json_number_value(json_array_get(point, i)));
                high[i] = fmax(high[i], json_number_value(json_array_get(point, i)));
            }
        }
    }
    for (int i = 0; i < 2; i++)
        ASSERT_NEAR(high[i] - low[i], VIEWS[_i].extent[i], 1e-6);
    json_decref(result);
}

static const char *const BAD[][2] = {
    {"{from: [0, 0, 0]}", "s.yaml:5:14: a direction cannot be zero"},
    {"{from: x, up: -x}", "along the line of sight"},
    {"{magnify: 0}", "must be positive"}};

TEST_EACH(a_bad_view_is_refused, LENGTH(BAD)) {
    write_text("s.yaml", formatted("%sview: %s\n", BAR, BAD[_i][0]));
    const outcome run = shell("flexy run s.yaml");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, BAD[_i][1]);
}
