#include "cases/catalogue/meshes/irregular.h"
#include "cases/harness/harness.h"
#include "flexy/nodal_access.h"
#include "reference/aligned.h"
#include "reference/round.h"

#include <stdlib.h>

static const double YOUNG = 2.6, NEARLY_HALF = 0.49999;
static const quarter_ring TUBE = {0.8, 1.7, 0.5};
static const double PRESSURE = 1.3e-3;

static variant of_degree(int degree, flexy_volumetric volumetric) {
    static const char *const NAMES[][3] = {{"full-1", "full-2", "full-3"},
                                           {"projected-1", "projected-2", "projected-3"}};
    static const char *const LABELS[][3] = {{"full, degree 1", "full, degree 2", "full, degree 3"},
                                            {
                                                "projected, degree 1",
                                                "projected, degree 2",
                                                "projected, degree 3",
                                            }};
    variant made = DEGREE[degree];
    made.name = NAMES[volumetric][degree - 1];
    made.pen.label = LABELS[volumetric][degree - 1];
    if (volumetric == FLEXY_VOLUMETRIC_FULL)
        made.pen = (pen){made.pen.label, VERMILION, degree == 3 ? 6 : degree};
    made.options.volumetric = volumetric;
    return made;
}

/* Linear and in plane strain: a mapped box, or an irregular mesh of a family. */
static flexy_problem tube_problem(document *store, const cell_family *family, cells grid,
                                  const variant *method, double poisson) {
    flexy_problem problem = ring_problem(&TUBE, grid, method);
    variant_apply(&CLASSICAL, &problem);
    problem.body.plane_stress = false;
    problem.material.young = YOUNG;
    problem.material.poisson = poisson;
    if (family)
        problem.body.mesh =
            irregular_mesh(store, (mesh_plan){family,
                                              {grid.count[0], grid.count[1], grid.count[2]},
                                              problem.body.map,
                                              method->options.degree,
                                              7});
    return problem;
}

/* Holds one component on a face, which is a region of a mesh. */
static flexy_support mirror(document *store, const flexy_problem *problem, int across, int side,
                            int held) {
    static const char *const FACES[3][2] = {{"u0", "u1"}, {"v0", "v1"}, {"w0", "w1"}};
    return (flexy_support){
        problem->body.mesh ? WHOLE_BODY : flexy_face(across, side),
        {held != 0, held != 1, held != 2},
        .selection = problem->body.mesh ? region_named(store, FACES[across][side]) : NULL};
}

static void inflated(const flexy_point *point, const void *tube, double x[3]) {
    const double radius = hypot(point->rest[0], point->rest[1]);
    for (int i = 0; i < 2; i++)
        x[i] *= 1 + tube_displacement(tube, radius) / radius;
}

/* The largest over the nodes and components, each relative to the largest exact value. */
typedef struct {
    double displacement, stress;
} tube_errors;

static double stress_error(const test_body *body, const pressed_tube *exact) {
    double *found = case_allocate(body->run, 9 * body->nodes, sizeof *found), worst = 0;
    flexy_error error;
    case_require(body->run, flexy_nodal_field(body->state, FLEXY_STRESS, found, &error), &error);
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point point = flexy_node_point(body->model, node);
        const matrix stress = tube_stress(exact, point.rest);
        worst = larger(worst, largest_difference(9, found + 9 * node, (const double *)&stress));
    }
    free(found);
    return worst / tube_stress(exact, (const double[]){TUBE.inner, 0}).m[1][1];
}

