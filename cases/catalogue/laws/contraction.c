#include "cases/catalogue/laws/contraction.h"

#include "cases/catalogue/laws/material_test.h"
#include "cases/harness/harness.h"

static const double SLIGHT = 1e-6;

static double poisson_of(case_run *t, refinement_level at, double given) {
    return (1 - pull(t, at, given, 1 + SLIGHT).lateral) / SLIGHT;
}

static double springs_modulus_error(case_run *t, refinement_level at) {
    return fabs(pull(t, at, 0.3, 1 + SLIGHT).force / SLIGHT - 1);
}

void poisson_ratios(case_run *t, const method_list *laws) {
    json_t *table = table_new(t->result, "poisson",
                              "Poisson's ratio as measured in 2D, for each one that is asked for.",
                              "method:Method|low:ν = 0|middle:ν = 0.3|high:ν = 0.45");
    static const double asked[] = {0, 0.3, 0.45};
    for (int m = 0; m < laws->count + 2; m++) {
        const variant *method = m < laws->count    ? &laws->each[m]
                                : m == laws->count ? &SIMPLEX
                                                   : &SPRINGS;
        const bool springs = method == &SPRINGS,
                   uncoupled = method->law == flexy_law_named("metric") ||
                               method->law == flexy_law_named("arap");
        table_row(table, "%s", method->pen.label);
        double miss = 0;
        for (int k = 0; k < COUNT(asked); k++) {
            const double found =
                poisson_of(t, (refinement_level){method, 2, springs ? 32 : 1}, asked[k]);
            table_extend(table, "%.4f", found);
            miss = larger(miss, fabs(found - (springs     ? lattice_poisson(2)
                                              : uncoupled ? 0
                                                          : asked[k])));
        }
        check_below(t, TEXT("poisson.%s", method->name), miss, springs ? 1.0 / 32 : 10 * SLIGHT,
                    springs     ? "the lattice fixes it, but for a surface layer of one cell in 32"
                    : uncoupled ? "nothing couples one stretch to another"
                                : "at small strain the law is Hooke's");
    }
    for (int dim = 2; dim <= 3; dim++) {
        const probe_value s = stress_under(t, (refinement_level){&SPRINGS, dim, 4},
                                           (matrix){{{1 + SLIGHT, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
        check_near(t, TEXT("lattice.%dd", dim), s.v[4] / s.v[0], lattice_side_stress(dim), 1e-5,
                   "the sum over one cell's springs");
    }
    const refinement_report errors =
        refinement_report_new(t, "springs", "The springs' modulus in tension, against E.",
                              "Cells along a side, n", "Relative error");
    const refinement_result modulus =
        run_refinement(t, errors, (refinement){&SPRINGS, 2, 4, 4, springs_modulus_error});
    check_order(t, "modulus.springs", modulus, 1, 1.5, "the surface layer is one cell deep");
    series_slope(modulus.series, 1, false);
    FINDING(t,
            "Springs can be calibrated to E, here within %.1f%%, but their Poisson ratio tends to "
            "%.3f in 2D and %.3f in 3D whatever is asked for, and that of metric and arap is 0.",
            100 * modulus.finest, lattice_poisson(2), lattice_poisson(3));
}

void locking(case_run *t) {
    const char *caption = "A thick ring's response to pressure, over Lamé's, as ν nears 0.5.";
    json_t *table = table_new(t->result, "locking", caption,
                              "method:Method|a:ν = 0.4|b:0.49|c:0.499|d:0.4999|e:0.49999");
    json_t *panel = figure_plot(figure_new(t->result, "locking-plot", caption, 1), NULL,
                                (axis){"0.5 − ν", LOG10}, (axis){"Displacement / exact"});
    double response[5];
    int count = 0;
    EACH_VARIANT(scheme, &SIMPLEX, &DEGREE[1], &NODAL, &DEGREE[2], &DEGREE[4]) {
        json_t *series = panel_series(panel, scheme->pen, MARKED_LINE);
        table_row(table, "%s", scheme->pen.label);
        const int n = 8 / (scheme->options.degree ? scheme->options.degree : 1);
        for (int k = 1; k <= 5; k++) {
            response[count] = ring_response(t, (refinement_level){scheme, 2, n}, 0.5 - pow(10, -k));
            table_extend(table, "%.4f", response[count]);
            series_point(series, pow(10, -k), response[count]);
        }
        count++;
    }
    const char *locks = "linear cells have too few motions that keep their volume";
    check_behaviour(t, "locking.simplex", response[0], 0, 0.5, locks);
    check_behaviour(t, "locking.degree-1", response[1], 0, 0.5, locks);
    check_above(t, "locking.degree-4", (1 - response[3]) / fabs(1 - response[4]), 2,
                "on the same nodes, a higher degree has more of them");
    FINDING(t,
            "At ν = 0.49999, on the same 17 × 9 nodes, degree 1 gives %.1f%% of the true "
            "displacement, degree 2 %.0f%% and degree 4 %.1f%%.",
            100 * response[1], 100 * response[3], 100 * response[4]);
}
