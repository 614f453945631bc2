#include "cases/harness/outside/scene_problem.h"

#include "cases/input/quantity.h"
#include "cases/output/exact_run.h"
#include "flexy/nodal_access.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SECONDS = 600, LEAST_LOAD_STEPS = 10, MOST_NUMBERS = 50000000 };

/* NULL for a plug-in's own. */
static const char *law_of(const scene *of, const flexy_material *material) {
    const exact_law *law = reference_solid(&(cell_mesh){of->problem.body.dim}, material).law;
    return !of->problem.method.alignment->turns ? LINEAR_LAW : law ? law->name : NULL;
}

static bool has_law(const outside_solver *solver, const char *name) {
    const char *const *law = solver->laws;
    while (*law && !(name && strcmp(*law, name) == 0))
        law++;
    return *law != NULL;
}

static const char *lack_in_material(const scene *of, const flexy_material *material) {
    const char *law = law_of(of, material), *first = law_of(of, &of->problem.material);
    return !law || !first                      ? "a plug-in's law"
           : strcmp(law, first) != 0           ? "more than one law"
           : material->stiffness               ? "anisotropy"
           : material->young_factor.function   ? "a modulus that changes"
           : of->type != DYNAMIC               ? NULL
           : material->damping > 0             ? "damping"
           : material->density_factor.function ? "a density that varies within a material"
                                               : NULL;
}

/* What the scene has, and the protocol has not. */
static const char *lack_in_protocol(const scene *of) {
    const flexy_problem *problem = &of->problem;
    if (of->stages)
        return "stages";
    if (of->type != STATIC && of->type != DYNAMIC)
        return "an analysis other than statics or motion";
    if (problem->body.periodic[0] || problem->body.periodic[1] || problem->body.periodic[2])
        return "periodic faces";
    for (size_t l = 0; l < problem->load_count; l++)
        if (problem->loads[l].kind > FLEXY_PRESSURE)
            return problem->loads[l].kind == FLEXY_FLOOR ? "a floor"
                                                         : "a load that follows the body";
    for (size_t s = 0; s < problem->support_count; s++)
        if (problem->supports[s].until > 0)
            return "a support that is released";
    for (size_t m = 0; m < problem->material_count; m++)
        if (lack_in_material(of, &problem->materials[m]))
            return lack_in_material(of, &problem->materials[m]);
    return lack_in_material(of, &problem->material);
}

static bool fits(const cell_type *type, const flexy_body *body) {
    bool all = type->dim == body->dim &&
               (body->mesh || type->degree == 1 || !flexy_is_simplex(type->shape));
    for (size_t b = 0; body->mesh && b < body->mesh->block_count; b++)
        all &= body->mesh->blocks[b].shape == type->shape;
    return all;
}

/* The first that fits, among those of the scene's degree if there are any. */
static const cell_type *cell_for(const outside_solver *solver, const scene *of) {
    const flexy_method *method = &of->problem.method;
    const int degree = method->scheme->has_degree && method->degree > 1 ? 2 : 1;
    const cell_type *chosen = NULL;
    for (const cell_type *const *each = solver->cells; *each; each++)
        if (fits(*each, &of->problem.body) &&
            (!chosen || (chosen->degree != degree && (*each)->degree == degree)))
            chosen = *each;
    return chosen;
}

