#include "cases/catalogue/conservation/imbalance.h"
#include "cases/catalogue/conservation/tumble.h"
#include "cases/harness/harness.h"
#include "flexy/internal.h"

#include <string.h>

static const char *const NAMES[INVARIANTS] = {"momentum", "angular-momentum", "energy"};
static const char *const TITLES[INVARIANTS] = {"Momentum", "Angular momentum", "Energy"};
static const double TOLERANCE = 1e-9;

/* The one line between keeping and losing, whatever the method and however many steps it takes. */
static const double KEPT = 1e-6;

/* `keeps` has a letter for each invariant that theory says is kept: p, L and E. */
static void judge(case_run *t, const char *name, drift found, const char *keeps) {
    for (int q = 0; q < INVARIANTS; q++) {
        if (!strchr(keeps, "pLE"[q]))
            check_above(t, TEXT("loses.%s.%s", NAMES[q], name), found.largest[q], KEPT,
                        "the forces, or a step of order 1, do not keep it");
        else
            check_below(t, TEXT("keeps.%s.%s", NAMES[q], name),
                        found.stopped ? NAN : found.largest[q], q == MOMENTUM ? 1e-12 : KEPT,
                        q == MOMENTUM ? "the internal forces sum to zero, so only round-off is left"
                                      : "the forces keep it, and so tight a tolerance adds little");
    }
}

/* On 2n × n cells. Returns the drift in 2D, and draws it in the panels unless they are NULL. */
static drift method_run(case_run *t, json_t *table, json_t *const *panel, const variant *method,
                        int n, const char *keeps) {
    drift found[2];
    for (int dim = 2; dim <= 3 && variant_has_dim(method, dim); dim++) {
        case_part(t, dim == 2 || method == &DEGREE[2] ? ALWAYS : UNLESS_QUICK);
        tumble how = {method, {dim, {2 * n, n, (n + 1) / 2}}, .tolerance = TOLERANCE};
        for (int q = 0; q < INVARIANTS && dim == 2 && panel; q++)
            how.history[q] = panel_series(panel[q], method->pen, LINE);
        found[dim - 2] = tumble_recorded(t, table, method->pen.label, how);
        judge(t, TEXT("%s.%dd", method->name, dim), found[dim - 2], keeps);
        if (found[dim - 2].stopped)
            case_measure(t, TEXT("stopped.%s.%dd", method->name, dim), found[dim - 2].time);
    }
    case_part(t, ALWAYS);
    return found[0];
}

static void schemes(case_run *t) {
    json_t *table =
        table_new(t->result, "schemes",
                  "The largest relative changes over one turn, under rk45. A row that names an "
                  "alignment is variational, of degree 2.",
                  "method:Method|" DRIFT_COLUMNS);
    json_t *figure = figure_new(t->result, "history",
                                "The largest relative change so far, in 2D, under rk45.", 3);
    json_t *panel[INVARIANTS];
    for (int q = 0; q < INVARIANTS; q++)
        panel[q] = figure_plot(figure, TITLES[q], (axis){"Time", LINEAR},
                               (axis){"Relative change", LOG10});
    const drift kept = method_run(t, table, panel, &DEGREE[2], 1, "pLE");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[3], &SIMPLEX, &SPRINGS, &PARTICLES) {
        method_run(t, table, NULL, scheme, scheme == &DEGREE[3] ? 1 : 2, "pLE");
    }
    for (const flexy_alignment *const *each = flexy_alignments() + 1; *each; each++) {
        const variant method = variant_of_alignment(*each);
        method_run(t, table, NULL, &method, 1,
                   (*each)->blend   ? "p"
                   : (*each)->turns ? "pLE"
                                    : "pE");
    }
    const drift lost = method_run(t, table, panel, &NODAL, 4, "");
    const drift wild = method_run(t, table, panel, &ORIGINAL, 4, "");
    FINDING(
        t,
        "Over one turn at tolerance %.0e, variational keeps momentum to %.0e, angular momentum "
        "to %.0e and energy to %.0e. nodal lets them drift by %.1f%%, %.1f%% and %.1f%%. "
        "original is unstable, and was stopped at t = %.1f, when its energy had grown %.0f times.",
        TOLERANCE, kept.largest[0], kept.largest[1], kept.largest[2], 100 * lost.largest[0],
        100 * lost.largest[1], 100 * lost.largest[2], wild.time, 1 + wild.gain);
}

typedef struct {
    test_body body;
    int frames;
    double sum;
} quadrature;

/* Adds v·Kv + a·Ma, by the trapezium rule over unit time. */
static bool add_curvature(flexy_state *state, void *context) {
    quadrature *q = context;
    test_body *body = &q->body;
    const double weight = fabs(flexy_time(state) - 0.5) > 0.5 - 0.5 / q->frames ? 0.5 : 1;
    const double *v = flexy_velocity(state), *f = test_body_force(body);
    double sum = 0;
    for (size_t dof = 0; dof < body->dofs; dof++)
        sum += f[dof] * f[dof] / flexy_node_mass(body->model, dof / (size_t)body->dim);
    flexy_error error;
    case_require(body->run, flexy_force_variation(state, v, 1, 0, body->spare, &error), &error);
    for (size_t dof = 0; dof < body->dofs; dof++)
        sum -= v[dof] * body->spare[dof];
    q->sum += weight * sum / q->frames;
    return true;
}

/* An explicit Euler step of length h adds h² (v·Kv + a·Ma)/2 to the energy, and an implicit one
 * takes as much away. That is summed here along an accurate run. */
