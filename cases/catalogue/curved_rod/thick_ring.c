#include "cases/catalogue/curved_rod/thick_ring.h"

#include "cases/harness/harness.h"
#include "reference/thesis.h"

static const pressed_ring LAME = {1, 2, 1, 0.3, 1e-3};

static void inflated(const flexy_point *point, const void *terms, double x[3]) {
    const double radius = hypot(point->rest[0], point->rest[1]);
    const double u =
        terms ? thesis_ring_displacement(&LAME, *(const christoffel_terms *)terms, radius)
              : ring_radial_displacement(&LAME, radius);
    for (int i = 0; i < 2; i++)
        x[i] *= 1 + u / radius;
}

/* Against Lamé's solution, or with a context against that of the scheme's own equation. */
static double ring_error(case_run *t, refinement_level at) {
    const quarter_ring shape = {LAME.inner, LAME.outer, 0};
    flexy_problem problem = ring_problem(&shape, (cells){2, {at.n, at.n}}, at.method);
    variant_apply(&CLASSICAL, &problem);
    const flexy_support mirrors[] = {{flexy_face(0, 0), {true, false}},
                                     {flexy_face(0, 1), {false, true}}};
    const flexy_load pressure[] = {{FLEXY_PRESSURE, flexy_face(1, 0), {{LAME.pressure}}}};
    SUPPORT(problem, mirrors);
    LOAD(problem, pressure);
    test_body ring = test_body_solved(t, &problem, 1);
    const double error =
        largest_error(&ring, inflated, at.context) / ring_radial_displacement(&LAME, LAME.inner);
    test_body_free(&ring);
    return error;
}

void thick_ring(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "lame",
        "Lamé's ring: the largest error, over the largest displacement. An own limit is "
        "the exact solution of the wrong equation that a method tends to.",
        "Cells each way, n", "Relative error");
    case_part(t, UNLESS_QUICK);
    const refinement_result found =
        run_refinement(t, errors, (refinement){&NODAL, 2, 8, 5, ring_error});
    series_slope(found.series, 2, false);
    check_order(t, "lame.covariant", found, 2, 2.5, "at small strain nodal is of order 2");
    case_part(t, ALWAYS);
    check_order(t, "lame.degree-2",
                run_refinement(t, errors, (refinement){&DEGREE[2], 2, 4, 4, ring_error}), 3, 4.5,
                "degree + 1; at the nodes it may reach twice the degree");
    case_part(t, UNLESS_QUICK);
    EACH_VARIANT(scheme, &PARTIAL, &PRINTED) {
        check_not_converging(t, TEXT("lame.%s", scheme->name),
                             run_refinement(t, errors, (refinement){scheme, 2, 8, 5, ring_error}),
                             "it solves another equation");
        const christoffel_terms terms =
            scheme == &PARTIAL ? NO_CHRISTOFFEL_TERM : BOTH_CHRISTOFFEL_TERMS;
        variant own = *scheme;
        own.pen =
            pen_like(scheme->pen, scheme == &PARTIAL ? "partial, own limit" : "printed, own limit",
                     scheme->pen.mark + 1);
        const refinement_result limit =
            run_refinement(t, errors, (refinement){&own, 2, 8, 4, ring_error, &terms});
        series_slope(scheme == &PRINTED ? limit.series : NULL, 1, false);
        check_order(t, TEXT("lame.own-limit.%s", scheme->name), limit, 1, 1.2,
                    "its own radial equation in closed form; a face lacks part of the false force");
    }
}
