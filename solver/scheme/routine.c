/* A routine gives the elastic force alone. The viscous one is that of `variational` on the same
 * nodes, so that only a damped body has points. */
#include "scheme/routine.h"

#include "align/align.h"
#include "base/fail.h"
#include "base/monitor.h"
#include "math/array.h"

static const fx_routine *routine_of(const fx_discretisation *discrete) {
    return (const fx_routine *)discrete->method.scheme;
}

static const struct flexy_scheme_kernels *viscous_kernels(const fx_discretisation *discrete) {
    const bool is_split = discrete->mesh.lattice && routine_of(discrete)->kernels.splits_cells;
    return is_split ? fx_simplex.kernels : fx_variational.kernels;
}

static bool is_damped(const fx_discretisation *discrete) {
    bool any = false;
    for (size_t m = 0; m < discrete->material_count; m++)
        any |= discrete->materials[m].damping > 0;
    return any;
}

static fx_kinematics without_elasticity(const fx_discretisation *discrete,
                                        const fx_kinematics *now) {
    fx_kinematics viscous = *now;
    viscous.young_factors = routine_of(discrete)->zeros;
    return viscous;
}

static void gradient(const fx_discretisation *discrete, const double *field, tensor *gradients) {
    if (is_damped(discrete))
        viscous_kernels(discrete)->gradient(discrete, field, gradients);
}

static bool is_finite(const fx_discretisation *discrete, const double *u) {
    return isfinite(array_largest(discrete->mesh.dofs, u));
}

static void leave(const fx_routine *own, size_t count, const double *answer) {
    const bool is_first = !atomic_flag_test_and_set(&((fx_routine *)own)->has_answered);
    fx_leave_plugin(isfinite(array_largest(count, answer)) ? FLEXY_FINITE
                    : is_first                             ? FLEXY_NAN_WHEN_ORDINARY
                                                           : FLEXY_NAN_WHEN_UNKNOWN);
}

static void call_force(const fx_routine *own, const double *u, double *f) {
    fx_enter_plugin(own->scheme.name, FLEXY_CALL_FORCE);
    own->scheme.force(&own->mesh, u, f);
    leave(own, own->mesh.nodes * (size_t)own->mesh.dim, f);
}

/* No alignment blends here, so there is no dR, and f starts at zero. */
static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    const fx_routine *own = routine_of(discrete);
    const bool finite = is_finite(discrete, now->u);
    if (finite)
        call_force(own, now->u, f);
    array_scale(discrete->mesh.dofs, f, finite ? now->young_factors[0] : NAN);
    if (now->v) {
        const fx_kinematics viscous = without_elasticity(discrete, now);
        viscous_kernels(discrete)->force(discrete, &viscous, dR, f);
    }
}

static double energy(const fx_discretisation *discrete, const fx_kinematics *now) {
    const fx_routine *own = routine_of(discrete);
    if (!own->scheme.energy || !is_finite(discrete, now->u))
        return NAN;
    fx_enter_plugin(own->scheme.name, FLEXY_CALL_ENERGY);
    const double W = own->scheme.energy(&own->mesh, now->u);
    leave(own, 1, &W);
    return now->young_factors[0] * W;
}

/* Returns the force's change along the first of three nodal vectors; the others are scratch. */
static const double *change_along(const fx_discretisation *discrete, const double *u,
                                  double *space) {
    const fx_routine *own = routine_of(discrete);
    const size_t dofs = discrete->mesh.dofs;
    double *change = space + dofs, *moved = change + dofs;
    memset(change, 0, dofs * sizeof *change);
    if (own->scheme.variation) {
        fx_enter_plugin(own->scheme.name, FLEXY_CALL_VARIATION);
        own->scheme.variation(&own->mesh, u, space, change);
        leave(own, dofs, change);
        return change;
    }
    const double h = fx_difference_step(own->scheme.traits.accuracy) * discrete->mesh.spacing;
    memcpy(moved, u, dofs * sizeof *u);
    array_axpy(dofs, moved, h, space);
    call_force(own, moved, change);
    array_axpy(dofs, moved, -2 * h, space);
    double *behind = memset(space, 0, dofs * sizeof *space);
    call_force(own, moved, behind);
    array_axpy(dofs, change, -1, behind);
    array_scale(dofs, change, 0.5 / h);
    return change;
}