static phrase obstacle(const outside_solver *solver, const scene *of) {
    const unsigned needs = (of->type == DYNAMIC ? DOES_DYNAMICS : DOES_STATICS) |
                           (of->problem.material_count > 1 ? TAKES_MATERIALS : 0);
    if (lack_in_protocol(of))
        return phrase_of("protocol %d cannot pose %s", PROTOCOL_VERSION, lack_in_protocol(of));
    if (needs & ~solver->abilities)
        return phrase_of("it does not say '%s'", ability_words(needs & ~solver->abilities));
    const char *law = law_of(of, &of->problem.material);
    const bool is_linear = strcmp(*solver->laws, LINEAR_LAW) == 0;
    if (!has_law(solver, law))
        return phrase_of("the scene's law, %s, is not among its laws; `flexy study` can change the "
                         "scene with --set %s%s",
                         law,
                         is_linear ? "material.law=hooke --set method.alignment="
                                   : "method.alignment=local --set material.law=",
                         is_linear ? "classical" : *solver->laws);
    if (of->type == DYNAMIC && !(of->dynamics.step > 0))
        return phrase_of("an outside solver needs a fixed analysis.step");
    if (!cell_for(solver, of))
        return phrase_of(of->problem.body.mesh
                             ? "none of its cells has the shape of all of the mesh's, in %dD"
                             : "it has no cell for a box in %dD, where simplices must be linear",
                         of->problem.body.dim);
    return (phrase){""};
}

bool outside_adopt(const outside_solver *solver, scene *of, phrase *reason) {
    *reason = obstacle(solver, of);
    if (*reason->text)
        return false;
    const cell_type *type = cell_for(solver, of);
    *reason = phrase_of("%s", type->name);
    flexy_method method = flexy_problem_defaults().method;
    method.degree = type->degree;
    if (!of->problem.method.alignment->turns)
        method.alignment = flexy_alignment_named("classical");
    if (!of->problem.body.mesh && flexy_is_simplex(type->shape))
        method.scheme = flexy_scheme_named("simplex");
    of->problem.method = method;
    return true;
}

bool outside_knows(const scene *of, size_t column) {
    const probe *p = probe_of_column(of, column);
    if (!p)
        return true;
    const bool needs_velocity = p->quantity == FLEXY_VELOCITY || p->quantity == FLEXY_MOMENTUM ||
                                p->quantity == FLEXY_ANGULAR_MOMENTUM ||
                                p->quantity == FLEXY_ENERGY;
    return p->quantity != FLEXY_REACTION && !(needs_velocity && of->type == DYNAMIC);
}

/* A fixed step is shortened to divide a frame, as Flexy's own is. */
static double steps_a_row(const scene *of) {
    const double rows = scene_rows(of) - 1;
    if (of->type == DYNAMIC)
        return ceil(of->dynamics.end / rows / of->dynamics.step * (1 - 1e-12));
    return of->problem.method.alignment->turns ? ceil(LEAST_LOAD_STEPS / rows) : 1;
}

/* False if some node is held along a direction that is no axis. */
static bool find_supports(const simulation *run, outside_problem *problem) {
    const cell_mesh *mesh = problem->mesh;
    matrix *projectors = document_take(problem->owner, mesh->node_count, sizeof *projectors);
    find_held(run->model, mesh, 0, problem->held, projectors);
    const size_t dim = (size_t)mesh->dim;
    bool is_along_axes = true;
    for (size_t dof = 0; dof < dof_count(mesh); dof++) {
        const double share = projectors[dof / dim].m[dof % dim][dof % dim];
        problem->held[dof] = round(share);
        is_along_axes &= fabs(share - round(share)) < 1e-14;
    }
    return is_along_axes;
}

/* False if they are not finite. */
static bool find_histories(simulation *run, outside_problem *problem) {
    const size_t dofs = dof_count(problem->mesh), bytes = dofs * sizeof(double);
    const double end = scene_time(run->scene, scene_rows(run->scene) - 1);
    double sum = 0;
    for (size_t step = 0; step <= problem->steps; step++) {
        double *u = at_step(problem, problem->prescribed, step),
               *force = at_step(problem, problem->forces, step);
        flexy_set_time(run->state, end * (double)step / (double)problem->steps,
                       !problem->is_dynamic);
        memcpy(u, flexy_displacement(run->state), bytes);
        flexy_load_force(run->state, force);
        for (size_t dof = 0; dof < dofs; dof++)
            sum += u[dof] + force[dof];
        if (step == 0 && problem->is_dynamic) {
            memcpy(problem->displacements, u, bytes);
            memcpy(problem->initial_velocity, flexy_velocity(run->state), bytes);
        }
    }
    return isfinite(sum);
}

