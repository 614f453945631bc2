#include "cases/output/exact_run.h"

#include "cases/output/load_table.h"
#include "flexy/internal.h"
#include "flexy/nodal_access.h"
#include "reports/progress.h"
#include "reports/text.h"

#include <math.h>
#include <string.h>

/* The instants at which the field is tried beforehand; and the fewest steps that repay a table. */
enum { INSTANTS = 8, MANY_STEPS = 64 };

struct exact_run {
    document store;
    const scene *scene;
    const flexy_model *model;
    cell_mesh mesh;
    manufactured solution;
    double size, greatest[NORMS];
    load_table *loads;
    matrix *held;
    double *tractions;
    double seconds, failed_at;
};

static flexy_status refuse(flexy_error *error, const char *subject, const char *message) {
    snprintf(error->subject, sizeof error->subject, "%s", subject);
    snprintf(error->message, sizeof error->message, "%.319s", message);
    return FLEXY_INVALID;
}

static phrase name_place(const exact_run *run, const double X[3], double time) {
    return run->mesh.dim == 2 ? phrase_of("(%.4g, %.4g) at t = %.4g", X[0], X[1], time)
                              : phrase_of("(%.4g, %.4g, %.4g) at t = %.4g", X[0], X[1], X[2], time);
}

static bool is_finite(const exact_run *run, const exact_sample *exact) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += exact->u[i];
        if (run->loads && run->scene->type == DYNAMIC)
            sum += exact->velocity[i] + exact->acceleration[i];
    }
    return isfinite(sum + matrix_determinant(deformation_of(exact)));
}

static flexy_status check_field(const exact_run *run, double time, flexy_error *error) {
    const exact_field *field = run->solution.field;
    EACH_CELL_POINT(point, &run->mesh) {
        const exact_sample exact = exact_at(field, point.at.rest, time);
        const double volume = matrix_determinant(deformation_of(&exact));
        if (!is_finite(run, &exact))
            return refuse(error, "exact.displacement",
                          TEXT("the exact field, or a derivative of it, is not finite at %s",
                               name_place(run, point.at.rest, time).text));
        if (volume <= 0 && run->loads && !run->solution.is_linear)
            return refuse(error, "exact.displacement",
                          TEXT("the exact field turns the body inside out at %s, where det F is "
                               "%.3g%s",
                               name_place(run, point.at.rest, time).text, volume,
                               field->is_ramped && time < 1
                                   ? "; statics multiplies it by t, so write its own path in t, or "
                                     "report one step"
                                   : ""));
    }
    for (size_t node = 0; node < run->mesh.node_count; node++) {
        const exact_sample exact = exact_at(field, run->mesh.nodes[node].rest, time);
        if (!isfinite(exact.u[0] + exact.u[1] + exact.u[2]))
            return refuse(error, "exact.displacement",
                          TEXT("the exact field is not finite at %s",
                               name_place(run, run->mesh.nodes[node].rest, time).text));
    }
    return FLEXY_OK;
}

/* The end comes first. Those between keep in step with no period, and in statics are reported. */
static double instant(const scene *of, int k) {
    const double fraction = k == 0 ? 1 : fmod((k - 1) * M_SQRT1_2, 1);
    return of->type == STATIC ? round(fraction * of->statics.steps) / of->statics.steps
                              : fraction * of->dynamics.end;
}

static flexy_status survey_field(exact_run *run, flexy_error *error) {
    const scene *of = run->scene;
    for (int k = 0; k < (of->type == STATIC && of->statics.steps == 1 ? 2 : INSTANTS); k++) {
        if (check_field(run, instant(of, k), error) != FLEXY_OK)
            return FLEXY_INVALID;
        const error_sums sums = measure_error(&run->mesh, of->exact, instant(of, k), NULL);
        double norms[NORMS];
        field_norms(&sums, norms);
        for (int n = 0; n < NORMS; n++)
            run->greatest[n] = fmax(run->greatest[n], norms[n]);
    }
    return FLEXY_OK;
}

/* Only a box has periodic faces, and its nodes are numbered with u fastest. */
static flexy_status check_periodic(const exact_run *run, flexy_error *error) {
    int shape[3];
    flexy_node_count(run->model, shape);
    const double time = instant(run->scene, 2);
    for (size_t a = 0, stride = 1; a < 3; stride *= (size_t)shape[a++]) {
        for (size_t node = 0; run->scene->problem.body.periodic[a] && node < run->mesh.node_count;
             node++) {
            if (node / stride % (size_t)shape[a] != 0)
                continue;
            const double *X = run->mesh.nodes[node].rest,
                         *image = run->mesh.nodes[node + stride * (size_t)(shape[a] - 1)].rest;
            const exact_sample here = exact_at(run->solution.field, X, time),
                               there = exact_at(run->solution.field, image, time);
            for (int i = 0; i < 3; i++)
                if (fabs(here.u[i] - there.u[i]) > 1e-9 * run->greatest[NORM_MAX])
                    return refuse(error, "exact.displacement",
                                  TEXT("the body is periodic in %c, but the exact field is not: it "
                                       "differs by %.3g between the two faces, at %s",
                                       "uvw"[a], here.u[i] - there.u[i],
                                       name_place(run, X, time).text));
        }
    }
    return FLEXY_OK;
}

