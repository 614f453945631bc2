#include "cases/harness/harness.h"
#include "cases/harness/method_list.h"
#include "cases/harness/plugin_law.h"
#include "flexy/internal.h"

#include <stdlib.h>
#include <string.h>

static const box_shape BLOCK = {{0, 0, 0}, {2, 1, 1}};
static const double DIFFERENCE_STEP = 1e-4;

/* Central differences of fourth order, whose error at that step is mostly round-off. */
static const struct {
    double at, weight;
} STENCIL[] = {{-2, 1.0 / 12}, {-1, -8.0 / 12}, {1, 8.0 / 12}, {2, -1.0 / 12}};

/* A strained body in equilibrium, and a rough way out of it that the supports allow. */
typedef struct {
    test_body body;
    double *settled, *direction;
} station;

/* Unless it is solved, the body follows its end evenly, and is only near equilibrium. */
static station station_new(case_run *t, const variant *method, int dim, bool is_solved) {
    flexy_problem problem =
        distorted_problem(&BLOCK, (cells){dim, {3, 2, dim == 3 ? 1 : 0}}, method);
    const flexy_support ends[] = {{flexy_face(0, 0)},
                                  {flexy_face(0, 1), .move = {{0.2, 0.6, dim == 3 ? 0.3 : 0}}}};
    SUPPORT(problem, ends);
    station at = {is_solved ? test_body_solved(t, &problem, 1) : test_body_new(t, &problem)};
    at.settled = case_allocate(t, 2 * at.body.dofs, sizeof(double));
    at.direction = at.settled + at.body.dofs;
    memcpy(at.settled, flexy_displacement(at.body.state), at.body.dofs * sizeof(double));
    for (size_t dof = 0; dof < at.body.dofs; dof++) {
        const double u = flexy_node_point(at.body.model, dof / (size_t)dim).box[0];
        at.direction[dof] = u * (1 - u) * sin((double)(dof * dof));
        if (!is_solved)
            at.settled[dof] = u * ends[1].move.constant[dof % (size_t)dim];
    }
    return at;
}

static void station_free(station *at) {
    test_body_free(&at->body);
    free(at->settled);
}

static void step_aside(station *at, double distance) {
    for (size_t dof = 0; dof < at->body.dofs; dof++)
        at->body.spare[dof] = at->settled[dof] + distance * at->direction[dof];
    flexy_state_set(at->body.state, at->body.spare, NULL);
}

typedef struct {
    double gradient, tangent;
    phrase where_gradient, where_tangent;
} gaps;

/* Out of equilibrium, where the force does work. */
static gaps against_differences(case_run *t, station *at, double step) {
    const size_t dofs = at->body.dofs;
    const double centre = 0.05;
    double *change = case_allocate(t, dofs, sizeof(double)), slope = 0, power = 0;
    for (int k = 0; k < COUNT(STENCIL); k++) {
        const double weight = STENCIL[k].weight / step;
        step_aside(at, centre + STENCIL[k].at * step);
        slope += weight * test_body_probe(&at->body, FLEXY_ENERGY, WHOLE_BODY).v[1];
        const double *f = test_body_force(&at->body);
        for (size_t dof = 0; dof < dofs; dof++)
            change[dof] += weight * f[dof];
    }
    step_aside(at, centre);
    const double *f = test_body_force(&at->body);
    for (size_t dof = 0; dof < dofs; dof++)
        power += f[dof] * at->direction[dof];
    flexy_error error;
    case_require(t,
                 flexy_force_variation(at->body.state, at->direction, 1, 0, at->body.spare, &error),
                 &error);
    const gaps found = {
        fabs(1 + slope / power),
        largest_difference(dofs, change, at->body.spare) / largest_difference(dofs, change, NULL),
        phrase_of("along a rough displacement of the bent block, the force's work %.80s",
                  both_values(power, -slope).text),
        deviation_when(nodal_deviation(&at->body, "the change of force", at->body.spare, change),
                       "along a rough displacement of the bent block")
            .where};
    free(change);
    return found;
}

/* The error after one of the solver's own iterations, which is all that so loose a tolerance asks.
 */
static double after_one_iteration(station *at, double distance) {
    step_aside(at, distance);
    flexy_static_options once = flexy_static_defaults();
    once.tolerance = 0.9;
    const uint64_t before = flexy_work_done(at->body.state).iterations;
    const bool done = flexy_solve_static(at->body.state, &once, NULL) == FLEXY_OK &&
                      flexy_work_done(at->body.state).iterations == before + 1;
    return done ? largest_difference(at->body.dofs, flexy_displacement(at->body.state), at->settled)
                : NAN;
}

static refinement_result newton_order(station *at, json_t *series) {
    double distance[4], error[4];
    for (int k = 0; k < COUNT(error); k++) {
        distance[k] = 1e-2 / pow(4, k);
        error[k] = after_one_iteration(at, distance[k]);
        series_point(series, distance[k] * largest_difference(at->body.dofs, at->direction, NULL),
                     error[k]);
    }
    const case_run *t = at->body.run;
    return (refinement_result){
        converge_to_zero(COUNT(error), distance, error, t->plugin ? plugin_accuracy(t) : 1e-13),
        error[0], .series = series};
}

static void ignore_turning(const flexy_moduli *moduli, const double *H, const double *R,
                           const double *dH, const double *dR, double *dP) {
    (void)dR;
    flexy_law_named("hooke")->variation(moduli, H, R, dH, (const double[9]){0}, dP);
}

