/* Every kind of load, by the force and the moment that it puts on the uneven body. */
#include "tests/support/outputs.h"
#include "tests/support/uneven.h"

#define PUSH_X(x, y) (0.7 + 0.3 * (y))
#define PUSH_Y(x, y) (-1.9 + 0.4 * (x))
#define PUSH_Z(x, y) (1.2 - 0.2 * (x) * (y))

/* Forces per rest measure, each for the value PUSH; a pressure takes its first component. */
static components as_given(const uneven_point *p) {
    const double x = p->rest[0], y = p->rest[1];
    return (components){{PUSH_X(x, y), PUSH_Y(x, y), p->body.dim == 3 ? PUSH_Z(x, y) : 0}};
}

static components times(double factor, const double vector[3]) {
    return (components){{factor * vector[0], factor * vector[1], factor * vector[2]}};
}

static components weight(const uneven_point *p) {
    const components g = as_given(p);
    return times(p->density, g.of);
}

static components dead_pressure(const uneven_point *p) {
    return times(-as_given(p).of[0] / p->measure, p->rest_area);
}

static components following_pressure(const uneven_point *p) {
    return times(-as_given(p).of[0] / p->measure, p->area);
}

static components wind(const uneven_point *p) {
    const components W = as_given(p);
    const double *a = p->area, into = a[0] * W.of[0] + a[1] * W.of[1] + a[2] * W.of[2];
    return times(fmin(into, 0) / hypot(hypot(a[0], a[1]), a[2]) / p->measure, a);
}

static const struct {
    const char *key, *extra;
    box_place place;
    uneven_field *density;
    enum { PER_MEASURE, TOTAL, SCALAR_VALUE } form;
} LOADS[] = {{"gravity", "", {{ANY, ANY, ANY}}, weight},
             {"body_force", "", {{ANY, ANY, ANY}}, as_given},
             {"traction", "", {{1, ANY, ANY}}, as_given},
             {"traction", "", {{ANY, 0.5, ANY}}, as_given},
             {"force", "", {{ANY, 1, ANY}}, as_given, TOTAL},
             {"force", "", {{ANY, 0, 1}}, as_given, TOTAL},
             {"force", "", {{0.75, 0.5, 0}}, as_given, TOTAL},
             {"pressure", "", {{0, ANY, ANY}}, dead_pressure, SCALAR_VALUE},
             {"pressure", ", follow: false", {{ANY, 1, ANY}}, dead_pressure, SCALAR_VALUE},
             {"pressure", ", follow: true", {{ANY, 0, ANY}}, following_pressure, SCALAR_VALUE},
             {"pressure", ", follow: yes", {{1, ANY, ANY}}, following_pressure, SCALAR_VALUE},
             {"wind", "", {{ANY, 1, ANY}}, wind},
             {"wind", "", {{ANY, 0, ANY}}, wind}};

static uneven_field *chosen_density;

static components force_and_moment(const uneven_point *p) {
    components f = chosen_density(p);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        f.of[3 + i] = p->position[j] * f.of[k] - p->position[k] * f.of[j];
    }
    return f;
}

static const double INSTANT = 1e-7;

static void push_for_an_instant(uneven_body body, bool moving, const char *load) {
    solve_scene(formatted("%s%sloads: [{%s}]\n"
                          "analysis: {type: dynamic, end: %g, step: %g, frames: 1}\n"
                          "probes: {p: {quantity: momentum}, l: {quantity: angular_momentum}}\n",
                          uneven_scene(body), uneven_start(body, moving), load, INSTANT, INSTANT),
                "");
}

static double rate_of(const char *name, int axis) {
    return (probe_axis(name, axis, 1) - probe_axis(name, axis, 0)) / INSTANT;
}

static const char *push_text(int dim) {
    return vector_text(dim, FORMULA(PUSH_X(x, y)), FORMULA(PUSH_Y(x, y)), FORMULA(PUSH_Z(x, y)));
}

/* In 2D and 3D; from one row to the next, the body changes its hand. */
TEST_EACH(a_load_changes_the_momenta_by_its_force_and_moment, 2 * LENGTH(LOADS)) {
    const uneven_body body = UNEVEN[_i % UNEVEN_BODIES];
    const int l = _i / 2;
    const char *at = l < 2 ? "" : formatted(", at: %s", place_text(body.dim, LOADS[l].place));
    const char *value = LOADS[l].form == SCALAR_VALUE ? FORMULA(PUSH_X(x, y)) : push_text(body.dim);
    push_for_an_instant(body, false,
                        formatted("%s: %s%s%s", LOADS[l].key, value, at, LOADS[l].extra));
    chosen_density = LOADS[l].density;
    const components exact = (LOADS[l].form == TOTAL ? uneven_mean : uneven_integral)(
        body, LOADS[l].place, force_and_moment);
    for (int i = 0; i < body.dim; i++)
        ASSERT_NEAR(rate_of("p", i), exact.of[i], 1e-6);
    for (int i = body.dim == 2 ? 2 : 0; i < 3; i++)
        ASSERT_NEAR(rate_of("l", i), exact.of[3 + i], 1e-6);
}

