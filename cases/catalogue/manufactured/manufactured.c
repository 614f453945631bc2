#include "cases/catalogue/manufactured/motion.h"
#include "cases/harness/harness.h"
#include "cases/harness/method_list.h"

/* Returns how far the orders are from those promised. */
static double hold_to_order(case_run *t, record on, motion_run up, int order, bool slopes) {
    const outcome found = error_by_degree(t, on, up);
    const char *reason = "the order of interpolation by the scheme's polynomials";
    check_order(t, TEXT("l2.%s.%dd", up.method->name, up.dim), found.l2, order, order + 0.5,
                reason);
    check_order(t, TEXT("h1.%s.%dd", up.method->name, up.dim), found.h1, order - 1, order - 0.5,
                reason);
    if (slopes) {
        series_slope(found.l2.series, order, false);
        series_slope(found.h1.series, order - 1, false);
    }
    return t->skipping
               ? 0
               : larger(fabs(found.l2.trend.order - order), fabs(found.h1.trend.order - order + 1));
}

static void orders(case_run *t) {
    const record schemes = record_new(t, "degrees", "Relative errors under local alignment.");
    const record materials = record_new(t, "laws", "Relative errors of each law, at degree 2.");
    const method_list laws = every_law(&DEGREE[2]);
    double miss = 0;
    for (int dim = 2; dim <= 3; dim++) {
        EACH_VARIANT(scheme, &SIMPLEX, &DEGREE[1], &DEGREE[2], &DEGREE[3], &DEGREE[4]) {
            const int order = variant_order(scheme);
            if (dim == 3 && order > 4)
                continue;
            case_part(t, dim == 2 || scheme == &DEGREE[2] ? ALWAYS : UNLESS_QUICK);
            const motion_run up = {scheme, dim, dim == 2 ? 3 : order == 2 ? 2 : 0};
            miss = larger(miss, hold_to_order(t, schemes, up, order, scheme != &SIMPLEX));
        }
        case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
        EACH_IN(law, laws) {
            miss = larger(miss, hold_to_order(t, materials, (motion_run){law, dim, 6 - 2 * dim}, 3,
                                              law == laws.each));
        }
        const motion_run up = {&ANISOTROPIC, dim, 6 - 2 * dim};
        miss = larger(miss, hold_to_order(t, materials, up, 3, false));
    }
    case_part(t, ALWAYS);
    FINDING(t,
            "At large rotation and strain, variational converges at order degree + 1 in L2 and "
            "degree in H1, for every law, and simplex as degree 1 does. No measured order is more "
            "than %.2f from these.",
            miss);
}

static void high_degree(case_run *t) {
    const char *caption = "The relative L2 error as the degree rises on a fixed grid.";
    json_t *table = table_new(t->result, "high-degree", caption,
                              "dim:Dim.|degree:Degree|l2:L2 error|gain:Gain");
    json_t *panel = figure_plot(figure_new(t->result, "high-degree-plot", caption, 1), NULL,
                                (axis){"Degree", LINEAR}, (axis){"L2 error", LOG10});
    for (int dim = 2; dim <= 3; dim++) {
        case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
        const cells grid = dim == 2 ? (cells){2, {8, 4}} : (cells){3, {6, 2, 1}};
        const char *label = dim == 2 ? "8 × 4 cells" : "6 × 2 × 1 even cells";
        json_t *series = panel_series(panel, pen_like(LOCAL.pen, label, dim - 2), MARKED_LINE);
        double error = NAN, least_gain = INFINITY;
        for (int degree = 1; degree <= FLEXY_MAX_DEGREE && !t->skipping; degree++) {
            const double before = error;
            error = motion_error(t, (motion_run){&DEGREE[degree], .even_grid = dim == 3}, grid).l2;
            if (degree > 1)
                least_gain = -larger(-least_gain, -before / error);
            table_row(table, "%d %d %.2e %.1f", dim, degree, error, before / error);
            series_point(series, degree, error);
        }
        check_above(t, TEXT("exponential.%dd", dim), least_gain, 4,
                    "an analytic solution gains a steady factor with each degree, where an "
                    "algebraic order would soon gain little");
        const motion_run highest = {&DEGREE[FLEXY_MAX_DEGREE], .even_grid = dim == 3};
        check_within(t, TEXT("high-degree.%dd", dim),
                     error / interpolation_error(t, highest, grid).l2, 0.5, 2,
                     "what is left is truncation: Galerkin's solution errs about as much as the "
                     "exact one's interpolant on the same nodes");
        FINDING(t, "In %dD, on %s, each degree divides the error by at least %.0f, down to %.1e.",
                dim, label, least_gain, error);
    }
}

static variant relabelled(const variant *base, const char *label, int mark) {
    variant made = *base;
    made.pen = pen_like(base->pen, label, mark);
    return made;
}

/* The thesis claims only that its differences tend to its own equations (6.7), so each scheme is
 * given the body force of the equation that it discretises. */
