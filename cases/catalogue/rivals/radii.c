/* Integrators on one undamped oscillator: spectral radius and order. */
#include "cases/catalogue/rivals/rivals.h"
#include "reference/rivals.h"

enum { STEPS = 100 };

/* Of the oscillator, whose frequency is 1. */
typedef struct {
    int count;
    double u[STEPS + 1], v[STEPS + 1];
} samples;

typedef struct {
    const char *integrator;
    double radius; /* of generalised-alpha */
    pen pen;
} setting;

static void displaced(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    x[0] = 2 * point->rest[0];
    x[1] = point->rest[1];
}

static bool take_sample(flexy_state *state, void *context) {
    samples *seen = context;
    seen->u[seen->count] = flexy_displacement(state)[2];
    seen->v[seen->count++] = flexy_velocity(state)[2];
    return true;
}

/* One cell, whose end moves along x only, from u = 1. It is seen in that many frames. */
static samples oscillate(case_run *t, const setting *how, double step, double end, int frames) {
    static const box_shape unit = {{0, 0, 0}, {1, 1, 0}};
    flexy_problem problem = box_problem(&unit, (cells){2, {1, 1}}, &DEGREE[1]);
    variant_apply(&CLASSICAL, &problem);
    problem.material.poisson = 0;
    problem.material.density = 2;
    problem.initial_position.function = displaced;
    const flexy_support held[] = {{WHOLE_BODY, {true}}, {flexy_face(0, 0)}};
    SUPPORT(problem, held);
    test_body body = test_body_new(t, &problem);
    samples seen = {0};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(how->integrator);
    options.spectral_radius = how->radius;
    options.end = end;
    options.frames = frames;
    options.step = step;
    options.observer = take_sample;
    options.context = &seen;
    test_body_try_move(&body, &options);
    test_body_free(&body);
    return seen;
}

static samples steps_of(case_run *t, const setting *how, double z) {
    return oscillate(t, how, z, STEPS * z, STEPS);
}

/* The growth of the amplitude from frame to frame, over the second half of the run. */
static double measured_radius(const samples *seen) {
    const int last = seen->count - 1, middle = last / 2;
    return pow(hypot(seen->u[last], seen->v[last]) / hypot(seen->u[middle], seen->v[middle]),
               1.0 / (last - middle));
}

static recurrence recurrence_of(const setting *how, double z) {
    const flexy_integrator *integrator = flexy_integrator_named(how->integrator);
    return integrator == flexy_integrator_named("bdf2") ? bdf2_recurrence(z)
           : integrator->order == 1                     ? symplectic_euler_recurrence(z)
                                    : generalised_alpha_recurrence(z, how->radius);
}

/* Over the first steps, relative to the largest coefficient and displacement. */
static double residual_of(recurrence steps, const samples *seen) {
    enum { TRIED = 10 };
    const size_t terms = (size_t)steps.degree + 1;
    double worst = seen->count > TRIED + steps.degree ? 0 : NAN;
    for (int n = 0; n < TRIED; n++) {
        double sum = 0;
        for (int k = 0; k <= steps.degree; k++)
            sum += steps.c[k] * seen->u[n + k];
        worst = larger(worst, fabs(sum) / largest_difference(terms, steps.c, NULL) /
                                  largest_difference(terms, seen->u + n, NULL));
    }
    return worst;
}

static void check_radius(case_run *t, json_t *panel, const char *name, const setting *how) {
    json_t *line = panel_series(panel, pen_like(how->pen, NULL, 0), LINE);
    json_t *marks = panel_series(panel, how->pen, MARKERS);
    double residual = 0, miss = 0;
    for (int k = -16; k <= 48; k++) {
        const double z = pow(10, k / 16.0);
        const recurrence steps = recurrence_of(how, z);
        const double radius = recurrence_radius(steps);
        series_point(line, z, radius < 1.2 ? radius : NAN);
        if (k % 8 != 0 || radius > 10)
            continue;
        const samples seen = steps_of(t, how, z);
        residual = larger(residual, residual_of(steps, &seen));
        miss = larger(miss, fabs(measured_radius(&seen) / radius - 1));
        if (radius < 1.2)
            series_point(marks, z, measured_radius(&seen));
    }
    check_below(t, TEXT("recurrence.%s", name), residual, 1e-9,
                "the displacements obey the method's characteristic polynomial, at any step");
    check_below(t, TEXT("radius.%s", name), miss, 0.05,
                "its largest root; a triple root adds the factor 4^(1/50) over steps 50 to 100");
}

static double error_after_one(case_run *t, refinement_level at) {
    const samples seen = oscillate(t, at.context, 1.0 / at.n, 1, 1);
    return seen.count == 2 ? hypot(seen.u[1] - cos(1), seen.v[1] + sin(1)) : NAN;
}

static void damping_of_each(case_run *t) {
    json_t *table = table_new(
        t->result, "damping",
        "The share of an oscillator's amplitude that is left after a period in 20 fixed steps, and "
        "after a step of 100/ω. adams cannot keep to a fixed step.",
        "integrator:Integrator|resolved:After a period|unresolved:After a long step");
    for (const flexy_integrator *const *each = flexy_integrators(); *each; each++) {
        const setting how = {(*each)->name, flexy_dynamic_defaults().spectral_radius};
        if ((*each)->order == 0)
            continue;
        const samples fine = oscillate(t, &how, M_PI / 10, STEPS * 2 * M_PI, STEPS);
        const samples coarse = steps_of(t, &how, 100);
        table_row(table, "%s %.2f %.2g", how.integrator, measured_radius(&fine),
                  measured_radius(&coarse));
    }
}

void check_spectral_radii(case_run *t) {
    const struct {
        const char *name;
        setting how;
    } each[] = {{"symplectic-euler", {"symplectic-euler", 0, integrator_pen("symplectic-euler")}},
                {"bdf2", {"bdf2", 0, integrator_pen("bdf2")}},
                {"alpha-0", {"generalised-alpha", 0, {"generalised-alpha, 0", SKY, 1}}},
                {"alpha-0.5", {"generalised-alpha", 0.5, {"generalised-alpha, 0.5", PURPLE, 2}}},
                {"alpha-0.8", {"generalised-alpha", 0.8, {"generalised-alpha, 0.8", BLACK, 9}}},
                {"alpha-1", {"generalised-alpha", 1, {"generalised-alpha, 1", ORANGE, 3}}}};
    json_t *panel =
        figure_plot(figure_new(t->result, "radius",
                               "The spectral radius: theory as lines, and measured as markers. "
                               "symplectic-euler is unstable past ωh = 2.",
                               1),
                    NULL, (axis){"Step, ωh", LOG10}, (axis){"Spectral radius"});
    const refinement_report errors = refinement_report_new(
        t, "step-order", "The oscillator's error in displacement and velocity after unit time.",
        "Steps, n", "Error");
    for (int k = 0; k < COUNT(each); k++) {
        const setting *how = &each[k].how;
        check_radius(t, panel, each[k].name, how);
        const int order = flexy_integrator_named(how->integrator)->order;
        const variant look = {each[k].name, how->pen};
        const refinement_result found =
            run_refinement(t, errors, (refinement){&look, 2, 16, 4, error_after_one, how});
        check_order(t, TEXT("order.%s", each[k].name), found, order, order + 0.2,
                    "the method's own order");
        if (k == 0 || k == COUNT(each) - 1)
            series_slope(found.series, order, false);
    }
    damping_of_each(t);
}
