#include "cases/harness/harness.h"
#include "cases/harness/imposed_motion.h"
#include "cases/harness/method_list.h"
#include "cases/harness/transcribed.h"

#include <string.h>

static const double ROUND_OFF_ERROR = 1e-11;

static cells patch_of(int dim) {
    return (cells){dim, {3, 2, 2}};
}

static matrix uniform_gradient(int dim) {
    return uniform_motion(dim, (double[3]){0}).F;
}

static double relative_gap(const double *found, matrix exact) {
    return largest_difference(9, found, (double *)&exact) /
           largest_difference(9, (double *)&exact, NULL);
}

/* The largest force on an inner node, over that on any node. Only those are left in body->spare. */
static double inner_share(test_body *body, const double *f) {
    const double largest = largest_difference(body->dofs, f, NULL);
    for (size_t dof = 0; dof < body->dofs; dof++) {
        const flexy_point point = flexy_node_point(body->model, dof / (size_t)body->dim);
        bool inside = true;
        for (int a = 0; a < body->dim; a++)
            inside &= point.box[a] > 0 && point.box[a] < 1;
        body->spare[dof] = inside ? f[dof] : 0;
    }
    return largest_difference(body->dofs, body->spare, NULL) / largest;
}

/* In the exact state. */
static double inner_force(test_body *body, const imposed *task) {
    test_body_place(body, imposed_position, task);
    return inner_share(body, test_body_force(body));
}

static double cauchy_error(const test_body *body, const imposed *task) {
    const matrix F = uniform_gradient(body->dim), P = imposed_stress(task, F);
    const probe_value found = test_body_probe(body, FLEXY_STRESS, place_at(0.3, 0.6));
    return relative_gap(found.v,
                        task->problem.method.alignment->turns ? cauchy_from_piola(P, F) : P);
}

/* Returns the largest of its errors. */
static double should_pass(case_run *t, json_t *table, const variant *method, int dim) {
    imposed task = {uniform_motion};
    test_body body = imposed_test_body(t, &task, patch_of(dim), method);
    const bool settled = test_body_try_solve(&body, 1);
    const double position = settled ? largest_error(&body, imposed_position, &task) : NAN;
    const double stress = cauchy_error(&body, &task), force = inner_force(&body, &task);
    test_body_free(&body);
    table_row(table, "%s %d %.1e %.1e %.1e", method->pen.label, dim, force, position, stress);
    const double worst = larger(force, larger(position, stress));
    check_below(t, TEXT("exact.%s.%dd", method->name, dim), worst, ROUND_OFF_ERROR,
                "a consistent scheme holds a uniform state exactly, on any grid");
    return worst;
}

static double should_fail(case_run *t, json_t *table, const variant *method, int dim) {
    imposed task = {uniform_motion};
    test_body body = imposed_test_body(t, &task, patch_of(dim), method);
    const double force = inner_force(&body, &task);
    table_row(table, "%s %d %.1e %.1e %.1e", method->pen.label, dim, force, NAN, NAN);
    const phrase name = phrase_of("inexact.%s.%dd", method->name, dim);
    if (method == &SPRINGS || method == &PARTICLES)
        check_above(t, name.text, force, 1e6 * ROUND_OFF_ERROR,
                    "the pulls of links cancel only where the grid is even");
    else
        check_near(t, name.text, force, inner_share(&body, transcribed_force(&body, &task.problem)),
                   ROUND_OFF_ERROR,
                   "the thesis's equations: without exactly one Christoffel term, a curved grid "
                   "passes for a strain gradient");
    test_body_free(&body);
    return force;
}

/* The sum of m r r^T about the centre of mass, at rest. */
static matrix second_moment(const test_body *body) {
    const probe_value centre = test_body_probe(body, FLEXY_CENTRE, WHOLE_BODY);
    matrix sum = {{{0}}};
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point X = flexy_node_point(body->model, node);
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sum.m[i][j] += flexy_node_mass(body->model, node) * (X.rest[i] - centre.v[i]) *
                               (X.rest[j] - centre.v[j]);
    }
    sum.m[2][2] = body->dim == 2 ? 1 : sum.m[2][2];
    return sum;
}

