#include "cases/catalogue/loads/graded_bar.h"

#include "cases/harness/harness.h"

static void thinning(const flexy_point *point, const void *context, double factor[3]) {
    (void)context;
    factor[0] = bar_density(&BAR, point->rest[0]) / BAR.density;
}

flexy_problem bar_problem(const variant *scheme, cells grid) {
    flexy_problem problem = distorted_problem(&BAR_SHAPE, grid, scheme);
    problem.material.young = BAR.young;
    problem.material.poisson = 0;
    problem.material.density = BAR.density;
    problem.material.density_factor.function = thinning;
    return problem;
}

double bar_side(int a, int dim) {
    return a < dim ? BAR_SHAPE.high[a] - BAR_SHAPE.low[a] : 1;
}

/* A steady vibration, driven by the support or by a traction on the far end. */
typedef struct {
    const char *name;
    bar_section (*shape)(const graded_bar *bar, double omega, double x);
    const char *integrator;
} drive;

static const double OMEGA = 2.3, PHASE = 0.4, AMPLITUDE = 0.02, DURATION = 1.5;

static double cycle(double time) {
    return AMPLITUDE * sin(OMEGA * time + PHASE);
}

static void cycling(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    value[0] = cycle(point->time);
}

static void vibrating(const flexy_point *point, const void *context, double x[3]) {
    const drive *by = context;
    for (int i = 0; i < 3; i++)
        x[i] = point->rest[i];
    x[0] += by->shape(&BAR, OMEGA, point->rest[0]).displacement * cycle(point->time);
}

static void first_velocity(const flexy_point *point, const void *context, double v[3]) {
    const drive *by = context;
    v[0] = by->shape(&BAR, OMEGA, point->rest[0]).displacement * AMPLITUDE * OMEGA * cos(PHASE);
}

/* In that many equal steps; with 0 they adapt. */
static test_body vibrated(case_run *t, const drive *by, const variant *scheme, cells grid,
                          int steps) {
    flexy_problem problem = bar_problem(scheme, grid);
    const flexy_field timed = {.function = cycling, .timed = true}, none = {{0}};
    const flexy_support root[] = {
        {flexy_face(0, 0), .move = by->shape == shaken_bar ? timed : none}};
    const flexy_load end[] = {
        {FLEXY_TRACTION, flexy_face(0, 1), by->shape == driven_bar ? timed : none}};
    SUPPORT(problem, root);
    LOAD(problem, end);
    problem.initial_position = (flexy_field){.function = vibrating, .context = by};
    problem.initial_velocity = (flexy_field){.function = first_velocity, .context = by};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(by->integrator);
    options.end = DURATION;
    options.frames = 1;
    options.tolerance = 1e-8;
    options.step = steps ? DURATION / steps : 0;
    test_body bar = test_body_new(t, &problem);
    test_body_move(&bar, &options);
    return bar;
}

/* Over the largest amplitude along the bar. Frees it. */
static double vibration_error(test_body bar, const drive *by) {
    const double error = largest_error(&bar, vibrating, by);
    test_body_free(&bar);
    double largest = 0;
    for (int k = 0; k <= 50; k++)
        largest = fmax(largest, fabs(by->shape(&BAR, OMEGA, BAR.length * k / 50).displacement));
    return error / (AMPLITUDE * largest);
}

/* In L2, for which the order is promised. At the nodes degree 2 does better at first, and then
 * shows the ringing of its highest modes, which falls unevenly. */
static double error_by_grid(case_run *t, refinement_level at) {
    const cells grid = {at.dim, {2 * at.n, at.n, at.n}};
    test_body bar = vibrated(t, at.context, at.method, grid, 0);
    const double error = l2_error(&bar, vibrating, at.context);
    test_body_free(&bar);
    return error;
}

static double error_by_step(case_run *t, refinement_level at) {
    return vibration_error(vibrated(t, at.context, &DEGREE[4], (cells){2, {5, 1}}, at.n),
                           at.context);
}

static void in_time(case_run *t, drive by, const char *what) {
    const refinement_report grids = refinement_report_new(
        t, TEXT("%s-by-grid", by.name), TEXT("The bar's relative error under %s, with rk45.", what),
        THROUGH_DEPTH, "Relative L2 error");
    EACH_VARIANT(scheme, &NODAL, &DEGREE[1], &DEGREE[2]) { /* or its squares would hide degree 1 */
        case_part(t, scheme == &DEGREE[1] ? ALWAYS : UNLESS_QUICK);
        const int order = variant_order(scheme);
        const refinement_result found = run_refinement(
            t, grids, (refinement){scheme, 2, scheme == &DEGREE[2] ? 1 : 2, 4, error_by_grid, &by});
        series_slope(scheme == &NODAL ? NULL : found.series, order, false);
        check_order(
            t, TEXT("%s.%s", by.name, scheme->name), found, order, 2 * order - 1.5,
            "the scheme's order; on coarse grids the error of phase leads, at twice the degree");
    }
    for (int dim = 2; dim <= 3; dim++) {
        case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
        double reaction = NAN, error = NAN;
        if (!t->skipping) {
            test_body bar = vibrated(t, &by, &DEGREE[4], (cells){dim, {5, 1, 1}}, 0);
            reaction = test_body_probe(&bar, FLEXY_REACTION, flexy_face(0, 0)).v[0];
            error = vibration_error(bar, &by);
        }
        const char *reason = "the bar's steady vibration; degree 4 interpolates it to 2 (kh/4)⁵/5!";
        check_below(t, TEXT("%s.degree-4.%dd", by.name, dim), error, 1e-4, reason);
        check_near(t, TEXT("%s.reaction.%dd", by.name, dim), reaction,
                   -BAR.young * by.shape(&BAR, OMEGA, 0).strain * cycle(DURATION) *
                       bar_side(1, dim) * bar_side(2, dim),
                   1e-3, "the stress at the support, which is one order less accurate");
    }
    const refinement_report steps =
        refinement_report_new(t, TEXT("%s-by-step", by.name),
                              TEXT("The bar's largest error under %s, at degree 4.", what),
                              "Time steps, n", "Error / amplitude");
    for (int order = 2; order >= 1; order--) {
        case_part(t, order == 2 ? ALWAYS : UNLESS_QUICK);
        by.integrator = order == 2 ? "midpoint" : "implicit-euler";
        const variant look = {by.integrator, integrator_pen(by.integrator)};
        const refinement_result found = run_refinement(
            t, steps, (refinement){&look, 2, order == 2 ? 8 : 32, 4, error_by_step, &by});
        series_slope(found.series, order, false);
        check_order(t, TEXT("%s.%s", by.name, by.integrator), found, order, order + 0.2,
                    "the integrator's order, which it loses if it reads the drive at a wrong time");
    }
    case_part(t, ALWAYS);
}

void vibrate_bar(case_run *t) {
    in_time(t, (drive){"moving-support", shaken_bar, "rk45"}, "a moving support");
    in_time(t, (drive){"timed-load", driven_bar, "rk45"}, "a timed traction");
}