/* The changes of force take hundreds of calls, and a solver assembles again for each shift. So the
 * scratch space starts with them: a mark that they are there, the displacement that they belong to,
 * and one for each colour and component. */
static size_t cache_size(const fx_discretisation *discrete) {
    const fx_mesh *mesh = &discrete->mesh;
    return 1 + mesh->dofs * (1 + (size_t)mesh->dim * (size_t)routine_of(discrete)->colouring.count);
}

static const double *find_changes(const fx_discretisation *discrete, const double *u,
                                  double *cache) {
    const fx_colouring *colouring = &routine_of(discrete)->colouring;
    const size_t dim = (size_t)discrete->mesh.dim, dofs = discrete->mesh.dofs;
    double *space = cache + cache_size(discrete), *changes = cache + 1 + dofs;
    bool is_cached = cache[0] == 1;
    for (size_t dof = 0; dof < dofs; dof++)
        is_cached &= cache[1 + dof] == u[dof];
    for (size_t column = 0; !is_cached && column < dim * (size_t)colouring->count; column++) {
        for (size_t dof = 0; dof < dofs; dof++)
            space[dof] = (size_t)colouring->colour[dof / dim] * dim + dof % dim == column;
        memcpy(changes + column * dofs, change_along(discrete, u, space), dofs * sizeof *u);
    }
    cache[0] = 1;
    memcpy(cache + 1, u, dofs * sizeof *u);
    return changes;
}