static tube_errors press(case_run *t, const cell_family *family, cells grid, const variant *method,
                         double poisson) {
    const pressed_tube exact = {
        {TUBE.inner, TUBE.outer}, PRESSURE, solid_constants(YOUNG, poisson)};
    document store = {0};
    flexy_problem problem = tube_problem(&store, family, grid, method, poisson);
    const flexy_support mirrors[] = {
        mirror(&store, &problem, 0, 0, 1), mirror(&store, &problem, 0, 1, 0),
        mirror(&store, &problem, 2, 0, 2), mirror(&store, &problem, 2, 1, 2)};
    const flexy_support bore = mirror(&store, &problem, 1, 0, 0);
    const flexy_load pressure[] = {{FLEXY_PRESSURE, bore.place, {{PRESSURE}}, bore.selection}};
    problem.supports = mirrors;
    problem.support_count = grid.dim == 2 ? 2 : 4;
    LOAD(problem, pressure);
    test_body tube = test_body_solved(t, &problem, 1);
    const tube_errors found = {largest_error(&tube, inflated, &exact) /
                                   tube_displacement(&exact, TUBE.inner),
                               stress_error(&tube, &exact)};
    test_body_free(&tube);
    document_free(&store);
    return found;
}

enum { RATIOS = 5, DEGREES_TRIED = 3 };

static void poisson_sweep(case_run *t) {
    const char *caption = "Lamé's tube on 6 × 6 cells as ν nears 0.5: the largest error at a node, "
                          "over the largest exact value.";
    json_t *table = table_new(t->result, "tube", caption,
                              "method:Method|poisson:ν|displacement:Displacement|stress:Stress");
    json_t *figure = figure_new(t->result, "tube-plot", caption, 2);
    const axis gap = {"0.5 − ν", LOG10};
    json_t *moved = figure_plot(figure, "Displacement", gap, (axis){"Relative error", LOG10}),
           *stressed = figure_plot(figure, "Stress", gap, (axis){"Relative error", LOG10});
    tube_errors found[2][DEGREES_TRIED][RATIOS];
    for (int k = 0; k < 2 * DEGREES_TRIED; k++) {
        const variant method =
            of_degree(1 + k % DEGREES_TRIED, (flexy_volumetric)(k / DEGREES_TRIED));
        json_t *displacement = panel_series(moved, method.pen, MARKED_LINE),
               *stress = panel_series(stressed, method.pen, MARKED_LINE);
        tube_errors *own = found[k / DEGREES_TRIED][k % DEGREES_TRIED];
        for (int r = 0; r < RATIOS; r++) {
            const double shortfall = pow(10, -1 - r);
            own[r] = press(t, NULL, (cells){2, {6, 6}}, &method, 0.5 - shortfall);
            table_row(table, "%s %.5g %.2e %.2e", method.pen.label, 0.5 - shortfall,
                      own[r].displacement, own[r].stress);
            series_point(displacement, shortfall, own[r].displacement);
            series_point(stress, shortfall, own[r].stress);
        }
        if (method.options.volumetric == FLEXY_VOLUMETRIC_FULL) {
            check_above(t, TEXT("locks.%s", method.name), own[RATIOS - 1].stress / own[0].stress,
                        10, "lambda multiplies the error of each point's change of volume");
            continue;
        }
        const char *uniform =
            "the error has a limit as lambda grows, which it nears as mu / lambda";
        check_near(t, TEXT("displacement.%s", method.name), own[RATIOS - 1].displacement,
                   own[2].displacement, 0.05, uniform);
        check_near(t, TEXT("stress.%s", method.name), own[RATIOS - 1].stress, own[2].stress, 0.05,
                   uniform);
    }
    const tube_errors full = found[0][2][RATIOS - 1], projected = found[1][2][RATIOS - 1];
    check_below(t, "stress.lame", projected.stress, 0.01, "Lamé's stress, within 1%, at degree 3");
    FINDING(t,
            "At ν = 0.49999 and degree 3 the tube's stress is %.0f%% off, though its displacement "
            "is within %.2g%%. With the change of volume projected it is within %.2g%%, and no "
            "error grows as ν nears 0.5.",
            100 * full.stress, 100 * full.displacement, 100 * projected.stress);
}

