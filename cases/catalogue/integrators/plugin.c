/* A plug-in's integrator, in the case `integrators`: its order, its stability and its energy. */
#include "cases/harness/harness.h"
#include "flexy/internal.h"

static flexy_dynamic_options stepping(const case_run *t, double end, int steps) {
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = &t->plugin->as.integrator;
    options.end = end;
    options.frames = 1;
    options.step = end / steps;
    return options;
}

/* One linear cell, of which one component of one node is free: an exact harmonic oscillator. */
typedef struct {
    test_body body;
    size_t dof;
    double omega;
} oscillator;

static oscillator oscillator_new(case_run *t) {
    static const box_shape cell = {{0, 0, 0}, {0.7, 0.4, 0.5}};
    const int dim = plugin_first_dim(t);
    flexy_problem problem = box_problem(&cell, (cells){dim, {1, 1, 1}}, &DEGREE[1]);
    variant_apply(&CLASSICAL, &problem);
    const flexy_support held[] = {
        {flexy_face(0, 1), {true}}, {flexy_face(0, 0)}, {flexy_face(1, 0)}, {flexy_face(2, 0)}};
    problem.supports = held;
    problem.support_count = (size_t)dim + 1;
    oscillator made = {test_body_new(t, &problem)};
    made.dof = made.body.dofs - (size_t)dim;
    made.body.spare[made.dof] = 1;
    flexy_state_set(made.body.state, made.body.spare, NULL);
    made.omega = sqrt(-test_body_force(&made.body)[made.dof] /
                      flexy_node_mass(made.body.model, made.body.nodes - 1));
    return made;
}

/* From the exact motion, which starts at 1. */
static double distance_from(const oscillator *of, double u, double v) {
    return hypot(flexy_displacement(of->body.state)[of->dof] - u,
                 flexy_velocity(of->body.state)[of->dof] / of->omega - v);
}

static double vibration_error(case_run *t, refinement_level at) {
    const double phase = 5;
    oscillator spring = oscillator_new(t);
    const flexy_dynamic_options options = stepping(t, phase / spring.omega, at.n);
    const double error = test_body_try_move(&spring.body, &options)
                             ? distance_from(&spring, cos(phase), -sin(phase))
                             : NAN;
    test_body_free(&spring.body);
    return error;
}

/* The mean energy over the first and the second half of a run, over that at the start. A smooth
 * window leaves nothing of what only wavers. */
typedef struct {
    oscillator spring;
    int frame, frames;
    double mean[2], peak[2];
    phrase failure; /* empty unless the integrator could not go on */
} energy_log;

static bool watch_energy(flexy_state *state, void *context) {
    (void)state;
    energy_log *log = context;
    const int half = log->frames / 2, part = log->frame >= half;
    const double energy = pow(distance_from(&log->spring, 0, 0), 2);
    log->mean[part] += energy * pow(sin(M_PI * log->frame++ / half), 6) * 3.2 / half;
    log->peak[part] = larger(log->peak[part], energy);
    return energy < 1e100;
}

/* At a step of that many radians. All is infinite if it blows up, or gives up. */
static energy_log vibrate(case_run *t, double radians, int steps) {
    energy_log log = {oscillator_new(t), .frames = steps};
    flexy_dynamic_options options = stepping(t, steps * radians / log.spring.omega, steps);
    options.frames = steps;
    options.observer = watch_energy;
    options.context = &log;
    flexy_error error;
    const flexy_status status = flexy_solve_dynamic(log.spring.body.state, &options, &error);
    if (status != FLEXY_OK)
        log.mean[1] = log.peak[1] = INFINITY;
    if (status != FLEXY_OK && status != FLEXY_STOPPED)
        log.failure = phrase_of("at ωh = %.3g, an oscillator cannot be followed: %.300s", radians,
                                error.message);
    test_body_free(&log.spring.body);
    return log;
}

static void energy(case_run *t) {
    const double radians = 0.5;
    const int steps = 600;
    const energy_log log = vibrate(t, radians, steps);
    const deviation drift = {
        fabs(log.mean[1] / log.mean[0] - 1),
        *log.failure.text
            ? log.failure
            : phrase_of("at ωh = %g, an oscillator's mean energy over the second %d steps %.80s",
                        radians, steps / 2, both_values(log.mean[1], log.mean[0]).text)};
    promise_below(t, FLEXY_KEEPS_ENERGY, "energy.linear", drift, 1e4 * plugin_accuracy(t),
                  "it may waver, but not drift from that over the first");
    plugin_measured(t, "energy.period",
                    pow(log.mean[1] / log.mean[0], 2 * M_PI / radians / (steps / 2.0)) - 1,
                    "change of energy in a period, at ωh = 0.5");
}

/* The first steps may overshoot, as those of generalised-α do, so only later growth counts. */
static deviation growth_at(case_run *t, double radians) {
    const int steps = 200;
    const energy_log log = vibrate(t, radians, steps);
    return (deviation){
        log.peak[1] / log.peak[0],
        *log.failure.text
            ? log.failure
            : phrase_of("at ωh = %.3g, an oscillator's energy reaches %.3g in the second "
                        "%d steps, and %.3g in the first",
                        radians, log.peak[1], steps / 2, log.peak[0])};
}

