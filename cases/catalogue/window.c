#include "cases/harness/harness.h"
#include "reference/motions.h"

#include <stdlib.h>
#include <string.h>

static const box_shape BAR = {{0, -0.5, -0.5}, {4, 0.5, 0.5}};
static const double CURVATURE = 0.5, DENSITY_GROWTH = 0.8;

static variant windowed(const variant *scheme, double delta) {
    variant made = *scheme;
    made.alignment = WINDOW.alignment;
    made.options.delta = delta;
    return made;
}

static void density(const flexy_point *point, const void *context, double factor[3]) {
    (void)context;
    factor[0] = exp(DENSITY_GROWTH * point->rest[0]);
}

static void arc(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    const double radius = 1 / CURVATURE - point->rest[1], angle = CURVATURE * point->rest[0];
    x[0] = radius * sin(angle);
    x[1] = -radius * cos(angle);
}

static void winding(const flexy_point *point, const void *dim, double x[3]) {
    memcpy(x, winding_motion(*(const int *)dim, point->rest).x, 3 * sizeof *x);
}

static test_body heavy_ended(case_run *t, flexy_problem problem) {
    problem.material.density_factor.function = density;
    return test_body_new(t, &problem);
}

static test_body wound_bar(case_run *t, const variant *method, cells grid) {
    test_body bar = heavy_ended(t, distorted_problem(&BAR, grid, method));
    test_body_place(&bar, winding, &grid.dim);
    return bar;
}

/* Between the forces under the window and under another alignment, relative to the largest. */
static double force_gap(case_run *t, const variant *scheme, int dim, double delta,
                        const variant *alignment) {
    variant method = windowed(scheme, delta);
    test_body one = wound_bar(t, &method, (cells){dim, {4, 3, 2}});
    method.alignment = alignment->alignment;
    test_body other = wound_bar(t, &method, (cells){dim, {4, 3, 2}});
    const double gap =
        largest_difference(one.dofs, test_body_force(&one), test_body_force(&other)) /
        largest_difference(one.dofs, other.spare, NULL);
    test_body_free(&one);
    test_body_free(&other);
    return gap;
}

static void limits(case_run *t) {
    json_t *table = table_new(t->result, "limits",
                              "How far the nodal forces of a bent bar are from those under local "
                              "and global, relative to the largest.",
                              "scheme:Scheme|dim:Dim.|narrow:Delta 0.001 from local|"
                              "wide:Delta 1 from global|half:Delta 0.5 from global");
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL, &SIMPLEX) {
        for (int dim = 2; dim <= 3; dim++) {
            const double narrow = force_gap(t, scheme, dim, 1e-3, &LOCAL);
            const double wide = force_gap(t, scheme, dim, 1, &GLOBAL);
            const double half = force_gap(t, scheme, dim, 0.5, &GLOBAL);
            table_row(table, "%s %d %.1e %.1e %.1e", scheme->pen.label, dim, narrow, wide, half);
            check_below(t, TEXT("local.%s.%dd", scheme->name, dim), narrow, 1e-11,
                        "the window holds one point");
            check_below(t, TEXT("global.%s.%dd", scheme->name, dim), wide, 1e-11,
                        "every window holds the whole body");
            check_above(t, TEXT("between.%s.%dd", scheme->name, dim), half, 1e-3,
                        "only the middle's window holds the whole body");
        }
    }
}

/* The worst of three places, of which two have their windows cut short by an end. */
static double angle_error(case_run *t, refinement_level at) {
    const double delta = 0.25, length = BAR.high[0];
    const variant method = windowed(at.method, delta);
    test_body bar =
        heavy_ended(t, box_problem(&BAR, (cells){at.dim, {8 * at.n, at.n, 1}}, &method));
    test_body_place(&bar, arc, NULL);
    double worst = 0;
    for (int k = 1; k <= 7; k += 3) {
        const double u = k / 8.0;
        const probe_value R = test_body_probe(&bar, FLEXY_ROTATION, place_at(u, 0.5));
        const double exact = mean_arc_angle(CURVATURE, DENSITY_GROWTH, length * fmax(u - delta, 0),
                                            length * fmin(u + delta, 1));
        worst = larger(worst, fabs(atan2(R.v[3], R.v[0]) - exact));
    }
    test_body_free(&bar);
    return worst;
}

static void mean_rotation(case_run *t) {
    const refinement_report errors =
        refinement_report_new(t, "angle",
                              "The frame of a bar bent into an arc, with delta 0.25, against "
                              "the exact mean by mass.",
                              THROUGH_DEPTH, "Error in radians");
    EACH_VARIANT(scheme, &DEGREE[1], &NODAL) {
        for (int dim = 2; dim <= 3; dim++) {
            const refinement_result found =
                run_refinement(t, errors, (refinement){scheme, dim, 1, 4, angle_error});
            check_order(t, TEXT("angle.%s.%dd", scheme->name, dim), found, 2, 2.5,
                        "the window's mean is taken by the trapezium rule");
            if (scheme == &NODAL)
                series_slope(found.series, 2, true);
        }
    }
}

