#include "cases/harness/test_body.h"

#include "flexy/internal.h"

#include <gsl/gsl_integration.h>
#include <math.h>
#include <stdlib.h>

test_body test_body_new(case_run *t, const flexy_problem *problem) {
    test_body body = {.run = t, .dim = problem->body.dim};
    flexy_error error;
    case_require(t, flexy_model_new(problem, &body.model, &error), &error);
    case_require(t, flexy_state_new(body.model, &body.state, &error), &error);
    body.nodes = flexy_node_count(body.model, NULL);
    body.dofs = body.nodes * (size_t)body.dim;
    body.spare = case_allocate(t, body.dofs, sizeof(double));
    return body;
}

void test_body_free(test_body *body) {
    flexy_state_free(body->state);
    flexy_model_free(body->model);
    free(body->spare);
    *body = (test_body){0};
}

static flexy_status settle(test_body *body, int steps, flexy_error *error) {
    flexy_static_options options = flexy_static_defaults();
    options.steps = steps;
    return flexy_solve_static(body->state, &options, error);
}

static bool survived(const test_body *body, flexy_status status, const flexy_error *error) {
    if (status == FLEXY_NOT_CONVERGED || status == FLEXY_NOT_FINITE || status == FLEXY_STOPPED)
        return false;
    case_require(body->run, status, error);
    return true;
}

test_body test_body_solved(case_run *t, const flexy_problem *problem, int steps) {
    test_body body = test_body_new(t, problem);
    flexy_error error;
    const flexy_status status = settle(&body, steps, &error);
    if (!t->plugin) {
        case_require(t, status, &error);
    } else if (!survived(&body, status, &error)) {
        for (size_t dof = 0; dof < body.dofs; dof++)
            body.spare[dof] = NAN;
        flexy_state_set(body.state, body.spare, NULL);
    }
    return body;
}

bool test_body_try_solve(test_body *body, int steps) {
    flexy_error error;
    return survived(body, settle(body, steps, &error), &error);
}

bool test_body_try_move(test_body *body, const flexy_dynamic_options *options) {
    flexy_error error;
    return survived(body, flexy_solve_dynamic(body->state, options, &error), &error);
}

void test_body_move(test_body *body, const flexy_dynamic_options *options) {
    flexy_error error;
    case_require(body->run, flexy_solve_dynamic(body->state, options, &error), &error);
}

static probe_value exact_displacement(const test_body *body, flexy_point point,
                                      flexy_function *position, const void *context) {
    probe_value u = {{point.rest[0], point.rest[1], point.rest[2]}};
    point.time = flexy_time(body->state);
    position(&point, context, u.v);
    for (int i = 0; i < 3; i++)
        u.v[i] -= point.rest[i];
    return u;
}

static void fill_exact(const test_body *body, flexy_function *position, const void *context) {
    double *u = body->spare;
    for (size_t node = 0; node < body->nodes; node++) {
        const probe_value exact =
            exact_displacement(body, flexy_node_point(body->model, node), position, context);
        for (int i = 0; i < body->dim; i++)
            *u++ = exact.v[i];
    }
}

void test_body_place(test_body *body, flexy_function *position, const void *context) {
    fill_exact(body, position, context);
    flexy_state_set(body->state, body->spare, NULL);
}

const double *test_body_force(test_body *body) {
    flexy_internal_force(body->state, body->spare);
    return body->spare;
}

probe_value test_body_probe(const test_body *body, flexy_quantity quantity, flexy_place place) {
    probe_value value = {{0}};
    flexy_error error;
    case_require(body->run, flexy_probe(body->state, quantity, &place, value.v, &error), &error);
    return value;
}

double test_body_mass(const test_body *body) {
    double mass = 0;
    for (size_t node = 0; node < body->nodes; node++)
        mass += flexy_node_mass(body->model, node);
    return mass;
}

double test_body_energy(const test_body *body, double g) {
    const probe_value energy = test_body_probe(body, FLEXY_ENERGY, WHOLE_BODY);
    const double height = test_body_probe(body, FLEXY_CENTRE, WHOLE_BODY).v[1];
    return energy.v[0] + energy.v[1] + test_body_mass(body) * g * height;
}

double largest_difference(size_t count, const double *a, const double *b) {
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = larger(largest, fabs(a[i] - (b ? b[i] : 0)));
    return largest;
}

double largest_error(const test_body *body, flexy_function *position, const void *context) {
    fill_exact(body, position, context);
    return largest_difference(body->dofs, flexy_displacement(body->state), body->spare);
}

/* At Gauss points, one more than the scheme's own: nodes are often more accurate than the rest. */
double l2_error(const test_body *body, flexy_function *position, const void *context) {
    const flexy_problem *problem = flexy_model_problem(body->model);
    const size_t each = (size_t)problem->method.degree + 2;
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(each);
    size_t points = 1;
    for (int a = 0; a < body->dim; a++)
        points *= each * (size_t)problem->body.cells[a];
    double error = 0, norm = 0;
    for (size_t p = 0; rule && p < points; p++) {
        flexy_place place = {{false}};
        flexy_point point = {{0}};
        double weight = 1;
        for (size_t a = 0, rest = p; a < (size_t)body->dim; a++) {
            const size_t count = (size_t)problem->body.cells[a], cell = rest / each % count;
            double x, w;
            gsl_integration_glfixed_point(0, 1, rest % each, &x, &w, rule);
            place.pinned[a] = true;
            place.at[a] = point.box[a] = ((double)cell + x) / (double)count;
            weight *= w;
            rest /= each * count;
        }
        problem->body.map.function(&point, problem->body.map.context, point.rest);
        const probe_value exact = exact_displacement(body, point, position, context);
        const probe_value u = test_body_probe(body, FLEXY_DISPLACEMENT, place);
        for (int i = 0; i < body->dim; i++) {
            error += weight * pow(u.v[i] - exact.v[i], 2);
            norm += weight * pow(exact.v[i], 2);
        }
    }
    gsl_integration_glfixed_table_free(rule);
    return sqrt(error / norm);
}
