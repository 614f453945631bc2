#include "cases/output/locking.h"

#include "flexy/internal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An error of energy is about the square of the stress's roughness. */
static const double ROUGH = 0.05, VERY_ROUGH = 0.2;

static const double MOST_ERROR = 0.01;

/* A second solve of more unknowns would take too long, and the roughness is then taken on trust. */
enum { MOST_UNKNOWNS = 60000 };

typedef struct {
    int degree, highest_degree, shape[3];
    double thickness; /* of a box, its least length through the middle */
    bool is_thin, is_incompressible;
} proportions;

static size_t stride_of(const proportions *body, int axis) {
    return axis == 0 ? 1 : (size_t)body->shape[0] * (axis == 1 ? 1 : (size_t)body->shape[1]);
}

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

/* Twice the volume over the area is a plate's thickness, and half a rod's. */
static void measure_mesh(const simulation *run, proportions *body, double *longest, double *cell) {
    const size_t elements = flexy_element_count(run->model);
    body->thickness = 2 * flexy_rest_volume(run->model) / flexy_boundary_area(run->model);
    for (size_t node = 0; node < run->nodes; node++)
        *longest = fmax(*longest, distance(run->model, 0, node));
    for (size_t element = 0; element < elements; element++) {
        size_t nodes[FLEXY_MAX_NODES];
        flexy_shape shape;
        const size_t count = flexy_element_nodes(run->model, element, &shape, nodes);
        *cell = fmax(*cell, distance(run->model, nodes[0], nodes[count - 1]));
        body->highest_degree =
            flexy_is_simplex(shape) ? FLEXY_MAX_SIMPLEX_DEGREE : body->highest_degree;
    }
}

static proportions measure(const simulation *run) {
    const flexy_problem *problem = flexy_model_problem(run->model);
    proportions body = {problem->method.degree, FLEXY_MAX_DEGREE, .thickness = INFINITY};
    flexy_node_count(run->model, body.shape);
    double longest = 0, cell = 0;
    (problem->body.mesh ? measure_mesh : measure_box)(run, &body, &longest, &cell);
    /* Linear cells lock in bending even when they are square. */
    body.is_thin = body.degree == 1 ? longest > 4 * body.thickness
                                    : longest > 15 * body.thickness && cell > 0.5 * body.thickness;
    for (size_t m = 0; m < problem->material_count; m++)
        body.is_incompressible |= !problem->materials[m].stiffness && !problem->body.plane_stress &&
                                  problem->materials[m].poisson > 0.45;
    return body;
}

/* The error of frequency that a beam of these cells has at the shape's wavelength. */
static double dispersion(const simulation *run, const proportions *body, const double *shape) {
    const size_t dim = run->dofs / run->nodes;
    const int order = body->degree - 1;
    double worst = 0;
    for (size_t a = 0; a < dim; a++) {
        const size_t stride = stride_of(body, (int)a);
        double slope = 0, size = 0;
        for (size_t node = 0; node < run->nodes; node++) {
            if ((int)(node / stride % (size_t)body->shape[a]) == 0)
                continue;
            const double gap = flexy_node_point(run->model, node).box[a] -
                               flexy_node_point(run->model, node - stride).box[a];
            for (size_t dof = node * dim; dof < (node + 1) * dim; dof++) {
                const double here = shape[dof], before = shape[dof - stride * dim];
                slope += (here - before) * (here - before) / gap;
                size += (here * here + before * before) / 2 * gap;
            }
        }
        const double kh = sqrt(slope / size) / run->scene->problem.body.cells[a];
        const double term = pow(kh, order) * tgamma(order + 1) / tgamma(2 * order + 1);
        worst = fmax(worst, term * term / (4 * order + 2));
    }
    return worst;
}

