#include "cases/harness/imposed_motion.h"

#include "cases/harness/plugin_checks.h"
#include "flexy/internal.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_poly.h>
#include <math.h>
#include <stdlib.h>

const box_shape IMPOSED_BAR = {{0, -0.5, -0.5}, {4, 0.5, 0.5}};

exact_solid solid_of(const flexy_problem *problem) {
    const flexy_material *material = &problem->material;
    /* A plug-in may have the name of a law that was built in later. */
    const char *name =
        plugin_of(material->law) ? material->law->traits.equals : material->law->name;
    return (exact_solid){name ? exact_law_named(name) : NULL, problem->body.dim,
                         (problem->body.plane_stress ? plane_stress_constants : solid_constants)(
                             material->young, material->poisson),
                         material->stiffness};
}

/* A plug-in's law is called through a model of its own, which lasts until another law is asked for.
 */
static const flexy_model *law_model(const flexy_problem *of) {
    static flexy_model *model;
    if (!model || flexy_model_problem(model)->material.law != of->material.law) {
        flexy_problem problem = box_problem(&(box_shape){{0, 0, 0}, {1, 1, 1}},
                                            (cells){of->body.dim, {1, 1, 1}}, &DEGREE[1]);
        problem.material.law = of->material.law;
        flexy_model_free(model);
        flexy_model_new(&problem, &model, NULL);
    }
    return model;
}

/* The points at which the loads need the law. */
typedef struct point_list {
    size_t count, room;
    matrix *H, *R;
} point_list;

static void note_point(point_list *all, matrix H, matrix R) {
    if (all->count < all->room) {
        all->H[all->count] = H;
        all->R[all->count] = R;
    }
    all->count++;
}

matrix imposed_stress(const void *context, matrix F) {
    const imposed *task = context;
    const exact_solid *solid = &task->solid;
    if (!task->problem.method.alignment->turns && !plugin_of(task->problem.method.alignment))
        return linear_stress(solid, F);
    if (solid->law)
        return exact_stress(solid, F);
    flexy_moduli moduli;
    const flexy_model *model = law_model(&task->problem);
    if (!model)
        return (matrix){{{NAN}}};
    const flexy_law *law = flexy_model_law(model, &moduli);
    moduli = (flexy_moduli){solid->dim, solid->constants.lambda, solid->constants.mu,
                            .state = moduli.state};
    const matrix R = rotation_of(solid->dim, F);
    matrix H = F, P = {{{0}}};
    for (int i = 0; i < 3; i++)
        H.m[i][i] -= 1;
    if (task->wanted) {
        note_point(task->wanted, H, R);
        return H;
    }
    law->stress(&moduli, (double *)&H, (const double *)&R, (double *)&P);
    return P;
}

void imposed_position(const flexy_point *point, const void *context, double x[3]) {
    const imposed *task = context;
    const placement at = task->move(task->solid.dim, point->rest);
    for (int i = 0; i < 3; i++)
        x[i] = at.x[i];
}

static void displacement(const flexy_point *point, const void *task, double u[3]) {
    imposed_position(point, task, u);
    for (int i = 0; i < 3; i++)
        u[i] -= point->rest[i];
}

/* A solver that did nothing must not pass. */
static void first_guess(const flexy_point *point, const void *task, double x[3]) {
    imposed_position(point, task, x);
    x[0] += 1e-3 * point->box[0] * point->box[1];
}

static void body_force(const flexy_point *point, const void *context, double b[3]) {
    const imposed *task = context;
    const int dim = task->solid.dim;
    if (task->equation == MECHANICS)
        stress_divergence(task->move, dim, (stress_rule){imposed_stress, task}, point->rest, b);
    else
        (task->equation == FROZEN_NAVIER ? frozen_navier_force : simplified_force)(
            task->move, dim, task->solid.constants, point->rest, b);
    for (int i = 0; i < 3; i++)
        b[i] = -b[i];
}

#define TRACTION_ACROSS(a)                                                                         \
    static void traction_##a(const flexy_point *point, const void *context, double t[3]) {         \
        const imposed *task = context;                                                             \
        const matrix P = imposed_stress(task, task->move(task->solid.dim, point->rest).F);         \
        for (int i = 0; i < 3; i++)                                                                \
            t[i] = P.m[i][a];                                                                      \
    }
