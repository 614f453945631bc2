#include "cases/harness/outside/block.h"

#include "cases/input/formula.h"

#include <math.h>
#include <string.h>

/* A lattice of nodes, numbered with x slowest, which keeps a strip's matrix to a narrow band. */
typedef struct {
    block_plan plan;
    int dim, degree, shape[3];
} lattice;

static void place_corner(const lattice *grid, const int corner[3], double X[3]) {
    static const double WAVES[3][3] = {{2.3, 4.1, 1.7}, {3.7, 1.3, 2.9}, {1.1, 3.1, 4.3}};
    const block_plan *plan = &grid->plan;
    for (int a = 0; a < grid->dim; a++) {
        const int cells = plan->cells[a];
        const double along = (double)corner[a] / cells;
        double phase = 0.7 * (a + 1);
        for (int b = 0; b < grid->dim; b++)
            phase += WAVES[a][b] * corner[b];
        const double jitter = corner[a] % cells == 0 ? 0 : plan->jitter * sin(phase) / cells;
        X[a] = plan->size[a] * (along + jitter + plan->grading * along * (1 - along) * (a - 0.7));
    }
}

/* A cell's node lies where its corners put it, so that edges are straight. */
static size_t add_node(const lattice *grid, const reference_cell *linear, int corners[8][3],
                       const double place[3], cell_mesh *mesh) {
    double share[8], index[3] = {0};
    flexy_basis(linear->element, place, share, NULL);
    flexy_point point = {{0}};
    for (int c = 0; c < linear->nodes; c++) {
        double X[3] = {0};
        place_corner(grid, corners[c], X);
        for (int a = 0; a < grid->dim; a++) {
            index[a] += share[c] * corners[c][a] * grid->degree;
            point.rest[a] += share[c] * X[a];
        }
    }
    long node = 0;
    for (int a = 0; a < grid->dim; a++) {
        point.box[a] = round(index[a]) / (grid->shape[a] - 1);
        node = node * grid->shape[a] + lround(index[a]);
    }
    mesh->nodes[node] = point;
    return (size_t)node;
}

/* Kuhn's simplices each run along the axes in one order, from a cube's first corner to its last. */
static void find_corners(const lattice *grid, const reference_cell *linear, size_t cube, int part,
                         int corners[8][3]) {
    static const int ORDERS[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const bool is_simplex = flexy_is_simplex(linear->element.shape);
    for (int a = grid->dim; a-- > 0; cube /= (size_t)grid->plan.cells[a])
        for (int c = 0; c < linear->nodes; c++)
            corners[c][a] = (int)(cube % (size_t)grid->plan.cells[a]) +
                            (is_simplex ? ORDERS[part][a] < c : c >> a & 1);
}

static const flexy_material *material_new(outside_run *t) {
    flexy_material *material = document_take(&t->store, 1, sizeof *material);
    *material = (flexy_material){flexy_law_named(strcmp(t->law, LINEAR_LAW) ? t->law : "hooke"),
                                 .young = 2600, .poisson = 0.31, .density = 3.7};
    return material;
}

cell_mesh *block_new(outside_run *t, block_plan plan) {
    const cell_type *type = t->type;
    const int parts = !flexy_is_simplex(type->shape) ? 1 : type->dim == 2 ? 2 : 6;
    lattice grid = {plan, type->dim, type->degree};
    cell_mesh *mesh = document_take(&t->store, 1, sizeof *mesh);
    *mesh = (cell_mesh){type->dim, .node_count = 1, .cell_count = (size_t)parts};
    for (int a = 0; a < type->dim; a++) {
        grid.shape[a] = plan.cells[a] * type->degree + 1;
        mesh->node_count *= (size_t)grid.shape[a];
        mesh->cell_count *= (size_t)plan.cells[a];
    }
    mesh->nodes = document_take(&t->store, mesh->node_count, sizeof *mesh->nodes);
    mesh->cells = document_take(&t->store, mesh->cell_count, sizeof *mesh->cells);
    const reference_cell *linear = reference_cell_new(&t->store, type->shape, 1),
                         *own = reference_cell_new(&t->store, type->shape, type->degree);
    const flexy_material *material = material_new(t);
    size_t *nodes = document_take(&t->store, mesh->cell_count, (size_t)own->nodes * sizeof *nodes);
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        int corners[8][3] = {{0}};
        find_corners(&grid, linear, cell / (size_t)parts, (int)(cell % (size_t)parts), corners);
        mesh->cells[cell] = (mesh_cell){own, nodes, material};
        for (int n = 0; n < own->nodes; n++)
            *nodes++ = add_node(&grid, linear, corners, own->places[n], mesh);
    }
    return mesh;
}

