#include "tests/support/sample.h"

#include "math/array.h"
#include "math/rotation.h"

#include <stdlib.h>

struct fx_test_vector {
    struct fx_test_vector *previous;
    double value[];
};

static void block_map(const flexy_point *point, const void *size, double X[3]) {
    for (int i = 0; i < 3; i++)
        X[i] = point->box[i] * ((const double *)size)[i];
}

flexy_problem block_problem(int dim, const double size[3], int nx, int ny, int nz) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){
        .dim = dim, .map = {.function = block_map, .context = size}, .cells = {nx, ny, nz}};
    return problem;
}

static void rippled_map(const flexy_point *point, const void *size, double X[3]) {
    for (int i = 0; i < 3; i++) {
        const double own = 2 * FX_PI * point->box[i], next = 2 * FX_PI * point->box[(i + 1) % 3];
        X[i] = (point->box[i] + 0.03 * sin(own + i + 1) + 0.02 * sin(next + 0.5)) *
               ((const double *)size)[i];
    }
}

static void rippled_density(const flexy_point *point, const void *context, double factor[3]) {
    (void)context;
    factor[0] = 2.3 + sin(2 * FX_PI * (point->box[0] - point->box[1]) + 1);
}

flexy_problem rippled_problem(int dim, const double size[3], int nx, int ny, int nz) {
    flexy_problem problem = block_problem(dim, size, nx, ny, nz);
    problem.body.map.function = rippled_map;
    problem.material.density_factor.function = rippled_density;
    return problem;
}

static void warped_map(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    const double u = point->box[0], v = point->box[1], w = point->box[2];
    const double radius = 1 + 0.6 * v + 0.2 * v * v + 0.1 * w, angle = u + 0.2 * u * u + 0.1 * v;
    X[0] = radius * sin(angle);
    X[1] = radius * cos(angle);
    X[2] = 0.7 * w + 0.1 * u * v + 0.1 * u * w;
}

flexy_problem warped_problem(int dim) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){.dim = dim, .map = {.function = warped_map}, .cells = {3, 2, 2}};
    return problem;
}

sample sample_new(const flexy_problem *problem) {
    sample body = {.dim = problem->body.dim};
    ASSERT_OK(flexy_model_new(problem, &body.model, &error));
    ASSERT_OK(flexy_state_new(body.model, &body.state, &error));
    body.nodes = flexy_node_count(body.model, NULL);
    body.dofs = body.nodes * (size_t)body.dim;
    return body;
}

void sample_free(sample *body) {
    while (body->vectors) {
        struct fx_test_vector *previous = body->vectors->previous;
        free(body->vectors);
        body->vectors = previous;
    }
    flexy_state_free(body->state);
    flexy_model_free(body->model);
}

double *sample_vector(sample *body) {
    struct fx_test_vector *made = calloc(1, sizeof *made + body->dofs * sizeof(double));
    if (!made)
        abort();
    made->previous = body->vectors;
    body->vectors = made;
    return made->value;
}

double *sample_noise(sample *body, double size) {
    double *noise = sample_vector(body);
    for (size_t dof = 0; dof < body->dofs; dof++)
        noise[dof] = random_between(-size, size);
    return noise;
}

double *sample_turned(sample *body, tensor R, const double *u) {
    double *turned = sample_vector(body);
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point point = flexy_node_point(body->model, node);
        const vector X = vector_at(point.rest, 3, 0);
        const vector x = tensor_apply(R, vector_add(X, vector_at(u, body->dim, node)));
        vector_store(turned, body->dim, node, vector_sub(x, X));
    }
    return turned;
}

double *sample_force(sample *body, const double *u, const double *v) {
    double *f = sample_vector(body);
    flexy_state_set(body->state, u, v);
    flexy_internal_force(body->state, f);
    return f;
}

tensor sample_probe(const sample *body, flexy_quantity quantity, const flexy_place *place) {
    tensor value;
    ASSERT_OK(flexy_probe(body->state, quantity, place, (double *)&value, &error));
    return value;
}

tensor random_rotation(int dim) {
    vector axis = {{0, 0, 1}};
    for (int i = 0; dim == 3 && i < 3; i++)
        axis.v[i] = random_between(-1, 1);
    return rotation_by(vector_scale(random_between(-FX_PI, FX_PI) / vector_norm(axis), axis));
}

double largest_gap(size_t count, const double *a, const double *b) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const double gap = fabs(a[i] - (b ? b[i] : 0));
        largest = gap > largest || isnan(gap) ? gap : largest;
    }
    return largest;
}

double tangent_gap(sample *body, const double *u, const double *v) {
    const double step = 1e-6, by_velocity = 0.7, *direction = sample_noise(body, 1);
    double *difference = sample_vector(body), *exact = sample_vector(body);
    for (int side = -1; side <= 1; side += 2) {
        double *moved = sample_vector(body), *faster = sample_vector(body);
        for (size_t dof = 0; dof < body->dofs; dof++) {
            moved[dof] = u[dof] + side * step * direction[dof];
            faster[dof] = v[dof] + side * step * by_velocity * direction[dof];
        }
        array_axpy(body->dofs, difference, side / (2 * step), sample_force(body, moved, faster));
        flexy_load_force(body->state, moved);
        array_axpy(body->dofs, difference, side / (2 * step), moved);
    }
    flexy_state_set(body->state, u, v);
    ASSERT_OK(flexy_force_variation(body->state, direction, 1, by_velocity, exact, &error));
    return largest_gap(body->dofs, exact, difference) / largest_gap(body->dofs, difference, NULL);
}
