#include "cases/catalogue/integrators/pendulum.h"
#include "cases/harness/harness.h"
#include "reference/oscillator.h"

static const double SOFT = 1e3;

typedef struct {
    double error, amplitude;
} period_end;

/* One period of a clamped block's lowest mode, in n steps. It should end where it began. */
static period_end one_period(case_run *t, refinement_level at) {
    static const box_shape block = {{0, 0, 0}, {1, 1, 1.2}};
    flexy_problem problem = box_problem(&block, (cells){at.dim, {2, 2, 2}}, &DEGREE[1]);
    variant_apply(&CLASSICAL, &problem);
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    SUPPORT(problem, wall);
    test_body body = test_body_new(t, &problem);
    double frequency = NAN;
    flexy_error error;
    case_require(t, flexy_solve_modes(body.state, 1, &frequency, body.spare, &error), &error);
    flexy_state_set(body.state, body.spare, NULL);
    flexy_dynamic_options options = options_for(at.context, 1 / frequency, 1e-6);
    options.step = options.end / at.n;
    test_body_move(&body, &options);
    const double *u = flexy_displacement(body.state);
    const double speed =
        largest_difference(body.dofs, flexy_velocity(body.state), NULL) / (2 * M_PI * frequency);
    const period_end end = {hypot(largest_difference(body.dofs, u, body.spare), speed),
                            hypot(largest_difference(body.dofs, u, NULL), speed)};
    test_body_free(&body);
    return end;
}

static double period_error(case_run *t, refinement_level at) {
    return one_period(t, at).error;
}

static void orders(case_run *t, const stepping *rk45, const stepping *implicit) {
    const refinement_report errors =
        refinement_report_new(t, "order", "The error after one period of a mode of amplitude 1.",
                              "Steps a period, n", "Error");
    for (const stepping *how = rk45; how; how = how == rk45 ? implicit : NULL) {
        const int order = flexy_integrator_named(how->integrator)->order;
        for (int dim = 2; dim <= 3; dim++) {
            const refinement_result found =
                run_refinement(t, errors, (refinement){&how->look, dim, 32, 4, period_error, how});
            series_slope(found.series, order, false);
            check_order(t, TEXT("order.%s.%dd", how->look.name, dim), found, order, order + 0.2,
                        "the integrator's order");
        }
    }
    check_near(t, "amplitude.implicit-euler",
               one_period(t, (refinement_level){NULL, 2, 20, implicit}).amplitude,
               backward_euler_amplitude(2 * M_PI, 1.0 / 20, 20), 1e-9,
               "each step keeps (1 + ω²h²)^(−1/2) of the amplitude");
}

static void oracle(case_run *t, const stepping *implicit) {
    test_body ours = pendulum(t, 100, true), dense = pendulum(t, 100, true);
    flexy_dynamic_options options = options_for(implicit, 0.5, 1e-6);
    options.step = 0.0025;
    test_body_move(&ours, &options);
    options.integrator = flexy_integrator_named("rk1imp");
    options.step *= 2;
    test_body_move(&dense, &options);
    check_below(t, "oracle.rk1imp",
                largest_difference(ours.dofs, flexy_displacement(ours.state),
                                   flexy_displacement(dense.state)),
                1e-9, "one step of rk1imp is two of backward Euler");
    test_body_free(&ours);
    test_body_free(&dense);
}

