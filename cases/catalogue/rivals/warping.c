/* Stiffness warping leaves out the stiffness that the stress gives. On a column that is the share
 * P / P_cr of the whole, and so much of the error is left by each iteration. */
#include "cases/catalogue/rivals/rivals.h"
#include "reports/progress.h"

#include <stdlib.h>
#include <string.h>

static const box_shape COLUMN = {{0, -0.01, 0}, {1, 0.01, 0}};

/* With a slight side load. */
static test_body loaded_column(case_run *t, flexy_tangent tangent, double share_of_euler) {
    const double euler = M_PI * M_PI / 4 * pow(2 * COLUMN.high[1], 3) / 12;
    flexy_problem problem = box_problem(&COLUMN, (cells){2, {8, 1}}, &DEGREE[3]);
    problem.material.poisson = 0;
    problem.method.tangent = tangent;
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {
        {FLEXY_FORCE, flexy_face(0, 1), {{-share_of_euler * euler, 1e-3 * euler}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    return test_body_solved(t, &problem, 1);
}

/* One iteration, which is all that so loose a tolerance asks. False if it took more. */
static bool iterate_once(test_body *body) {
    flexy_static_options once = flexy_static_defaults();
    once.tolerance = 0.9;
    const uint64_t before = flexy_work_done(body->state).iterations;
    return flexy_solve_static(body->state, &once, NULL) == FLEXY_OK &&
           flexy_work_done(body->state).iterations == before + 1;
}

/* From a tenth too far. Returns the share of the error that the last iteration left. */
static double follow(test_body *body, const double *settled, const work_curve *curve, int count) {
    for (size_t dof = 0; dof < body->dofs; dof++)
        body->spare[dof] = 1.1 * settled[dof];
    flexy_state_set(body->state, body->spare, NULL);
    const double size = largest_difference(body->dofs, settled, NULL), start = seconds_now();
    double error = 0.1, before = NAN;
    for (int k = 1; k <= count; k++) {
        before = error;
        error =
            iterate_once(body)
                ? largest_difference(body->dofs, flexy_displacement(body->state), settled) / size
                : NAN;
        if (curve)
            record_outcome(curve, "half of Euler's load",
                           (outcome){error, k, seconds_now() - start});
    }
    return error / before;
}

void check_warping(case_run *t) {
    static const double shares[] = {-0.7, 0.25, 0.5, 0.8};
    json_t *table = table_new(
        t->result, "warping",
        "Newton's method on a column under a share of Euler's load, which is negative in tension: "
        "the iterations with each tangent, and the share of the error that a warped one leaves.",
        "load:Share of Euler's load|exact:Exact|warped:Warped|rate:Share left");
    const work_curve curves[2] = {work_curve_new(t, TANGENTS, pen_like(LOCAL.pen, "exact", 0)),
                                  work_curve_new(t, TANGENTS, (pen){"warped", VERMILION, 2})};
    for (int k = 0; k < COUNT(shares); k++) {
        test_body exact = loaded_column(t, FLEXY_TANGENT_EXACT, shares[k]);
        test_body warped = loaded_column(t, FLEXY_TANGENT_WARPED, shares[k]);
        double *settled = case_allocate(t, exact.dofs, sizeof *settled);
        memcpy(settled, flexy_displacement(exact.state), exact.dofs * sizeof *settled);
        table_row(table, "%.2f %d %d", shares[k], (int)flexy_work_done(exact.state).iterations,
                  (int)flexy_work_done(warped.state).iterations);
        check_below(t, TEXT("warped.equilibrium.%g", shares[k]),
                    largest_difference(exact.dofs, flexy_displacement(warped.state), settled) /
                        largest_difference(exact.dofs, settled, NULL),
                    1e-8, "the force is unchanged, and so is the equilibrium");
        const bool is_drawn = shares[k] == 0.5;
        const double rate = follow(&warped, settled, is_drawn ? &curves[1] : NULL, 8);
        if (is_drawn)
            follow(&exact, settled, &curves[0], 2);
        table_extend(table, "%.4f", rate);
        check_near(
            t, TEXT("warped.rate.%g", shares[k]), rate, fabs(shares[k]), 0.01,
            "an iteration leaves the share |P|/P_cr of the error in the first buckling mode");
        free(settled);
        test_body_free(&exact);
        test_body_free(&warped);
    }
    FINDING(t,
            "Stiffness warping finds the same equilibrium, but each iteration leaves the share "
            "|P|/P_cr of the error. So it cannot converge past Euler's load, in tension either.");
}