static void every_shape(case_run *t) {
    json_t *table = table_new(t->result, "shapes",
                              "The same at ν = 0.49999 and degree 3, on irregular curved cells.",
                              "cells:Cells|method:Method|displacement:Displacement|stress:Stress");
    for (const cell_family *family = FAMILY; family < FAMILY + FAMILIES; family++) {
        case_part(t, family->dim == 2 ? ALWAYS : UNLESS_QUICK);
        tube_errors found = {NAN, NAN};
        for (int k = 0; k < 2 && !t->skipping; k++) {
            const variant method = of_degree(3, (flexy_volumetric)k);
            found = press(t, family, (cells){family->dim, {8, 6, 1}}, &method, NEARLY_HALF);
            table_row(table, "%s %s %.2e %.2e", family->label, method.pen.label, found.displacement,
                      found.stress);
        }
        check_below(t, TEXT("stress.%s", family->name), found.stress, 0.01,
                    "Lamé's stress, within 1%");
    }
    case_part(t, ALWAYS);
}

static void pulled(const flexy_point *point, const void *context, double u[3]) {
    holed_plate_displacement(context, point->rest, u);
}

/* In L2, by the nodes' masses, and relative. */
static double displacement_error(const test_body *body, const holed_plate *exact) {
    double missed = 0, whole = 0;
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point point = flexy_node_point(body->model, node);
        const double *u = flexy_displacement(body->state) + 2 * node,
                     mass = flexy_node_mass(body->model, node);
        double own[3];
        pulled(&point, exact, own);
        missed += mass * pow(hypot(u[0] - own[0], u[1] - own[1]), 2);
        whole += mass * pow(hypot(own[0], own[1]), 2);
    }
    return sqrt(missed / whole);
}

static double hole_error(case_run *t, refinement_level at) {
    const holed_plate exact = {TUBE.inner, PRESSURE, solid_constants(YOUNG, NEARLY_HALF)};
    document store = {0};
    flexy_problem problem =
        tube_problem(&store, at.context, (cells){2, {at.n, at.n}}, at.method, NEARLY_HALF);
    const flexy_support held[] = {
        mirror(&store, &problem, 0, 0, 1),
        mirror(&store, &problem, 0, 1, 0),
        {.move = {.function = pulled, .context = &exact}, .selection = region_named(&store, "v1")}};
    SUPPORT(problem, held);
    test_body body = test_body_solved(t, &problem, 1);
    const double error = displacement_error(&body, &exact);
    test_body_free(&body);
    document_free(&store);
    return error;
}

/* Lamé's pressure is uniform, which any projection keeps. Kirsch's is not. */
static void orders(case_run *t) {
    static const struct {
        int family, degree, order;
        pen pen;
    } ELEMENTS[] = {{QUADRILATERALS, 1, 2, {"quadrilaterals, degree 1", BLUE, 5}},
                    {QUADRILATERALS, 2, 3, {"quadrilaterals, degree 2", BLUE, 0}},
                    {QUADRILATERALS, 3, 4, {"quadrilaterals, degree 3", BLUE, 8}},
                    {TRIANGLES, 2, 2, {"triangles, degree 2", GREEN, 1}},
                    {TRIANGLES, 3, 3, {"triangles, degree 3", GREEN, 3}}};
    const refinement_report errors = refinement_report_new(
        t, "hole",
        "Kirsch's hole at ν = 0.49999, projected, on irregular cells: the relative error of "
        "displacement in L2.",
        "Cells each way, n", "Relative error");
    for (int k = 0; k < COUNT(ELEMENTS); k++) {
        const cell_family *family = &FAMILY[ELEMENTS[k].family];
        variant method = of_degree(ELEMENTS[k].degree, FLEXY_VOLUMETRIC_PROJECTED);
        method.pen = ELEMENTS[k].pen;
        case_part(t, ELEMENTS[k].degree < 3 ? ALWAYS : UNLESS_QUICK);
        const refinement_result found = run_refinement(
            t, errors,
            (refinement){&method, 2, ELEMENTS[k].degree == 1 ? 8 : 4, 4, hole_error, family});
        if (found.series)
            series_free_slope(found.series, ELEMENTS[k].order);
        const phrase name = phrase_of("order.%s.degree-%d", family->name, ELEMENTS[k].degree);
        if (ELEMENTS[k].degree > 1) {
            check_order(t, name.text, found, ELEMENTS[k].order, ELEMENTS[k].order + 0.5,
                        "the pressure's degree + 2");
            continue;
        }
        check_behaviour(t, name.text, found.trend.order, 0.8, 2.2,
                        "one pressure for a bilinear cell fails the inf-sup condition");
        FINDING(t,
                "At degree 1 projection ends the locking, but is not stable: on irregular cells "
                "the order sinks from 2 as they are refined, here to %.1f.",
                found.trend.order);
    }
    case_part(t, ALWAYS);
}

