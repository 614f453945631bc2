#include "cases/harness/harness.h"
#include "cases/harness/transcribed.h"
#include "flexy/internal.h"
#include "reference/elastica.h"
#include "reference/linear.h"

#include <stdlib.h>

static void exact_move(const flexy_point *point, const void *strip, double u[3]) {
    strip_displacement(strip, point->rest, u);
}

static void exact_position(const flexy_point *point, const void *strip, double x[3]) {
    strip_displacement(strip, point->rest, x);
    x[0] += point->rest[0];
    x[1] += point->rest[1];
}

static void exact_traction(const flexy_point *point, const void *strip, double traction[3]) {
    traction[1] = strip_shear_stress(strip, point->rest[1]);
}

/* With nu = 0 the plane solution holds in 3D too. */
static double error_in_l2(case_run *t, refinement_level at) {
    const end_loaded_strip strip = {4, 1, 1, at.dim == 2 ? 0.3 : 0, 1e-3};
    const box_shape shape = {{0, -0.5, 0}, {strip.length, 0.5, 1}};
    flexy_problem problem = box_problem(&shape, (cells){at.dim, {4 * at.n, at.n, 1}}, at.method);
    variant_apply(&CLASSICAL, &problem);
    problem.material.poisson = strip.poisson;
    const flexy_support wall[] = {
        {flexy_face(0, 0), .move = {.function = exact_move, .context = &strip}}};
    const flexy_load end[] = {
        {FLEXY_TRACTION, flexy_face(0, 1), {.function = exact_traction, .context = &strip}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    test_body beam = test_body_solved(t, &problem, 1);
    const double error = l2_error(&beam, exact_position, &strip);
    test_body_free(&beam);
    return error;
}

static void small_load(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "timoshenko",
        "Error against Timoshenko and Goodier's solution, relative to its L2 norm.", THROUGH_DEPTH,
        "L2 error");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
            const int order = variant_order(scheme), first = scheme == &NODAL ? 4 : 2;
            const refinement_result found =
                run_refinement(t, errors,
                               (refinement){scheme, dim, first,
                                            scheme == &NODAL && dim == 2 ? 5 : 4, error_in_l2});
            check_order(t, TEXT("order.%s.%dd", scheme->name, dim), found, order, order + 0.5,
                        "the scheme's promised order in L2");
            if (scheme != &DEGREE[1])
                series_slope(found.series, order, scheme == &NODAL);
        }
    }
    case_part(t, ALWAYS);
    for (int dim = 2; dim <= 3; dim++)
        check_below(t, TEXT("exact.degree-3.%dd", dim),
                    error_in_l2(t, (refinement_level){&DEGREE[3], dim, 1}), 1e-11,
                    "the solution is cubic, so degree 3 holds it exactly");
}