static void held_differences(case_run *t) {
    const record on = record_new(
        t, "held", "Finite differences against their own equations, with every face held.");
    const variant true_force = relabelled(&NODAL, "nodal, against Div P", 5);
    const variant uniform = relabelled(&ORIGINAL, "original, uniform strain", 2);
    case_part(t, UNLESS_QUICK);
    motion_run up = {&NODAL, 3, 2, FROZEN_NAVIER, .all_held = true};
    check_order(t, "held.nodal.3d", error_by_degree(t, on, up).l2, 2, 2.5, "central differences");
    case_part(t, ALWAYS);
    up = (motion_run){&NODAL, 2, 5, FROZEN_NAVIER, .all_held = true};
    const refinement_result nodal = error_by_degree(t, on, up).l2;
    check_order(t, "held.nodal.2d", nodal, 2, 2.5, "central differences");
    const refinement_result apart =
        error_by_degree(t, on, (motion_run){&true_force, 2, 6, .all_held = true}).l2;
    check_not_converging(t, "mechanics.nodal", apart,
                         "holding R fixed loses part of the stress × curvature term");
    up = (motion_run){&ORIGINAL_COVARIANT, 2, 5, SIMPLIFIED_NAVIER, .all_held = true};
    const refinement_result mended = error_by_degree(t, on, up).l2;
    check_order(t, "held.original-covariant", mended, 1, 1.5, "forward differences");
    series_slope(mended.series, 1, true);
    /* A uniform strain has no error of truncation to hide the one that lasts. */
    up.method = &uniform;
    up.move = uniform_motion;
    const refinement_result curved = error_by_degree(t, on, up).l2;
    check_not_converging(t, "held.original", curved,
                         "the extra Christoffel term does not shrink with the cells");
    FINDING(t,
            "On a curved grid the thesis's scheme, original, stays %.1e from its own equations "
            "(6.7), until its second derivative is made covariant. nodal tends to its own at order "
            "%.2f, but those are not the balance of momentum, from which it stays %.1e away.",
            curved.finest, nodal.trend.order, apart.finest);
}

static void loaded_differences(case_run *t) {
    const record on = record_new(
        t, "loaded", "Finite differences against their own equations, with faces under traction.");
    const variant even = relabelled(&ORIGINAL, "original, even grid", 8);
    variant linear = relabelled(&NODAL, "nodal, classical", 7);
    linear.alignment = CLASSICAL.alignment;
    const refinement_result thesis =
        error_by_degree(t, on, (motion_run){&even, 2, 7, SIMPLIFIED_NAVIER, true}).l2;
    check_order(t, "loaded.original.even", thesis, 1, 1.5,
                "forward differences and the plain boundary are each of first order");
    series_slope(thesis.series, 1, true);
    case_part(t, UNLESS_QUICK);
    const refinement_result nodal =
        error_by_degree(t, on, (motion_run){&NODAL, 2, 7, FROZEN_NAVIER}).l2;
    check_order(
        t, "loaded.nodal", nodal, 1, 1.5,
        "a face node's frame is that of half a cell inward, which turns its stress by O(h)");
    check_order(t, "loaded.nodal.classical", error_by_degree(t, on, (motion_run){&linear, 2, 7}).l2,
                2, 2.5, "with no frame to misplace, the half cell is of second order");
    FINDING(
        t,
        "Where a stressed face also bends, nodal falls to order %.2f, because a face node takes "
        "its frame from one-sided differences.",
        nodal.trend.order);
    case_part(t, ALWAYS);
    FINDING(t, "On an even grid original does tend to its own equations, at order %.2f.",
            thesis.trend.order);
}

static void motion_itself(case_run *t) {
    imposed task = {winding_motion};
    test_body bar = imposed_test_body(t, &task, (cells){2, {8, 4}}, &DEGREE[3]);
    const bool settled = test_body_try_solve(&bar, 1);
    const probe_value root = test_body_probe(&bar, FLEXY_ROTATION, place_at(0, 0.5));
    const probe_value tip = test_body_probe(&bar, FLEXY_ROTATION, place_at(1, 0.5));
    const double turn = acos(root.v[0] * tip.v[0] + root.v[3] * tip.v[3]) * DEGREES;
    check_above(t, "motion.turn", settled ? turn : NAN, 90, "the rotation must be large to count");
    check_above(t, "motion.strain", test_body_probe(&bar, FLEXY_STRAIN, place_at(0, 1)).v[0], 0.2,
                "and so must the strain");
    json_t *panel = figure_shape(figure_new(t->result, "motion", "The motion in 2D, as solved.", 1),
                                 NULL, "x", "y");
    test_body rest = test_body_new(t, &task.problem);
    sketch_mesh(panel, &rest, REST_SHAPE);
    sketch_mesh(panel, &bar, DEGREE[3].pen);
    test_body_free(&rest);
    test_body_free(&bar);
}

static void run(case_run *t) {
    motion_itself(t);
    orders(t);
    high_degree(t);
    held_differences(t);
    loaded_differences(t);
}

static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 2);
    const char *name = t->plugin->kind == PLUGIN_LAW ? "laws" : "degrees";
    json_t *table = table_named(t->result, name);
    const phrase plot = phrase_of("%s-plot", name);
    const record on =
        table ? (record){table, {panel_named(t, plot.text, 0), panel_named(t, plot.text, 1)}}
              : record_new(t, name, "Relative errors of the plug-ins.");
    /* A scheme's degree is added to its order. Other kinds run under variational. */
    const int promised = t->plugin->order;
    const int order = t->plugin->kind == PLUGIN_SCHEME ? (promised > 0 ? variant_order(&own) : 1)
                      : promised > 0                   ? promised
                                                       : variant_order(&own);
    EACH_PLUGIN_DIM(t, dim) {
        plugin_part(t, dim);
        const motion_run up = {&own, dim, (own.options.degree ? 6 : 8) - 2 * dim + (dim == 2)};
        promise_order(t, 0, TEXT("l2.%dd", dim), order, error_by_degree(t, on, up).l2);
    }
}

const verification_case manufactured_case = {
    .name = "manufactured",
    .question = "Does each scheme converge at its promised order, at large rotation and strain?",
    .setup = "A 4 × 1 (× 1) bar on 2n × n (× n) curved, uneven cells is rippled, twisted in 3D, "
             "bent through 100° and turned, with strains of over 20%. Half of its faces are held, "
             "and the others carry the exact traction. The body force comes from differences of "
             "the exact stress, in principal stretches. 2D is plane strain.",
    .run = run,
    .test_plugin = test_plugin,
};
