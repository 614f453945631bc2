#include "cases/catalogue/curved_rod/thick_ring.h"
#include "cases/harness/harness.h"
#include "cases/harness/transcribed.h"
#include "reference/linear.h"

static const quarter_ring ROD = {0.9, 1.1, 0.2};
static const char SMALL_STRAIN[] = "at small strain nodal is of order 2";
static const double WEIGHT = 1e-5, LIGHT = 1e-8;

static flexy_problem rod_problem(refinement_level at) {
    return ring_problem(&ROD, (cells){at.dim, {8 * at.n, at.n, 1}}, at.method);
}

/* In 3D the pin is an axle. The context, unless NULL, is another weight. */
static test_body rod_on_pin(case_run *t, refinement_level at) {
    flexy_problem problem = rod_problem(at);
    const flexy_support pin[] = {{place_at(0, 0.5)}};
    const flexy_load weight[] = {
        {FLEXY_GRAVITY, .value = {{0, at.context ? -*(const double *)at.context : -WEIGHT}}}};
    SUPPORT(problem, pin);
    LOAD(problem, weight);
    return test_body_solved(t, &problem, 1);
}

/* In degrees, anticlockwise. */
static double signed_miss(case_run *t, refinement_level at) {
    test_body rod = rod_on_pin(t, at);
    const probe_value centre = test_body_probe(&rod, FLEXY_CENTRE, WHOLE_BODY);
    const probe_value pin = test_body_probe(&rod, FLEXY_POSITION, place_at(0, 0.5));
    test_body_free(&rod);
    return atan2(centre.v[0] - pin.v[0], pin.v[1] - centre.v[1]) * DEGREES;
}

static double missed_angle(case_run *t, refinement_level at) {
    return fabs(signed_miss(t, at));
}

/* The grid's order is taken on a light rod: see second_order(). */
static void hanging(case_run *t) {
    const refinement_report angles =
        refinement_report_new(t, "hanging",
                              "The angle by which the centre of mass misses the vertical "
                              "under the pin. The curve that converges is of a rod 1,000 "
                              "times lighter, on which the error of the grid stands alone.",
                              THROUGH_DEPTH, "Miss (degrees)");
    refinement up = {&NODAL, 2, 2, .measure = missed_angle, .context = &LIGHT};
    const refinement_result covariant = run_refinement(t, angles, up);
    series_slope(covariant.series, 2, false);
    check_order(t, "hanging.covariant.2d", covariant, 2, 2.5, SMALL_STRAIN);
    case_part(t, UNLESS_QUICK);
    up.dim = 3;
    check_order(t, "hanging.covariant.3d", run_refinement(t, angles, up), 2, 2.5, SMALL_STRAIN);
    up.dim = 2;
    up.context = NULL;

    double miss[5];
    int count = 0;
    EACH_VARIANT(scheme, &PARTIAL, &PRINTED, &ORIGINAL, &ORIGINAL_COVARIANT, &ORIGINAL_PARTIAL) {
        case_part(t, scheme == &PARTIAL || scheme == &PRINTED ? ALWAYS : UNLESS_QUICK);
        up.method = scheme;
        const bool drawn = scheme != &ORIGINAL_COVARIANT && scheme != &ORIGINAL_PARTIAL;
        const refinement_result found =
            run_refinement(t, (refinement_report){angles.table, drawn ? angles.panel : NULL}, up);
        miss[count++] = found.finest;
        check_not_converging(t, TEXT("hanging.%s.2d", scheme->name), found,
                             "a wrong term is a false body force, which no refinement removes");
    }
    FINDING(
        t,
        "The thesis's scheme, original, hangs %.0f° off, and mending its second derivative alone "
        "does not help (%.0f°): the simplified interior force is the larger fault.",
        miss[2], miss[3]);
    case_part(t, ALWAYS);
    FINDING(
        t,
        "With the covariant derivative, nodal converges at order %.2f. With the partial one the "
        "rod stays %.1f° off, as the thesis warns; with the thesis's own printed remedy, %.1f°.",
        covariant.trend.order, miss[0], miss[1]);
    for (int dim = 2; dim <= 3; dim++)
        check_below(t, TEXT("hanging.degree-2.%dd", dim),
                    missed_angle(t, (refinement_level){&DEGREE[2], dim, 2}), 1e-6,
                    "forces from an energy balance moments exactly, on any grid");
}

