#include "cases/catalogue/inversion/recovery.h"

#include "cases/harness/bodies.h"
#include "cases/harness/test_body.h"
#include "reference/aligned.h"

#include <math.h>

/* The slowest vibration decays about as exp(-t/2) or faster. */
static const double DAMPING = 0.4, SETTLING_TIME = 40, DRAWN_TIME = 4;

/* Steps shrink without end where a force jumps to and fro. */
enum { MOST_FORCES = 40000 };

typedef struct {
    const crushing *start;
    int dim;
} pose;

/* Turned too, so that the identity is no help. */
static void crushed(const flexy_point *point, const void *context, double x[3]) {
    const pose *how = context;
    const double *X = point->rest;
    for (int i = 0; i < how->dim; i++)
        x[i] = X[i] * (i == how->dim - 1 ? how->start->upright : how->start->across) +
               how->start->scatter * sin(100 * (1 + i + X[0] + sqrt(2 + i) * X[1] + M_E * X[2]));
    turn_about((double[]){how->dim - 2, 2 * (how->dim - 2), 3}, 2, x, x);
}

/* From one node to another, now or at rest. */
static probe_value edge(const test_body *body, size_t from, size_t to, bool now) {
    const flexy_point a = flexy_node_point(body->model, from),
                      b = flexy_node_point(body->model, to);
    const double *u = flexy_displacement(body->state);
    const size_t dim = (size_t)body->dim;
    probe_value d = {{0}};
    for (size_t i = 0; i < dim; i++)
        d.v[i] = b.rest[i] - a.rest[i] + (now ? u[to * dim + i] - u[from * dim + i] : 0);
    return d;
}

static double length(probe_value d) {
    return hypot(d.v[0], hypot(d.v[1], d.v[2]));
}

/* Distances alone would pass a mirror image. */
static double corner_volume(const test_body *body) {
    int shape[3];
    flexy_node_count(body->model, shape);
    const size_t side = (size_t)shape[0];
    const probe_value a = edge(body, 0, side - 1, true), b = edge(body, 0, side * (side - 1), true);
    const probe_value c =
        body->dim == 3 ? edge(body, 0, side * side * (side - 1), true) : (probe_value){{0, 0, 1}};
    double volume = 0;
    for (int i = 0; i < 3; i++)
        volume +=
            c.v[i] * (a.v[(i + 1) % 3] * b.v[(i + 2) % 3] - a.v[(i + 2) % 3] * b.v[(i + 1) % 3]);
    return volume;
}

/* Draws the first part of the motion, in which it unfolds. */
static void draw_volume(test_body *body, json_t *panel, pen with) {
    enum { FRAMES = 100 };
    double volume[FRAMES + 1] = {corner_volume(body)};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.frames = 1;
    for (int frame = 1; frame <= FRAMES; frame++) {
        options.end = DRAWN_TIME * frame / FRAMES;
        if (!test_body_try_move(body, &options))
            return;
        volume[frame] = corner_volume(body);
    }
    json_t *series = panel_series(panel, with, LINE);
    for (int frame = 0; frame <= FRAMES; frame++)
        series_point(series, DRAWN_TIME * frame / FRAMES, volume[frame]);
}

static bool may_go_on(const flexy_state *state, const flexy_progress *progress, void *context) {
    (void)progress, (void)context;
    return flexy_work_done(state).forces < MOST_FORCES;
}

recovery let_recover(case_run *t, const crushing *start, int dim, const variant *method,
                     json_t *panel) {
    if (t->skipping)
        return (recovery){NAN, NAN};
    static const box_shape cube = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    const int n = method->options.degree > 1 ? 1 : 2;
    flexy_problem problem = box_problem(&cube, (cells){dim, {n, n, n}}, method);
    problem.material.damping = DAMPING;
    test_body body = test_body_new(t, &problem);
    test_body_force(&body); /* a force routine's first call must be an ordinary one */
    test_body_place(&body, crushed, &(pose){start, dim});
    flexy_set_monitor(body.state, may_go_on, NULL);
    if (panel)
        draw_volume(&body, panel, method->pen);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.end = SETTLING_TIME;
    options.frames = 1;
    const bool has_ended = test_body_try_move(&body, &options);
    recovery found = has_ended ? (recovery){0, corner_volume(&body)} : (recovery){NAN, NAN};
    for (size_t a = 0; a < body.nodes; a++)
        for (size_t b = 0; b < a; b++)
            found.distortion = larger(found.distortion, fabs(length(edge(&body, a, b, true)) -
                                                             length(edge(&body, a, b, false))));
    test_body_free(&body);
    return found;
}

double shape_error(recovery found) {
    return larger(found.distortion, fabs(found.volume - 1));
}
