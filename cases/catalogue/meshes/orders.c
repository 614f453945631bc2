/* Orders of convergence on straight-sided meshes. */
#include "cases/catalogue/meshes/parts.h"

static error_norms winding_error(case_run *t, element_choice e, int n) {
    document store = {0};
    imposed task = {winding_motion};
    test_body body = imposed_on_mesh(t, &store, &task, e.degree, bar_plan(e.family, n));
    const error_norms error = error_on_mesh(&body, winding_motion);
    test_body_free(&body);
    document_free(&store);
    return error;
}

void manufactured_orders(case_run *t) {
    mesh_report on = mesh_report_new(
        t, "orders", "Relative errors of the manufactured motion, on irregular meshes.", "L2 error",
        true, 2);
    double miss = 0;
    EACH_ELEMENT(e) {
        const bool is_solid = e.family->dim == 3;
        if (is_solid && e.degree > 3)
            continue;
        case_part(t, e.family == &FAMILY[MIXED_CELLS] ? ALWAYS : UNLESS_QUICK);
        const int first = is_solid || e.degree > 3 ? 0 : e.degree == 1 ? 3 : 1;
        refinement_result found[2];
        run_mesh_study(
            t, &on, (mesh_study){e, first, is_solid && e.degree > 1 ? 2 : 3, winding_error}, found);
        for (int norm = 0; norm < 2; norm++) {
            const int order = e.degree + 1 - norm;
            check_order(t, TEXT("%s.%s.%d", norm ? "h1" : "l2", e.family->name, e.degree),
                        found[norm], order, order + 0.5,
                        "the order of interpolation by the element's polynomials");
            miss = t->skipping ? miss : larger(miss, fabs(found[norm].trend.order - order));
        }
        if (found[0].series)
            series_free_slope(found[0].series, e.degree + 1);
    }
    case_part(t, ALWAYS);
    FINDING(t,
            "On irregular meshes, at large rotation, the error falls at order degree + 1 in L2 and "
            "degree in H1. No measured order is more than %.2f from these.",
            miss);
}

/* As long as the bar, and one tile across. */
static void strip_map(const flexy_point *point, const void *n, double X[3]) {
    for (int a = 0; a < 3; a++)
        X[a] = point->box[a] * (IMPOSED_BAR.high[a] - IMPOSED_BAR.low[a]) *
               (a == 0 ? 1 : 2.0 / *(const int *)n);
}

/* Between rollers, the lowest mode is a quarter of a pressure wave. */
static error_norms frequency_error(case_run *t, element_choice e, int n) {
    static const char *const ROLLERS[] = {"u0", "v0", "v1", "w0", "w1"};
    document store = {0};
    flexy_problem problem = mesh_problem(
        &store, e.degree,
        (mesh_plan){e.family, {2 * n, 2, 2}, {.function = strip_map, .context = &n}, 1});
    flexy_support rollers[COUNT(ROLLERS)];
    for (int k = 0; k < COUNT(ROLLERS); k++) {
        flexy_selection *face = document_take(&store, 1, sizeof *face);
        *face = (flexy_selection){sizeof *face, ROLLERS[k], .is_roller = true};
        rollers[k] = (flexy_support){.selection = face};
    }
    problem.supports = rollers;
    problem.support_count = 2 * (size_t)e.family->dim - 1;
    test_body body = test_body_new(t, &problem);
    double frequency;
    flexy_error error;
    case_require(t, flexy_solve_modes(body.state, 1, &frequency, NULL, &error), &error);
    test_body_free(&body);
    document_free(&store);
    const lame_constants c = solid_constants(problem.material.young, problem.material.poisson);
    const double length = IMPOSED_BAR.high[0] - IMPOSED_BAR.low[0];
    return (error_norms){fabs(frequency * 4 * length / sqrt(c.lambda + 2 * c.mu) - 1), NAN};
}

void lumped_frequencies(case_run *t) {
    mesh_report on = mesh_report_new(t, "frequency",
                                     "The relative error of the lowest frequency of a strip of 2n "
                                     "× 2 (× 2) cells between rollers.",
                                     "Error of frequency", false, 2);
    double triangles = NAN, quadrilaterals = NAN;
    EACH_ELEMENT(e) {
        const bool is_simplex = e.family->simplices > 0;
        if (e.family == &FAMILY[MIXED_CELLS] || e.family == &FAMILY[HEXAHEDRA] || e.degree < 2 ||
            e.degree > 2 + is_simplex)
            continue;
        case_part(t, e.family->dim == 2 ? ALWAYS : UNLESS_QUICK);
        refinement_result found[2];
        /* The ends add an error of the third order, which on triangles fades late. */
        run_mesh_study(t, &on,
                       (mesh_study){e,
                                    e.family == &FAMILY[TRIANGLES] ? 8
                                    : is_simplex                   ? 3
                                                                   : 1,
                                    3, frequency_error},
                       found);
        const int order = is_simplex ? 2 : 2 * e.degree;
        check_order(t, TEXT("frequency.%s.%d", e.family->name, e.degree), found[0], order,
                    order + 0.5,
                    is_simplex ? "a scaled diagonal is a rule of quadrature that is exact only for "
                                 "linear functions"
                               : "Lobatto's masses keep the order of the consistent ones");
        if (e.degree == 2 && e.family->dim == 2)
            *(is_simplex ? &triangles : &quadrilaterals) = found[0].trend.order;
    }
    case_part(t, ALWAYS);
    FINDING(t,
            "The lumped mass of a simplex holds its frequencies, and so its motion, to the second "
            "order at any degree: at degree 2 triangles show %.1f, and quadrilaterals %.1f.",
            triangles, quadrilaterals);
}
