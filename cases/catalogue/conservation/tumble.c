#include "cases/catalogue/conservation/tumble.h"

#include "reports/table.h"

#include <math.h>

/* A run has blown up once its energy has grown this many times. */
static const double BLOWN_UP = 100;

void tumble_vibration(int dim, const double X[3], double value[3]) {
    for (int i = 0; i < 3; i++)
        value[i] = i < dim ? sin((1 + 0.5 * i) * X[0] + (1 - i) * X[1] + X[2] + 1 + i) : 0;
}

static void launch(const flexy_point *point, const void *dimension, double v[3]) {
    const int dim = *(const int *)dimension;
    const double drifting[3] = {0.1, -0.05, dim == 3 ? 0.07 : 0}, *X = point->rest;
    const double spin[3] = {dim == 3 ? 0.1 : 0, dim == 3 ? 0.2 : 0, 0.3};
    tumble_vibration(dim, X, v);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        v[i] = 0.1 * v[i] + drifting[i] + spin[j] * X[k] - spin[k] * X[j];
    }
}

flexy_problem tumbling_block(const variant *method, cells grid) {
    static const box_shape block = {{-1, -0.5, -0.35}, {1, 0.5, 0.35}};
    static const int dimensions[] = {2, 3};
    flexy_problem problem = box_problem(&block, grid, method);
    problem.initial_velocity =
        (flexy_field){.function = launch, .context = &dimensions[grid.dim - 2]};
    return problem;
}

typedef struct {
    const test_body *body;
    const tumble *how;
    probe_value first[INVARIANTS];
    double at_rest; /* a plug-in's energy need not be 0 there */
    drift found;
} watcher;

static double length(const double v[3]) {
    return hypot(v[0], hypot(v[1], v[2]));
}

static phrase describe(int q, const double *now, const double *first, double time) {
    static const char *const names[INVARIANTS] = {"momentum along", "angular momentum about",
                                                  "energy"};
    int i = 0;
    for (int k = 1; k < 3; k++)
        i = fabs(now[k] - first[k]) > fabs(now[i] - first[i]) ? k : i;
    return phrase_of("at t = %g, the free block's %s%s %.80s", time, names[q],
                     q == ENERGY ? "" : (const char *[]){" x", " y", " z"}[i],
                     both_values(now[i], first[i]).text);
}

static bool watch(flexy_state *state, void *context) {
    watcher *log = context;
    const probe_value now[INVARIANTS] = {
        test_body_probe(log->body, FLEXY_MOMENTUM, WHOLE_BODY),
        test_body_probe(log->body, FLEXY_ANGULAR_MOMENTUM, WHOLE_BODY),
        {{test_body_energy(log->body, 0) - log->at_rest}}};
    for (int q = 0; q < INVARIANTS; q++) {
        if (flexy_time(state) == 0) {
            log->first[q] = now[q];
            continue;
        }
        const double *a = now[q].v, *b = log->first[q].v;
        const double change = length((double[]){a[0] - b[0], a[1] - b[1], a[2] - b[2]}) / length(b);
        if (!(change <= log->found.largest[q]))
            log->found.where[q] = describe(q, a, b, flexy_time(state));
        log->found.largest[q] = larger(log->found.largest[q], change);
        series_point(log->how->history[q], flexy_time(state), log->found.largest[q]);
    }
    const double gain = now[ENERGY].v[0] / log->first[ENERGY].v[0] - 1;
    log->found.steepest_gain = larger(log->found.steepest_gain, gain - log->found.gain);
    log->found.gain = gain;
    log->found.time = flexy_time(state);
    return !(gain >= BLOWN_UP); /* a plug-in need not have an energy */
}

drift let_tumble(case_run *t, tumble how) {
    if (t->skipping)
        return (drift){{NAN, NAN, NAN}, NAN, NAN, 0};
    flexy_problem problem = tumbling_block(how.method, how.grid);
    problem.material.damping = how.damping;
    test_body body = test_body_new(t, &problem);
    watcher log = {.body = &body,
                   .how = &how,
                   .at_rest = test_body_probe(&body, FLEXY_ENERGY, WHOLE_BODY).v[1]};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = how.integrator ? how.integrator : options.integrator;
    options.end = how.end > 0 ? how.end : 20;
    options.frames = (int)ceil(2 * options.end);
    options.tolerance = how.tolerance;
    options.observer = watch;
    options.context = &log;
    options.step = how.step;
    log.found.stopped = !test_body_try_move(&body, &options);
    log.found.steps = (int)flexy_work_done(body.state).steps;
    test_body_free(&body);
    return log.found;
}

drift tumble_recorded(case_run *t, json_t *table, const char *label, tumble how) {
    const drift found = let_tumble(t, how);
    if (!t->skipping)
        table_row(table, "%s %d %.0e %d %.1e %.1e %.1e %.1f", label, how.grid.dim, how.tolerance,
                  found.steps, found.largest[0], found.largest[1], found.largest[2],
                  found.stopped ? found.time : NAN);
    return found;
}