/* The tip's mean displacement, for a clamped beam of unit width; NaN where there is no solution. */
static probe_value clamped_tip(case_run *t, const end_loaded_strip *beam, cells grid,
                               const variant *scheme, const variant *alignment, json_t *shapes) {
    const box_shape shape = {{0, -beam->depth / 2, 0}, {beam->length, beam->depth / 2, 1}};
    flexy_problem problem = box_problem(&shape, grid, scheme);
    variant_apply(alignment, &problem);
    problem.material.poisson = beam->poisson;
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {{FLEXY_FORCE, flexy_face(0, 1), {{0, -beam->load}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    test_body body = test_body_new(t, &problem);
    probe_value tip = {{NAN, NAN}};
    if (test_body_try_solve(&body, 1))
        tip = test_body_probe(&body, FLEXY_DISPLACEMENT, flexy_face(0, 1));
    for (int k = 1; shapes && k <= 10; k++) {
        const probe_value x = test_body_probe(&body, FLEXY_POSITION, flexy_face(0, k / 10.0));
        series_point(shapes, x.v[0] / beam->length, x.v[1] / beam->length);
    }
    test_body_free(&body);
    return tip;
}

static const end_loaded_strip STRIP = {10, 1, 1, 0.3, 1e-6};

static double tip_over_beam_theory(case_run *t, refinement_level at) {
    const cells grid = {2, {10 * at.n, at.n}};
    return -clamped_tip(t, &STRIP, grid, at.method, &CLASSICAL, NULL).v[1] /
           bernoulli_deflection(&STRIP);
}

/* What the transcribed equations leave out of balance at the solver's answer, over the load. */
static double transcribed_residual(case_run *t, const variant *scheme) {
    const box_shape shape = {{0, -STRIP.depth / 2}, {STRIP.length, STRIP.depth / 2}};
    flexy_problem problem = box_problem(&shape, (cells){2, {20, 2}}, scheme);
    variant_apply(&CLASSICAL, &problem);
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {{FLEXY_FORCE, flexy_face(0, 1), {{0, -STRIP.load}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    test_body strip = test_body_solved(t, &problem, 1);
    double *load = case_allocate(t, strip.dofs, sizeof *load), worst = 0;
    flexy_load_force(strip.state, load);
    const double *f = transcribed_force(&strip, &problem);
    for (size_t dof = 0; dof < strip.dofs; dof++)
        if (flexy_node_point(strip.model, dof / 2).box[0] > 0)
            worst = larger(worst, fabs(f[dof] + load[dof]));
    free(load);
    test_body_free(&strip);
    return worst / STRIP.load;
}

static void switches(case_run *t) {
    const refinement_report tips = refinement_report_new(
        t, "switches",
        "The clamped strip's linear tip deflection over PL³/3EI, which should tend to "
        "just over 1. Each "
        "variant of nodal has one of original's switches turned. The figure shows sizes.",
        THROUGH_DEPTH, "Deflection / (PL³/3EI)");
    const double theory = timoshenko_deflection(&STRIP) / bernoulli_deflection(&STRIP);
    refinement up = {.first = 2, .measure = tip_over_beam_theory, .has_limit = true};
    refinement_result found[7];
    int count = 0;
    EACH_VARIANT(scheme, &DEGREE[1], &NODAL, &PRINTED, &FORWARD, &PLAIN, &SIMPLIFIED, &ORIGINAL) {
        up.method = scheme;
        const refinement_result tip = found[count++] = run_refinement(t, tips, up);
        if (scheme == &DEGREE[1] || scheme == &NODAL || scheme == &PRINTED)
            check_near(t, TEXT("limit.%s", scheme->name), tip.trend.extrapolated, theory, 0.01,
                       "Timoshenko's beam theory, which is good to about (H/L)²");
        else if (scheme == &SIMPLIFIED || scheme == &ORIGINAL)
            check_above(
                t, TEXT("singular.%s", scheme->name), tip.least, scheme == &ORIGINAL ? 1e3 : 10,
                "the simplified interior force loses (λ+μ) curl curl U, which carries the shear");
        else
            check_above(t, TEXT("error.%s", scheme->name), fabs(tip.finest / theory - 1),
                        fabs(found[1].finest / theory - 1),
                        "a first-order slip costs more than nodal's second-order error");
    }
    EACH_VARIANT(scheme, &FORWARD, &PLAIN, &SIMPLIFIED, &ORIGINAL) {
        check_below(t, TEXT("transcribed.%s", scheme->name), transcribed_residual(t, scheme), 1e-6,
                    "the wrong deflection solves the thesis's own equations, to round-off in a "
                    "displacement of up to 1e9 times the load");
    }
    FINDING(t,
            "The thesis's scheme, original, does not converge in bending. Its tip deflection is at "
            "least %.0f times too large, and grows with refinement until round-off swamps the "
            "equations.",
            found[6].least);
    FINDING(
        t,
        "Switch by switch, on the finest grid, where nodal gives %.3f of beam theory: interior: "
        "simplified is the fatal one, and is at least %.0f times too large on every grid; "
        "boundary: plain gives %.3g; differences: "
        "forward gives %.3g. second_derivative: printed changes nothing on a straight grid (%.3f); "
        "curved-rod shows its cost.",
        found[1].finest, found[5].least, found[4].finest, found[3].finest, found[2].finest);
}

static void large_load(case_run *t) {
    static const double loads[] = {0.5, 1, 2, 5, 10};
    json_t *table = table_new(
        t->result, "elastica",
        "The tip of a beam 100 times as long as deep, against the elastica. Errors are relative.",
        "dim:Dim.|load:PL²/EI|retreat:Retreat/L|exact_retreat:Exact|retreat_error:Error|"
        "deflection:Deflection/L|exact_deflection:Exact|deflection_error:Error");
    json_t *panel = figure_shape(figure_new(t->result, "elastica-shapes",
                                            "The centre line at PL²/EI = 0.5, 1, 2, 5 and 10.", 1),
                                 NULL, "x / L", "y / L");
    json_t *exact = panel_series(panel, pen_like(EXACT, "elastica", 0), LINE);
    json_t *shapes = panel_series(panel, DEGREE[4].pen, MARKERS);
    double worst = 0;
    for (int dim = 2; dim <= 3; dim++) {
        for (int k = 0; k < COUNT(loads); k++) {
            case_part(t, dim == 2 || loads[k] == 2 ? ALWAYS : UNLESS_QUICK);
            const end_loaded_strip beam = {100, 1, 1, 0, loads[k] / 12 / 1e4};
            const probe_value tip =
                t->skipping ? (probe_value){{0}}
                            : clamped_tip(t, &beam, (cells){dim, {dim == 2 ? 16 : 8, 1, 1}},
                                          &DEGREE[4], &LOCAL, dim == 2 ? shapes : NULL);
            const elastica_point end = elastica_at(loads[k], 1);
            const double retreat = -tip.v[0] / beam.length, deflection = -tip.v[1] / beam.length;
            const double errors[2] = {retreat / (1 - end.along) - 1,
                                      deflection / end.deflection - 1};
            check_near(t, TEXT("retreat.%g.%dd", loads[k], dim), retreat, 1 - end.along, 5e-4,
                       "the elastica");
            check_near(t, TEXT("deflection.%g.%dd", loads[k], dim), deflection, end.deflection,
                       5e-4, "the elastica");
            if (t->skipping)
                continue;
            worst = larger(worst, largest_difference(2, errors, NULL));
            table_row(table, "%d %.3g %.6f %.6f %.1e %.6f %.6f %.1e", dim, loads[k], retreat,
                      1 - end.along, errors[0], deflection, end.deflection, errors[1]);
            for (int s = 0; dim == 2 && s <= 41; s++) {
                const elastica_point at = elastica_at(s <= 40 ? loads[k] : NAN, s / 40.0);
                series_point(exact, at.along, -at.deflection);
            }
        }
    }
    case_part(t, ALWAYS);
    FINDING(t,
            "Local alignment, in the variational scheme, meets the elastica within %.3f%% up to "
            "PL²/EI = 10.",
            100 * worst);
}

static void run(case_run *t) {
    small_load(t);
    switches(t);
    large_load(t);
}

/* How near it comes depends on the grid, so no promise covers this. */
static void test_plugin(case_run *t) {
    static const double loads[] = {0.5, 2, 10};
    const variant own = plugin_variant(t, 4);
    const int dim = plugin_first_dim(t);
    /* A tangent that is differenced in single precision would lose so slender a beam's stiffness.
     */
    const int length = plugin_accuracy(t) < 1e-10 ? 100 : 20, n = length == 100 ? 4 : 8;
    const cells grid =
        own.options.degree ? (cells){dim, {16, 1, 1}} : (cells){dim, {n * length, n, 1}};
    json_t *shapes = panel_series(panel_named(t, "elastica-shapes", 0), own.pen, MARKERS);
    for (int k = 0; k < COUNT(loads); k++) {
        const end_loaded_strip beam = {length, 1, 1, 0, loads[k] / 12 / length / length};
        const double deflection = -clamped_tip(t, &beam, grid, &own, &own, shapes).v[1] / length;
        plugin_measured(t, TEXT("deflection.%g.%dd", loads[k], dim),
                        deflection / elastica_at(loads[k], 1).deflection - 1,
                        TEXT("error against the elastica, L/H = %d", length));
    }
}

const verification_case cantilever_case = {
    .name = "cantilever",
    .question = "Does a beam bend as it should, under a small load and a large one?",
    .setup =
        "First a 4 × 1 strip in plane stress, with the boundary data of Timoshenko and Goodier's "
        "exact solution (ν = 0.3; in 3D, ν = 0). Then a clamped 10 × 1 strip, to show what each "
        "of the thesis's switches costs. Both are linear, on square cells. Last, a beam with "
        "length/depth 100 and ν = 0 takes a large dead tip load in one step.",
    .run = run,
    .test_plugin = test_plugin,
    .only_measures = true,
};