TRACTION_ACROSS(0)
TRACTION_ACROSS(1)
TRACTION_ACROSS(2)

/* A law in Python must have all its points at once. So the loads are first found without it, to
 * count those points, and again to list them. */
static void announce_points(case_run *t, imposed *task, flexy_problem problem) {
    point_list all = {0};
    problem.material.law = flexy_laws()[0];
    task->wanted = &all;
    for (int pass = 0; pass < 2; pass++) {
        if (pass == 1) {
            matrix *space = case_allocate(t, 2 * all.count, sizeof *space);
            all = (point_list){0, all.count, space, space + all.count};
        }
        test_body body = test_body_new(t, &problem);
        flexy_load_force(body.state, body.spare);
        test_body_free(&body);
    }
    task->wanted = NULL;
    if (law_model(&task->problem))
        flexy_expect_points(law_model(&task->problem), all.room, (const double *)all.H,
                            (const double *)all.R);
    free(all.H);
}

flexy_problem imposed_problem(imposed *task, flexy_support held[6], flexy_load loads[4]) {
    flexy_function *const tractions[3] = {traction_0, traction_1, traction_2};
    const int dim = task->problem.body.dim, faces = task->all_held ? 2 * dim : dim;
    for (int a = 0; a < faces; a++) {
        held[a] = (flexy_support){flexy_face(a % dim, a >= dim),
                                  .move = {.function = displacement, .context = task}};
    }
    loads[0] = (flexy_load){FLEXY_BODY_FORCE, .value = {.function = body_force, .context = task}};
    for (int a = 0; a < 3; a++) {
        loads[a + 1] = (flexy_load){
            FLEXY_TRACTION, flexy_face(a, 1), {.function = tractions[a], .context = task}};
    }
    flexy_problem problem = task->problem;
    problem.supports = held;
    problem.support_count = (size_t)faces;
    problem.loads = loads;
    problem.load_count = (size_t)dim + 1;
    problem.initial_position = (flexy_field){.function = first_guess, .context = task};
    return problem;
}

test_body imposed_test_body(case_run *t, imposed *task, cells grid, const variant *method) {
    task->problem = (task->even_grid ? box_problem : distorted_problem)(&IMPOSED_BAR, grid, method);
    task->problem.body.plane_stress = false;
    task->solid = solid_of(&task->problem);
    if (!task->solid.law) { /* it gives the loads, so it must be able to start */
        test_body unloaded = test_body_new(t, &task->problem);
        test_body_free(&unloaded);
    }
    flexy_support held[6];
    flexy_load loads[4];
    const flexy_problem problem = imposed_problem(task, held, loads);
    if (!task->solid.law && problem.material.law->traits.arrays)
        announce_points(t, task, problem);
    return test_body_new(t, &problem);
}

/* One cell's polynomials along one axis, at one Gauss point more than the scheme has. */
enum { MOST_NODES = FLEXY_MAX_DEGREE + 1, MOST_POINTS = MOST_NODES + 1 };

typedef struct {
    size_t nodes, points;
    double weight[MOST_POINTS];
    double basis[MOST_POINTS][MOST_NODES][MOST_NODES]; /* [point][node]: the value, the slope... */
} cell_line;

static cell_line cell_line_of(const test_body *body, size_t degree) {
    cell_line line = {degree + 1, degree + 2};
    double node[MOST_NODES], work[MOST_NODES];
    for (size_t n = 0; n < line.nodes; n++)
        node[n] = flexy_node_point(body->model, n).box[0];
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(line.points);
    for (size_t n = 0; rule && n < line.nodes; n++) {
        double cardinal[MOST_NODES] = {0}, differences[MOST_NODES], x;
        cardinal[n] = 1;
        gsl_poly_dd_init(differences, node, cardinal, line.nodes);
        for (size_t q = 0; q < line.points; q++) {
            gsl_integration_glfixed_point(0, node[degree], q, &x, &line.weight[q], rule);
            gsl_poly_dd_taylor(line.basis[q][n], x, differences, node, line.nodes, work);
        }
    }
    gsl_integration_glfixed_table_free(rule);
    return line;
}

