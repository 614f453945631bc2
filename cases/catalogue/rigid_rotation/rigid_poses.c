#include "cases/catalogue/rigid_rotation/rigid_poses.h"

#include "reference/aligned.h"

#include <math.h>
#include <string.h>

static const box_shape BOX = {{0, 0, 0}, {2, 1, 1}};
static const quarter_ring RING = {1, 2, 1};

const double *axis_of(int dim) {
    static const double normal[3] = {0, 0, 1}, skew[3] = {1, 2, 3};
    return dim == 2 ? normal : skew;
}

pose pose_at(int dim, int step, double strain) {
    return (pose){dim, M_PI * step / ((ANGLES - 1) / 2.0), strain};
}

void posed(const flexy_point *point, const void *context, double x[3]) {
    const pose *how = context;
    const double *X = point->rest;
    for (int i = 0; i < how->dim; i++)
        x[i] = X[i] + how->strain * sin(X[0] + (i + 1) * X[1] - X[2] + i);
    turn_about(axis_of(how->dim), how->angle, x, x);
}

test_body body_of(case_run *t, int dim, bool curved, const variant *scheme,
                  const variant *alignment) {
    const cells grid = {dim, {4, 3, 2}};
    flexy_problem problem =
        curved ? ring_problem(&RING, grid, scheme) : box_problem(&BOX, grid, scheme);
    variant_apply(alignment, &problem);
    return test_body_new(t, &problem);
}

/* How far the posed body's forces are from those of the unturned one, turned. */
static deviation force_error(test_body *body, test_body *unturned, pose how) {
    test_body_place(unturned, posed, &(pose){how.dim, 0, how.strain});
    test_body_place(body, posed, &how);
    const double *before = test_body_force(unturned);
    for (size_t dof = 0; dof < body->dofs; dof += (size_t)how.dim) {
        double f[3] = {0};
        for (int i = 0; how.strain != 0 && i < how.dim; i++)
            f[i] = before[dof + (size_t)i];
        turn_about(axis_of(how.dim), how.angle, f, f);
        memcpy(unturned->spare + dof, f, (size_t)how.dim * sizeof *f);
    }
    return nodal_deviation(body, "the force", test_body_force(body), unturned->spare);
}

deviation worst_force(case_run *t, int dim, const variant *scheme, const variant *alignment,
                      double strain, double at_angle[ANGLES]) {
    deviation worst = {0};
    for (int curved = 0; curved < 2; curved++) {
        test_body body = body_of(t, dim, curved, scheme, alignment);
        test_body unturned = body_of(t, dim, curved, scheme, alignment);
        for (int step = 0; step < ANGLES; step++) {
            const deviation error = force_error(&body, &unturned, pose_at(dim, step, strain));
            at_angle[step] = larger(at_angle[step], error.size);
            worst = worse_deviation(
                worst,
                deviation_when(error, TEXT("with the %s %s turned by %d°",
                                           strain != 0 ? "deformed" : "rigid",
                                           curved ? "ring" : "box", 360 * step / (ANGLES - 1))));
        }
        test_body_free(&body);
        test_body_free(&unturned);
    }
    return worst;
}

static void turned_box(const flexy_point *point, const void *context, double X[3]) {
    const pose *how = context;
    for (int i = 0; i < how->dim; i++)
        X[i] = point->box[i] * BOX.high[i];
    turn_about(axis_of(how->dim), how->angle, X, X);
}

/* The same shape, however the rest shape is turned. */
static void strained_box(const flexy_point *point, const void *context, double x[3]) {
    const pose upright = {((const pose *)context)->dim, 0, 0.1};
    flexy_point unturned = {{0}};
    turned_box(point, &upright, unturned.rest);
    posed(&unturned, &upright, x);
}

static test_body from_turned_rest(case_run *t, const variant *method, const pose *rest) {
    flexy_problem problem = box_problem(&BOX, (cells){rest->dim, {4, 3, 2}}, method);
    problem.body.map = (flexy_field){.function = turned_box, .context = rest};
    problem.initial_position = (flexy_field){.function = strained_box, .context = rest};
    return test_body_new(t, &problem);
}

deviation rest_dependence(case_run *t, int dim, const variant *method) {
    const pose upright = {dim};
    test_body first = from_turned_rest(t, method, &upright);
    const double *force = test_body_force(&first);
    deviation worst = {0};
    for (int step = 1; step < ANGLES; step++) {
        const pose rest = pose_at(dim, step, 0);
        test_body box = from_turned_rest(t, method, &rest);
        worst = worse_deviation(
            worst, deviation_when(
                       nodal_deviation(&box, "the force", test_body_force(&box), force),
                       TEXT("with the box's rest shape turned by %d°", 360 * step / (ANGLES - 1))));
        test_body_free(&box);
    }
    test_body_free(&first);
    return worst;
}