/* Returns the tangent's gap. */
static double examine(case_run *t, json_t *table, json_t *panel, const variant *method, int dim) {
    station at = station_new(t, method, dim, true);
    const flexy_method used = flexy_model_problem(at.body.model)->method;
    const bool frozen = method->law && method->law->variation == ignore_turning;
    const bool drawn = dim == 2 && (frozen || method->law || (method->scheme && !used.interior));
    const gaps gap = against_differences(t, &at, DIFFERENCE_STEP);
    const refinement_result newton =
        newton_order(&at, drawn ? panel_series(panel, method->pen, MARKED_LINE) : NULL);
    station_free(&at);
    table_row(table, "%s %d %.1e %.1e %.2f", method->pen.label, dim, gap.gradient, gap.tangent,
              newton.trend.order);

    const phrase name = phrase_of("%s.%dd", method->name, dim);
    if (used.alignment->blend || used.interior)
        check_above(t, TEXT("no-gradient.%s", name.text), gap.gradient, 1e-7,
                    "this force is not derived from an energy");
    else
        check_below(t, TEXT("gradient.%s", name.text), gap.gradient, 1e-9,
                    "the force is minus the energy's gradient, to the differences' accuracy");
    if (frozen) {
        check_above(t, TEXT("inexact.%s", name.text), gap.tangent, 1e-7,
                    "δR carries the stiffness that the stress itself gives");
        check_order(t, TEXT("newton.%s", name.text), newton, 1, 1.2,
                    "with an inexact tangent, Newton's method is linear");
        series_slope(newton.series, 1, true);
        if (dim == 2)
            FINDING(t,
                    "Leaving δR out puts the tangent %.1f%% off, and Newton's order falls to %.2f.",
                    100 * gap.tangent, newton.trend.order);
        return gap.tangent;
    }
    check_below(t, TEXT("tangent.%s", name.text), gap.tangent, 1e-9,
                "the tangent is the force's derivative, to the differences' accuracy");
    if (used.alignment->turns)
        check_order(t, TEXT("newton.%s", name.text), newton, 2, 2.2,
                    "with the exact tangent, Newton's method squares the error");
    else
        check_below(t, TEXT("newton.%s", name.text), newton.finest, 1e-12,
                    "one iteration solves a linear problem");
    if (method->scheme == SPRINGS.scheme)
        series_slope(newton.series, 2, false);
    return gap.tangent;
}

static void run(case_run *t) {
    json_t *table = table_new(
        t->result, "derivatives",
        "How far the force is from minus the energy's gradient, and the tangent from the force's "
        "derivative, both relative; and the order of one Newton iteration.",
        "method:Method|dim:Dim.|gradient:Force|tangent:Tangent|order:Newton's order");
    json_t *panel =
        figure_plot(figure_new(t->result, "newton",
                               "The largest error before and after an iteration, in 2D.", 1),
                    NULL, (axis){"Error before", LOG10}, (axis){"Error after", LOG10});
    flexy_law frozen = *flexy_law_named("hooke");
    frozen.variation = ignore_turning;
    const variant without = {"without-turning", {"hooke, without δR", BLUE, 7}, .law = &frozen};
    const method_list methods = every_method();
    double worst = 0;
    for (int dim = 2; dim <= 3; dim++) {
        EACH_IN(method, methods) {
            if (variant_has_dim(method, dim))
                worst = larger(worst, examine(t, table, panel, method, dim));
        }
    }
    FINDING(t, "Every method's tangent is within %.0e of its force's differences.", worst);
    for (int dim = 2; dim <= 3; dim++)
        examine(t, table, panel, &without, dim);
}

static double plugin_newton_order(case_run *t, const variant *own, int dim) {
    station at = station_new(t, own, dim, true);
    const refinement_result newton = newton_order(
        &at, dim == 2 ? panel_series(panel_named(t, "newton", 0), own->pen, MARKED_LINE) : NULL);
    station_free(&at);
    return newton.trend.order;
}

/* No promise rests on a solve here, or an inexact tangent would spoil the test of the energy. */
static void test_plugin(case_run *t) {
    const variant own = plugin_with_own_tangent(t, 2);
    const double step = plugin_difference_step(t), most = 10 * plugin_accuracy(t) / step;
    EACH_PLUGIN_DIM(t, dim) {
        if (t->plugin->kind == PLUGIN_LAW)
            check_law_derivatives(t, dim, false);
        station at = station_new(t, &own, dim, false);
        const gaps gap = against_differences(t, &at, step);
        station_free(&at);
        promise_below(t, FLEXY_KEEPS_ENERGY, TEXT("gradient.%dd", dim),
                      (deviation){gap.gradient, gap.where_gradient}, most,
                      "the force is minus the energy's gradient, as differences find it");
        promise_below(t, FLEXY_EXACT_TANGENT, TEXT("tangent.%dd", dim),
                      (deviation){gap.tangent, gap.where_tangent}, most,
                      "the tangent is the force's derivative, as differences find it");
        if (!(plugin_can_promise(t->plugin) & FLEXY_EXACT_TANGENT))
            plugin_measured(t, TEXT("tangent.%dd", dim), gap.tangent,
                            "error of our tangent for it");
        json_t *table = table_named(t->result, "derivatives");
        if (table)
            table_row(table, "%s %d %.1e %.1e %.2f", own.name, dim, gap.gradient, gap.tangent,
                      plugin_newton_order(t, &own, dim));
    }
}

const verification_case tangent_case = {
    .name = "tangent",
    .question = "Is the force the energy's gradient, and the tangent the force's derivative?",
    .setup = "A 2 × 1 (× 1) block on a distorted grid is held at both ends, and one end is moved "
             "along and across it. Its nodes are then disturbed roughly. The force should be a "
             "gradient except under global, window and the finite differences; the tangent should "
             "be exact for all. What a row does not name is the default: variational of degree 2, "
             "local, polar, hooke.",
    .run = run,
    .test_plugin = test_plugin,
};
