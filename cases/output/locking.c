#include "cases/output/locking.h"

#include "cases/input/scene_path.h"
#include "cases/output/path_run.h"
#include "cases/output/proportions.h"
#include "flexy/internal.h"
#include "reports/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* An error of energy is about the square of the stress's roughness. */
static const double ROUGH = 0.05, VERY_ROUGH = 0.2;

static const double MOST_ERROR = 0.01;

/* A second solve of more unknowns would take too long, and the roughness is then taken on trust. */
enum { MOST_UNKNOWNS = 60000 };

/* The measure is made for the elements of variational, so any other scheme is always suspect. */
static double roughness(const simulation *run, const flexy_state *state) {
    const double rough = flexy_stress_roughness(state);
    return run->scene->problem.method.scheme->has_degree ? rough : fmax(rough, ROUGH);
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
        worst = fmax(worst, roughness(run, state));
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
    bool is_too_large; /* to be solved again */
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

static bool solve(simulation *run, const scene *chosen, degree_effect *found) {
    flexy_status status = simulation_start(run, chosen);
    status = status == FLEXY_OK ? simulation_run(run, NULL, NULL) : status;
    found->is_too_large = status == FLEXY_NO_MEMORY;
    return status == FLEXY_OK;
}

/* The scene under variational, as it is solved again. */
typedef struct {
    int degree;
    flexy_volumetric volumetric;
    bool is_refined; /* its mesh, once more */
} alternative;

static degree_effect compare_with(const simulation *run, alternative other) {
    const scene own = scene_to_compare(run);
    scene next = own;
    const flexy_method *method = &own.problem.method;
    next.problem.method = (flexy_method){flexy_schemes()[0],
                                         method->alignment,
                                         method->rotation,
                                         other.degree,
                                         method->sweeps,
                                         method->delta,
                                         .volumetric = other.volumetric};
    flexy_arrays finer;
    if (other.is_refined) {
        finer = *own.problem.body.mesh;
        finer.refinements++;
        next.problem.body.mesh = &finer;
    }
    struct scene_path brief;
    if (own.type == PATH) {
        brief = *own.path;
        brief.ends_at_event = true;
        brief.options.steps = 1;
        next.path = &brief;
    }
    document store = {0};
    if (own.stages) { /* of which it is the last */
        next.stages = document_take(&store, own.stage_count, sizeof own);
        for (size_t k = 0; k < own.stage_count; k++)
            next.stages[k] = own.stages[k];
        next.stages[own.stage_count - 1].path = next.path;
    }
    simulation first = {0}, second = {0};
    degree_effect found = {0};
    const bool moves = run->scene->type == DYNAMIC;
    if (solve(&second, &next, &found) && (!moves || solve(&first, &own, &found))) {
        if (scene_has_modes(&own))
            compare_modes(moves ? &first : run, &second, moves ? 1 : own.mode_count, &found);
        else if (own.type == PATH && (path_has_events(run) || path_has_events(&second)))
            found = (degree_effect){fabs(path_first_factor(run) / path_first_factor(&second) - 1),
                                    "the first critical factor"};
        else
            compare_probes(run, &second, &found);
    }
    simulation_free(&first);
    simulation_free(&second);
    document_free(&store);
    return found;
}

static bool probes_stress(const scene *s) {
    bool any = false;
    for (const probe *p = s->probes; p < s->probes + s->probe_count; p++)
        any |= p->quantity == FLEXY_STRESS;
    return any;
}

static bool has_higher_degree(const proportions *body) {
    return body->degree < (body->has_simplices ? FLEXY_MAX_SIMPLEX_DEGREE : FLEXY_MAX_DEGREE);
}

/* The next degree, or else the last. Projected simplices of degree 2 are too poor a match for those
 * of degree 3, whose mesh is refined instead. */
static alternative choose_alternative(const flexy_method *method, const proportions *body) {
    if (has_higher_degree(body))
        return (alternative){body->degree + 1, method->volumetric};
    const bool refines = body->has_simplices && method->volumetric == FLEXY_VOLUMETRIC_PROJECTED;
    return (alternative){body->degree - !refines, method->volumetric, refines};
}

typedef enum { INCOMPRESSIBLE, THIN, SOFT, ALTERNATING, COARSE } cause;

/* Poisson's ratio is to blame if projection makes half as much of a change as the degree did. Where
 * that cannot be tried it is blamed, unless the body is thin and its ratio moderate. */
static cause find_cause(const simulation *run, const proportions *body, double change) {
    const flexy_problem *problem = flexy_model_problem(run->model);
    if (problem->method.volumetric == FLEXY_VOLUMETRIC_PROJECTED && body->has_simplices &&
        body->degree == 2)
        return SOFT;
    if (!body->is_incompressible)
        return body->is_thin ? THIN : ALTERNATING;
    if (change > 0 && body->can_project && problem->method.scheme->has_degree &&
        !(body->has_simplices && body->degree < FLEXY_MAX_SIMPLEX_DEGREE)) {
        const degree_effect cure =
            compare_with(run, (alternative){body->degree, FLEXY_VOLUMETRIC_PROJECTED});
        if (cure.change > 0)
            return cure.change > change / 2 ? INCOMPRESSIBLE : body->is_thin ? THIN : COARSE;
    }
    bool is_moderate = true;
    for (size_t m = 0; m < problem->material_count; m++)
        is_moderate &= problem->materials[m].stiffness || problem->materials[m].poisson < 0.48;
    return body->is_thin && is_moderate ? THIN : INCOMPRESSIBLE;
}

static phrase remedy_for(const flexy_method *method, const proportions *body, cause why) {
    const bool has_degree = method->scheme->has_degree;
    if (why == INCOMPRESSIBLE && body->can_project)
        return phrase_of("set method.volumetric to projected%s",
                         !has_degree ? ", under the scheme variational"
                         : body->has_simplices && body->degree < FLEXY_MAX_SIMPLEX_DEGREE
                             ? ", with method.degree 3"
                         : body->is_thin && body->degree < 3 ? ", and raise method.degree"
                                                             : "");
    const char *first = !has_degree               ? "use the scheme variational, or "
                        : has_higher_degree(body) ? "raise method.degree, or "
                                                  : "";
    return phrase_of("%s%s", first,
                     why == INCOMPRESSIBLE       ? "lower Poisson's ratio"
                     : why == THIN && has_degree ? "add cells along the body"
                                                 : "add cells");
}

/* Its stress is then round-off, which is as rough as can be. */
static bool has_moved_rigidly(const simulation *run) {
    const flexy_problem *problem = &run->scene->problem;
    const double volume = flexy_rest_volume(run->model);
    const double slope = root_mean_square(run->dofs, flexy_displacement(run->state), run->nodes) /
                         pow(volume, 1.0 / problem->body.dim);
    const flexy_material *first = &problem->material;
    const double modulus = first->stiffness ? first->stiffness[0] : first->young;
    return run->scene->type == STATIC && flexy_balances(run->state) &&
           flexy_balances(run->state)->stored < modulus * volume * pow(1e-11 * slope, 2);
}

void check_locking(simulation *run, bool may_solve_again) {
    static const char *const CAUSES[] = {
        [INCOMPRESSIBLE] = "is nearly incompressible",
        [THIN] = "is thin beside its cells",
        [SOFT] = "is thin, for simplices of degree 2 with one projected pressure each",
        [ALTERNATING] = "has cells of degree 1, whose projected pressure can alternate",
        [COARSE] = "has too few cells, whatever its Poisson's ratio"};
    const scene *s = run->scene;
    const flexy_method *method = &s->problem.method;
    if (has_moved_rigidly(run))
        return;
    const proportions body = measure_proportions(run);
    const bool may_alternate = body.may_alternate && probes_stress(s);
    if (!body.is_thin && !body.is_incompressible && !may_alternate)
        return;
    /* A path's last state need show nothing of the modes in which it buckles. */
    const double rough = scene_has_modes(s) ? roughness_of_modes(run, &body)
                         : s->type == PATH  ? fmax(roughness(run, run->state), ROUGH)
                                            : roughness(run, run->state);
    /* A false pressure spoils the stress at the first order. */
    const bool fears_pressure = body.is_incompressible && probes_stress(s);
    /* A very thin body can leave a mode's stress smooth by distorting its shape. */
    const bool is_wary = fears_pressure || (body.is_thin && scene_has_modes(s));
    if (!(rough >= (is_wary                                  ? 0.1 * ROUGH
                    : body.is_thin || body.is_incompressible ? ROUGH
                                                             : VERY_ROUGH)))
        return;
    const alternative other = choose_alternative(method, &body);
    const double unknowns =
        (double)run->dofs *
        pow((1.0 + other.is_refined) * other.degree / body.degree, s->problem.body.dim);
    const degree_effect found = may_solve_again && unknowns <= MOST_UNKNOWNS
                                    ? compare_with(run, other)
                                    : (degree_effect){.is_too_large = true};
    const bool changes = found.change > allowed_change(&body);
    if (!changes && !(rough > (fears_pressure ? ROUGH : VERY_ROUGH) &&
                      (found.is_too_large || (s->type == DYNAMIC && fears_pressure))))
        return;
    const cause why = find_cause(run, &body, changes ? found.change : 0);
    const phrase remedy = remedy_for(method, &body, why);
    const char *is = CAUSES[why];
    const double time = flexy_time(run->state);
    if (changes)
        flexy_warn(run->state, "locking", time,
                   "the body %s, and shows %s at t = %g: %s%.100s changes by %.3g%% %s; %s", is,
                   why <= THIN ? "locking" : "it", time, s->type == DYNAMIC ? "at rest, its " : "",
                   found.name, 100 * found.change,
                   other.is_refined ? "on a refined mesh"
                                    : TEXT("under variational of degree %d", other.degree),
                   remedy.text);
    else
        flexy_warn(run->state, "locking", time,
                   "the body %s, and shows signs of %s at t = %g: its stress wavers by %.3g%% "
                   "from cell to cell; %s",
                   is, why <= THIN ? "locking" : "it", time, 100 * rough, remedy.text);
}