static double roughness_of_modes(const simulation *run, const proportions *body) {
    flexy_state *state = NULL;
    double *u = calloc(run->dofs, sizeof *u), worst = 0;
    const bool is_ready = u && flexy_state_new(run->model, &state, NULL) == FLEXY_OK;
    for (int mode = flexy_rigid_motions(run->state);
         is_ready && mode < run->scene->mode_count && worst < VERY_ROUGH; mode++) {
        const double *shape = run->shapes + (size_t)mode * run->dofs;
        for (size_t dof = 0; dof < run->dofs; dof++)
            u[dof] = 1e-6 * body->thickness * shape[dof];
        flexy_state_set(state, u, NULL);
        const double rough = flexy_stress_roughness(state);
        worst = isnan(rough) ? ROUGH : fmax(worst, rough);
        if (body->is_thin && body->degree > 1 && body->shape[0] > 0)
            worst = fmax(worst, sqrt(dispersion(run, body, shape)));
    }
    flexy_state_free(state);
    free(u);
    return worst;
}

/* The result that changes the most, relative to its size. */
typedef struct {
    double change;
    char name[224];
} degree_effect;

/* The next degree has an error of its own, so only a part of the error shows as a change. Beside a
 * clamp, the error falls only as the square of the degree. */
static double allowed_change(const proportions *body) {
    const double ratio = body->degree / (body->degree + 1.0), share = 1 - ratio * ratio;
    return MOST_ERROR * (body->is_incompressible ? 0.8 * share : fmin(0.6, share));
}

static void compare_modes(const simulation *own, const simulation *next, int most,
                          degree_effect *found) {
    const double *ours = simulation_eigenvalues(own), *theirs = simulation_eigenvalues(next);
    const int count = own->scene->mode_count, rigid = flexy_rigid_motions(own->state);
    for (int mode = rigid; mode < count && mode < rigid + most; mode++) {
        const double change = fabs(ours[mode] / theirs[mode] - 1);
        if (theirs[mode] > 0 && change > found->change) {
            found->change = change;
            snprintf(found->name, sizeof found->name, "%s.%d", scene_mode_quantity(own->scene),
                     mode + 1);
        }
    }
}

static double root_mean_square(size_t count, const double *values, size_t nodes) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sqrt(sum / (double)nodes);
}

/* A probe that lies where its field vanishes is judged against the rest of that field, or for a
 * displacement against a third of it. */
static double size_of_field(const simulation *run, flexy_quantity quantity) {
    if (quantity == FLEXY_REACTION) {
        const flexy_balance *balance = flexy_balances(run->state);
        return fmax(root_mean_square(3, balance->load, 1),
                    balance->stored /
                        root_mean_square(run->dofs, flexy_displacement(run->state), run->nodes));
    }
    if (quantity != FLEXY_STRESS && quantity != FLEXY_STRAIN)
        return quantity == FLEXY_ENERGY
                   ? 0
                   : root_mean_square(run->dofs, flexy_displacement(run->state), run->nodes) / 3;
    double *field = calloc(9 * run->nodes, sizeof *field), size = 0;
    if (field && flexy_nodal_field(run->state, quantity, field, NULL) == FLEXY_OK)
        size = root_mean_square(9 * run->nodes, field, run->nodes);
    free(field);
    return size;
}

static void compare_probes(const simulation *own, const simulation *next, degree_effect *found) {
    const scene *s = own->scene;
    for (const probe *p = s->probes; p < s->probes + s->probe_count; p++) {
        const bool is_place = p->quantity == FLEXY_POSITION || p->quantity == FLEXY_CENTRE;
        const double *ours = own->values + p->first_column,
                     *theirs = next->values + p->first_column;
        const double size = fmax(size_of_field(next, p->quantity),
                                 is_place ? 0 : root_mean_square(p->columns, theirs, 1));
        for (size_t c = 0; c < p->columns; c++) {
            const double change = fabs(ours[c] - theirs[c]) / size;
            if (size > 0 && change > found->change) {
                found->change = change;
                snprintf(found->name, sizeof found->name, "%s",
                         s->columns[p->first_column + c].name);
            }
        }
    }
    const double change =
        fabs(flexy_balances(own->state)->stored / flexy_balances(next->state)->stored - 1);
    if (s->probe_count == 0 && change > found->change)
        *found = (degree_effect){change, "the stored energy"};
}

