/* Integrators: error against work, on a soft swing and a stiff one. */
#include "cases/catalogue/integrators/pendulum.h"
#include "cases/catalogue/rivals/rivals.h"
#include "reports/progress.h"

static const double TARGET = 1e-3;

typedef struct {
    case_run *run;
    double young;
    test_body truth;
} swing_problem;

static flexy_dynamic_options options_of(const flexy_integrator *integrator) {
    return options_for(&(stepping){.integrator = integrator->name}, 1, 1e-6);
}

/* The error is NaN if it blows up. */
static outcome swing_with(const swing_problem *problem, const flexy_dynamic_options *options) {
    test_body bar = pendulum(problem->run, problem->young, true);
    const double start = seconds_now();
    const bool is_done = test_body_try_move(&bar, options);
    const double seconds = seconds_now() - start;
    const double error = largest_difference(bar.dofs, flexy_displacement(bar.state),
                                            flexy_displacement(problem->truth.state));
    /* Differencing a tangent would take a force evaluation for each of an element's 18 unknowns. */
    const flexy_work work = flexy_work_done(bar.state);
    test_body_free(&bar);
    return (outcome){is_done && error < 0.3 ? error : NAN,
                     (double)(work.forces + 18 * work.tangents), seconds};
}

/* Between two runs on logarithmic axes; or the second, if it is the first that stands. */
static outcome at_target(outcome before, outcome after) {
    if (isnan(before.error))
        return after;
    const double share = log(before.error / TARGET) / log(before.error / after.error);
    return (outcome){TARGET, before.work * pow(after.work / before.work, share),
                     before.seconds * pow(after.seconds / before.seconds, share)};
}

/* A method of high order is given a tolerance. The others take more and more fixed steps, and creep
 * up on the first that is stable, since an explicit one is cheapest there. */
static outcome trace(const swing_problem *problem, comparison in,
                     const flexy_integrator *integrator) {
    enum { MOST_RUNS = 60, AMPLE_WORK = 5000 };
    const work_curve curve = work_curve_new(problem->run, in, integrator_pen(integrator->name));
    const bool adapts = integrator->order == 0 || integrator->order > 2;
    flexy_dynamic_options options = options_of(integrator);
    outcome before = {NAN}, reached = {NAN, NAN, NAN};
    double steps = 8;
    for (int run = 0, points = 0; run < MOST_RUNS && !problem->run->skipping; run++) {
        options.tolerance = adapts ? pow(10, -1.0 - run) : options.tolerance;
        options.step = adapts ? 0 : 1 / steps;
        const outcome found = swing_with(problem, &options);
        if (!isnan(found.error)) {
            record_outcome(&curve,
                           adapts ? TEXT("tolerance %g", options.tolerance)
                                  : TEXT("%.0f steps", steps),
                           found);
            points++;
        }
        if (isnan(reached.error) && found.error <= TARGET)
            reached = at_target(before, found);
        if (!isnan(reached.error) && points >= 2 && (found.work > AMPLE_WORK || found.error < 1e-7))
            break;
        if (adapts && options.tolerance < 1e-9)
            break;
        steps = round(steps * (isnan(found.error) ? 1.25 : 2));
        before = found;
    }
    return reached;
}

static void compare_on(case_run *t, json_t *table, comparison in, double young) {
    swing_problem problem = {t, young, pendulum(t, young, true)};
    flexy_dynamic_options tight = options_of(flexy_integrator_named("rk45"));
    tight.tolerance = 1e-10;
    if (!t->skipping)
        test_body_move(&problem.truth, &tight);
    for (const flexy_integrator *const *each = flexy_integrators(); *each; each++) {
        const outcome found = trace(&problem, in, *each);
        if (!t->skipping)
            table_row(table, "%s %.0e %.0f %.1e", (*each)->name, young, found.work, found.seconds);
        check_behaviour(t,
                        TEXT("reaches.%s.%s", (*each)->name, in == SOFT_SWING ? "soft" : "stiff"),
                        found.error, 0, TARGET, "every integrator converges to the one motion");
    }
    test_body_free(&problem.truth);
}

void compare_integrators(case_run *t) {
    json_t *table = table_new(
        t->result, "to-target",
        "What it takes to bring every node within 1e-3 of the bar's length from where rk45 puts it "
        "at a tolerance of 1e-10, after unit time.",
        "integrator:Integrator|young:E|work:Force evaluations|seconds:Seconds");
    case_part(t, UNLESS_QUICK);
    compare_on(t, table, SOFT_SWING, 1e2);
    compare_on(t, table, STIFF_SWING, 1e5);
}
