#include "cases/kit/kit.h"
#include "flexy/internal.h"
#include "reference/aligned.h"
#include "reference/loaded.h"

static const graded_bar BAR = {.length = 1.7, .young = 2.1, .density = 3.2, .taper = 0.35};
static const box_shape SHAPE = {{0, -0.2, 0.1}, {1.7, 0.5, 0.7}};

static void thinning(const flexy_point *point, const void *context, double factor[3]) {
    (void)context;
    factor[0] = bar_density(&BAR, point->rest[0]) / BAR.density;
}

static flexy_problem bar_problem(const variant *scheme, cells grid) {
    flexy_problem problem = distorted_problem(&SHAPE, grid, scheme);
    problem.material.young = BAR.young;
    problem.material.poisson = 0;
    problem.material.density = BAR.density;
    problem.material.density_factor.function = thinning;
    return problem;
}

static double side(int a, int dim) {
    return a < dim ? SHAPE.high[a] - SHAPE.low[a] : 1;
}

/* A steady vibration, driven by the support or by a traction on the far end. */
typedef struct {
    const char *name;
    bar_section (*shape)(const graded_bar *bar, double omega, double x);
    const char *integrator;
} drive;

static const double OMEGA = 2.3, PHASE = 0.4, AMPLITUDE = 0.02, DURATION = 1.5;

static double cycle(double time) {
    return AMPLITUDE * sin(OMEGA * time + PHASE);
}

static void cycling(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    value[0] = cycle(point->time);
}

static void vibrating(const flexy_point *point, const void *context, double x[3]) {
    const drive *by = context;
    for (int i = 0; i < 3; i++)
        x[i] = point->rest[i];
    x[0] += by->shape(&BAR, OMEGA, point->rest[0]).displacement * cycle(point->time);
}

static void first_velocity(const flexy_point *point, const void *context, double v[3]) {
    const drive *by = context;
    v[0] = by->shape(&BAR, OMEGA, point->rest[0]).displacement * AMPLITUDE * OMEGA * cos(PHASE);
}

/* In that many equal steps; with 0 they adapt. */
static specimen vibrated(trial *t, const drive *by, const variant *scheme, cells grid, int steps) {
    flexy_problem problem = bar_problem(scheme, grid);
    const flexy_field timed = {.function = cycling, .timed = true}, none = {{0}};
    const flexy_support root[] = {
        {flexy_face(0, 0), .move = by->shape == shaken_bar ? timed : none}};
    const flexy_load end[] = {
        {FLEXY_TRACTION, flexy_face(0, 1), by->shape == driven_bar ? timed : none}};
    SUPPORT(problem, root);
    LOAD(problem, end);
    problem.initial_position = (flexy_field){.function = vibrating, .context = by};
    problem.initial_velocity = (flexy_field){.function = first_velocity, .context = by};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(by->integrator);
    options.end = DURATION;
    options.frames = 1;
    options.tolerance = 1e-8;
    options.step = steps ? DURATION / steps : 0;
    specimen bar = specimen_new(t, &problem);
    specimen_move(&bar, &options);
    return bar;
}

/* Over the largest amplitude along the bar. Frees it. */
static double vibration_error(specimen bar, const drive *by) {
    const double error = largest_error(&bar, vibrating, by);
    specimen_free(&bar);
    double largest = 0;
    for (int k = 0; k <= 50; k++)
        largest = fmax(largest, fabs(by->shape(&BAR, OMEGA, BAR.length * k / 50).displacement));
    return error / (AMPLITUDE * largest);
}

static double error_by_grid(trial *t, rung at) {
    const cells grid = {at.dim, {2 * at.n, at.n, at.n}};
    return vibration_error(vibrated(t, at.context, at.method, grid, 0), at.context);
}

static double error_by_step(trial *t, rung at) {
    return vibration_error(vibrated(t, at.context, &DEGREE[4], (cells){2, {5, 1}}, at.n),
                           at.context);
}

