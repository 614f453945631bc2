#include "reference/spin_up.h"
#include "cases/harness/harness.h"

#include <stdlib.h>

static const spun_beam BEAM = {10, 2.8e7, 1.4e4, 1.2, 6, 15};

enum { FRAMES = 1000 };
static const double INTERVAL = 0.02;

/* Ritz's beam is linear in the lag. Its largest slope is under 0.1, and what it leaves out is of
 * the order of that square. */
static const double NONLINEARITY = 0.01;

typedef struct {
    double lag[FRAMES + 1], extension[FRAMES + 1];
    int frames; /* that were reached */
    const test_body *body;
} tip_history;

static void on_hub(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    const double angle = hub_angle(&BEAM, point->time);
    u[0] = -point->rest[1] * sin(angle);
    u[1] = point->rest[1] * (cos(angle) - 1);
}

static bool follow_tip(flexy_state *state, void *context) {
    tip_history *tip = context;
    const double angle = hub_angle(&BEAM, flexy_time(state));
    const probe_value x = test_body_probe(tip->body, FLEXY_POSITION, flexy_face(0, 1));
    tip->lag[tip->frames] = x.v[0] * sin(angle) - x.v[1] * cos(angle);
    tip->extension[tip->frames] = x.v[0] * cos(angle) + x.v[1] * sin(angle) - BEAM.length;
    return fabs(tip->lag[tip->frames++]) < BEAM.length / 2;
}

/* The trapezoidal rule's family takes the force on the circle. The midpoint rule takes it on the
 * chord, where the beam is shorter by far more than it stretches. */
static void spin(case_run *t, const variant *alignment, tip_history *tip) {
    const double depth = sqrt(12 * BEAM.bending_stiffness / BEAM.axial_stiffness);
    const box_shape strip = {{0, -depth / 2, 0}, {BEAM.length, depth / 2, 0}};
    const bool is_by_element = alignment == &ELEMENT; /* which wants many small ones */
    flexy_problem problem =
        box_problem(&strip, (cells){2, {is_by_element ? 8 : 3, 1}}, &DEGREE[is_by_element ? 3 : 4]);
    variant_apply(alignment, &problem);
    problem.material.young = BEAM.axial_stiffness / depth;
    problem.material.density = BEAM.mass / depth;
    problem.material.poisson = 0;
    const flexy_support hub[] = {{flexy_face(0, 0), .move = {.function = on_hub, .timed = true}}};
    SUPPORT(problem, hub);
    test_body body = test_body_new(t, &problem);
    *tip = (tip_history){.body = &body};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named("generalised-alpha");
    options.end = FRAMES * INTERVAL;
    options.frames = FRAMES;
    options.step = INTERVAL / 4;
    options.observer = follow_tip;
    options.context = tip;
    if (!t->skipping)
        test_body_try_move(&body, &options);
    test_body_free(&body);
    tip->body = NULL;
}

typedef struct {
    double lag, time;
} peak;

static peak peak_of(const double *lag, int count) {
    int at = 0;
    for (int k = 0; k < count; k++)
        at = lag[k] > lag[at] ? k : at;
    return (peak){count > FRAMES ? lag[at] : NAN, at * INTERVAL};
}

static double final_extension(const tip_history *tip) {
    const int first = (int)lround(BEAM.ramp / INTERVAL);
    double sum = tip->frames > FRAMES ? 0 : NAN;
    for (int k = first; k <= FRAMES; k++)
        sum += tip->extension[k];
    return sum / (FRAMES + 1 - first);
}

static void predict(case_run *t, tension_line line, double lag[FRAMES + 1]) {
    if (!spin_up_lag(&BEAM, line, INTERVAL, FRAMES + 1, lag))
        case_abandon(t, "Ritz's equations could not be integrated");
}

static void draw(json_t *panel, pen with, stroke how, const double *lag, int count) {
    json_t *series = panel_series(panel, with, how);
    const int first = how == LINE ? 0 : 7 * with.mark; /* so that markers do not hide each other */
    for (int k = first; k < count && fabs(lag[k]) < 0.8; k += how == LINE ? 2 : 70)
        series_point(series, k * INTERVAL, lag[k]);
}

