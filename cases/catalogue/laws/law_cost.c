#include "cases/catalogue/laws/law_cost.h"

#include "cases/harness/harness.h"
#include "reports/progress.h"

#include <stdlib.h>

enum { CONDITION, NEWTON, EXPLICIT, MEASURES };

/* The extreme eigenvalues of the tangent over the mass. */
static void spectrum(case_run *t, test_body *body, int count, double *least, double *most) {
    double *frequency = case_allocate(t, (size_t)count, sizeof(double));
    flexy_error error;
    case_require(t, flexy_solve_modes(body->state, count, frequency, NULL, &error), &error);
    *least = frequency[0] * frequency[0];
    *most = frequency[count - 1] * frequency[count - 1];
    free(frequency);
}

/* A cantilever of unit depth, bent by a tip load; then let go from rest under the same load. */
static probe_value cost_of(case_run *t, const variant *law, double length, double load) {
    const box_shape shape = {{0, -0.5}, {length, 0.5}};
    flexy_problem problem = box_problem(&shape, (cells){2, {5, 1}}, law);
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load tip[] = {{FLEXY_FORCE, flexy_face(0, 1), {{0, -load / 12 / length / length}}}};
    SUPPORT(problem, wall);
    LOAD(problem, tip);
    probe_value spent = {{0}};
    test_body beam = test_body_solved(t, &problem, 1);
    spent.v[NEWTON] = (double)flexy_work_done(beam.state).iterations;
    double least, most;
    spectrum(t, &beam, (int)beam.dofs - 2 * (problem.method.degree + 1), &least, &most);
    spent.v[CONDITION] = most / least;
    test_body_free(&beam);

    spent.v[EXPLICIT] = NAN;
    if (length > 10)
        return spent;
    flexy_dynamic_options swing = flexy_dynamic_defaults();
    swing.end = length * length;
    swing.frames = 1;
    beam = test_body_new(t, &problem);
    test_body_move(&beam, &swing);
    spent.v[EXPLICIT] = (double)flexy_work_done(beam.state).forces;
    test_body_free(&beam);
    return spent;
}

static void at_large_rotation(case_run *t, const variant pair[2]) {
    static const struct {
        double length, load;
    } beams[] = {{10, 1}, {10, 5}, {30, 1}, {30, 5}, {100, 1}, {100, 5}};
    static const char *const names[MEASURES] = {"condition", "newton", "explicit"};
    json_t *table = table_new(
        t->result, "cost",
        "A cantilever under each strain: the condition number of the tangent over the mass, at "
        "equilibrium; Newton's iterations to get there; and rk45's force evaluations in a swing.",
        "length:L/H|load:PL²/EI|hooke_condition:Condition, hooke|stvk_condition:stvk|"
        "hooke_newton:Iterations, hooke|stvk_newton:stvk|hooke_forces:Forces, hooke|"
        "stvk_forces:stvk");
    double worst[MEASURES] = {0};
    for (int k = 0; k < COUNT(beams); k++) {
        const probe_value hooke = cost_of(t, &pair[0], beams[k].length, beams[k].load);
        const probe_value stvk = cost_of(t, &pair[1], beams[k].length, beams[k].load);
        table_row(table, "%.3g %.3g %.2e %.2e %.0f %.0f %.0f %.0f", beams[k].length, beams[k].load,
                  hooke.v[CONDITION], stvk.v[CONDITION], hooke.v[NEWTON], stvk.v[NEWTON],
                  hooke.v[EXPLICIT], stvk.v[EXPLICIT]);
        for (int m = 0; m < MEASURES; m++)
            if (m != EXPLICIT || beams[k].length <= 10)
                worst[m] = larger(worst[m], stvk.v[m] / hooke.v[m]);
    }
    for (int m = 0; m < MEASURES; m++)
        check_within(t, TEXT("cost.%s", names[m]), worst[m], 0.5, 2,
                     "at small strain the two tangents agree, whatever the rotation");
    FINDING(t,
            "At large rotation and small strain, Green's strain has at most %.2f times the "
            "condition number of the aligned linear strain, and takes at most %.2f times the "
            "explicit force evaluations and %.1f times the iterations of Newton's method, in mixed "
            "form. It needs no rotation to be found.",
            worst[CONDITION], worst[EXPLICIT], worst[NEWTON]);
}

typedef struct {
    double least, most;
} extremes;

/* Of a thin bar with nu = 0 that can only move along itself. Its lowest mode stretches it, and its
 * highest shears it through the depth. */
static extremes bar_spectrum(case_run *t, const variant *law, double stretch) {
    static const box_shape shape = {{0, 0}, {1, 0.01}};
    flexy_problem problem = box_problem(&shape, (cells){2, {2, 1}}, law);
    problem.material.poisson = 0;
    const flexy_support held[] = {
        {WHOLE_BODY, {true}}, {flexy_face(0, 0)}, {flexy_face(0, 1), .move = {{stretch - 1}}}};
    SUPPORT(problem, held);
    test_body bar = test_body_solved(t, &problem, 1);
    extremes found;
    spectrum(t, &bar, (int)bar.nodes - 2 * (problem.method.degree + 1), &found.least, &found.most);
    test_body_free(&bar);
    return found;
}