/* The digit for axis a of a number that counts through a square or a cube. */
static size_t digit(size_t number, size_t base, int a) {
    return (a == 0 ? number : a == 1 ? number / base : number / base / base) % base;
}

static size_t power(size_t base, int dim) {
    return base * base * (dim == 3 ? base : 1);
}

/* A nodal field and its slopes along the box axes, at point q of a cell. */
static placement interpolate(int dim, const cell_line *line, size_t q, const placement *nodal) {
    placement sum = {.F.m[2][2] = dim == 2};
    for (size_t n = 0; n < power(line->nodes, dim); n++) {
        double value = 1, slope[3] = {1, 1, 1};
        for (int a = 0; a < dim; a++) {
            const double *basis = line->basis[digit(q, line->points, a)][digit(n, line->nodes, a)];
            value *= basis[0];
            for (int b = 0; b < dim; b++)
                slope[b] *= basis[a == b];
        }
        for (int i = 0; i < dim; i++) {
            sum.x[i] += value * nodal[n].x[i];
            for (int a = 0; a < dim; a++)
                sum.F.m[i][a] += slope[a] * nodal[n].x[i];
        }
    }
    return sum;
}

/* Adds one cell's squares: of the error to sums[0], and of the exact displacement to sums[1]. */
static void add_cell(const test_body *body, const imposed *task, const cell_line *line,
                     size_t corner, error_norms sums[2]) {
    const int dim = body->dim;
    int shape[3];
    flexy_node_count(body->model, shape);
    placement rest[MOST_NODES * MOST_NODES * MOST_NODES], now[MOST_NODES * MOST_NODES * MOST_NODES];
    for (size_t n = 0; n < power(line->nodes, dim); n++) {
        const size_t row = digit(n, line->nodes, 1) + (size_t)shape[1] * digit(n, line->nodes, 2);
        const size_t node = corner + digit(n, line->nodes, 0) + (size_t)shape[0] * row;
        const flexy_point point = flexy_node_point(body->model, node);
        const double *u = flexy_displacement(body->state) + node * (size_t)dim;
        for (int i = 0; i < dim; i++) {
            rest[n].x[i] = point.rest[i];
            now[n].x[i] = point.rest[i] + u[i];
        }
    }
    for (size_t q = 0; q < power(line->points, dim); q++) {
        const placement X = interpolate(dim, line, q, rest), x = interpolate(dim, line, q, now);
        const placement exact = task->move(dim, X.x);
        const matrix F = matrix_product(x.F, matrix_inverse(X.F));
        double volume = fabs(matrix_determinant(X.F));
        for (int a = 0; a < dim; a++)
            volume *= line->weight[digit(q, line->points, a)];
        for (int i = 0; i < dim; i++) {
            sums[0].l2 += volume * pow(x.x[i] - exact.x[i], 2);
            sums[1].l2 += volume * pow(X.x[i] - exact.x[i], 2);
            for (int j = 0; j < dim; j++) {
                sums[0].h1 += volume * pow(F.m[i][j] - exact.F.m[i][j], 2);
                sums[1].h1 += volume * pow((i == j) - exact.F.m[i][j], 2);
            }
        }
    }
}

error_norms imposed_error(const test_body *body, const imposed *task) {
    const int degree = flexy_model_problem(body->model)->method.degree;
    const cell_line line = cell_line_of(body, (size_t)degree);
    int shape[3];
    flexy_node_count(body->model, shape);
    error_norms sums[2] = {{0}};
    for (int k = 0; k < (body->dim == 3 ? shape[2] - 1 : 1); k += degree)
        for (int j = 0; j < shape[1] - 1; j += degree)
            for (int i = 0; i < shape[0] - 1; i += degree)
                add_cell(body, task, &line,
                         ((size_t)k * (size_t)shape[1] + (size_t)j) * (size_t)shape[0] + (size_t)i,
                         sums);
    return (error_norms){sqrt(sums[0].l2 / sums[1].l2), sqrt(sums[0].h1 / sums[1].h1)};
}