static void precision(case_run *t, const stepping methods[3]) {
    const char *caption =
        "Work against precision in an undamped swing, at E = 1000. The error is the "
        "largest change of energy, over weight × length.";
    json_t *table = table_new(t->result, "precision", caption,
                              "method:Method|tolerance:Tolerance|error:Error|work:Work|rejected:"
                              "Rejected steps|seconds:Seconds");
    json_t *panel =
        figure_plot(figure_new(t->result, "precision-plot", caption, 1), NULL,
                    (axis){"Work (force evaluations)", LOG10}, (axis){"Error of energy", LOG10});
    json_t *history = figure_plot(
        figure_new(t->result, "energy",
                   "The change of energy over a longer swing, at tolerance 1e-5.", 1),
        NULL, (axis){"Time", LINEAR}, (axis){"|Change of energy| / (weight × length)", LOG10});
    for (const stepping *how = methods; how < methods + 3; how++) {
        const bool is_implicit = how == methods + 2;
        json_t *series = panel_series(panel, how->look.pen, MARKED_LINE);
        double first = NAN, last = NAN;
        for (int digits = is_implicit ? 2 : 4; digits <= (is_implicit ? 6 : 8); digits++) {
            const swing log = let_swing(t, how, SOFT, false, pow(10, -digits), NULL);
            table_row(table, "%s %.0e %.1e %d %d %.3f", how->look.pen.label, pow(10, -digits),
                      log.drift, log.work, log.rejected, log.seconds);
            series_point(series, log.work, log.drift);
            first = isnan(first) ? log.drift : first;
            last = log.drift;
        }
        check_below(t, TEXT("precision.%s", how->look.name), last / first, is_implicit ? 0.1 : 0.01,
                    "the error goes as the tolerance to the power 1 for rk45, and 1/2 at order 1; "
                    "over four decades it must show half of that");
        if (!t->quick)
            let_swing(t, how, SOFT, false, 1e-5, panel_series(history, how->look.pen, LINE));
    }
}

static void cost(case_run *t, const stepping methods[3]) {
    enum { DECADES = 6 };
    const char *caption = "The cost of a damped swing as the bar stiffens, at tolerance 1e-5.";
    json_t *table = table_new(t->result, "cost",
                              TEXT("%s The angle is measured from a rigid pendulum's.", caption),
                              "method:Method|young:E|work:Work|seconds:Seconds|angle:Angle (rad)");
    json_t *panel =
        figure_plot(figure_new(t->result, "cost-plot", caption, 1), NULL,
                    (axis){"Young's modulus, E", LOG10}, (axis){"Work (force evaluations)", LOG10});
    case_part(t, UNLESS_QUICK);
    swing log[3][DECADES + 1] = {{{0}}};
    for (int m = 0; m < 3; m++) {
        json_t *series = panel_series(panel, methods[m].look.pen, MARKED_LINE);
        for (int k = 0; k <= DECADES && !t->skipping; k++) {
            const double young = 100 * pow(10, k);
            const swing *one = &log[m][k];
            log[m][k] = let_swing(t, &methods[m], young, true, 1e-5, NULL);
            table_row(table, "%s %.0e %d %.3f %.1e", methods[m].look.pen.label, young, one->work,
                      one->seconds, one->miss);
            series_point(series, young, one->work);
        }
        const double growth =
            log10((double)log[m][DECADES].work / fmax(1, log[m][DECADES - 2].work)) / 2;
        check_within(t, TEXT("cost.%s", methods[m].look.name), growth, m < 2 ? 0.45 : -0.25,
                     m < 2 ? 0.55 : 0.25,
                     m < 2 ? "a stable explicit step shrinks as 1/√E"
                           : "an implicit step need not shrink with E");
        check_below(t, TEXT("rigid.%s", methods[m].look.name), fabs(log[m][DECADES].miss),
                    m < 2 ? 5e-5 : 5e-3,
                    "a stiff bar swings as a rigid pendulum; at order 1, to about √tolerance");
    }
    double crossing = NAN;
    for (int k = DECADES; k > 0 && log[2][k].work < log[0][k].work; k--) {
        const double above = log10((double)log[0][k].work / log[2][k].work);
        const double below = log10((double)log[0][k - 1].work / log[2][k - 1].work);
        crossing = 100 * pow(10, k - above / (above - below));
    }
    const double ratio = t->skipping || isnan(crossing)
                             ? NAN
                             : (double)let_swing(t, &methods[2], crossing, true, 1e-5, NULL).work /
                                   let_swing(t, &methods[0], crossing, true, 1e-5, NULL).work;
    check_near(t, "cost.crossing", ratio, 1, 0.1,
               "both costs are powers of E, so they are equal where their lines cross");
    FINDING(
        t,
        "At equal tolerance, implicit-euler takes less work than rk45 above E = %.1e, in units of "
        "density × gravity × length; but it is of order 1, and far less accurate.",
        crossing);
}

