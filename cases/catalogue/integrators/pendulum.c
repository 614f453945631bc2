#include "cases/catalogue/integrators/pendulum.h"

#include "cases/harness/bodies.h"
#include "reference/oscillator.h"
#include "reports/progress.h"

#include <math.h>

static const box_shape BAR = {{0, 0, 0}, {1, 0.2, 0}};

flexy_dynamic_options options_for(const stepping *how, double end, double tolerance) {
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(how->integrator);
    options.control = how->control;
    options.end = end;
    options.frames = 1;
    options.tolerance = tolerance;
    return options;
}

static test_body bar_of(case_run *t, double young, bool damped, bool pinned) {
    flexy_problem problem = box_problem(&BAR, (cells){2, {3, 1}}, &DEGREE[2]);
    problem.material.young = young;
    problem.material.damping = damped ? 0.02 * sqrt(young) : 0;
    const flexy_support pin[] = {{place_at(0, 0)}};
    const flexy_load loads[] = {{FLEXY_GRAVITY, .value = {{0, -1}}},
                                {FLEXY_FLOOR, .value = {{-0.3}}}};
    problem.supports = pin;
    problem.support_count = pinned;
    problem.loads = loads;
    problem.load_count = pinned ? 1 : 2;
    return test_body_new(t, &problem);
}

test_body pendulum(case_run *t, double young, bool damped) {
    return bar_of(t, young, damped, true);
}

typedef struct {
    swing found;
    const test_body *body;
    double start;
    json_t *series;
} call_log;

static double energy_of(const test_body *body) {
    return (test_body_energy(body, 1) + test_body_probe(body, FLEXY_ENERGY, WHOLE_BODY).v[2]) /
           test_body_mass(body);
}

static bool watch_energy(flexy_state *state, void *context) {
    call_log *log = context;
    const double change = energy_of(log->body) - log->start;
    log->found.drift = larger(log->found.drift, fabs(change));
    log->found.gain = larger(log->found.gain, change);
    if (flexy_time(state) > 0)
        series_point(log->series, flexy_time(state), fabs(change));
    return true;
}

static double rigid_angle(double time) {
    const double L = BAR.high[0], H = BAR.high[1], arm = hypot(L, H) / 2,
                 inertia = (L * L + H * H) / 3;
    return pendulum_angle(atan2(L, -H), sqrt(arm / inertia), time);
}

static swing release(test_body bar, flexy_dynamic_options options, json_t *series) {
    call_log log = {{.seconds = -seconds_now()}, &bar, energy_of(&bar), series};
    options.observer = watch_energy;
    options.context = &log;
    if (options.control == FLEXY_CONTROL_STANDARD)
        test_body_move(&bar, &options);
    else if (!test_body_try_move(&bar, &options))
        log.found.drift = log.found.gain = INFINITY;
    log.found.seconds += seconds_now();
    /* Differencing a tangent would take a force evaluation for each of an element's 18 unknowns. */
    const flexy_work work = flexy_work_done(bar.state);
    log.found.work = (int)(work.forces + 18 * work.tangents);
    log.found.rejected = (int)work.rejected_steps;
    const probe_value centre = test_body_probe(&bar, FLEXY_CENTRE, WHOLE_BODY);
    log.found.miss = atan2(centre.v[0], -centre.v[1]) - rigid_angle(options.end);
    test_body_free(&bar);
    return log.found;
}

swing let_swing(case_run *t, const stepping *how, double young, bool damped, double tolerance,
                json_t *series) {
    flexy_dynamic_options options = options_for(how, series ? 4 : 1, tolerance);
    options.frames = series ? 80 : 4;
    return release(pendulum(t, young, damped), options, series);
}

swing let_fall(case_run *t, const stepping *how, bool damped, int frames) {
    flexy_dynamic_options options = options_for(how, 1, 1e-5);
    options.frames = frames;
    return release(bar_of(t, 1e3, damped, false), options, NULL);
}