static void in_time(trial *t, drive by, const char *what) {
    const sheet grids = sheet_new(t, TEXT("%s-by-grid", by.name),
                                  TEXT("The bar's largest error under %s, with rk45.", what),
                                  THROUGH_DEPTH, "Error / amplitude");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
        trial_part(t, scheme == &DEGREE[1] ? ALWAYS : UNLESS_QUICK);
        const int order = variant_order(scheme);
        const climb found = ladder_climb(
            t, grids, (ladder){scheme, 2, scheme == &DEGREE[2] ? 1 : 2, 4, error_by_grid, &by});
        series_slope(scheme == &NODAL ? NULL : found.series, order, false);
        check_order(t, TEXT("%s.%s", by.name, scheme->name), found, order, 2 * order - 1.5,
                    "the scheme's order; at the nodes it may reach twice the degree");
    }
    for (int dim = 2; dim <= 3; dim++) {
        trial_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
        double reaction = NAN, error = NAN;
        if (!t->skipping) {
            specimen bar = vibrated(t, &by, &DEGREE[4], (cells){dim, {5, 1, 1}}, 0);
            reaction = specimen_probe(&bar, FLEXY_REACTION, flexy_face(0, 0)).v[0];
            error = vibration_error(bar, &by);
        }
        const char *reason = "the bar's steady vibration; degree 4 interpolates it to 2 (kh/4)⁵/5!";
        check_below(t, TEXT("%s.degree-4.%dd", by.name, dim), error, 1e-4, reason);
        check_near(t, TEXT("%s.reaction.%dd", by.name, dim), reaction,
                   -BAR.young * by.shape(&BAR, OMEGA, 0).strain * cycle(DURATION) * side(1, dim) *
                       side(2, dim),
                   1e-3, "the stress at the support, which is one order less accurate");
    }
    const sheet steps = sheet_new(t, TEXT("%s-by-step", by.name),
                                  TEXT("The bar's largest error under %s, at degree 4.", what),
                                  "Time steps, n", "Error / amplitude");
    for (int order = 2; order >= 1; order--) {
        trial_part(t, order == 2 ? ALWAYS : UNLESS_QUICK);
        by.integrator = order == 2 ? "midpoint" : "implicit-euler";
        const variant look = {by.integrator, integrator_pen(by.integrator)};
        const climb found =
            ladder_climb(t, steps, (ladder){&look, 2, order == 2 ? 8 : 32, 4, error_by_step, &by});
        series_slope(found.series, order, false);
        check_order(t, TEXT("%s.%s", by.name, by.integrator), found, order, order + 0.2,
                    "the integrator's order, which it loses if it reads the drive at a wrong time");
    }
    trial_part(t, ALWAYS);
}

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

/* Uneven, but every cell is a box. */
static void graded(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    for (int a = 0; a < 3; a++)
        X[a] =
            SHAPE.low[a] + side(a, 3) * point->box[a] * (1 + (0.6 - 0.5 * a) * (1 - point->box[a]));
}

static double following_error(trial *t, const variant *scheme, cells grid, bool on_boxes) {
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
    specimen bar = specimen_settled(t, &problem, 4);
    const double error = largest_error(&bar, pressed_and_turned, &dim);
    specimen_free(&bar);
    return error;
}

/* The pressure is lumped at the nodes. On a face of a solid element that is exact only if the face
 * is a parallelogram, so there the curved grid can only show that the error falls. */
static void following_pressure(trial *t, json_t *table, const variant *scheme, int dim) {
    const bool is_lumped = dim == 3 && scheme != &NODAL;
    const cells coarse = {dim, {2, 1, 1}}, fine = {dim, {4, 2, 2}};
    if (is_lumped) {
        const double curved = following_error(t, scheme, fine, false);
        table_row(table, "%s %s %d %.1e", "following pressure, lumped", scheme->pen.label, dim,
                  curved);
        check_above(t, TEXT("following.curved.%s", scheme->name),
                    following_error(t, scheme, coarse, false) / curved, 2,
                    "halving the cells at least halves the error of lumping");
    }
    const double error = following_error(t, scheme, fine, is_lumped);
    table_row(table, "%s %s %d %.1e", "following pressure", scheme->pen.label, dim, error);
    check_below(t, TEXT("following.%s.%dd", scheme->name, dim), error, 1e-11,
                "a pressure that turns and shrinks with the faces leaves a uniform stretch");
}