/* Nothing here can gain energy, so a gain is the step control's doing. */
static void robustness(case_run *t, const stepping methods[2]) {
    json_t *table =
        table_new(t->result, "robustness",
                  "The largest gain of energy under each step control, over weight × length, at "
                  "tolerance 1e-5: in "
                  "the swing, and in a fall on to a floor at E = 1000. ∞ marks a run that blew up.",
                  "motion:Motion|damping:Damping|standard:GSL's control|original:The thesis's");
    const char *const motions[] = {"swing, E = 100", "swing, E = 1e6", "fall, 2000 frames",
                                   "fall, 10 frames"};
    const char *const names[] = {"swing.soft", "swing.stiff", "fall.short-frames",
                                 "fall.long-frames"};
    int failures = 0;
    for (int m = 0; m < 4; m++) {
        for (int damped = 1; damped >= 0; damped--) {
            double gain[2];
            for (int c = 0; c < 2; c++)
                gain[c] = (m < 2 ? let_swing(t, &methods[c], m ? 1e6 : 100, damped, 1e-5, NULL)
                                 : let_fall(t, &methods[c], damped, m == 2 ? 2000 : 10))
                              .gain;
            table_row(table, "%s %s %.1e %.1e", motions[m], damped ? "yes" : "no", gain[0],
                      gain[1]);
            const phrase name = phrase_of("%s.%s", names[m], damped ? "damped" : "undamped");
            check_below(t, TEXT("gain.rk45.%s", name.text), gain[0], 1e-2,
                        "a step whose error is too large is taken again");
            const phrase lagged = phrase_of("gain.original-control.%s", name.text);
            if (m == 3)
                check_above(t, lagged.text, gain[1], 1,
                            "free fall has no error, so the step grows to a frame, and is not "
                            "taken back when it meets the floor");
            else
                check_within(t, lagged.text, gain[1], 0, 1e-2,
                             "where the error changes little from step to step, a lag of one does "
                             "no harm");
            failures += damped && !(gain[1] <= 1e-2);
        }
    }
    case_measure(t, "failures.original-control", failures);
    FINDING(
        t,
        "The thesis's step control, which never takes a step back, is as robust as GSL's in smooth "
        "motion, damped or "
        "not. It fails where a fall ends on a floor, unless something else keeps the step short.");
}

static void run(case_run *t) {
    const stepping methods[3] = {
        {{"rk45", integrator_pen("rk45")}, "rk45"},
        {{"original-control", RK45_ORIGINAL}, "rk45", FLEXY_CONTROL_ORIGINAL},
        {{"implicit-euler", integrator_pen("implicit-euler")}, "implicit-euler"}};
    orders(t, &methods[0], &methods[2]);
    oracle(t, &methods[2]);
    precision(t, methods);
    robustness(t, methods);
    cost(t, methods);
}

const verification_case integrators_case = {
    .name = "integrators",
    .question = "Do the integrators keep their orders, and what does a stiff body cost?",
    .setup =
        "A clamped block vibrates in the lowest mode of its own discrete linear equations, so that "
        "all error is the integrator's. Then a 1 × 0.2 bar, pinned at a corner, is released level "
        "under unit gravity and swings for unit time. Work counts force evaluations, and 18 for "
        "each tangent with its factorisation.",
    .run = run,
    .test_integrator = test_integrator_steps,
};
