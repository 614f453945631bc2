/* Alignments and laws: error against work, and where each stops being right. */
#include "cases/catalogue/laws/material_test.h"
#include "cases/catalogue/rivals/rivals.h"
#include "cases/harness/method_list.h"
#include "cases/harness/rolled_strip.h"
#include "flexy/internal.h"
#include "reference/elastica.h"
#include "reference/rivals.h"

static const double LOAD = 2, SLENDERNESS = 100;
static const char THIN[] = "shear and stretch each add up to about (H/L)² to the beam's theory";

/* Returns the finest. Its time is the least of a few runs. */
static bending refine_beam(case_run *t, comparison in, const variant *method) {
    enum { FINEST = 32, TIMINGS = 3 };
    const work_curve curve = work_curve_new(t, in, method->pen);
    bending found = {{0}};
    for (int n = 2; n <= FINEST; n *= 2) {
        const cantilever beam = {method, n, LOAD, SLENDERNESS};
        found = bend(t, beam);
        for (int timing = 1; timing < TIMINGS && n == FINEST && !t->quick; timing++)
            found.cost.seconds = fmin(found.cost.seconds, bend(t, beam).cost.seconds);
        record_outcome(&curve, TEXT("%d cells", n), found.cost);
    }
    return found;
}

static void check_tip(case_run *t, const char *name, bending found, elastica_point tip) {
    check_below(t, TEXT("tip.%s", name),
                relative_distance(found.move, (double[]){tip.along - 1, tip.deflection}),
                2 / (SLENDERNESS * SLENDERNESS), THIN);
}

static void on_circle(const flexy_point *point, const void *context, double x[3]) {
    const double curvature = *(const double *)context, radius = 1 / curvature + point->rest[1];
    x[0] = radius * sin(curvature * point->rest[0]);
    x[1] = radius * cos(curvature * point->rest[0]);
}

/* A strip so thin that bending it stores nothing. */
static void element_bias(case_run *t) {
    static const box_shape strip = {{0, -5e-6, 0}, {1, 5e-6, 0}};
    static const double curvature = 2;
    flexy_problem problem = box_problem(&strip, (cells){2, {3, 1}}, &DEGREE[6]);
    variant_apply(&ELEMENT, &problem);
    test_body body = test_body_new(t, &problem);
    test_body_place(&body, on_circle, &curvature);
    const double energy = test_body_probe(&body, FLEXY_ENERGY, WHOLE_BODY).v[1] / 1e-5;
    test_body_free(&body);
    const lame_constants c = plane_stress_constants(1, 0.3);
    check_near(t, "false-strain.element", energy,
               (c.lambda + c.mu) * one_rotation_energy(curvature / 3), 1e-5,
               "a point that is turned by a from its element's frame has the strain (cos a − 1) I");
}

static void element_order(case_run *t) {
    const refinement_report errors =
        refinement_report_new(t, "element-order", "A strip rolled into a ring, at degree 3.",
                              THROUGH_DEPTH, "Largest error");
    EACH_VARIANT(alignment, &LOCAL, &ELEMENT) {
        variant method = DEGREE[3];
        method.alignment = alignment->alignment;
        method.pen = alignment->pen;
        const refinement_result found =
            run_refinement(t, errors, (refinement){&method, 2, 1, 3, roll_up_error});
        if (alignment != &ELEMENT)
            continue;
        check_order(t, "order.element", found, 2, 2.2,
                    "the false strain falls as the square of the cell, whatever the degree");
        series_slope(found.series, 2, true);
        FINDING(
            t,
            "One rotation for each element holds degree 3 to order %.1f. On linear simplices it "
            "is the same as local.",
            found.trend.order);
    }
}

void compare_alignments(case_run *t) {
    for (const flexy_alignment *const *each = flexy_alignments(); *each; each++) {
        const variant method = variant_of_alignment(*each);
        const bending found = refine_beam(t, ALIGNMENTS, &method);
        if (method.name == LOCAL.name)
            check_tip(t, method.name, found, elastica_at(LOAD, 1));
        if (method.name == CLASSICAL.name)
            check_tip(t, method.name, found, (elastica_point){1, LOAD / 3});
        if (method.name == GLOBAL.name)
            check_tip(t, method.name, found, one_frame_tip(LOAD));
        if (method.name == HYBRID.name)
            check_tip(t, method.name, found, mean_axes_tip(LOAD));
    }
    element_bias(t);
    case_part(t, UNLESS_QUICK);
    element_order(t);
    case_part(t, ALWAYS);
}

/* Along x, at those stretches along and across it. */
static double stress_at(const test_body *body, double stretch, double across) {
    const double H[9] = {stretch - 1, [4] = across - 1, [8] = across - 1},
                 R[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    double P[9];
    flexy_moduli moduli;
    const flexy_law *law = flexy_model_law(body->model, &moduli);
    law->stress(&moduli, H, R, P);
    return P[0];
}

static void law_limits(case_run *t, json_t *table, const variant *law) {
    enum { STEPS = 1000 };
    flexy_problem problem =
        box_problem(&(box_shape){{0, 0, 0}, {1, 1, 1}}, (cells){3, {1, 1, 1}}, law);
    test_body body = test_body_new(t, &problem);
    const exact_solid solid = {exact_law_named(law->name), 3, solid_constants(1, 0.3)};
    double softens = NAN, miss = 0;
    for (int k = STEPS - 1; k > 0; k--) {
        const double stretch = (double)k / STEPS, stress = stress_at(&body, stretch, 1);
        if (isnan(softens) && stress > stress_at(&body, stretch + 1.0 / STEPS, 1))
            softens = stretch + 1.0 / STEPS;
        miss = larger(miss,
                      fabs(stress / solid.law->stress(&solid, (double[]){stretch, 1, 1}, 0) - 1));
    }
    const uniaxial_state bar = pull(t, (refinement_level){law, 3, 1}, 0.3, 1 + 1e-6);
    table_row(table, "%s %.3f %.3f %.3f %.3f %.3f", law->name, 1e6 * bar.force,
              1e6 * (1 - bar.lateral), softens, stress_at(&body, -0.9, 1), stress_at(&body, 0, 0));
    test_body_free(&body);
    check_below(t, TEXT("compression.%s", law->name), miss, 1e-10,
                "the law, written in principal stretches");
}

void compare_laws(case_run *t) {
    json_t *limits =
        table_new(t->result, "law-limits",
                  "Each law with E = 1 and ν = 0.3: its moduli as measured; the stretch under "
                  "which a confined "
                  "block softens, if there is one; and its stress at a stretch of −0.9, and when "
                  "shrunk to a point. Those are negative if it pushes back.",
                  "law:Law|young:E|poisson:ν|softens:Softens under|inverted:Stress inside "
                  "out|point:Stress at a point");
    const method_list laws = every_law(&DEGREE[3]);
    EACH_IN(law, laws) {
        check_tip(t, law->name, refine_beam(t, LAWS, law), elastica_at(LOAD, 1));
        const variant coarse = variant_with_law(&DEGREE[1], law->law);
        law_limits(t, limits, &coarse);
    }
}
