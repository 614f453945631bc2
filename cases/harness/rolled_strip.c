#include "cases/harness/rolled_strip.h"

#include "cases/harness/bodies.h"
#include "reference/frozen.h"

#include <math.h>

static const double LENGTH = 10;

static const rolling *rolling_of(const void *context) {
    static const rolling usual = {.slenderness = 10, .turns = 1};
    return context ? context : &usual;
}

static void strip_map(const flexy_point *point, const void *context, double X[3]) {
    const double depth = LENGTH / rolling_of(context)->slenderness;
    X[0] = LENGTH * point->box[0];
    X[1] = depth * (point->box[1] - 0.5);
    X[2] = depth * point->box[2];
}

void rolled_position(const flexy_point *point, const void *context, double x[3]) {
    const rolling *how = rolling_of(context);
    const rolled_strip strip = {LENGTH / how->slenderness, solid_constants(1, 0.3)};
    const double curvature = point->time * how->turns * 2 * M_PI / LENGTH;
    (how->frozen ? frozen_roll_up_position : roll_up_position)(&strip, curvature, point->rest, x);
}

static void end_move(const flexy_point *point, const void *context, double u[3]) {
    rolled_position(point, context, u);
    u[0] -= point->rest[0];
    u[1] -= point->rest[1];
}

test_body rolled_up(case_run *t, refinement_level at) {
    const rolling *how = rolling_of(at.context);
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){.dim = at.dim,
                                .map = {.function = strip_map, .context = how},
                                .cells = {how->slenderness * at.n, at.n, 1}};
    variant_apply(at.method, &problem);
    const flexy_field move = {.function = end_move, .context = how, .timed = true};
    const flexy_support held[] = {{flexy_face(0, 0), .move = move},
                                  {flexy_face(0, 1), .move = move},
                                  {WHOLE_BODY, .slides = {true, true, false}}};
    SUPPORT(problem, held);
    return test_body_solved(t, &problem, (int)ceil(12 * how->turns));
}

double roll_up_error(case_run *t, refinement_level at) {
    test_body strip = rolled_up(t, at);
    const double error = largest_error(&strip, rolled_position, at.context);
    test_body_free(&strip);
    return error;
}