/* The far end's mean displacement, with the bar held at x = 0. By reciprocity it is the load's
 * moment about that end, over EA; and exactly so on any grid, since elements hold a uniform strain.
 */
static double end_displacement(trial *t, const variant *scheme, int dim, flexy_load load) {
    flexy_problem problem = bar_problem(scheme, (cells){dim, {5, 2, 2}});
    variant_apply(&CLASSICAL, &problem);
    const flexy_support root[] = {{flexy_face(0, 0)}};
    SUPPORT(problem, root);
    problem.loads = &load;
    problem.load_count = 1;
    specimen bar = specimen_settled(t, &problem, 1);
    const double u = specimen_probe(&bar, FLEXY_DISPLACEMENT, flexy_face(0, 1)).v[0];
    specimen_free(&bar);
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

static void patch_load(trial *t, json_t *table, const variant *scheme, int dim) {
    for (int k = 0; k < COUNT(PATCHES); k++) {
        const patch where = {&PATCHES[k].extent, dim};
        const double *low = where.extent->low, *high = where.extent->high;
        const double force = (high[0] - low[0]) * (dim == 3 ? high[2] - low[2] : 1);
        const double exact =
            force * (low[0] + high[0]) / 2 / (BAR.young * side(1, dim) * side(2, dim));
        const flexy_load load = {FLEXY_TRACTION,
                                 flexy_face(1, 0),
                                 {.function = on_patch, .context = &where},
                                 .resolution = RESOLUTION};
        const double found = end_displacement(t, scheme, dim, load);
        table_row(table, "%s %s %d %.1e", TEXT("%s patch", PATCHES[k].name), scheme->pen.label, dim,
                  fabs(found / exact - 1));
        const double missed = side(0, 3) * side(2, 3) / (RESOLUTION * RESOLUTION) / force;
        check_near(t, TEXT("patch.%s.%s.%dd", PATCHES[k].name, scheme->name, dim), found, exact,
                   dim == 2 ? 1e-10 : missed,
                   "by reciprocity, the load times the distance to its centre, over EA; in 3D a "
                   "corner that is finer than the load's resolution may be missed");
    }
}

static void weight(trial *t, json_t *table, int dim) {
    for (int by_mass = 0; by_mass <= 1; by_mass++) {
        const flexy_load load = {by_mass ? FLEXY_GRAVITY : FLEXY_BODY_FORCE, .value = {{1}}};
        const double exact = by_mass ? bar_sag(&BAR) : BAR.length * BAR.length / (2 * BAR.young);
        const double found = end_displacement(t, &DEGREE[4], dim, load);
        const char *name = by_mass ? "gravity" : "body-force";
        table_row(table, "%s %s %d %.1e", name, DEGREE[4].pen.label, dim, fabs(found / exact - 1));
        check_near(
            t, TEXT("%s.%dd", name, dim), found, exact, 1e-6,
            "gravity acts on the mass, and a body force on the volume; quadrature is of order 8");
    }
}

static void run(trial *t) {
    in_time(t, (drive){"moving-support", shaken_bar, "rk45"}, "a moving support");
    in_time(t, (drive){"timed-load", driven_bar, "rk45"}, "a timed traction");
    json_t *table = table_new(t->result, "statics",
                              "The error under each static load: of any node's position under the "
                              "pressure, and otherwise of the far end's displacement, relative.",
                              "load:Load|method:Method|dim:Dim.|error:Error");
    for (int dim = 2; dim <= 3; dim++) {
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