static void stability(case_run *t) {
    static const double STEPS[] = {0.1, 0.3, 1, 2.5, 5, 10, 30, 100, 1e3, 1e4}, MOST_GROWTH = 1.5;
    deviation growth = {0};
    double stable = 0, unstable = INFINITY;
    for (int k = 0; k < COUNT(STEPS) && isinf(unstable); k++) {
        growth = worse_deviation(growth, growth_at(t, STEPS[k]));
        *(growth.size <= MOST_GROWTH ? &stable : &unstable) = STEPS[k];
    }
    for (int halving = 0; halving < 9 && stable > 0 && isfinite(unstable); halving++) {
        const double middle = (stable + unstable) / 2;
        *(growth_at(t, middle).size <= MOST_GROWTH ? &stable : &unstable) = middle;
    }
    promise_below(t, FLEXY_STABLE, "stable", growth, MOST_GROWTH,
                  "no linear vibration may grow, at any step");
    plugin_measured(t, "stable.limit", isinf(unstable) ? INFINITY : stable,
                    "largest ωh without growth");
}

static void shaking(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    u[0] = 0.1 * (1 - cos(1.1 * point->time));
    u[1] = (0.3 + 0.2 * point->rest[1]) * sin(0.7 * point->time);
}

static void swaying(const flexy_point *point, const void *context, double g[3]) {
    (void)context;
    g[0] = 0.05 * sin(1.3 * point->time + 0.4);
    g[1] = -0.1 * cos(0.9 * point->time);
}

static const double DRIVEN_TIME = 3;

/* A block that a support shakes and a load sways, to large strains. */
static test_body driven_block(case_run *t, int dim, double damping) {
    static const box_shape block = {{0, 0, 0}, {2.4, 1.1, 1.3}};
    flexy_problem problem = distorted_problem(&block, (cells){dim, {2, 1, 1}}, &DEGREE[1]);
    problem.material.density = 1.7;
    problem.material.damping = damping;
    const flexy_support wall[] = {{flexy_face(0, 0), .move = {.function = shaking, .timed = true}}};
    const flexy_load weight[] = {{FLEXY_GRAVITY, .value = {.function = swaying, .timed = true}}};
    SUPPORT(problem, wall);
    LOAD(problem, weight);
    return test_body_new(t, &problem);
}

static double driven_error(case_run *t, refinement_level at) {
    const test_body *exact = at.context;
    test_body block = driven_block(t, at.dim, flexy_model_problem(exact->model)->material.damping);
    const flexy_dynamic_options options = stepping(t, DRIVEN_TIME, at.n);
    const double error =
        !test_body_try_move(&block, &options)
            ? NAN
            : larger(largest_difference(block.dofs, flexy_displacement(block.state),
                                        flexy_displacement(exact->state)),
                     largest_difference(block.dofs, flexy_velocity(block.state),
                                        flexy_velocity(exact->state)));
    test_body_free(&block);
    return error;
}

static void judge_order(case_run *t, unsigned promises, const char *name, int order,
                        refinement_result found) {
    series_slope(found.series, order, false);
    promise_order(t, promises, name, order, found);
}

static void orders(case_run *t) {
    const variant own = plugin_variant(t, 1);
    const int dim = plugin_first_dim(t), order = t->plugin->order > 0 ? t->plugin->order : 1;
    const int first = order > 4 ? 8 : order > 2 ? 16 : 32;
    const double noise = 1e3 * plugin_accuracy(t);
    const refinement_report linear = plugin_refinement_report(
        t, "oscillator",
        "A plug-in's error on a harmonic oscillator of amplitude 1, after 5 radians.", "Steps, n",
        "Error");
    judge_order(
        t, 0, "order.linear", order,
        run_refinement(t, linear,
                       (refinement){&own, dim, first, 4, vibration_error, .round_off = noise}));
    for (int damped = 0; damped <= 1; damped++) {
        const char *name = damped ? "damped" : "driven";
        const refinement_report errors =
            plugin_refinement_report(t, name,
                                     TEXT("A plug-in's largest error of displacement or velocity, "
                                          "against rk45 in 1,000 steps, on %s block with a "
                                          "moving support and a varying load.",
                                          damped ? "a damped" : "an undamped"),
                                     "Steps, n", "Error");
        test_body exact = driven_block(t, dim, 0.3 * damped);
        flexy_dynamic_options options = stepping(t, DRIVEN_TIME, 1000);
        options.integrator = flexy_integrator_named("rk45");
        test_body_move(&exact, &options);
        judge_order(t, damped ? FLEXY_DAMPED_ORDER : 0, TEXT("order.%s", name), order,
                    run_refinement(t, errors,
                                   (refinement){&own, dim, first, 4, driven_error, &exact,
                                                .round_off = 10 * noise}));
        test_body_free(&exact);
    }
}

void test_integrator_steps(case_run *t) {
    orders(t);
    stability(t);
    energy(t);
}