static flexy_status check_method(const exact_run *run, flexy_error *error) {
    const flexy_alignment *alignment = run->scene->problem.method.alignment;
    if (alignment->blend && alignment->order == 0)
        return refuse(error, "exact.manufacture",
                      TEXT("under the alignment %s the stress at a point depends on distant ones, "
                           "so no load can be manufactured: use local or classical",
                           alignment->name));
    for (size_t c = 0; c < run->mesh.cell_count; c++)
        if (!reference_solid(&run->mesh, run->mesh.cells[c].material).law)
            return refuse(error, "exact.manufacture",
                          TEXT("Flexy has no exact stress for the law %s: a plug-in's law must "
                               "name, in `equals`, the built-in one that it reproduces",
                               run->mesh.cells[c].material->law->name));
    return FLEXY_OK;
}

void find_held(const flexy_model *model, const cell_mesh *mesh, double time, double *space,
               matrix *held) {
    const size_t dim = (size_t)mesh->dim;
    for (size_t j = 0; j < dim; j++) {
        for (size_t dof = 0; dof < dof_count(mesh); dof++)
            space[dof] = dof % dim == j;
        flexy_keep_held(model, time, space);
        for (size_t dof = 0; dof < dof_count(mesh); dof++)
            held[dof / dim].m[dof % dim][j] = space[dof];
    }
}

/* What held faces bear is left to the supports, so that their reactions are the true ones. */
static void compute_loads(double time, void *context, double *force) {
    exact_run *run = context;
    const size_t dofs = dof_count(&run->mesh);
    find_held(run->model, &run->mesh, time, run->tractions, run->held);
    memset(run->tractions, 0, dofs * sizeof *force);
    add_held_tractions(&run->solution, time, run->held, run->tractions);
    flexy_keep_held(run->model, time, run->tractions);
    for (size_t dof = 0; dof < dofs; dof++)
        force[dof] = -run->tractions[dof];
    add_manufactured_forces(&run->solution, time, force);
    for (size_t dof = 0; dof < dofs; dof++)
        run->failed_at = isfinite(force[dof]) ? run->failed_at : fmin(run->failed_at, time);
}

static void add_loads(double time, void *context, double *force) {
    exact_run *run = context;
    const double start = seconds_now(), *loads = load_table_at(run->loads, time);
    for (size_t dof = 0; dof < dof_count(&run->mesh); dof++)
        force[dof] += loads[dof];
    run->seconds += seconds_now() - start;
}

static void prepare_loads(exact_run *run) {
    const flexy_dynamic_options *motion = &run->scene->dynamics;
    const bool has_many_steps =
        run->scene->type == DYNAMIC && motion->step * MANY_STEPS < motion->end;
    const size_t dofs = dof_count(&run->mesh);
    run->held = document_take(&run->store, run->mesh.node_count, sizeof *run->held);
    run->tractions = document_take(&run->store, dofs, sizeof *run->tractions);
    run->loads =
        load_table_new(&run->store, dofs, has_many_steps ? motion->end : 0, compute_loads, run);
}

flexy_status exact_run_new(const scene *of, flexy_model *model, exact_run **made,
                           flexy_error *error) {
    const double start = seconds_now();
    document store = {0};
    exact_run *run = *made = document_take(&store, 1, sizeof *run);
    *run = (exact_run){store, of, model, .failed_at = NAN};
    run->mesh = cell_mesh_of(&run->store, model);
    run->size = cell_mesh_size(&run->mesh);
    run->solution = (manufactured){&run->mesh, of->exact, !of->problem.method.alignment->turns,
                                   of->type != DYNAMIC};
    const bool manufactures = of->exact->is_manufactured;
    if (manufactures)
        prepare_loads(run);
    if ((manufactures && check_method(run, error)) || survey_field(run, error) ||
        (manufactures && check_periodic(run, error)))
        return FLEXY_INVALID;
    run->seconds = seconds_now() - start;
    return manufactures ? flexy_add_nodal_load(model, add_loads, run, error) : FLEXY_OK;
}

void exact_run_free(exact_run *run) {
    if (!run)
        return;
    document store = run->store; /* which holds the run itself */
    document_free(&store);
}

void exact_run_begin(const exact_run *run, flexy_state *state) {
    if (run->loads)
        flexy_set_predictor(state, &run->solution.field->displacement);
}

void exact_run_errors(const exact_run *run, const flexy_state *state, double errors[NORMS]) {
    const error_sums sums = measure_error(&run->mesh, run->solution.field, flexy_time(state),
                                          flexy_displacement(state));
    relative_errors(&sums, run->greatest, run->size, errors);
}

void exact_run_conclude(const exact_run *run, flexy_state *state, flexy_status status,
                        flexy_error *error) {
    const double end = instant(run->scene, 0);
    double X[3], stretch;
    if (run->loads && !is_elliptic(&run->solution, end, X, &stretch))
        flexy_warn(state, "ellipticity", end,
                   "the exact field has a stretch of %.2g at %s, where the law has lost its "
                   "ellipticity: the problem is ill-posed, and its errors need not fall with the "
                   "cells' size; make the field milder",
                   stretch, name_place(run, X, end).text);
    if (status == FLEXY_OK && run->scene->type == STATIC && flexy_is_unconstrained(state))
        flexy_warn(state, "support", end,
                   "the supports leave a rigid motion free at t = %g, and the errors against the "
                   "exact field include it; hold more of the body",
                   end);
    if (status != FLEXY_OK && !isnan(run->failed_at) &&
        check_field(run, run->failed_at, error) == FLEXY_OK)
        refuse(error, "exact.displacement",
               TEXT("the exact field's stress is not finite on a held face at t = %.4g",
                    run->failed_at));
}

double exact_run_seconds(const exact_run *run) {
    return run ? run->seconds : 0;
}
