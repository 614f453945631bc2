/* What a solver is given. */
#include "cases/harness/outside/problem.h"

static void put_numbers(FILE *out, int count, const double *values) {
    for (int i = 0; i < count; i++)
        fprintf(out, "%.17g%c", values[i] + 0.0, i + 1 < count ? ' ' : '\n');
}

/* `mask`, unless it is NULL, leaves zeros where it has them. */
static void put_history(FILE *out, const outside_problem *p, size_t blocks, const double *values,
                        const double *mask) {
    const cell_mesh *mesh = p->mesh;
    const size_t dim = (size_t)mesh->dim;
    for (size_t row = 0; row < blocks * mesh->node_count; row++) {
        const size_t node = row % mesh->node_count;
        double own[3] = {0};
        for (size_t i = 0; i < dim; i++)
            own[i] = mask && mask[node * dim + i] == 0 ? 0 : values[row * dim + i];
        if (p->numbers[node] != HIDDEN_NODE)
            put_numbers(out, mesh->dim, own);
    }
}

static void put_summary(FILE *out, const outside_problem *p) {
    fprintf(out,
            "protocol %d\nanalysis %s\ndimension %d\ncell %s\nlaw %s\nnodes %zu\ncells %zu\n"
            "tractions %zu\nsteps %zu\nstep %.17g\n",
            PROTOCOL_VERSION, p->is_dynamic ? "dynamic" : "static", p->mesh->dim, p->type->name,
            p->law, p->unknowns / (size_t)p->mesh->dim, p->mesh->cell_count, p->traction_count,
            p->steps, p->step);
}

static void put_nodes(FILE *out, const outside_problem *p) {
    const cell_mesh *mesh = p->mesh;
    for (size_t node = 0; node < mesh->node_count; node++)
        if (p->numbers[node] != HIDDEN_NODE)
            put_numbers(out, mesh->dim, mesh->nodes[node].rest);
}

static void put_cells(FILE *out, const outside_problem *p) {
    const cell_type *type = p->type;
    for (size_t cell = 0; cell < p->mesh->cell_count; cell++) {
        size_t nodes[MOST_CELL_NODES];
        ordered_nodes(p->mesh, type, cell, nodes);
        for (int n = 0; n < type->nodes; n++)
            fprintf(out, "%zu%c", p->numbers[nodes[n]], n + 1 < type->nodes ? ' ' : '\n');
    }
}

/* Plane stress is posed as the plane strain that has the same Lame constants. */
static void put_materials(FILE *out, const outside_problem *p) {
    const cell_mesh *mesh = p->mesh;
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        const flexy_material *own = mesh->cells[cell].material;
        const double poisson =
            mesh->plane_stress ? own->poisson / (1 + own->poisson) : own->poisson;
        const double young = own->young * ((1 + poisson) / (1 + own->poisson));
        put_numbers(out, 3, (double[]){young, poisson, own->density});
    }
}

static void put_held(FILE *out, const outside_problem *p) {
    put_history(out, p, 1, p->held, NULL);
}

static void put_prescribed(FILE *out, const outside_problem *p) {
    put_history(out, p, p->steps + 1, p->prescribed, p->held);
}

static void put_forces(FILE *out, const outside_problem *p) {
    put_history(out, p, p->steps + 1, p->forces, NULL);
}

static void put_initial_displacement(FILE *out, const outside_problem *p) {
    put_history(out, p, 1, p->displacements, NULL);
}

static void put_initial_velocity(FILE *out, const outside_problem *p) {
    put_history(out, p, 1, p->initial_velocity, NULL);
}

static void put_tractions(FILE *out, const outside_problem *p) {
    for (size_t k = 0; k < p->traction_count; k++) {
        const loaded_face *each = &p->tractions[k];
        size_t nodes[MOST_CELL_NODES];
        const int count = ordered_face_nodes(p->mesh, p->type, each->cell, each->face, nodes);
        for (int n = 0; n < count; n++)
            fprintf(out, "%zu ", p->numbers[nodes[n]]);
        put_numbers(out, p->mesh->dim, each->traction);
    }
}

bool write_problem(const outside_problem *problem, const char *folder, phrase *cause) {
    static const struct {
        const char *name;
        void (*put)(FILE *out, const outside_problem *p);
    } FILES[] = {{"problem", put_summary},
                 {"nodes", put_nodes},
                 {"cells", put_cells},
                 {"materials", put_materials},
                 {"held", put_held},
                 {"prescribed", put_prescribed},
                 {"forces", put_forces},
                 {"initial-displacement", put_initial_displacement},
                 {"initial-velocity", put_initial_velocity},
                 {"tractions", put_tractions}};
    for (size_t f = 0; f < sizeof FILES / sizeof *FILES; f++) {
        draft file;
        *cause = phrase_of("Flexy could not write %s.txt", FILES[f].name);
        if (!draft_open(&file, path_in(folder, FILES[f].name, ".txt")))
            return false;
        FILES[f].put(file.stream, problem);
        if (!draft_publish(&file))
            return false;
    }
    return true;
}

void write_expected(const outside_problem *problem, const char *folder) {
    draft file;
    if (!draft_open(&file, path_in(folder, "expected", ".txt")))
        return;
    put_history(file.stream, problem, problem->steps, at_step(problem, problem->prescribed, 1),
                NULL);
    draft_publish(&file);
}
