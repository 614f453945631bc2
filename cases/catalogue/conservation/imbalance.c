#include "cases/catalogue/conservation/imbalance.h"

#include "cases/catalogue/conservation/tumble.h"
#include "cases/harness/harness.h"
#include "cases/harness/imposed_motion.h"

#include <gsl/gsl_integration.h>

static const double STRAIN = 0.1;

static void vibrated(const flexy_point *point, const void *amplitude, double x[3]) {
    double shape[3];
    tumble_vibration(2, point->rest, shape);
    for (int i = 0; i < 2; i++)
        x[i] += *(const double *)amplitude * shape[i];
}

/* Over E × the strain's size × the block's depth. */
static double net_force(case_run *t, const variant *scheme, int n, double amplitude) {
    const flexy_problem problem = tumbling_block(scheme, (cells){2, {2 * n, n}});
    test_body body = test_body_new(t, &problem);
    test_body_place(&body, vibrated, &amplitude);
    const double *f = test_body_force(&body);
    double sum[2] = {0};
    for (size_t dof = 0; dof < body.dofs; dof++)
        sum[dof % 2] += f[dof];
    test_body_free(&body);
    return hypot(sum[0], sum[1]) / amplitude;
}

static double net_force_by_grid(case_run *t, refinement_level at) {
    return net_force(t, at.method, at.n, STRAIN);
}

static double net_force_by_strain(case_run *t, refinement_level at) {
    return net_force(t, at.method, 32, 1.0 / at.n);
}

/* As vibrated(), with the gradient by central differences. */
static placement vibration(int dim, const double X[3]) {
    const double step = 1e-5;
    placement at = {.F = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    for (int k = 0; k < 2 * dim; k++) {
        double moved[3] = {X[0], X[1]}, shape[3];
        const double sign = k % 2 ? 1 : -1;
        moved[k / 2] += sign * step;
        tumble_vibration(dim, moved, shape);
        for (int i = 0; i < dim; i++)
            at.F.m[i][k / 2] += sign * STRAIN * shape[i] / (2 * step);
    }
    return at;
}

static matrix hooke_stress(const void *solid, matrix F) {
    return exact_stress(solid, F);
}

/* The faces give minus the integral of Div P, so what is left is the interior's excess over it. */
static double limiting_net_force(const variant *scheme) {
    enum { POINTS = 12 };
    const flexy_problem problem = tumbling_block(scheme, (cells){2, {2, 1}});
    const exact_solid solid = solid_of(&problem);
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(POINTS);
    double sum[2] = {0};
    for (size_t p = 0; rule && p < (size_t)POINTS * POINTS; p++) {
        double X[3] = {0}, weight[2], own[3], true_force[3];
        gsl_integration_glfixed_point(-1, 1, p % POINTS, &X[0], &weight[0], rule);
        gsl_integration_glfixed_point(-0.5, 0.5, p / POINTS, &X[1], &weight[1], rule);
        (scheme == &NODAL ? frozen_navier_force : simplified_force)(vibration, 2, solid.constants,
                                                                    X, own);
        stress_divergence(vibration, 2, (stress_rule){hooke_stress, &solid}, X, true_force);
        for (int i = 0; i < 2; i++)
            sum[i] += weight[0] * weight[1] * (own[i] - true_force[i]);
    }
    gsl_integration_glfixed_table_free(rule);
    return hypot(sum[0], sum[1]) / STRAIN;
}

void force_imbalance(case_run *t) {
    const char *label = "Net force / (E × strain × depth)";
    const refinement_report grids = refinement_report_new(
        t, "net-force-by-grid", "The sum of the internal forces, at a smooth strain of about 0.1.",
        THROUGH_DEPTH, label);
    const refinement_report strains =
        refinement_report_new(t, "net-force-by-strain", "The same sum, at a strain of about 1/n.",
                              "1 / strain, n", label);
    case_part(t, ALWAYS);
    EACH_VARIANT(scheme, &NODAL, &ORIGINAL) {
        const refinement_result fine = run_refinement(
            t, grids, (refinement){scheme, 2, 8, 4, net_force_by_grid, .has_limit = true});
        check_near(t, TEXT("net-force.grid.%s", scheme->name), fine.trend.extrapolated,
                   limiting_net_force(scheme), 0.01,
                   "the integral of the scheme's continuous force, less that of Div P");
        const refinement_result found =
            run_refinement(t, strains, (refinement){scheme, 2, 8, 4, net_force_by_strain});
        if (scheme == &ORIGINAL) {
            check_not_converging(t, "net-force.strain.original", found,
                                 "its interior and its faces obey different laws at any strain");
            continue;
        }
        series_slope(found.series, 1, false);
        check_order(t, "net-force.strain.nodal", found, 1, 1.2,
                    "what is lost is stress × curvature, of second order in the motion");
    }
    FINDING(t, "The internal forces of nodal do not sum to zero on any grid, but the excess is of "
               "second order, and fades in small motion. That of original does not fade. Taking "
               "the force from the energy, as variational does, mends both.");
}
