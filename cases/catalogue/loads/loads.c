#include "cases/catalogue/loads/graded_bar.h"
#include "cases/harness/harness.h"
#include "reference/aligned.h"

static const double PRESSURE = 0.3, TURN = 1.9, POISSON = 0.3;

/* Statics raises the pressure in proportion to the time, and the turn follows it. */
static void pressed_and_turned(const flexy_point *point, const void *context, double x[3]) {
    const int dim = *(const int *)context;
    const lame_constants c =
        (dim == 2 ? plane_stress_constants : solid_constants)(BAR.young, POISSON);
    for (int i = 0; i < 3; i++)
        x[i] = pressed_stretch(dim, c, PRESSURE * point->time) * point->rest[i];
    turn_about((double[]){dim - 2, 2 * (dim - 2), 3}, TURN * point->time, x, x);
}

static void turning_support(const flexy_point *point, const void *dim, double u[3]) {
    pressed_and_turned(point, dim, u);
    for (int i = 0; i < 3; i++)
        u[i] -= point->rest[i];
}

static void record(const case_run *t, json_t *table, const char *load, const variant *scheme,
                   int dim, double error) {
    if (!t->skipping)
        table_row(table, "%s %s %d %.1e", load, scheme->pen.label, dim, error);
}

/* Uneven, but every cell is a box. */
static void graded(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    for (int a = 0; a < 3; a++)
        X[a] = BAR_SHAPE.low[a] +
               bar_side(a, 3) * point->box[a] * (1 + (0.6 - 0.5 * a) * (1 - point->box[a]));
}

static double following_error(case_run *t, const variant *scheme, cells grid, bool on_boxes) {
    if (t->skipping)
        return NAN;
    const int dim = grid.dim;
    flexy_problem problem = bar_problem(scheme, grid);
    if (on_boxes)
        problem.body.map = (flexy_field){.function = graded};
    problem.material.poisson = POISSON;
    const flexy_support root[] = {
        {flexy_face(0, 0), .move = {.function = turning_support, .context = &dim, .timed = true}}};
    flexy_load faces[5];
    for (int face = 1; face < 6; face++)
        faces[face - 1] =
            (flexy_load){FLEXY_FOLLOWING_PRESSURE, flexy_face(face / 2, face % 2), {{PRESSURE}}};
    SUPPORT(problem, root);
    problem.loads = faces;
    problem.load_count = 2 * (size_t)dim - 1;
    test_body bar = test_body_solved(t, &problem, 4);
    const double error = largest_error(&bar, pressed_and_turned, &dim);
    test_body_free(&bar);
    return error;
}

/* The pressure is lumped at the nodes. On a face of a solid element that is exact only if the face
 * is a parallelogram, so there the curved grid can only show that the error falls. */
static void following_pressure(case_run *t, json_t *table, const variant *scheme, int dim) {
    const bool is_lumped = dim == 3 && scheme != &NODAL;
    const cells coarse = {dim, {2, 1, 1}}, fine = {dim, {4, 2, 2}};
    if (is_lumped) {
        const double curved = following_error(t, scheme, fine, false);
        record(t, table, "following pressure, lumped", scheme, dim, curved);
        check_above(t, TEXT("following.curved.%s", scheme->name),
                    following_error(t, scheme, coarse, false) / curved, 2,
                    "halving the cells at least halves the error of lumping");
    }
    const double error = following_error(t, scheme, fine, is_lumped);
    record(t, table, "following pressure", scheme, dim, error);
    check_below(t, TEXT("following.%s.%dd", scheme->name, dim), error, 1e-11,
                "a pressure that turns and shrinks with the faces leaves a uniform stretch");
}

/* The far end's mean displacement, with the bar held at x = 0. By reciprocity it is the load's
 * moment about that end, over EA; and exactly so on any grid, since elements hold a uniform strain.
 */
static double end_displacement(case_run *t, const variant *scheme, int dim, flexy_load load) {
    if (t->skipping)
        return NAN;
    flexy_problem problem = bar_problem(scheme, (cells){dim, {5, 2, 2}});
    variant_apply(&CLASSICAL, &problem);
    const flexy_support root[] = {{flexy_face(0, 0)}};
    SUPPORT(problem, root);
    problem.loads = &load;
    problem.load_count = 1;
    test_body bar = test_body_solved(t, &problem, 1);
    const double u = test_body_probe(&bar, FLEXY_DISPLACEMENT, flexy_face(0, 1)).v[0];
    test_body_free(&bar);
    return u;
}

