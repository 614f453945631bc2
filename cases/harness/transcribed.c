#include "cases/harness/transcribed.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

thesis_scheme transcribed_scheme(const flexy_problem *problem) {
    const flexy_method *m = &problem->method;
    const flexy_material *material = &problem->material;
    const bool original = strcmp(m->scheme->name, "original") == 0;
    const bool printed = m->second_derivative ? m->second_derivative == FLEXY_PRINTED : original;
    return (thesis_scheme){
        .dim = problem->body.dim,
        .constants = (problem->body.plane_stress ? plane_stress_constants : solid_constants)(
            material->young, material->poisson),
        .damping = material->damping,
        .unaligned = !m->alignment->turns,
        .simplified = m->interior ? m->interior == FLEXY_SIMPLIFIED : original,
        .forward = m->differences ? m->differences == FLEXY_FORWARD : original,
        .plain = m->boundary ? m->boundary == FLEXY_PLAIN : original,
        .christoffel = printed                                 ? BOTH_CHRISTOFFEL_TERMS
                       : m->second_derivative == FLEXY_PARTIAL ? NO_CHRISTOFFEL_TERM
                                                               : ONE_CHRISTOFFEL_TERM};
}

/* Fills `rest`, a nodal vector that the grid then points to. */
static node_grid grid_of(const test_body *body, double *rest) {
    node_grid grid = {{0}, rest, flexy_displacement(body->state), flexy_velocity(body->state)};
    flexy_node_count(body->model, grid.shape);
    const size_t dim = (size_t)body->dim;
    for (size_t dof = 0; dof < body->dofs; dof++)
        rest[dof] = flexy_node_point(body->model, dof / dim).rest[dof % dim];
    return grid;
}

node_balance *transcribed_balance(const test_body *body, const thesis_scheme *scheme) {
    double *rest = case_allocate(body->run, body->dofs, sizeof *rest);
    node_balance *each = case_allocate(body->run, body->nodes, sizeof *each);
    const node_grid grid = grid_of(body, rest);
    for (size_t node = 0; node < body->nodes; node++)
        each[node] = thesis_nodal_force(scheme, &grid, node);
    free(rest);
    return each;
}

const double *transcribed_force(test_body *body, const flexy_problem *problem) {
    const thesis_scheme scheme = transcribed_scheme(problem);
    node_balance *each = transcribed_balance(body, &scheme);
    const size_t dim = (size_t)body->dim;
    for (size_t dof = 0; dof < body->dofs; dof++)
        body->spare[dof] = each[dof / dim].force[dof % dim];
    free(each);
    return body->spare;
}

/* One column of the tangent at rest, by central differences. `u` is the grid's displacement. */
static void tangent_column(const thesis_scheme *scheme, const node_grid *grid, double *u,
                           size_t dof, gsl_matrix *K) {
    const double step = 1e-6 / grid->shape[1];
    const int row = grid->shape[0], i = (int)(dof / 2) % row, j = (int)(dof / 2) / row;
    for (int k = 0; k < 18; k++) {
        const int p = i + k % 3 - 1, q = j + k / 3 % 3 - 1;
        if (p < 0 || p >= row || q < 0 || q >= grid->shape[1])
            continue;
        const size_t node = (size_t)q * (size_t)row + (size_t)p;
        u[dof] = k < 9 ? step : -step;
        const node_balance found = thesis_nodal_force(scheme, grid, node);
        for (size_t c = 0; c < 2; c++)
            *gsl_matrix_ptr(K, 2 * node + c, dof) += found.force[c] / (2 * u[dof]);
    }
    u[dof] = 0;
}

/* The body may turn freely about the pin, so K u + weight = 0 has a solution for one direction of
 * gravity only. Take that as d + t d', where d leads from the pin to the centre of mass and d' is d
 * turned by a right angle. Holding one more component stops the turn, and t takes its column. */
double transcribed_miss(const test_body *body, const thesis_scheme *scheme, size_t pin) {
    const size_t n = body->dofs, held = n - 1;
    double *rest = case_allocate(body->run, (n + 4) * n, sizeof *rest), *u = rest + n;
    size_t *order = case_allocate(body->run, n, sizeof *order);
    gsl_vector_view load = gsl_vector_view_array(rest + 3 * n, n);
    gsl_matrix_view K = gsl_matrix_view_array(rest + 4 * n, n, n);
    node_grid grid = grid_of(body, rest);
    grid.displacement = u;
    grid.velocity = rest + 2 * n;

    double d[2] = {0};
    for (size_t dof = 0; dof < n; dof++) {
        load.vector.data[dof] = thesis_nodal_force(scheme, &grid, dof / 2).volume;
        d[dof % 2] += load.vector.data[dof] * (rest[dof] - rest[2 * pin + dof % 2]);
        if (dof != held)
            tangent_column(scheme, &grid, u, dof, &K.matrix);
    }
    for (size_t dof = 0; dof < n; dof++) {
        gsl_matrix_set(&K.matrix, dof, held, load.vector.data[dof] * (dof % 2 ? d[0] : -d[1]));
        load.vector.data[dof] *= dof / 2 == pin ? 0 : -d[dof % 2];
        gsl_vector_view equation = gsl_matrix_row(&K.matrix, dof);
        if (dof / 2 == pin)
            gsl_vector_set_basis(&equation.vector, dof);
    }
    gsl_permutation pivots = {n, order};
    int sign;
    const bool failed = gsl_linalg_LU_decomp(&K.matrix, &pivots, &sign) ||
                        gsl_linalg_LU_svx(&K.matrix, &pivots, &load.vector);
    const double miss = failed ? NAN : -atan(load.vector.data[held]);
    free(order);
    free(rest);
    return miss;
}
