#include "tests/support/uneven.h"

#include <gsl/gsl_integration.h>

/* All are quadratic in each variable, so central differences give their derivatives exactly. */
#define REST_X(u, v, w) (0.3 + 2 * (u) * (0.6 + 0.4 * (u)) + (v) * (0.3 + 0.2 * (u)) + 0.1 * (w))
#define REST_Y(u, v, w)                                                                            \
    ((v) * (0.7 + 0.3 * (v)) * (1.3 - 0.4 * (u)) + 0.15 * (u) + 0.05 * (w) + 0.2)
#define REST_Z(u, v, w) (0.4 + (w) * (0.5 + 0.2 * (w)) * (1 + 0.3 * (u)) + (v) * (0.1 + 0.07 * (u)))
#define NOW_X(x, y, z) (0.5 + (x) * (0.98 + 0.02 * (y)) - 0.33 * (y) + (z) * (0.11 + 0.01 * (z)))
#define NOW_Y(x, y, z) (-0.7 + (x) * (0.39 - 0.015 * (x)) + (y) * (0.91 + 0.03 * (z)) - 0.2 * (z))
#define NOW_Z(x, y, z) (0.2 + (x) * (0.025 * (z)-0.06) + (y) * (0.27 - 0.01 * (y)) + 1.04 * (z))
#define SPEED_X(x, y, z) (0.4 + (y) * (0.3 * (x)-0.9) + 0.2 * (z))
#define SPEED_Y(x, y, z) (-1.1 + (x) * (0.7 + 0.1 * (x)) - 0.5 * (z))
#define SPEED_Z(x, y, z) (0.6 - 0.8 * (x) + (y) * (1.3 + 0.4 * (z)))
#define DENSITY(u, x, y, z) (2.7 + 0.5 * (u) + 0.3 * (x)-0.4 * (y) + 0.6 * (z))

const uneven_body UNEVEN[UNEVEN_BODIES] = {{2, 1}, {3, 1}, {2, -1}, {3, -1}};
const int UNEVEN_CELLS[3] = {4, 2, 3};

/* For E = 13 and nu = 0.3. */
const double UNEVEN_LAMBDA = 7.5, UNEVEN_MU = 5;

typedef void mapping(uneven_body body, const double from[3], double to[3]);

static void rest_of(uneven_body body, const double box[3], double X[3]) {
    const double u = box[0], v = box[1], w = body.dim == 3 ? box[2] : 0;
    X[0] = REST_X(u, v, w);
    X[1] = body.hand * REST_Y(u, v, w);
    X[2] = body.dim == 3 ? REST_Z(u, v, w) : 0;
}

static void position_of(uneven_body body, const double X[3], double x[3]) {
    x[0] = NOW_X(X[0], X[1], X[2]);
    x[1] = NOW_Y(X[0], X[1], X[2]);
    x[2] = body.dim == 3 ? NOW_Z(X[0], X[1], X[2]) : 0;
}

static matrix gradient_of(mapping *map, uneven_body body, const double at[3]) {
    matrix gradient = {{{0}, {0}, {0, 0, 1}}};
    for (int a = 0; a < body.dim; a++) {
        for (int side = -1; side <= 1; side += 2) {
            double from[3] = {at[0], at[1], at[2]}, to[3];
            from[a] += side;
            map(body, from, to);
            for (int i = 0; i < body.dim; i++)
                gradient.m[i][a] = (side > 0 ? gradient.m[i][a] : 0) + side * to[i] / 2;
        }
    }
    return gradient;
}

/* The root of Gram's determinant, over the directions that are free. */
static double measure_of(int dim, matrix basis, box_place on) {
    matrix gram = matrix_product(matrix_transposed(basis), basis);
    for (int a = 0; a < dim; a++)
        for (int b = 0; on.at[a] != ANY && b < 3; b++)
            gram.m[a][b] = gram.m[b][a] = a == b;
    return sqrt(matrix_determinant(gram));
}

/* Nanson's formula, across the first coordinate that is pinned. */
static void area_of(int dim, matrix basis, box_place on, double area[3]) {
    const matrix inverse = matrix_inverse(basis);
    for (int a = dim - 1; a >= 0; a--)
        for (int i = 0; on.at[a] != ANY && i < 3; i++)
            area[i] = (on.at[a] > 0 ? 1 : -1) * fabs(matrix_determinant(basis)) * inverse.m[a][i];
}

uneven_point uneven_at(uneven_body body, box_place point, box_place on) {
    uneven_point p = {.body = body};
    const double *X = p.rest;
    rest_of(body, point.at, p.rest);
    position_of(body, X, p.position);
    p.velocity[0] = SPEED_X(X[0], X[1], X[2]);
    p.velocity[1] = SPEED_Y(X[0], X[1], X[2]);
    p.velocity[2] = body.dim == 3 ? SPEED_Z(X[0], X[1], X[2]) : 0;
    p.density = DENSITY(point.at[0], X[0], X[1], X[2]);
    p.F = gradient_of(position_of, body, X);
    const matrix basis = gradient_of(rest_of, body, point.at);
    p.measure = measure_of(body.dim, basis, on);
    area_of(body.dim, basis, on, p.rest_area);
    area_of(body.dim, matrix_product(p.F, basis), on, p.area);
    return p;
}