static void add_changes(const fx_discretisation *discrete, const double *changes, double scale,
                        const fx_matrix *K) {
    const fx_mesh *mesh = &discrete->mesh;
    const fx_colouring *colouring = &routine_of(discrete)->colouring;
    for (size_t node = 0; node < mesh->nodes; node++) {
        for (size_t i = colouring->coupled.start[node]; i < colouring->coupled.start[node + 1];
             i++) {
            const size_t source = (size_t)colouring->coupled.item[i];
            const double *change =
                changes + (size_t)(colouring->colour[source] * mesh->dim) * mesh->dofs;
            tensor block = ZERO_TENSOR;
            for (int k = 0; k < mesh->dim; k++, change += mesh->dofs)
                block = tensor_axpy(
                    block, scale, tensor_outer(vector_at(change, mesh->dim, node), vector_unit(k)));
            if (tensor_dot(block, block) != 0) /* simplices couple only some of a cell's nodes */
                fx_matrix_add_tensor(K, node, source, block);
        }
    }
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    double *cache, const fx_matrix *K) {
    const double scale = -by.displacement * now->young_factors[0];
    if (scale != 0 && is_finite(discrete, now->u))
        add_changes(discrete, find_changes(discrete, now->u, cache), scale, K);
    if (now->v) {
        const fx_kinematics viscous = without_elasticity(discrete, now);
        viscous_kernels(discrete)->tangent(discrete, &viscous, by, cache + cache_size(discrete), K);
    }
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    fx_routine *own = (fx_routine *)routine_of(discrete);
    own->colouring = fx_colour_nodes(pool, &discrete->mesh, own->scheme.reach);
    own->zeros = FX_TAKE(pool, discrete->material_count, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the tangent");
    if (is_damped(discrete))
        FX_TRY(viscous_kernels(discrete)->prepare(discrete, pool, error));
    if (discrete->scratch_size < 3 * discrete->mesh.dofs)
        discrete->scratch_size = 3 * discrete->mesh.dofs;
    discrete->scratch_size += cache_size(discrete);
    return FLEXY_OK;
}

/* It has an energy unless the model knows better. */
#define ROUTINE_KERNELS                                                                            \
    .has_energy = true, .prepare = prepare, .gradient = gradient, .force = force,                  \
    .tangent = tangent, .energy = energy

const struct flexy_scheme_kernels *fx_kernels_of(const flexy_scheme *scheme) {
    static const struct flexy_scheme_kernels on_lattice = {ROUTINE_KERNELS},
                                             on_any_mesh = {ROUTINE_KERNELS,
                                                            .needs_no_lattice = true},
                                             on_simplices = {ROUTINE_KERNELS,
                                                             .needs_no_lattice = true,
                                                             .splits_cells = true};
    return scheme->kernels                    ? scheme->kernels
           : !scheme->traits.needs_no_lattice ? &on_lattice
           : scheme->traits.needs_simplices   ? &on_simplices
                                              : &on_any_mesh;
}

static const flexy_law *law_of(const flexy_scheme *own) {
    return own->traits.equals ? flexy_law_named(own->traits.equals) : flexy_laws()[0];
}

void fx_routine_adopt(fx_routine *routine, fx_discretisation *discrete) {
    const fx_mesh *mesh = &discrete->mesh;
    *routine = (fx_routine){*discrete->method.scheme,
                            *fx_kernels_of(discrete->method.scheme),
                            {.dim = mesh->dim,
                             .degree = discrete->method.degree,
                             .nodes = mesh->nodes,
                             .rest = mesh->rest,
                             .lambda = discrete->materials->moduli.lambda,
                             .mu = discrete->materials->moduli.mu}};
    for (int a = 0; a < 3 && !routine->kernels.needs_no_lattice; a++)
        routine->mesh.shape[a] = mesh->lattice->shape.i[a];
    /* Its stress is probed by the law that it stands for. */
    for (size_t m = 0; m < discrete->material_count; m++) {
        discrete->materials[m].law = law_of(&routine->scheme);
        discrete->materials[m].formula = fx_built_in_law(law_of(&routine->scheme))->formula;
    }
    routine->kernels.reach = routine->scheme.reach;
    routine->scheme.kernels = &routine->kernels;
    discrete->method.scheme = &routine->scheme;
}

/* The key of something that a routine would not heed, or NULL. Its whole force has one factor. */
static const char *misfit_of(const flexy_problem *problem, const flexy_law *law) {
    const flexy_field *first = &problem->materials->young_factor;
    for (size_t m = 0; m < problem->material_count; m++) {
        const flexy_material *own = &problem->materials[m];
        if (own->stiffness)
            return "material.stiffness";
        if (own->law != flexy_laws()[0] && own->law != law)
            return "material.law";
        if (m > 0 && (first->function || own->young_factor.function ||
                      own->young_factor.constant[0] != first->constant[0]))
            return "material.young";
    }
    return !fx_turns_pointwise(&problem->method)               ? "method.alignment"
           : problem->method.rotation != flexy_extractors()[0] ? "method.rotation"
                                                               : NULL;
}

flexy_status fx_routine_resolve(flexy_problem *problem, flexy_error *error) {
    const flexy_scheme *own = problem->method.scheme;
    const flexy_law *law = law_of(own);
    const bool *periodic = problem->body.periodic;
    if (!own->force || !law || own->reach < 0 || own->reach > FLEXY_MAX_REACH)
        return FX_INVALID(error, "method.scheme",
                          "%s needs a force, a reach from 0 to %d, and a built-in law if it names "
                          "one",
                          own->name, FLEXY_MAX_REACH);
    if (own->traits.needs_no_lattice && own->reach > 0)
        return FX_INVALID(error, "method.scheme", "%s can have a reach only on a lattice",
                          own->name);
    if (own->traits.needs_simplices && (!own->traits.needs_no_lattice || own->has_degree))
        return FX_INVALID(
            error, "method.scheme",
            "%s can set needs_simplices only with needs_no_lattice, and without has_degree",
            own->name);
    if (own->reach > 0 && (periodic[0] || periodic[1] || periodic[2]))
        return FX_INVALID(error, "body.periodic",
                          "%s reaches past its cells, and cannot see across a periodic seam",
                          own->name);
    const char *misfit = misfit_of(problem, law);
    problem->material.law = law;
    if (misfit && strcmp(misfit, "material.young") == 0)
        return FX_INVALID(
            error, "method.scheme",
            "%s is a whole force routine, so the moduli of several materials cannot change in time",
            own->name);
    return misfit ? FX_INVALID(error, misfit,
                               "%s is a whole force routine, and would not heed %s: leave that out",
                               own->name, misfit)
                  : FLEXY_OK;
}
