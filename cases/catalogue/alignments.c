#include "cases/harness/harness.h"
#include "cases/harness/rolled_strip.h"
#include "reference/elastica.h"

#include <string.h>

static const box_shape STRIP = {{0, -0.5, 0}, {10, 0.5, 1}};
static const double LOADS[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5};

static test_body bent_strip(case_run *t, int dim, const variant *alignment, double load) {
    flexy_problem problem =
        box_problem(&STRIP, (cells){dim, {dim == 2 ? 20 : 8, dim == 2 ? 2 : 1, 1}}, &DEGREE[3]);
    variant_apply(alignment, &problem);
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {{FLEXY_FORCE, flexy_face(0, 1), {{0, -load / 12 / 100}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    return test_body_solved(t, &problem, 1);
}

/* In units of the length. */
static probe_value tip_move(case_run *t, int dim, const variant *alignment, double load) {
    test_body strip = bent_strip(t, dim, alignment, load);
    const probe_value u = test_body_probe(&strip, FLEXY_DISPLACEMENT, flexy_face(0, 1));
    test_body_free(&strip);
    return (probe_value){{u.v[0] / 10, u.v[1] / 10}};
}

static probe_value elastica_tip(double load) {
    const elastica_point tip = elastica_at(load, 1);
    return (probe_value){{tip.along - 1, -tip.deflection}};
}

static double relative_gap(probe_value u, probe_value truth) {
    return hypot(u.v[0] - truth.v[0], u.v[1] - truth.v[1]) / hypot(truth.v[0], truth.v[1]);
}

/* The error grows nearly in proportion to the load, so this iteration settles quickly. */
static double load_at_one_percent(case_run *t, const variant *alignment) {
    double load = 0.1;
    for (int i = 0; i < 5; i++)
        load *= 0.01 / relative_gap(tip_move(t, 2, alignment, load), tip_move(t, 2, &LOCAL, load));
    return load;
}

static void error_against_load(case_run *t) {
    const char *caption =
        "The tip's error as a fraction of its displacement: classical and global "
        "against local, and local against the elastica, which has no shear or stretch.";
    json_t *table = table_new(t->result, "tip-error", caption,
                              "load:PL²/EI|classical:classical|global:global|local:local");
    json_t *panel = figure_plot(figure_new(t->result, "tip-error-plot", caption, 1), NULL,
                                (axis){"Load, PL²/EI", LOG10}, (axis){"Relative tip error", LOG10});
    json_t *series[3] = {
        panel_series(panel, CLASSICAL.pen, MARKED_LINE),
        panel_series(panel, GLOBAL.pen, MARKED_LINE),
        panel_series(panel, pen_like(LOCAL.pen, "local, against the elastica", LOCAL.pen.mark),
                     MARKED_LINE)};
    double error[3] = {0}, least_growth = INFINITY, most_share = 0, worst_local = 0,
           worst_global = 0;
    for (int k = 0; k < COUNT(LOADS); k++) {
        const double load = LOADS[k], before = error[1];
        const probe_value local = tip_move(t, 2, &LOCAL, load),
                          global = tip_move(t, 2, &GLOBAL, load);
        error[0] = relative_gap(tip_move(t, 2, &CLASSICAL, load), local);
        error[1] = relative_gap(global, local);
        error[2] = relative_gap(local, elastica_tip(load));
        table_row(table, "%.3g %.4f %.4f %.4f", load, error[0], error[1], error[2]);
        for (int s = 0; s < 3; s++)
            series_point(series[s], load, error[s]);
        least_growth = -larger(-least_growth, before - error[1]);
        most_share = larger(most_share, error[1] / error[0]);
        worst_local = larger(worst_local, error[2]);
        check_near(t, TEXT("classical.%g", load), error[0],
                   relative_gap((probe_value){{0, -load / 3}}, elastica_tip(load)), 0.02,
                   "linear beam theory against the elastica, each good to about (H/L)²");
        const elastica_point turned = one_frame_tip(load);
        worst_global =
            larger(worst_global,
                   relative_gap(global, (probe_value){{turned.along - 1, -turned.deflection}}));
    }
    const char *reason = "shear and stretch each add up to about (H/L)² to the elastica";
    check_below(t, "local.elastica.2d", worst_local, 0.02, reason);
    check_below(t, "local.elastica.3d", relative_gap(tip_move(t, 3, &LOCAL, 2), elastica_tip(2)),
                0.02, reason);
    check_below(t, "global.predicted", worst_global, 0.02,
                "linear beam theory in the mean frame puts the tip at L (cos a, sin a), where "
                "tan a = PL²/3EI; shear and stretch each add up to about (H/L)²");
    check_above(t, "global.grows", least_growth, 0,
                "the more the strip bends, the less one rotation fits it");
    check_behaviour(t, "global.share", most_share, 0.01, 1,
                    "one rotation removes part of classical's error in bending, but not all");

    const double classical = load_at_one_percent(t, &CLASSICAL),
                 global = load_at_one_percent(t, &GLOBAL);
    json_t *limits = table_new(t->result, "limits", "The load at which the tip's error reaches 1%.",
                               "alignment:Alignment|load:PL²/EI");
    table_row(limits, "%s %.3f", CLASSICAL.name, classical);
    table_row(limits, "%s %.3f", GLOBAL.name, global);
    check_near(t, "classical.limit", classical, 0.05, 0.02,
               "it misses the tip's retreat, which is PL²/5EI of the deflection");
    FINDING(t,
            "classical leaves 1%% at PL²/EI = %.3f and global at %.2f. At PL²/EI = 5 they are "
            "%.0f%% and %.0f%% off, while local stays within %.1f%% of the elastica throughout.",
            classical, global, 100 * error[0], 100 * error[1], 100 * worst_local);
}

static void shapes(case_run *t) {
    json_t *panel = figure_shape(figure_new(t->result, "shapes", "The strip at PL²/EI = 2.", 1),
                                 NULL, "x", "y");
    EACH_VARIANT(alignment, &CLASSICAL, &GLOBAL, &LOCAL) {
        test_body strip = bent_strip(t, 2, alignment, 2);
        sketch_outline(panel, &strip, alignment->pen);
        test_body_free(&strip);
    }
    json_t *exact = panel_series(panel, pen_like(EXACT, "elastica", 0), MESH);
    for (int s = 0; s <= 40; s++) {
        const elastica_point at = elastica_at(2, s / 40.0);
        series_point(exact, 10 * at.along, -10 * at.deflection);
    }
}

static void roll_up(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "roll-up",
        "Local alignment through a full turn: the largest error of the strip rolled into a ring.",
        THROUGH_DEPTH, "Largest error");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2]) {
        case_part(t, scheme == &DEGREE[1] ? ALWAYS : UNLESS_QUICK);
        const int order = variant_order(scheme);
        const refinement_result found =
            run_refinement(t, errors, (refinement){scheme, 2, 4 - order, .measure = roll_up_error});
        series_slope(found.series, order, false);
        check_order(t, TEXT("local.roll-up.%s", scheme->name), found, order, 2 * order - 1.5,
                    "degree + 1; at the nodes it may reach twice the degree");
    }
    case_part(t, ALWAYS);
}