cell_mesh *strip_new(outside_run *t, int length, int n) {
    return block_new(t, (block_plan){{length, 1, 1.0 / n}, {length * n, n, 1}});
}

double small_strain(const outside_run *t) {
    return fmax(1e-4, sqrt(t->solver->accuracy) / 10);
}

void set_material(outside_run *t, const cell_mesh *mesh, size_t first, size_t stride,
                  flexy_material material) {
    flexy_material *kept = document_take(&t->store, 1, sizeof *kept);
    *kept = material;
    for (size_t cell = first; cell < mesh->cell_count; cell += stride)
        mesh->cells[cell].material = kept;
}

const exact_field *field_new(outside_run *t, const char *formulas, bool is_static) {
    algebra *known = document_take(&t->store, 1, sizeof *known);
    *known = (algebra){&t->store, 3, 2,
                       .parameters = {{"solid", t->type->dim == 3}, {"small", small_strain(t)}}};
    exact_field *field = document_take(&t->store, 1, sizeof *field);
    const datum *list = document_parse(&t->store, t->label, formulas, strlen(formulas), FROM_FILE);
    const bool is_read = list && read_exact_field(known, list, is_static, field);
    algebra_free(known);
    if (!is_read)
        outside_run_abandon(t, BROKEN, "Flexy cannot read the problem's own field");
    field->dim = t->type->dim;
    return field;
}

outside_problem problem_on(outside_run *t, const cell_mesh *mesh, size_t steps, double step) {
    return outside_problem_new(&t->store, mesh, t->type, t->law, steps, step);
}

void prescribe(outside_problem *problem, const exact_field *field) {
    const size_t dim = (size_t)problem->mesh->dim, bytes = dim * sizeof(double);
    for (size_t node = 0; node < problem->mesh->node_count; node++) {
        for (size_t step = 0; step <= problem->steps; step++) {
            const exact_sample exact =
                exact_at(field, problem->mesh->nodes[node].rest, (double)step * problem->step);
            memcpy(at_step(problem, problem->prescribed, step) + node * dim, exact.u, bytes);
            if (step > 0 || !problem->is_dynamic)
                continue;
            memcpy(problem->displacements + node * dim, exact.u, bytes);
            memcpy(problem->initial_velocity + node * dim, exact.velocity, bytes);
        }
    }
}

manufactured manufacture(outside_problem *problem, const exact_field *field) {
    const manufactured solution = {problem->mesh, field, strcmp(problem->law, LINEAR_LAW) == 0,
                                   !problem->is_dynamic};
    prescribe(problem, field);
    problem->is_exact = true;
    for (size_t step = !problem->is_dynamic; step <= problem->steps; step++)
        add_manufactured_forces(&solution, (double)step * problem->step,
                                at_step(problem, problem->forces, step));
    return solution;
}

bool is_on_side(const cell_mesh *mesh, size_t node, int axis, int side) {
    return mesh->nodes[node].box[axis] == side;
}

bool is_face_on_side(const cell_mesh *mesh, size_t cell, int face, int axis, int side) {
    const reference_face *own = &mesh->cells[cell].reference->faces[face];
    bool all = true;
    for (int n = 0; n < own->node_count; n++)
        all &= is_on_side(mesh, mesh->cells[cell].nodes[own->nodes[n]], axis, side);
    return all;
}

void hold_side(outside_problem *problem, int axis, int side, int component) {
    const size_t dim = (size_t)problem->mesh->dim;
    for (size_t dof = 0; axis < problem->mesh->dim && dof < dof_count(problem->mesh); dof++)
        if (is_on_side(problem->mesh, dof / dim, axis, side) &&
            (component == ALL_COMPONENTS || dof % dim == (size_t)component))
            problem->held[dof] = 1;
}

void hold_everywhere(outside_problem *problem, int component) {
    for (size_t dof = 0; dof < dof_count(problem->mesh); dof++)
        if (dof % (size_t)problem->mesh->dim == (size_t)component)
            problem->held[dof] = 1;
}

void errors_at(const outside_problem *problem, const exact_field *field, size_t step,
               double errors[NORMS]) {
    const error_sums sums = measure_error(problem->mesh, field, (double)step * problem->step,
                                          at_step(problem, problem->displacements, step));
    relative_errors(&sums, NULL, cell_mesh_size(problem->mesh), errors);
}

double wave_speed(const cell_mesh *mesh) {
    const flexy_material *material = mesh->cells->material;
    const lame_constants c = solid_constants(material->young, material->poisson);
    return sqrt((c.lambda + 2 * c.mu) / material->density);
}
