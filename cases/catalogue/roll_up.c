#include "cases/harness/harness.h"
#include "cases/harness/rolled_strip.h"
#include "reference/frozen.h"

static void refine_grids(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "refinement",
        "The largest error of the closed ring. The last refinement study holds nodal to the exact "
        "solution "
        "of its own equations, in which the rotation is fixed while the stress is differentiated.",
        THROUGH_DEPTH, "Largest error");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2]) {
        case_part(t, scheme == &DEGREE[1] ? ALWAYS : UNLESS_QUICK);
        const int order = variant_order(scheme);
        const refinement_result found =
            run_refinement(t, errors, (refinement){scheme, 2, 1, 4, roll_up_error});
        series_slope(found.series, order, false);
        check_order(t, TEXT("order.%s", scheme->name), found, order, 2 * order - 1.5,
                    "degree + 1; at the nodes it may reach twice the degree");
    }
    const refinement_result stalled =
        run_refinement(t, errors, (refinement){&NODAL, 2, 1, 4, roll_up_error});
    check_not_converging(t, "stalls.nodal", stalled, "it solves another equation");
    variant own = NODAL;
    own.pen = pen_like(NODAL.pen, "nodal, own limit", 6);
    const rolling frozen = {.slenderness = 10, .turns = 1, .frozen = true};
    const refinement_result found =
        run_refinement(t, errors, (refinement){&own, 2, 1, 4, roll_up_error, &frozen});
    check_order(t, "own-limit.nodal", found, 2, 2.5, "nodal is of order 2 on its own equation");
    FINDING(t,
            "nodal closes the ring but stays %.3f from the exact one, whose radius is 1.6. It "
            "converges, at order %.2f, to another shape: holding the rotation fixed while "
            "differentiating changes the equation.",
            stalled.finest, found.trend.order);
}

/* What is left of the error on an endless grid, by Richardson's rule at order 2. */
static double stalled_error(case_run *t, refinement_level at) {
    const rolling strip = {.slenderness = at.n, .turns = 1};
    const double coarse = roll_up_error(t, (refinement_level){at.method, 2, 2, &strip});
    return (4 * roll_up_error(t, (refinement_level){at.method, 2, 4, &strip}) - coarse) / 3;
}

static void thinning(case_run *t) {
    const refinement_report errors =
        refinement_report_new(t, "thinning",
                              "The error at which nodal stalls, on a strip n times as long as "
                              "deep. It is extrapolated from grids 2 and 4 cells deep.",
                              "Length / depth, n", "Largest error");
    case_part(t, UNLESS_QUICK);
    const refinement_result found =
        run_refinement(t, errors, (refinement){&NODAL, 2, 4, 4, stalled_error});
    series_slope(found.series, 2, false);
    check_order(t, "thinning.nodal", found, 2, 2.5,
                "the lost term is stress × curvature, whose effect on pure bending goes as H²");
    FINDING(t,
            "That error falls as the depth to the power %.2f. So in pure bending the thesis is "
            "right: a large rotation with a small strain leaves no error.",
            found.trend.order);
    case_part(t, ALWAYS);
}

static const double END_LOAD = 5; /* PL²/EI, which turns the tip by 70 degrees */

