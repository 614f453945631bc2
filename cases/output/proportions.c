#include "cases/output/proportions.h"

#include "flexy/internal.h"

#include <math.h>
#include <string.h>

static double distance(const flexy_model *model, size_t a, size_t b) {
    const flexy_point from = flexy_node_point(model, a), to = flexy_node_point(model, b);
    return hypot(hypot(to.rest[0] - from.rest[0], to.rest[1] - from.rest[1]),
                 to.rest[2] - from.rest[2]);
}

static void measure_box(const simulation *run, proportions *body, double *longest, double *cell) {
    const flexy_body *box = &run->scene->problem.body;
    size_t middle = 0;
    for (int a = 0; a < box->dim; a++)
        middle += (size_t)(body->shape[a] / 2) * stride_of(body, a);
    for (int a = 0; a < box->dim; a++) {
        const size_t stride = stride_of(body, a);
        size_t node = middle - (size_t)(body->shape[a] / 2) * stride;
        double length = 0;
        for (int i = 1; i < body->shape[a]; i++, node += stride)
            length += distance(run->model, node, node + stride);
        *longest = fmax(*longest, length);
        *cell = fmax(*cell, length / box->cells[a]);
        body->thickness = fmin(body->thickness, length);
    }
}

static size_t farthest_from(const simulation *run, size_t start) {
    size_t farthest = start;
    double most = 0;
    for (size_t node = 0; node < run->nodes; node++) {
        const double own = distance(run->model, start, node);
        farthest = own > most ? node : farthest;
        most = fmax(most, own);
    }
    return farthest;
}

/* Twice the volume over the area is a plate's thickness, and half a rod's. */
static void measure_mesh(const simulation *run, proportions *body, double *longest, double *cell) {
    const size_t elements = flexy_element_count(run->model);
    body->thickness = 2 * flexy_rest_volume(run->model) / flexy_boundary_area(run->model);
    const size_t end = farthest_from(run, 0); /* the first node may lie in the middle */
    *longest = distance(run->model, end, farthest_from(run, end));
    for (size_t element = 0; element < elements; element++) {
        size_t nodes[FLEXY_MAX_NODES];
        flexy_shape shape;
        const size_t count = flexy_element_nodes(run->model, element, &shape, nodes);
        *cell = fmax(*cell, distance(run->model, nodes[0], nodes[count - 1]));
        body->has_simplices |= flexy_is_simplex(shape);
    }
}

static void unit_square(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    memcpy(X, point->box, sizeof point->box);
}

/* The library knows which laws have a term in lambda, and says so by taking them. */
static bool takes_projection(const flexy_material *material) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body.map.function = unit_square;
    problem.material.law = material->law;
    problem.method.volumetric = FLEXY_VOLUMETRIC_PROJECTED;
    flexy_model *model = NULL;
    const bool takes = !material->stiffness && flexy_model_new(&problem, &model, NULL) == FLEXY_OK;
    flexy_model_free(model);
    return takes;
}

/* A built-in law without such a term ignores Poisson's ratio, as springs and particles do. */
static void measure_materials(const flexy_problem *problem, proportions *body) {
    const flexy_scheme *scheme = problem->method.scheme;
    bool any = false;
    for (size_t m = 0; m < problem->material_count; m++) {
        const flexy_material *own = &problem->materials[m];
        any |= !own->stiffness && own->poisson > 0.45 &&
               (own->law != flexy_law_named(own->law->name) || takes_projection(own));
    }
    any &= !problem->body.plane_stress && scheme != flexy_scheme_named("springs") &&
           scheme != flexy_scheme_named("particles");
    const bool projects = problem->method.volumetric == FLEXY_VOLUMETRIC_PROJECTED;
    body->is_incompressible = any && !projects;
    body->may_alternate = any && projects && body->degree == 1;
    body->can_project = body->is_incompressible;
    for (size_t m = 0; body->can_project && m < problem->material_count; m++)
        body->can_project = takes_projection(&problem->materials[m]);
}

proportions measure_proportions(const simulation *run) {
    const flexy_problem *problem = flexy_model_problem(run->model);
    proportions body = {problem->method.degree, .thickness = INFINITY};
    flexy_node_count(run->model, body.shape);
    double longest = 0, cell = 0;
    (problem->body.mesh ? measure_mesh : measure_box)(run, &body, &longest, &cell);
    /* Linear cells lock in bending even when they are square. */
    body.is_thin = body.degree == 1 ? longest > 4 * body.thickness
                                    : longest > 15 * body.thickness && cell > 0.5 * body.thickness;
    measure_materials(problem, &body);
    return body;
}