/* Statics is not asked for its equilibrium at t = 0, which is known only if it is rest. */
static bool is_start_known(const outside_problem *problem) {
    bool is_at_rest = true;
    for (size_t dof = 0; dof < dof_count(problem->mesh); dof++)
        is_at_rest &=
            fabs(problem->forces[dof]) == 0 && problem->held[dof] * problem->prescribed[dof] == 0;
    return problem->is_dynamic || is_at_rest;
}

static void report_rows(simulation *run, const outside_problem *problem,
                        simulation_watcher *watcher, void *context) {
    const scene *of = run->scene;
    const int last = scene_rows(of) - 1;
    for (run->row = watcher ? 0 : last; run->row <= last; run->row++) {
        const size_t step = (size_t)run->row * (problem->steps / (size_t)last);
        run->time = scene_time(of, run->row);
        flexy_set_time(run->state, run->time, !problem->is_dynamic);
        flexy_state_set(run->state, at_step(problem, problem->displacements, step), NULL);
        const bool is_read =
            simulation_read_probes(run) == FLEXY_OK && (step > 0 || is_start_known(problem));
        for (size_t column = 0; column < of->column_count; column++)
            if (!is_read || !outside_knows(of, column))
                run->values[column] = NAN;
        if (watcher && !watcher(run, context))
            return;
    }
}

static outside_reply pose_and_solve(document *store, const outside_solver *solver,
                                    const char *parent, simulation *run, outside_problem *problem) {
    const scene *of = run->scene;
    const double steps = steps_a_row(of) * (scene_rows(of) - 1);
    if ((steps + 1) * (double)run->dofs > MOST_NUMBERS)
        return (outside_reply){DECLINED,
                               phrase_of("%.0f steps of %zu unknowns are more than the limit of %d "
                                         "numbers in a file",
                                         steps, run->dofs, MOST_NUMBERS)};
    cell_mesh *mesh = document_take(store, 1, sizeof *mesh);
    *mesh = cell_mesh_of(store, run->model);
    *problem =
        outside_problem_new(store, mesh, cell_for(solver, of), law_of(of, &of->problem.material),
                            (size_t)steps, of->type == DYNAMIC ? of->dynamics.end / steps : 0);
    if (!find_supports(run, problem))
        return (outside_reply){DECLINED, phrase_of("protocol %d cannot pose a roller on a slanting "
                                                   "face",
                                                   PROTOCOL_VERSION)};
    if (!find_histories(run, problem))
        return (outside_reply){BROKEN, {"the scene's loads or moves are not finite at every step"}};
    return outside_solve(solver, problem, parent, of->name, USUAL_SECONDS);
}

outside_reply outside_run_scene(const outside_solver *solver, const char *parent, simulation *run,
                                simulation_watcher *watcher, void *context) {
    document store = {0};
    outside_problem problem = {0};
    const outside_reply reply = pose_and_solve(&store, solver, parent, run, &problem);
    if (reply.kind == SOLVED)
        report_rows(run, &problem, watcher, context);
    run->seconds = problem.wall;
    run->work = problem.work;
    run->unknowns = problem.unknowns;
    document_free(&store);
    return reply;
}

flexy_status outside_simulate(const outside_solver *solver, const char *parent, simulation *run,
                              simulation_watcher *watcher, void *context) {
    outside_reply reply = outside_run_scene(solver, parent, run, watcher, context);
    if (reply.kind != BROKEN)
        remove_problem(&reply);
    if (reply.kind == SOLVED)
        return FLEXY_OK;
    run->error = (flexy_error){0};
    snprintf(run->error.message, sizeof run->error.message, "%.48s: %.268s", solver->name,
             reply.cause.text);
    char *line = *reply.folder.text ? repeating_command(solver, &reply) : NULL;
    if (line)
        complain("%s; to repeat it: %s", run->error.message, line);
    free(line);
    return FLEXY_NOT_CONVERGED;
}