/* Over the length. Degree 4 needs no more cells as the strip grows; the others' are square. */
static double tip_deflection(case_run *t, const variant *scheme, int length, int n) {
    const box_shape shape = {{0, -0.5}, {length, 0.5}};
    flexy_problem problem =
        box_problem(&shape, (cells){2, {scheme == &NODAL ? length * n : 16, n}}, scheme);
    problem.material.poisson = 0;
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {
        {FLEXY_FORCE, flexy_face(0, 1), {{0, END_LOAD / 12 / length / length}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    test_body strip = test_body_solved(t, &problem, 1);
    const double deflection = test_body_probe(&strip, FLEXY_DISPLACEMENT, flexy_face(0, 1)).v[1];
    test_body_free(&strip);
    return deflection / length;
}

/* Here the section carries a force as well as a moment, and thinning no longer helps nodal. */
static void end_force(case_run *t) {
    json_t *table = table_new(
        t->result, "end-force",
        "A clamped strip with ν = 0, turned through 70° by a dead load across its tip. The errors "
        "are of the deflection, against the elastica; nodal's is extrapolated from grids 8 and 16 "
        "cells deep.",
        "method:Method|slenderness:L/H|strain:Largest strain|error:Relative "
        "error|predicted:Predicted");
    const double exact = elastica_at(END_LOAD, 1).deflection;
    case_part(t, UNLESS_QUICK);
    EACH_VARIANT(scheme, &DEGREE[4], &NODAL) {
        const double predicted =
            scheme == &NODAL ? frozen_elastica_tip(END_LOAD, 0.5).deflection / exact - 1 : 0;
        double error = NAN;
        for (int length = 20; length <= 40; length *= 2) {
            if (!t->skipping) {
                error = (scheme == &NODAL ? (4 * tip_deflection(t, scheme, length, 16) -
                                             tip_deflection(t, scheme, length, 8)) /
                                                3
                                          : tip_deflection(t, scheme, length, 1)) /
                            exact -
                        1;
                table_row(table, "%s %d %.3f %.4f %.4f", scheme->pen.label, length,
                          END_LOAD * elastica_at(END_LOAD, 1).along / 2 / length, error, predicted);
            }
            const double margin = 1.5 / (length * length) + (scheme == &NODAL ? 1e-3 : 0);
            check_within(t, TEXT("end-force.%s.%d", scheme->name, length), error,
                         predicted - margin, predicted + margin,
                         scheme == &NODAL ? "a rod without half of its stress × curvature term; "
                                            "shear and stretch add about (H/L)², the grid 0.1%"
                                          : "the elastica; shear and stretch add about (H/L)²");
        }
        if (scheme == &NODAL)
            FINDING(
                t,
                "Under an end force the thesis is wrong. nodal misses the elastica by %.1f%% at "
                "length/depth 40, and theory says by %.1f%% however thin the strip.",
                100 * fabs(error), 100 * fabs(predicted));
    }
}

static void degrees(case_run *t) {
    const char *caption = "The largest error of the closed ring, as the degree rises on one grid.";
    json_t *table = table_new(t->result, "degrees", caption, "n:n|degree:Degree|error:Error");
    json_t *panel = figure_plot(figure_new(t->result, "degrees-plot", caption, 1), NULL,
                                (axis){"Degree", LINEAR}, (axis){"Largest error", LOG10});
    for (int n = 1; n <= 2; n++) {
        case_part(t, n == 1 ? ALWAYS : UNLESS_QUICK);
        json_t *series = panel_series(
            panel, pen_like(DEGREE[2].pen, n == 1 ? "10 × 1 cells" : "20 × 2 cells", n - 1),
            MARKED_LINE);
        double error = NAN, slowest = 0;
        for (int degree = 1; degree <= FLEXY_MAX_DEGREE && !t->skipping; degree++) {
            const double before = error;
            error = roll_up_error(t, (refinement_level){&DEGREE[degree], 2, n});
            table_row(table, "%d %d %.2e", n, degree, error);
            series_point(series, degree, error);
            slowest = degree > 1 ? larger(slowest, error / before) : 0;
        }
        check_below(t, TEXT("degrees.n-%d", n), slowest, 2 * M_PI / 10 / n / 2,
                    "the solution is analytic, so each degree gains at least a factor of "
                    "curvature × half a cell");
        if (n == 2)
            FINDING(t,
                    "variational follows the strip through a whole turn. On 20 × 2 cells of degree "
                    "%d its largest error is %.1e.",
                    FLEXY_MAX_DEGREE, error);
    }
}

static void solid(case_run *t) {
    case_part(t, ALWAYS);
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
        const int n = scheme == &DEGREE[2] ? 1 : 2;
        check_near(t, TEXT("solid.%s", scheme->name),
                   roll_up_error(t, (refinement_level){scheme, 3, n}),
                   roll_up_error(t, (refinement_level){scheme, 2, n}), 1e-6,
                   "a solid that cannot move along z is in plane strain, and has the 2D error");
    }
}

static void shapes(case_run *t) {
    json_t *figure = figure_new(t->result, "shapes",
                                "The strip's cells, and the exact position of their corners.", 3);
    static const double turns[] = {0.25, 0.5, 1};
    static const char *const titles[] = {"A quarter turn", "Half a turn", "A whole turn"};
    for (int k = 0; k < COUNT(turns) && !t->quick; k++) {
        json_t *panel = figure_shape(figure, titles[k], "x", "y");
        const rolling how = {.slenderness = 10, .turns = turns[k]};
        test_body strip = rolled_up(t, (refinement_level){&DEGREE[3], 2, 1, &how});
        sketch_mesh(panel, &strip, DEGREE[3].pen);
        test_body_free(&strip);
        json_t *exact = panel_series(panel, EXACT, MARKERS);
        for (int corner = 0; corner < 22; corner++) {
            double x[3];
            rolled_position(&(flexy_point){.rest = {corner % 11, corner < 11 ? -0.5 : 0.5}, 1},
                            &how, x);
            series_point(exact, x[0], x[1]);
        }
    }
}

static void run(case_run *t) {
    shapes(t);
    degrees(t);
    refine_grids(t);
    thinning(t);
    end_force(t);
    solid(t);
}

/* Only under Hooke's law in the aligned frame is the ring known. */
static void test_plugin(case_run *t) {
    if (!plugin_is_aligned_hooke(t))
        return;
    const variant own = plugin_variant(t, 2);
    case_part(t, UNLESS_QUICK);
    const refinement_result found = run_refinement(
        t,
        plugin_refinement_report(t, "refinement", "The ring's largest error of position.",
                                 THROUGH_DEPTH, "Largest error"),
        (refinement){&own, plugin_first_dim(t), 1, 4, roll_up_error,
                     .round_off = fmax(1e-12, 10 * plugin_accuracy(t))});
    plugin_measured(t, "ring.error", found.finest, "largest error, finest grid");
    plugin_measured(t, "ring.order", found.trend.order, "its order");
}

const verification_case roll_up_case = {
    .name = "roll-up",
    .question = "Does local alignment stay right through a whole turn?",
    .setup = "A 10 × 1 strip in plane strain, with ν = 0.3 and square cells, is bent until it "
             "closes into a ring; its faces then stretch and shrink by 30%. Both ends are carried "
             "along the exact solution of Hooke's law in the aligned frame, in 12 load steps.",
    .run = run,
    .test_plugin = test_plugin,
    .only_measures = true,
};