static void at_large_strain(case_run *t, const variant pair[2]) {
    static const double stretches[] = {0.6, 0.7, 0.85, 1, 1.25, 1.5, 2};
    const char *caption = "A bar's axial stiffness under stvk, over that under hooke.";
    json_t *table =
        table_new(t->result, "cost-stiffness", caption,
                  "stretch:Stretch|ratio:Ratio|exact:(3s² − 1)/2|"
                  "condition:Ratio of condition numbers|exact_condition:s(s + 1)/(3s² − 1)");
    json_t *panel = figure_plot(figure_new(t->result, "cost-stiffness-plot", caption, 1), NULL,
                                (axis){"Stretch, s", LINEAR}, (axis){"Stiffness ratio", LINEAR});
    json_t *exact = panel_series(panel, pen_like(EXACT, "(3s² − 1)/2", 0), LINE);
    json_t *measured = panel_series(panel, pair[1].pen, MARKERS);
    for (int k = 12; k <= 40; k++)
        series_point(exact, k / 20.0, (3 * k * k / 400.0 - 1) / 2);
    double ratio[COUNT(stretches)], worst = 0;
    for (int k = 0; k < COUNT(stretches); k++) {
        const double s = stretches[k], theory = (3 * s * s - 1) / 2;
        const extremes hooke = bar_spectrum(t, &pair[0], s), stvk = bar_spectrum(t, &pair[1], s);
        ratio[k] = stvk.least / hooke.least;
        const double condition = stvk.most / hooke.most / ratio[k],
                     predicted = s * (s + 1) / 2 / theory;
        worst = larger(worst, condition);
        table_row(table, "%.3g %.4f %.4f %.3f %.3f", s, ratio[k], theory, condition, predicted);
        check_near(t, TEXT("cost.condition.%g", s), condition, predicted, 0.01,
                   "the shear modulus is s²/2, where hooke's is s/(s + 1); the bar's length adds "
                   "under 1% to the highest eigenvalue");
        series_point(measured, s, ratio[k]);
        check_near(t, TEXT("cost.stiffness.%g", s), ratio[k], theory, 1e-6,
                   "the slope of s (s² − 1)/2, where hooke's is 1");
    }
    case_measure(t, "cost.worst-condition", worst);
    FINDING(t,
            "At large strain the thesis has a point. Green's strain makes a bar %.1f times stiffer "
            "at twice its length, and leaves it %.0f%% of its stiffness at 0.6 of it, just short "
            "of a singular tangent, where its condition number is %.0f times hooke's. The aligned "
            "linear strain keeps the same stiffness throughout.",
            ratio[COUNT(stretches) - 1], 100 * ratio[0], worst);
}

static void bent_block(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    x[0] = (2 + point->rest[1]) * sin(point->rest[0] / 2);
    x[1] = (2 + point->rest[1]) * cos(point->rest[0] / 2);
}

/* Section 2.9.1 fears the cost of one evaluation of the force. That cannot be counted, so it is
 * timed, in turns and at its best, and no check rests on it. */
static void one_evaluation(case_run *t, const variant pair[2]) {
    enum { LINEAR_STRAIN, ALIGNED, GREEN_STRAIN, STRAINS, ROUNDS = 20 };
    static const box_shape block = {{0, 0, 0}, {3, 1, 1}};
    json_t *table = table_new(t->result, "cost-evaluation",
                              "The time of one force evaluation on a bent block of degree 3, over "
                              "that of the linear strain without alignment.",
                              "dim:Dim.|hooke:hooke, local|stvk:stvk");
    case_part(t, UNLESS_QUICK);
    for (int dim = 2; dim <= 3 && !t->skipping; dim++) {
        test_body body[STRAINS];
        double best[STRAINS] = {INFINITY, INFINITY, INFINITY};
        for (int s = 0; s < STRAINS; s++) {
            flexy_problem problem = box_problem(&block, (cells){dim, {16, dim == 2 ? 16 : 2, 2}},
                                                &pair[s == GREEN_STRAIN]);
            variant_apply(s == LINEAR_STRAIN ? &CLASSICAL : &LOCAL, &problem);
            body[s] = test_body_new(t, &problem);
            test_body_place(&body[s], bent_block, NULL);
        }
        for (int k = 0; k < ROUNDS * STRAINS; k++) {
            const double start = seconds_now();
            test_body_force(&body[k % STRAINS]);
            best[k % STRAINS] = fmin(best[k % STRAINS], seconds_now() - start);
        }
        for (int s = 0; s < STRAINS; s++)
            test_body_free(&body[s]);
        table_row(table, "%d %.1f %.1f", dim, best[ALIGNED] / best[LINEAR_STRAIN],
                  best[GREEN_STRAIN] / best[LINEAR_STRAIN]);
        case_measure(t, TEXT("cost.evaluation.linear.%dd", dim),
                     round(10 * best[GREEN_STRAIN] / best[LINEAR_STRAIN]) / 10);
        case_measure(t, TEXT("cost.evaluation.aligned.%dd", dim),
                     round(10 * best[GREEN_STRAIN] / best[ALIGNED]) / 10);
    }
    case_part(t, ALWAYS);
}

void compare_cost(case_run *t) {
    const variant pair[2] = {variant_with_law(&DEGREE[3], flexy_law_named("hooke")),
                             variant_with_law(&DEGREE[3], flexy_law_named("stvk"))};
    at_large_rotation(t, pair);
    at_large_strain(t, pair);
    one_evaluation(t, pair);
}