static const box_shape STRIP = {{0, -0.4}, {7, 0.4}};

/* The context is the material's constants. */
static void rolled(const flexy_point *point, const void *context, double x[3]) {
    const rolled_strip strip = {STRIP.high[1] - STRIP.low[1], *(const lame_constants *)context};
    roll_up_position(&strip, point->time * 2 * M_PI / STRIP.high[0], point->rest, x);
}

static void rolled_by(const flexy_point *point, const void *context, double u[3]) {
    rolled(point, context, u);
    for (int i = 0; i < 2; i++)
        u[i] -= point->rest[i];
}

typedef struct {
    double error, iterations;
} roll_result;

static roll_result roll(case_run *t, json_t *table, flexy_volumetric volumetric, double poisson) {
    const lame_constants constants = solid_constants(YOUNG, poisson);
    const variant method = of_degree(3, volumetric);
    flexy_problem problem = box_problem(&STRIP, (cells){2, {12, 2}}, &method);
    problem.body.plane_stress = false;
    problem.material.young = YOUNG;
    problem.material.poisson = poisson;
    const flexy_field move = {.function = rolled_by, .context = &constants, .timed = true};
    const flexy_support ends[] = {{flexy_face(0, 0), .move = move},
                                  {flexy_face(0, 1), .move = move}};
    SUPPORT(problem, ends);
    test_body strip = test_body_solved(t, &problem, 12);
    const roll_result found = {largest_error(&strip, rolled, &constants) / STRIP.high[0],
                               (double)flexy_work_done(strip.state).iterations};
    table_row(table, "%s %.5g %.2e %.0f", method.pen.label, poisson, found.error, found.iterations);
    test_body_free(&strip);
    return found;
}

static void large_rotation(case_run *t) {
    json_t *table = table_new(t->result, "roll-up",
                              "A strip rolled through a full turn in 12 load steps: the largest "
                              "error of position over its length, and Newton's iterations in all.",
                              "method:Method|poisson:ν|error:Error|iterations:Iterations");
    const roll_result ordinary = roll(t, table, FLEXY_VOLUMETRIC_FULL, 0.3),
                      full = roll(t, table, FLEXY_VOLUMETRIC_FULL, NEARLY_HALF),
                      projected = roll(t, table, FLEXY_VOLUMETRIC_PROJECTED, NEARLY_HALF);
    check_behaviour(t, "roll-up.error", projected.error / ordinary.error, 0, 2,
                    "without locking, the error is about that of an ordinary material");
    check_behaviour(t, "roll-up.iterations", projected.iterations / ordinary.iterations, 0, 1.25,
                    "with the pressure as an unknown, lambda does not slow Newton's method");
    FINDING(t,
            "Rolled through a full turn at ν = 0.49999, a projected strip errs by %.0e of its "
            "length, and one that is not by %.0e. It takes %.0f of Newton's iterations, where "
            "ν = 0.3 takes %.0f.",
            projected.error, full.error, projected.iterations, ordinary.iterations);
}

static void run(case_run *t) {
    poisson_sweep(t);
    every_shape(t);
    orders(t);
    large_rotation(t);
}

const verification_case incompressible_case = {
    .name = "incompressible",
    .question = "Does projecting the change of volume cure locking as ν nears 0.5?",
    .setup = "A quarter of a tube, of radii 0.8 and 1.7, is linear and in plane strain, with "
             "volumetric full and projected. It takes a pressure in its bore, as Lamé's; then its "
             "rim is moved as that of Kirsch's plate with a hole. Last, a 7 × 0.8 strip is rolled "
             "into a ring, against the exact solution of local alignment.",
    .run = run,
};