static void second_order(case_run *t) {
    const double doubled = 2 * WEIGHT;
    const double light = signed_miss(t, (refinement_level){&NODAL, 2, 4, &LIGHT});
    const double extra = signed_miss(t, (refinement_level){&NODAL, 2, 4}) - light;
    check_near(t, "hanging.by-weight",
               signed_miss(t, (refinement_level){&NODAL, 2, 4, &doubled}) - light, 2 * extra, 0.01,
               "a false force of second order turns the rod as the weight does");
    FINDING(t,
            "That order is for a light rod. nodal also loses a term of second order in the load, "
            "which no grid restores: a weight of %g moves the miss by %.3f°.",
            WEIGHT, fabs(extra));
}

static double predicted_miss(case_run *t, refinement_level at, const thesis_scheme *scheme) {
    if (t->skipping)
        return NAN;
    const flexy_problem problem = rod_problem(at);
    test_body rod = test_body_new(t, &problem);
    const size_t pin = (size_t)(at.n / 2) * (size_t)(8 * at.n + 1);
    const double miss = transcribed_miss(&rod, scheme, pin) * DEGREES;
    test_body_free(&rod);
    return miss;
}

static void predictions(case_run *t) {
    json_t *table = table_new(t->result, "predicted",
                              "The miss in degrees, anticlockwise, beside what the transcribed "
                              "equations give for a rod of vanishing weight.",
                              "method:Method|n:n|miss:Miss|predicted:Predicted");
    EACH_VARIANT(method, &NODAL, &PARTIAL, &PRINTED, &ORIGINAL) {
        for (refinement_level at = {method, 2, 2}; at.n <= 8; at.n *= 2) {
            case_part(t, at.n == 2 ? ALWAYS : UNLESS_QUICK);
            const flexy_problem problem = rod_problem(at);
            const thesis_scheme scheme = transcribed_scheme(&problem);
            const double predicted = predicted_miss(t, at, &scheme);
            const double miss = t->skipping ? NAN : signed_miss(t, at);
            if (!t->skipping)
                table_row(table, "%s %d %.3f %.3f", method->pen.label, at.n, miss, predicted);
            check_within(
                t, TEXT("predicted.%s.%d", method->name, at.n), miss, predicted - 0.05,
                predicted + 0.05,
                "the thesis's equations, linearised; the weight bends the rod by 1e-3 rad");
        }
    }
}

/* The thesis leaves two things open about its second Christoffel term. */
static void readings(case_run *t) {
    static const char *const names[] = {"(6.30), as second_derivative: printed",
                                        "(6.30), with the extra term kept across a face",
                                        "(5.44), in covariant components"};
    json_t *table = table_new(t->result, "readings",
                              "The miss in degrees that each reading of the thesis's second "
                              "derivative gives, from the transcribed equations.",
                              "reading:Reading|n2:n = 2|n4:n = 4|n8:n = 8");
    case_part(t, UNLESS_QUICK);
    double miss[3][3] = {{0}};
    for (int r = 0; r < 3 && !t->skipping; r++) {
        const thesis_scheme scheme = {2, plane_stress_constants(1, 0.3),
                                      .christoffel =
                                          r == 2 ? BOTH_TERMS_LOWERED : BOTH_CHRISTOFFEL_TERMS,
                                      .extra_term_on_faces = r == 1};
        for (int k = 0; k < 3; k++)
            miss[r][k] = fabs(predicted_miss(t, (refinement_level){&NODAL, 2, 2 << k}, &scheme));
        table_row(table, "%s %.2f %.2f %.2f", names[r], miss[r][0], miss[r][1], miss[r][2]);
    }
    FINDING(t,
            "Across a face Flexy leaves out the whole second derivative. Keeping its extra term "
            "there gives %.2f° for %.2f° at n = 2, a difference that fades with the cells: %.2f° "
            "for %.2f° at n = 8. Written in covariant components, as in (5.44), that term is "
            "another one, and gives %.1f°. No reading gives the true equilibrium.",
            miss[1][0], miss[0][0], miss[1][2], miss[0][2], miss[2][2]);
    case_part(t, ALWAYS);
}

static void shapes(case_run *t) {
    json_t *panel = figure_shape(figure_new(t->result, "shapes",
                                            "The hanging rod at n = 8. Each marker is a centre of "
                                            "mass, which belongs on the vertical through the pin.",
                                            1),
                                 NULL, "x", "y");
    if (t->quick)
        return;
    json_t *vertical = panel_series(panel, pen_like(EXACT, "vertical", 0), MESH);
    series_point(vertical, 1, 0.1);
    series_point(vertical, 1, -1.55);
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL, &PRINTED, &PARTIAL, &ORIGINAL) {
        test_body rod = rod_on_pin(t, (refinement_level){scheme, 2, 8});
        const probe_value centre = test_body_probe(&rod, FLEXY_CENTRE, WHOLE_BODY);
        sketch_outline(panel, &rod, scheme->pen);
        series_point(panel_series(panel, pen_like(scheme->pen, NULL, scheme->pen.mark), MARKERS),
                     centre.v[0], centre.v[1]);
        test_body_free(&rod);
    }
}