/* It keeps a uniform state in balance, but with a stress that depends on the body's shape. */
static double in_mean_axes(case_run *t, json_t *table, int dim) {
    imposed task = {uniform_motion};
    test_body body = imposed_test_body(t, &task, patch_of(dim), &HYBRID);
    flexy_state_set(body.state, memset(body.spare, 0, body.dofs * sizeof *body.spare), NULL);
    const matrix F = uniform_gradient(dim),
                 R = rotation_of(dim, matrix_product(F, second_moment(&body)));
    const matrix P =
        matrix_product(R, linear_stress(&task.solid, matrix_product(matrix_transposed(R), F)));
    const double force = inner_force(&body, &task), error = cauchy_error(&body, &task);
    const probe_value stress = test_body_probe(&body, FLEXY_STRESS, place_at(0.3, 0.6));
    test_body_free(&body);
    table_row(table, "%s %d %.1e %.1e %.1e", HYBRID.pen.label, dim, force, NAN, error);
    check_below(t, TEXT("biased.hybrid.%dd", dim),
                larger(force, relative_gap(stress.v, cauchy_from_piola(P, F))), ROUND_OFF_ERROR,
                "its frame is the rotation of F times the body's second moment, not that of F");
    return error;
}

static void errors(case_run *t) {
    json_t *table = table_new(t->result, "errors",
                              "The largest force on an inner node in the exact state, relative to "
                              "that on a face; then, for the methods that pass, the errors of the "
                              "solved position and of Cauchy's stress, the latter relative.",
                              "method:Method|dim:Dim.|force:Inner force|position:Position|"
                              "stress:Stress");
    const method_list methods = every_method();
    double worst = 0, least_miss = INFINITY, bias = 0;
    for (int dim = 2; dim <= 3; dim++) {
        bias = larger(bias, in_mean_axes(t, table, dim));
        EACH_IN(method, methods) {
            if (method->scheme != ORIGINAL.scheme && method->scheme != SPRINGS.scheme &&
                method->scheme != PARTICLES.scheme && method->alignment != HYBRID.alignment)
                worst = larger(worst, should_pass(t, table, method, dim));
        }
        EACH_VARIANT(method, &DEGREE[1], &DEGREE[3], &FORWARD, &PLAIN) {
            worst = larger(worst, should_pass(t, table, method, dim));
        }
        EACH_VARIANT(method, &ORIGINAL, &PRINTED, &PARTIAL, &SPRINGS, &PARTICLES) {
            if (variant_has_dim(method, dim))
                least_miss = fmin(least_miss, should_fail(t, table, method, dim));
        }
    }
    FINDING(t,
            "variational, nodal and simplex pass the patch test to %.0e, under every extractor and "
            "law, and every alignment but hybrid, whose stress is %.0f%% off. original fails it, "
            "because of its second derivative, and so do springs and particles: a uniform state "
            "leaves at least %.1f%% of a face node's force on an inner node.",
            worst, 100 * bias, 100 * least_miss);
}

/* Minus the sum of force (x) position over the nodes, per rest volume: the first Piola-Kirchhoff
 * stress with rest positions, and Kirchhoff's with current ones. */
static matrix force_moment(test_body *body, double share_of_displacement) {
    const double *f = test_body_force(body), *u = flexy_displacement(body->state);
    const double volume = IMPOSED_BAR.high[0];
    matrix sum = {{{0}}};
    for (size_t node = 0; node < body->nodes; node++, f += body->dim, u += body->dim) {
        const flexy_point point = flexy_node_point(body->model, node);
        for (int i = 0; i < body->dim; i++)
            for (int j = 0; j < body->dim; j++)
                sum.m[i][j] -= f[i] * (point.rest[j] + share_of_displacement * u[j]) / volume;
    }
    return sum;
}

static void measures_of(case_run *t, json_t *table, const variant *method) {
    imposed task = {uniform_motion};
    test_body body = imposed_test_body(t, &task, patch_of(3), method);
    test_body_place(&body, imposed_position, &task);
    const matrix F = uniform_gradient(3), P = imposed_stress(&task, F);
    const matrix piola = force_moment(&body, 0), kirchhoff = force_moment(&body, 1);
    const probe_value cauchy = test_body_probe(&body, FLEXY_STRESS, WHOLE_BODY);
    test_body_free(&body);
    const struct {
        const char *name;
        const double *found;
        matrix exact;
    } each[] = {{"piola", (const double *)&piola, P},
                {"kirchhoff", (const double *)&kirchhoff, matrix_product(P, matrix_transposed(F))},
                {"cauchy", cauchy.v, cauchy_from_piola(P, F)}};
    for (int k = 0; k < COUNT(each); k++) {
        const double *s = each[k].found, error = relative_gap(s, each[k].exact);
        table_row(table, "%s %s %.5f %.5f %.5f %.5f %.1e", method->pen.label, each[k].name, s[0],
                  s[4], s[1], s[3], error);
        check_below(t, TEXT("%s.%s", each[k].name, method->name), error, ROUND_OFF_ERROR,
                    "the law, written in principal stretches");
    }
}