/* How far along u the forces change when the corner at the origin moves. */
static double reach(case_run *t, const variant *method) {
    test_body bar = wound_bar(t, method, (cells){2, {40, 2}});
    double *u = case_allocate(t, 2 * bar.dofs, sizeof(double)), *before = u + bar.dofs;
    memcpy(u, flexy_displacement(bar.state), bar.dofs * sizeof *u);
    memcpy(before, test_body_force(&bar), bar.dofs * sizeof *u);
    u[0] += 0.01;
    flexy_state_set(bar.state, u, NULL);
    const double *after = test_body_force(&bar);
    double furthest = 0;
    for (size_t dof = 0; dof < bar.dofs; dof++)
        if (!(fabs(after[dof] - before[dof]) < 1e-12))
            furthest = fmax(furthest, flexy_node_point(bar.model, dof / 2).box[0]);
    free(u);
    test_body_free(&bar);
    return furthest;
}

static probe_value tip_of(case_run *t, const variant *method) {
    static const box_shape strip = {{0, -0.5}, {10, 0.5}};
    flexy_problem problem = box_problem(&strip, (cells){2, {10, 1}}, &DEGREE[3]);
    variant_apply(method, &problem);
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){FLEXY_FORCE, flexy_face(0, 1), {{0, -2.0 / 1200}}};
    problem.support_count = problem.load_count = 1;
    test_body bent = test_body_solved(t, &problem, 1);
    const probe_value tip = test_body_probe(&bent, FLEXY_DISPLACEMENT, flexy_face(0, 1));
    test_body_free(&bent);
    return tip;
}

static double tip_error(probe_value tip, probe_value local) {
    return hypot(tip.v[0] - local.v[0], tip.v[1] - local.v[1]) / hypot(local.v[0], local.v[1]);
}

static void bending(case_run *t) {
    static const double deltas[] = {0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1};
    const char *caption = "The tip's error against local, for a strip at PL²/EI = 2.";
    json_t *table = table_new(t->result, "bending",
                              TEXT("%s Reach is how far along a bar one node is felt.", caption),
                              "delta:Delta|error:Tip error|reach:Reach");
    json_t *panel = figure_plot(figure_new(t->result, "bending-plot", caption, 1), NULL,
                                (axis){"Half-width of the window, delta", LOG10},
                                (axis){"Relative tip error", LOG10});
    json_t *curve = panel_series(panel, WINDOW.pen, MARKED_LINE);
    json_t *limit = panel_series(panel, GLOBAL.pen, LINE);
    const probe_value local = tip_of(t, &LOCAL);
    const double global = tip_error(tip_of(t, &GLOBAL), local);
    double error[COUNT(deltas)];
    for (int k = 0; k < COUNT(deltas); k++) {
        const variant method = windowed(&DEGREE[3], deltas[k]);
        error[k] = tip_error(tip_of(t, &method), local);
        const double felt = reach(t, &method);
        table_row(table, "%.3g %.2e %.3f", deltas[k], error[k], felt);
        series_point(curve, deltas[k], error[k]);
        series_point(limit, deltas[k], global);
        check_within(t, TEXT("reach.%g", deltas[k]), felt, deltas[k], deltas[k] + 2.001 / 40,
                     "delta, and up to a cell at each end");
    }
    check_near(t, "tip.global", error[COUNT(deltas) - 1], global, 1e-7, "delta 1 is global");
    check_above(t, "tip.order", log2(error[1] / error[0]), 0.8,
                "the frames are off by O(delta) at worst, so the error vanishes at least as fast");
    FINDING(t,
            "The window joins the two alignments: delta 1 is global, and a narrow window is local, "
            "both to round-off. In bending the tip is %.2g%% from local's at delta %g, %.2g%% at "
            "%g and %.0f%% at 1.",
            100 * error[2], deltas[2], 100 * error[4], deltas[4], 100 * global);
}

static void run(case_run *t) {
    limits(t);
    mean_rotation(t);
    bending(t);
}

const verification_case window_case = {
    .name = "window",
    .question = "Does the window's width join local alignment to global?",
    .setup = "A 4 × 1 (× 1) bar, whose density grows 25 times along it, is put into bent shapes, "
             "and its forces and frames are read. Then a clamped 10 × 1 strip in plane stress, of "
             "degree 3, takes a dead load across its tip.",
    .run = run,
};
