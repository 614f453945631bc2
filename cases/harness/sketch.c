#include "cases/harness/sketch.h"

#include "flexy/internal.h"

#include <math.h>

static void trace(json_t *series, const test_body *body, double u0, double v0, double u1,
                  double v1) {
    const flexy_problem *problem = flexy_model_problem(body->model);
    const int degree = problem->method.degree;
    const int pieces = problem->body.cells[u0 == u1] * (degree == 1 ? 1 : 2 * degree);
    for (int piece = 0; piece <= pieces; piece++) {
        const double s = (double)piece / pieces;
        const flexy_place place = {{true, true, body->dim == 3},
                                   {u0 + s * (u1 - u0), v0 + s * (v1 - v0), 0}};
        const probe_value x = test_body_probe(body, FLEXY_POSITION, place);
        series_point(series, x.v[0], x.v[1]);
    }
}

void sketch_outline(json_t *panel, const test_body *body, pen with) {
    json_t *series = panel_series(panel, with, LINE);
    trace(series, body, 0, 0, 1, 0);
    trace(series, body, 1, 0, 1, 1);
    trace(series, body, 1, 1, 0, 1);
    trace(series, body, 0, 1, 0, 0);
}

void sketch_mesh(json_t *panel, const test_body *body, pen with) {
    json_t *series = panel_series(panel, with, MESH);
    const int *count = flexy_model_problem(body->model)->body.cells;
    for (int a = 0; a < 2; a++) {
        for (int line = 0; line <= count[a]; line++) {
            const double at = (double)line / count[a];
            trace(series, body, a ? 0 : at, a ? at : 0, a ? 1 : at, a ? at : 1);
            series_point(series, NAN, NAN);
        }
    }
}