/* A motion is judged by the body's lowest frequency at rest. */
static scene scene_to_compare(const simulation *run) {
    scene copy = *run->scene;
    if (copy.type == DYNAMIC) {
        copy.type = MODES;
        copy.problem.load_count = copy.probe_count = copy.column_count = 0;
        copy.problem.initial_position = (flexy_field){{0}};
        copy.mode_count = flexy_rigid_motions(run->state) + 1;
        copy.is_about_rest = true;
    }
    return copy;
}

static bool solve(simulation *run, const scene *chosen) {
    return simulation_start(run, chosen) == FLEXY_OK && simulation_run(run, NULL, NULL) == FLEXY_OK;
}

static degree_effect compare_with_degree(const simulation *run, int degree) {
    const scene own = scene_to_compare(run);
    scene next = own;
    const flexy_method *method = &own.problem.method;
    next.problem.method =
        (flexy_method){flexy_schemes()[0], method->alignment, method->rotation, degree,
                       method->sweeps,     method->delta};
    simulation first = {0}, second = {0};
    degree_effect found = {0};
    const bool moves = run->scene->type == DYNAMIC;
    if (solve(&second, &next) && (!moves || solve(&first, &own))) {
        if (scene_has_modes(&own))
            compare_modes(moves ? &first : run, &second, moves ? 1 : own.mode_count, &found);
        else
            compare_probes(run, &second, &found);
    }
    simulation_free(&first);
    simulation_free(&second);
    return found;
}

static bool probes_stress(const scene *s) {
    bool any = false;
    for (const probe *p = s->probes; p < s->probes + s->probe_count; p++)
        any |= p->quantity == FLEXY_STRESS;
    return any;
}

void check_locking(simulation *run) {
    const scene *s = run->scene;
    const proportions body = measure(run);
    if ((!body.is_thin && !body.is_incompressible) || !s->problem.method.scheme->kernels)
        return;
    const double rough =
        scene_has_modes(s) ? roughness_of_modes(run, &body) : flexy_stress_roughness(run->state);
    /* A false pressure spoils the stress at the first order. */
    const bool fears_pressure = body.is_incompressible && probes_stress(s);
    if (!(rough >= (fears_pressure ? 0.1 : 1) * ROUGH))
        return;
    const int degree = body.degree < body.highest_degree ? body.degree + 1 : body.degree - 1;
    const double unknowns =
        (double)run->dofs * pow((double)degree / body.degree, s->problem.body.dim);
    const degree_effect found =
        unknowns <= MOST_UNKNOWNS ? compare_with_degree(run, degree) : (degree_effect){0};
    const char *cause =
        body.is_incompressible ? "is nearly incompressible" : "is thin beside its cells";
    const char *remedy = body.is_incompressible
                             ? "raise method.degree, or lower Poisson's ratio"
                             : "raise method.degree, or add cells along the body";
    const double time = flexy_time(run->state);
    if (found.change > allowed_change(&body))
        flexy_warn(run->state, "locking", time,
                   "the body %s, and shows locking at t = %g: %s%.100s changes by %.3g%% under "
                   "variational of degree %d; %s",
                   cause, time, s->type == DYNAMIC ? "at rest, its " : "", found.name,
                   100 * found.change, degree, remedy);
    else if (rough > (fears_pressure ? ROUGH : VERY_ROUGH) &&
             (unknowns > MOST_UNKNOWNS || (s->type == DYNAMIC && fears_pressure)))
        flexy_warn(run->state, "locking", time,
                   "the body %s, and shows signs of locking at t = %g: its stress wavers by %.3g%% "
                   "from cell to cell; %s",
                   cause, time, 100 * rough, remedy);
}