enum { RESOLUTION = 100 };

/* No edge of either lies on a node, and the second lies between two. */
static const struct {
    const char *name;
    box_shape extent;
} PATCHES[] = {{"wide", {{0.31, 0, 0.23}, {1.13, 0, 0.58}}},
               {"narrow", {{0.97, 0, 0.17}, {1.03, 0, 0.29}}}};

typedef struct {
    const box_shape *extent;
    int dim;
} patch;

static void on_patch(const flexy_point *point, const void *context, double value[3]) {
    const patch *p = context;
    value[0] = 1;
    for (int a = 0; a < p->dim; a += 2)
        value[0] *= point->rest[a] > p->extent->low[a] && point->rest[a] < p->extent->high[a];
}

static void patch_load(case_run *t, json_t *table, const variant *scheme, int dim) {
    for (int k = 0; k < COUNT(PATCHES); k++) {
        const patch where = {&PATCHES[k].extent, dim};
        const double *low = where.extent->low, *high = where.extent->high;
        const double force = (high[0] - low[0]) * (dim == 3 ? high[2] - low[2] : 1);
        const double exact =
            force * (low[0] + high[0]) / 2 / (BAR.young * bar_side(1, dim) * bar_side(2, dim));
        const flexy_load load = {
            FLEXY_TRACTION,
            flexy_face(1, 0),
            {.function = on_patch, .context = &where},
            .selection = &(flexy_selection){sizeof(flexy_selection), .resolution = RESOLUTION}};
        const double found = end_displacement(t, scheme, dim, load);
        record(t, table, TEXT("%s patch", PATCHES[k].name), scheme, dim, fabs(found / exact - 1));
        const double missed = bar_side(0, 3) * bar_side(2, 3) / (RESOLUTION * RESOLUTION) / force;
        check_near(t, TEXT("patch.%s.%s.%dd", PATCHES[k].name, scheme->name, dim), found, exact,
                   dim == 2 ? 1e-10 : missed,
                   "by reciprocity, the load times the distance to its centre, over EA; in 3D a "
                   "corner that is finer than the load's resolution may be missed");
    }
}

static void weight(case_run *t, json_t *table, int dim) {
    for (int by_mass = 0; by_mass <= 1; by_mass++) {
        const flexy_load load = {by_mass ? FLEXY_GRAVITY : FLEXY_BODY_FORCE, .value = {{1}}};
        const double exact = by_mass ? bar_sag(&BAR) : BAR.length * BAR.length / (2 * BAR.young);
        const double found = end_displacement(t, &DEGREE[4], dim, load);
        const char *name = by_mass ? "gravity" : "body-force";
        record(t, table, name, &DEGREE[4], dim, fabs(found / exact - 1));
        check_near(
            t, TEXT("%s.%dd", name, dim), found, exact, 1e-6,
            "gravity acts on the mass, and a body force on the volume; quadrature is of order 8");
    }
}

static void run(case_run *t) {
    vibrate_bar(t);
    json_t *table = table_new(t->result, "statics",
                              "The error under each static load: of any node's position under the "
                              "pressure, and otherwise of the far end's displacement, relative.",
                              "load:Load|method:Method|dim:Dim.|error:Error");
    for (int dim = 2; dim <= 3; dim++) {
        case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
        EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
            following_pressure(t, table, scheme, dim);
        }
        EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[3]) {
            patch_load(t, table, scheme, dim);
        }
        weight(t, table, dim);
    }
}

const verification_case loads_case = {
    .name = "loads",
    .question = "Do loads and supports that vary in space and time act as they should?",
    .setup = "A 1.7 × 0.7 (× 0.6) bar with ν = 0, on curved and uneven cells, has a density that "
             "falls 6.5 times along it. It is kept in steady vibration by its support, and then by "
             "a traction on its end. With ν = 0.3 it is turned through 109° under a following "
             "pressure. Last, it takes a traction on a patch whose edges miss the nodes, a body "
             "force, and its weight.",
    .run = run,
};