components uneven_integral(uneven_body body, box_place on, uneven_field *field) {
    enum { POINTS = 10 };
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(POINTS);
    size_t count = 1;
    for (int a = 0; a < body.dim; a++)
        count *= on.at[a] == ANY ? POINTS : 1;
    components sum = {{0}};
    for (size_t q = 0; q < count; q++) {
        box_place point = on;
        double weight = 1;
        for (size_t a = 0, digits = q; a < (size_t)body.dim; a++) {
            if (on.at[a] != ANY)
                continue;
            double own;
            gsl_integration_glfixed_point(0, 1, digits % POINTS, &point.at[a], &own, rule);
            weight *= own;
            digits /= POINTS;
        }
        const uneven_point p = uneven_at(body, point, on);
        const components value = field(&p);
        for (int c = 0; c < 9; c++)
            sum.of[c] += weight * p.measure * value.of[c];
    }
    gsl_integration_glfixed_table_free(rule);
    return sum;
}

static components unity(const uneven_point *p) {
    (void)p;
    return (components){{1}};
}

components uneven_mean(uneven_body body, box_place on, uneven_field *field) {
    components mean = uneven_integral(body, on, field);
    const double measure = uneven_integral(body, on, unity).of[0];
    for (int c = 0; c < 9; c++)
        mean.of[c] /= measure;
    return mean;
}

components uneven_position(const uneven_point *p) {
    return (components){{p->position[0], p->position[1], p->position[2]}};
}

components uneven_displacement(const uneven_point *p) {
    components u = uneven_position(p);
    for (int i = 0; i < 3; i++)
        u.of[i] -= p->rest[i];
    return u;
}

components uneven_velocity(const uneven_point *p) {
    return (components){{p->velocity[0], p->velocity[1], p->velocity[2]}};
}

components uneven_density(const uneven_point *p) {
    return (components){{p->density}};
}

components uneven_strain(const uneven_point *p) {
    const matrix C = matrix_product(matrix_transposed(p->F), p->F);
    components E;
    for (int c = 0; c < 9; c++)
        E.of[c] = (C.m[c / 3][c % 3] - (c % 4 == 0)) / 2;
    return E;
}

components uneven_stress(const uneven_point *p) {
    const components E = uneven_strain(p);
    matrix S;
    for (int c = 0; c < 9; c++)
        S.m[c / 3][c % 3] =
            2 * UNEVEN_MU * E.of[c] + (c % 4 == 0) * UNEVEN_LAMBDA * (E.of[0] + E.of[4] + E.of[8]);
    const matrix kirchhoff = matrix_product(p->F, matrix_product(S, matrix_transposed(p->F)));
    components stress;
    for (int c = 0; c < 9; c++)
        stress.of[c] = kirchhoff.m[c / 3][c % 3] / matrix_determinant(p->F);
    return stress;
}

const char *vector_text(int dim, const char *x, const char *y, const char *z) {
    return dim == 2 ? formatted("[%s, %s]", x, y) : formatted("[%s, %s, %s]", x, y, z);
}

const char *place_text(int dim, box_place place) {
    const char *text = "";
    for (int a = 0; a < dim; a++)
        if (place.at[a] != ANY)
            text = formatted("%s%s%c: %.17g", text, *text ? ", " : "", "uvw"[a], place.at[a]);
    return formatted("{%s}", text);
}

/* A 2D scene may not name the third coordinate. */
#define SPELLED(dim, f, ...) ((dim) == 2 ? FORMULA(f(__VA_ARGS__, 0)) : FORMULA(f(__VA_ARGS__, z)))
#define SPELLED_MAP(dim, f) ((dim) == 2 ? FORMULA(f(u, v, 0)) : FORMULA(f(u, v, w)))

const char *uneven_scene(uneven_body body) {
    const int dim = body.dim, *n = UNEVEN_CELLS;
    return formatted(
        "body: {map: %s, cells: %s}\n"
        "material: {young: 13, poisson: 0.3, law: stvk, density: %s}\n"
        "method: {degree: %d}\n",
        vector_text(dim, SPELLED_MAP(dim, REST_X),
                    formatted("%d * %s", body.hand, SPELLED_MAP(dim, REST_Y)),
                    SPELLED_MAP(dim, REST_Z)),
        vector_text(dim, formatted("%d", n[0]), formatted("%d", n[1]), formatted("%d", n[2])),
        SPELLED(dim, DENSITY, u, x, y), UNEVEN_DEGREE);
}

const char *uneven_start(uneven_body body, bool moving) {
    const int dim = body.dim;
    return formatted("initial: {position: %s, velocity: %s}\n",
                     vector_text(dim, SPELLED(dim, NOW_X, x, y), SPELLED(dim, NOW_Y, x, y),
                                 SPELLED(dim, NOW_Z, x, y)),
                     moving ? vector_text(dim, SPELLED(dim, SPEED_X, x, y),
                                          SPELLED(dim, SPEED_Y, x, y), SPELLED(dim, SPEED_Z, x, y))
                            : vector_text(dim, "0", "0", "0"));
}