TEST_EACH(wind_without_a_place_blows_on_every_face_that_looks_into_it, 2) {
    const uneven_body body = UNEVEN[_i];
    push_for_an_instant(body, false, formatted("wind: %s", push_text(body.dim)));
    for (int i = 0; i < body.dim; i++) {
        double exact = 0;
        for (int face = 0; face < 2 * body.dim; face++) {
            box_place on = {{ANY, ANY, ANY}};
            on.at[face / 2] = face % 2;
            exact += uneven_integral(body, on, wind).of[i];
        }
        ASSERT_NEAR(rate_of("p", i), exact, 1e-4); /* the load has a kink on one face */
    }
}

static components drag(const uneven_point *p) {
    return times(0.35 * p->area[p->body.dim - 1] / p->measure, p->velocity);
}

TEST_EACH(friction_drags_on_the_area_that_faces_the_floor, 2) {
    const uneven_body body = UNEVEN[_i];
    box_place base = {{ANY, ANY, ANY}};
    base.at[body.dim - 1] = 0;
    push_for_an_instant(
        body, true,
        formatted("floor: {height: 1.5, friction: 0.35}, at: %s", place_text(body.dim, base)));
    const components exact = uneven_integral(body, base, drag);
    for (int i = 0; i < body.dim - 1; i++)
        ASSERT_NEAR(rate_of("p", i), exact.of[i], 1e-4);
}

/* Springs of 20 E V / spacing^2 under the lower half of a cell 0.6 high carry the weight. */
TEST(a_block_comes_to_rest_just_under_the_floors_height) {
    solve_scene("body: {map: [1.7*u, 0.9 + 0.6*v], cells: [1, 1]}\n"
                "material: {young: 50, poisson: 0, density: 2.3}\nmethod: {degree: 1}\n"
                "supports: [{at: {u: 0}, fix: x}]\n"
                "loads: [{gravity: [0, -1.4]}, {floor: {height: 0.8}}]\n"
                "probes: {base: {at: {v: 0}, quantity: position}}\n",
                "");
    ASSERT_NEAR(probe_cell("base.y", -1), 0.8 - 2.3 * 1.4 * 0.6 * 0.6 / (10 * 50), 1e-9);
}

TEST(a_floor_may_rise_and_lies_across_z_in_3d) {
    solve_scene("body: {map: [1.7*u, 1.1*v, 0.9 + 0.6*w], cells: [1, 1, 1]}\n"
                "material: {young: 50, poisson: 0, density: 2.3}\nmethod: {degree: 1}\n"
                "supports: [{at: {u: 0}, fix: [x, y]}]\nanalysis: {steps: 2}\n"
                "loads: [{gravity: [0, 0, -1.4]}, {floor: {height: 0.9 + 0.2*t}}]\n"
                "probes: {base: {at: {w: 0}, quantity: position}}\n",
                "");
    for (int row = 1; row <= 2; row++)
        ASSERT_NEAR(probe_cell("base.z", row),
                    0.9 + (0.2 - 2.3 * 1.4 * 0.6 * 0.6 / (10 * 50)) * row / 2, 1e-9);
}

static const char *const SECOND_ORDER[] = {"rk45", "midpoint"};

TEST_EACH(a_load_that_grows_in_time_gives_its_impulse, LENGTH(SECOND_ORDER)) {
    solve_scene(formatted("body: {map: [1.7*u, 0.6*v*(1 + u)], cells: [1, 1]}\n"
                          "material: {young: 5, poisson: 0.2, density: 2.3}\nmethod: {degree: 1}\n"
                          "loads: [{at: {u: 1}, force: [0.03*t, 0.01 - 0.05*t]}]\n"
                          "analysis: {type: dynamic, end: 0.9, frames: 3, step: 0.1, integrator: "
                          "%s}\nprobes: {p: {quantity: momentum}}\n",
                          SECOND_ORDER[_i]),
                "");
    for (int row = 0; row <= 3; row++) {
        const double t = 0.3 * row;
        ASSERT_NEAR(probe_cell("time", row), t, 1e-15);
        ASSERT_NEAR(probe_cell("p.x", row), 0.015 * t * t, 1e-12);
        ASSERT_NEAR(probe_cell("p.y", row), 0.01 * t - 0.025 * t * t, 1e-12);
    }
}