static void bent(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    const double radius = 1 + 1.1 * point->rest[1];
    x[0] = radius * sin(point->rest[0]);
    x[1] = radius * cos(point->rest[0]);
}

static void straight_rod(case_run *t) {
    const box_shape shape = {{0, -0.1, 0}, {1.6, 0.1, 0.2}};
    for (int dim = 2; dim <= 3; dim++) {
        const cells grid = {dim, {16, 2, 2}};
        flexy_problem problem = box_problem(&shape, grid, &NODAL);
        test_body covariant = test_body_new(t, &problem);
        test_body_place(&covariant, bent, NULL);
        const double *f = test_body_force(&covariant);
        EACH_VARIANT(scheme, &PARTIAL, &PRINTED) {
            variant_apply(scheme, &problem);
            test_body other = test_body_new(t, &problem);
            test_body_place(&other, bent, NULL);
            check_below(t, TEXT("straight.%s.%dd", scheme->name, dim),
                        largest_difference(other.dofs, test_body_force(&other), f) /
                            largest_difference(other.dofs, f, NULL),
                        1e-12, "an even, straight grid has no Christoffel symbols");
            test_body_free(&other);
        }
        test_body_free(&covariant);
    }
}

static const double STRETCH = 1.1, TURN = 2;

static void stretched_and_turned(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    x[0] = 3 + STRETCH * point->rest[0] * cos(TURN) - point->rest[1] * sin(TURN);
    x[1] = STRETCH * point->rest[0] * sin(TURN) + point->rest[1] * cos(TURN);
}

/* The force on a node of the outer arc is minus the traction on its share of that face, which is
 * the chord to the next node, or half of that between its neighbours. */
static double face_force_error(case_run *t, const variant *scheme) {
    enum { ALONG = 8, ARC = 2 * (ALONG + 1) };
    const flexy_problem problem = ring_problem(&ROD, (cells){2, {ALONG, 2}}, scheme);
    const lame_constants c = plane_stress_constants(1, 0.3);
    test_body ring = test_body_new(t, &problem);
    test_body_place(&ring, stretched_and_turned, NULL);
    const double *f = test_body_force(&ring);
    const size_t behind = scheme == &NODAL;
    double worst = 0;
    for (size_t node = ARC + 1; node < ARC + ALONG; node++) {
        const flexy_point a = flexy_node_point(ring.model, node - behind),
                          b = flexy_node_point(ring.model, node + 1);
        const double share = (STRETCH - 1) / (double)(1 + behind);
        const double p = -(c.lambda + 2 * c.mu) * share * (b.rest[1] - a.rest[1]),
                     q = c.lambda * share * (b.rest[0] - a.rest[0]);
        const double exact[2] = {p * cos(TURN) - q * sin(TURN), p * sin(TURN) + q * cos(TURN)};
        worst = larger(worst, largest_difference(2, f + 2 * node, exact) / hypot(p, q));
    }
    test_body_free(&ring);
    return worst;
}

/* Under a uniform stress the covariant second derivative vanishes, and the scheme's force on a face
 * comes from its first differences alone, with no Christoffel symbol. */
static void first_derivative(case_run *t) {
    json_t *table = table_new(t->result, "first-derivative",
                              "The ring, stretched along x, turned and moved: the error of the "
                              "scheme's forces on the outer arc, from partial first derivatives.",
                              "scheme:Scheme|error:Relative error");
    EACH_VARIANT(scheme, &NODAL, &ORIGINAL_COVARIANT) {
        const double error = face_force_error(t, scheme);
        table_row(table, "%s %.1e", scheme->pen.label, error);
        check_below(t, TEXT("first-derivative.%s", scheme->name), error, 1e-12,
                    "U vanishes at the aligned point, and its Christoffel term with it");
    }
}

static void run(case_run *t) {
    hanging(t);
    second_order(t);
    predictions(t);
    readings(t);
    shapes(t);
    straight_rod(t);
    first_derivative(t);
    thick_ring(t);
}

const verification_case curved_rod_case = {
    .name = "curved-rod",
    .question = "On a curved grid, which second derivative gives the true equilibrium?",
    .setup =
        "A quarter ring of mean radius 1 and depth 0.2, in plane stress on 8n × n cells, hangs "
        "from "
        "a frictionless pin at the middle of one end, under a weight of 1e-5 per volume (1e-8 for "
        "the order of nodal). Statics "
        "puts its centre of mass under the pin. The controls are a straight rod, where the "
        "derivatives must agree, and a quarter of Lamé's ring of radii 1 and 2 under pressure.",
    .run = run,
};