static void measures(case_run *t) {
    json_t *table = table_new(
        t->result, "measures",
        "Three measures of the one stress, in 3D. The first Piola-Kirchhoff stress and Kirchhoff's "
        "are moments of the nodal forces; Cauchy's is probed. The error is over all components.",
        "law:Law|measure:Stress|xx:xx|yy:yy|xy:xy|yx:yx|error:Error");
    const method_list laws = every_law(&DEGREE[2]);
    EACH_IN(law, laws) {
        measures_of(t, table, law);
    }
    measures_of(t, table, &ANISOTROPIC);
}

static void shapes(case_run *t) {
    json_t *panel =
        figure_shape(figure_new(t->result, "grid", "The 2D patch at rest, and as it is solved.", 1),
                     NULL, "x", "y");
    imposed task = {uniform_motion};
    test_body body = imposed_test_body(t, &task, patch_of(2), &DEGREE[2]);
    if (test_body_try_solve(&body, 1))
        sketch_mesh(panel, &body, DEGREE[2].pen);
    test_body_free(&body);
    body = test_body_new(t, &task.problem);
    sketch_mesh(panel, &body, REST_SHAPE);
    test_body_free(&body);
}

static void run(case_run *t) {
    errors(t);
    measures(t);
    shapes(t);
}

/* Every face is held, since a force routine need not share a traction out as we do; and its stress
 * is read from its forces. The solved position is only shown, since it holds Newton's error too. */
static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 2);
    if (!(plugin_can_promise(t->plugin) & FLEXY_UNIFORM))
        return;
    EACH_PLUGIN_DIM(t, dim) {
        imposed task = {uniform_motion, .all_held = true};
        test_body body = imposed_test_body(t, &task, (cells){dim, {4, 3, 3}}, &own);
        const bool settled = test_body_try_solve(&body, 1);
        const double position = settled ? largest_error(&body, imposed_position, &task) : NAN;
        const double force = inner_force(&body, &task);
        const deviation imbalance = {force,
                                     nodal_deviation(&body, "the force", body.spare, NULL).where};
        matrix found = force_moment(&body, 0);
        const matrix P = imposed_stress(&task, uniform_gradient(dim));
        test_body_free(&body);
        if (dim == 2)
            found.m[2][2] = P.m[2][2];
        const double stress = relative_gap((const double *)&found, P);
        table_row(table_named(t->result, "errors"), "%s %d %.1e %.1e %.1e", own.name, dim, force,
                  position, stress);
        const double most = 100 * plugin_accuracy(t);
        const matrix F = uniform_gradient(dim);
        const phrase when =
            phrase_of("under F = %.180s", tensor_words(dim, (const double *)&F).text);
        const deviation wrong = {
            stress,
            tensor_deviation(dim, "the stress P", (const double *)&found, (const double *)&P)
                .where};
        promise_below(t, FLEXY_UNIFORM, TEXT("balance.%dd", dim),
                      deviation_when(imbalance, when.text), most,
                      "a uniform state is an equilibrium, on any grid");
        promise_below(t, FLEXY_UNIFORM, TEXT("stress.%dd", dim), deviation_when(wrong, when.text),
                      most,
                      TEXT("that is the stress of %s, written in principal stretches",
                           task.solid.law ? task.solid.law->name : "its law"));
    }
}

const verification_case patch_case = {
    .name = "patch",
    .question = "Is a uniform stress held exactly, when it is turned and the grid is distorted?",
    .setup = "A 4 × 1 (× 1) bar on 3 × 2 (× 2) curved, uneven cells is stretched and sheared by "
             "about a fifth and turned by 130°, about a skew axis in 3D. Half of its faces are "
             "held, and the others carry the exact traction. 2D is plane strain. What a row does "
             "not name is the default: variational of degree 2, local, polar, hooke.",
    .run = run,
    .test_plugin = test_plugin,
};