static void euler_gain(case_run *t, const char *name, tumble how) {
    const flexy_problem problem = tumbling_block(how.method, how.grid);
    quadrature q = {test_body_new(t, &problem), 50};
    const double energy = test_body_energy(&q.body, 0);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.end = how.end = 1;
    options.frames = q.frames;
    options.observer = add_curvature;
    options.context = &q;
    test_body_move(&q.body, &options);
    test_body_free(&q.body);
    how.step = 1e-3;
    const bool halves = strcmp(how.integrator->name, "rk1imp") == 0;
    const double h = (flexy_is_implicit(how.integrator) ? -how.step : how.step) / (halves ? 2 : 1);
    check_near(t, TEXT("gain.%s", name), let_tumble(t, how).gain, h / 2 * q.sum / energy, 0.01,
               "a step of Euler's changes the energy by ±h² (v·Kv + a·Ma)/2, to a share ω²hT");
}

/* BDF2 damps every motion, so it is held to neither side of that line in the other two. */
static void judge_damping(case_run *t, const char *name, drift found) {
    check_below(t, TEXT("keeps.momentum.%s", name), found.stopped ? NAN : found.largest[MOMENTUM],
                1e-12, "the internal forces sum to zero, so only round-off is left");
}

static void integrator_run(case_run *t, json_t *table, const flexy_integrator *integrator,
                           int dim) {
    const bool is_crude = integrator->order == 1;
    const bool is_symplectic = strcmp(integrator->name, "symplectic-euler") == 0;
    const phrase name = phrase_of("%s.%dd", integrator->name, dim);
    tumble how = {&DEGREE[1], {dim, {2, 1, 1}}, integrator, is_crude ? 1e-3 : 1e-6, .end = 5};
    const drift loose = tumble_recorded(t, table, integrator->name, how);
    how.tolerance /= 100;
    const drift tight = tumble_recorded(t, table, integrator->name, how);
    if (strcmp(integrator->name, "bdf2") == 0)
        judge_damping(t, name.text, tight);
    else
        judge(t, name.text, tight, is_symplectic ? "pL" : is_crude ? "p" : "pLE");
    check_above(t, TEXT("tightens.%s", name.text), loose.largest[ENERGY] / tight.largest[ENERGY], 5,
                "a hundredth of the tolerance gains a factor of 10 at order 1, and more above it");
    if (strcmp(integrator->name, "midpoint") == 0)
        check_below(t, TEXT("quadratic.%s", name.text), tight.largest[ANGULAR_MOMENTUM],
                    how.tolerance,
                    "the midpoint rule keeps quadratic invariants, so that nothing accumulates");
    if (is_crude && !is_symplectic)
        euler_gain(t, name.text, how);
    how.method = &NODAL;
    how.tolerance *= 100;
    check_above(
        t, TEXT("loses.momentum.nodal.%s", name.text),
        tumble_recorded(t, table, TEXT("%s, on nodal", integrator->name), how).largest[MOMENTUM],
        KEPT, "the fault is in the forces, so no integrator mends it");
}

static void integrators(case_run *t) {
    json_t *table = table_new(t->result, "integrators",
                              "The largest relative changes over a quarter of a turn, on two cells "
                              "of degree 1 unless stated.",
                              "integrator:Integrator|" DRIFT_COLUMNS);
    for (const flexy_integrator *const *each = flexy_integrators(); *each; each++) {
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
            integrator_run(t, table, *each, dim);
        }
    }
}

static void damping(case_run *t) {
    json_t *table = table_new(t->result, "damped",
                              "The largest relative changes over one turn, with damping D = 0.05.",
                              "method:Method|" DRIFT_COLUMNS);
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL) {
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 || scheme != &NODAL ? ALWAYS : UNLESS_QUICK);
            const int n = scheme == &NODAL ? 2 : 1;
            const tumble how = {scheme, {dim, {2 * n, n, n}}, NULL, TOLERANCE, 0.05};
            const drift found = tumble_recorded(t, table, scheme->pen.label, how);
            const phrase name = phrase_of("damped.%s.%dd", scheme->name, dim);
            judge(t, name.text, found, scheme == &NODAL ? "" : "pL");
            if (scheme != &NODAL)
                check_below(t, TEXT("dissipates.%s", name.text), found.steepest_gain, 0,
                            "a viscous stress only takes energy away");
        }
    }
}

static void rising(const flexy_point *point, const void *context, double g[3]) {
    (void)context;
    g[1] = 1e-3 * point->time * point->time;
}

static void impulse(case_run *t) {
    flexy_problem problem = tumbling_block(&DEGREE[1], (cells){2, {2, 1}});
    const flexy_load push[] = {{FLEXY_BODY_FORCE, .value = {.function = rising, .timed = true}}};
    LOAD(problem, push);
    test_body body = test_body_new(t, &problem);
    const double before = test_body_probe(&body, FLEXY_MOMENTUM, WHOLE_BODY).v[1];
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.end = 3;
    test_body_move(&body, &options);
    check_near(t, "impulse", test_body_probe(&body, FLEXY_MOMENTUM, WHOLE_BODY).v[1] - before,
               2 * 1e-3 * pow(options.end, 3) / 3, 1e-11,
               "a force of t²/1000 on an area of 2 adds its integral, which rk45 takes exactly");
    test_body_free(&body);
}

static void run(case_run *t) {
    schemes(t);
    integrators(t);
    damping(t);
    force_imbalance(t);
    impulse(t);
}

const verification_case conservation_case = {
    .name = "conservation",
    .question = "Does a free body keep its momentum, angular momentum and energy?",
    .setup = "A 2 × 1 block, 0.7 thick in 3D, with E = 1 and ν = 0.3, is thrown with a drift, a "
             "spin of about 0.3 and a vibration without symmetry, which strains it by about 10%. "
             "Nothing holds or loads it. Each change is relative to the value at the start.",
    .run = run,
    .test_plugin = test_plugin_tumbling,
    .test_integrator = test_integrator_tumbling,
};