/* Moves one node at the clamp, and watches the force on those at the tip. */
static double distant_response(case_run *t, int dim, const variant *alignment) {
    test_body strip = bent_strip(t, dim, alignment, 2);
    const size_t tip = strip.dofs - (size_t)dim;
    double before[3];
    memcpy(before, test_body_force(&strip) + tip, (size_t)dim * sizeof(double));
    memcpy(strip.spare, flexy_displacement(strip.state), strip.dofs * sizeof(double));
    strip.spare[0] += 0.1;
    strip.spare[1] += 0.1;
    flexy_state_set(strip.state, strip.spare, NULL);
    const double change = largest_difference((size_t)dim, test_body_force(&strip) + tip, before);
    test_body_free(&strip);
    return change / largest_difference((size_t)dim, before, NULL);
}

static void locality(case_run *t) {
    json_t *table = table_new(t->result, "locality",
                              "The relative change of the force on a corner of the tip, when a "
                              "corner at the clamp moves.",
                              "alignment:Alignment|dim:Dim.|change:Change");
    EACH_VARIANT(alignment, &GLOBAL, &LOCAL) {
        for (int dim = 2; dim <= 3; dim++) {
            const double change = distant_response(t, dim, alignment);
            table_row(table, "%s %d %.1e", alignment->name, dim, change);
            if (alignment == &GLOBAL)
                check_above(t, TEXT("locality.global.%dd", dim), change, 1e-9,
                            "every boundary node turns the body's frame, by more than round-off");
            else
                check_below(t, TEXT("locality.local.%dd", dim), change, 0,
                            "a force depends on its own cells alone");
        }
    }
}

static void run(case_run *t) {
    error_against_load(t);
    shapes(t);
    roll_up(t);
    locality(t);
}

static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 3);
    const int dim = plugin_first_dim(t);
    json_t *table = table_named(t->result, "tip-error");
    json_t *series = panel_series(panel_named(t, "tip-error-plot", 0), own.pen, MARKED_LINE);
    double error[COUNT(LOADS)];
    for (int k = 0; k < COUNT(LOADS); k++) {
        error[k] =
            relative_gap(tip_move(t, dim, &own, LOADS[k]), tip_move(t, dim, &LOCAL, LOADS[k]));
        series_point(series, LOADS[k], error[k]);
    }
    plugin_add_column(t, table, error);
    plugin_measured(t, "tip.5", error[COUNT(LOADS) - 1], "error against local");
    test_body strip = bent_strip(t, dim, &own, 2);
    sketch_outline(panel_named(t, "shapes", 0), &strip, own.pen);
    test_body_free(&strip);
    const double change = distant_response(t, dim, &own);
    table_row(table_named(t->result, "locality"), "%s %d %.1e", own.name, dim, change);
    plugin_measured(t, "locality", change, "response to a distant node");
}

const verification_case alignments_case = {
    .name = "alignments",
    .question = "How far can a strip bend under each alignment?",
    .setup =
        "A clamped 10 × 1 strip in plane stress, with ν = 0.3 and elements of degree 3, takes a "
        "growing dead load across its tip. The same strip, in plane strain, is rolled into a "
        "ring, for which local alignment has an exact solution.",
    .run = run,
    .test_plugin = test_plugin,
    .only_measures = true,
    .skips = PLUGIN_LAW | PLUGIN_SCHEME,
};