/* Returns its largest lag. */
static double judge(case_run *t, const variant *alignment, tension_line line, double true_lag) {
    tip_history *tip = case_allocate(t, 1, sizeof *tip);
    double predicted[FRAMES + 1];
    spin(t, alignment, tip);
    predict(t, line, predicted);
    const peak found = peak_of(tip->lag, tip->frames), ritz = peak_of(predicted, FRAMES + 1);
    const double extension = final_extension(tip);
    const double gap = largest_difference(FRAMES + 1, tip->lag, predicted) / ritz.lag;
    if (!t->skipping) {
        table_row(table_named(t->result, "tip"), "%s %.4f %.2f %.4f %.3f %.3e", alignment->name,
                  found.lag, found.time, ritz.lag, found.lag / true_lag - 1, extension);
        json_t *panel = panel_named(t, "lag", 0);
        draw(panel, pen_like(alignment->pen, NULL, 0), LINE, predicted, FRAMES + 1);
        draw(panel, alignment->pen, MARKERS, tip->lag, tip->frames);
    }
    free(tip);
    const char *reason =
        line == ALONG_BEAM
            ? "Ritz's method with geometric stiffness, but for the slope's square"
            : "Ritz's method with the tension along one line, but for the slope's square";
    check_near(t, TEXT("lag.%s", alignment->name), found.lag, ritz.lag, NONLINEARITY, reason);
    check_below(t, TEXT("history.%s", alignment->name), gap, NONLINEARITY, reason);
    if (line == ALONG_BEAM) {
        check_near(t, TEXT("time.%s", alignment->name), found.time, ritz.time, NONLINEARITY,
                   reason);
        check_near(t, TEXT("extension.%s", alignment->name), extension, steady_extension(&BEAM),
                   0.01, "ρAω²L³/3EA, but for the square of the turn in a step");
    }
    return found.lag;
}

static void run(case_run *t) {
    table_new(t->result, "tip",
              "The tip's largest lag behind the hub, beside Ritz's for that alignment; its error "
              "against Ritz's with geometric stiffness; and the mean extension after t = 15.",
              "alignment:Alignment|lag:Largest lag|time:At time|predicted:Predicted|"
              "error:Relative error|extension:Extension");
    json_t *panel = figure_plot(
        figure_new(t->result, "lag",
                   "The tip's lag behind the hub: Ritz's method as lines, and measured as markers.",
                   1),
        NULL, (axis){"Time"}, (axis){"Lag of the tip"});
    double ritz[FRAMES + 1];
    predict(t, ALONG_HUB, ritz);
    draw(panel, pen_like(EXACT, "linear, in the hub's frame", 1), LINE, ritz, FRAMES + 1);
    predict(t, ALONG_BEAM, ritz);
    const double truth = peak_of(ritz, FRAMES + 1).lag;
    const double local = judge(t, &LOCAL, ALONG_BEAM, truth);
    case_part(t, UNLESS_QUICK);
    judge(t, &ELEMENT, ALONG_BEAM, truth);
    const double global = judge(t, &GLOBAL, ALONG_CHORD, truth);
    const double hybrid = judge(t, &HYBRID, ALONG_MEAN_AXIS, truth);
    FINDING(t,
            "Under local the tip lags by %.3f at the most, against Ritz's %.3f. A linear beam in "
            "the hub's frame diverges past a speed of %.2f. global and hybrid do not, since their "
            "frame turns the tension with it, but they lag by %.3f and %.3f.",
            local, truth, divergence_speed(&BEAM), global, hybrid);
}

const verification_case spin_up_case = {
    .name = "spin-up",
    .question = "Does a beam that is spun up stiffen as it should?",
    .setup = "A strip of length 10, with EA = 2.8e7, EI = 1.4e4, ρA = 1.2 and ν = 0, is clamped to "
             "a hub. The hub turns at 0.4 (t − (15/2π) sin(2πt/15)) until t = 15, and at 6 after. "
             "There are 3 cells of degree 4, or 8 of degree 3 under element, and generalised-alpha "
             "takes steps of 0.005.",
    .run = run,
};
