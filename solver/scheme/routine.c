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

static fx_kinematics without_elasticity(const fx_kinematics *now) {
    fx_kinematics viscous = *now;
    viscous.young_factor = 0;
    return viscous;
}

static void gradient(const fx_discretisation *discrete, const double *field, tensor *gradients) {
    if (discrete->damping > 0)
        fx_variational.kernels->gradient(discrete, field, gradients);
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
    array_scale(discrete->mesh.dofs, f, finite ? now->young_factor : NAN);
    if (now->v) {
        const fx_kinematics viscous = without_elasticity(now);
        fx_variational.kernels->force(discrete, &viscous, dR, f);
    }
}

static double energy(const fx_discretisation *discrete, const fx_kinematics *now) {
    const fx_routine *own = routine_of(discrete);
    if (!own->scheme.energy || !is_finite(discrete, now->u))
        return NAN;
    fx_enter_plugin(own->scheme.name, FLEXY_CALL_ENERGY);
    const double W = own->scheme.energy(&own->mesh, now->u);
    leave(own, 1, &W);
    return now->young_factor * W;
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

/* Nodes whose indices are equal modulo `period` share a colour. No row of the matrix is wider than
 * that, so one change of force gives a column for each of them. */
static int colour_period(const fx_discretisation *discrete) {
    return 2 * (discrete->method.degree + routine_of(discrete)->scheme.reach) + 1;
}

static fx_index colour_counts(const fx_discretisation *discrete) {
    fx_index colours = discrete->mesh.lattice->shape;
    for (int a = 0; a < 3; a++)
        colours.i[a] =
            colours.i[a] < colour_period(discrete) ? colours.i[a] : colour_period(discrete);
    return colours;
}

static const double *change_for_colour(const fx_discretisation *discrete, const double *u,
                                       fx_index colour, int k, double *space) {
    const int period = colour_period(discrete);
    const fx_mesh *mesh = &discrete->mesh;
    memset(space, 0, mesh->dofs * sizeof *space);
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        bool is_coloured = true;
        for (int a = 0; a < 3; a++)
            is_coloured &= at.i[a] % period == colour.i[a];
        space[fx_index_flat(at, mesh->lattice->shape) * (size_t)mesh->dim + (size_t)k] =
            is_coloured;
    }
    return change_along(discrete, u, space);
}

static void add_colour(const fx_discretisation *discrete, const double *change, double scale,
                       fx_index colour, int k, const fx_matrix *K) {
    const fx_mesh *mesh = &discrete->mesh;
    const int period = colour_period(discrete);
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        fx_index source = at;
        bool is_near = true;
        for (int a = 0; a < mesh->dim; a++) {
            const int p = mesh->lattice->degree, within = at.i[a] % p,
                      reach = routine_of(discrete)->scheme.reach;
            const int low = (int)fmax(0, at.i[a] - (within ? within : p) - reach);
            source.i[a] = low + (colour.i[a] - low % period + period) % period;
            is_near &= source.i[a] <= at.i[a] - within + p + reach &&
                       source.i[a] < mesh->lattice->shape.i[a];
        }
        const size_t node = fx_lattice_node(mesh, at);
        const vector column = vector_scale(scale, vector_at(change, mesh->dim, node));
        if (is_near)
            fx_matrix_add_tensor(K, node, fx_lattice_node(mesh, source),
                                 tensor_outer(column, vector_unit(k)));
    }
}

/* Those changes take hundreds of calls, and a solver assembles again for each shift. So the scratch
 * space starts with them: a mark that they are there, the displacement that they belong to, and one
 * for each colour and component. */
static size_t cache_size(const fx_discretisation *discrete) {
    const fx_mesh *mesh = &discrete->mesh;
    return 1 + mesh->dofs * (1 + (size_t)mesh->dim * fx_index_count(colour_counts(discrete)));
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    double *cache, const fx_matrix *K) {
    const size_t dofs = discrete->mesh.dofs, bytes = dofs * sizeof(double);
    const double scale = -by.displacement * now->young_factor;
    const fx_index colours = colour_counts(discrete);
    double *space = cache + cache_size(discrete), *change = cache + 1 + dofs;
    if (scale != 0 && is_finite(discrete, now->u)) {
        bool is_cached = cache[0] == 1;
        for (size_t dof = 0; dof < dofs; dof++)
            is_cached &= cache[1 + dof] == now->u[dof];
        for (int k = 0; k < discrete->mesh.dim; k++) {
            FX_EACH_INDEX(colour, FX_ORIGIN, colours) {
                if (!is_cached)
                    memcpy(change, change_for_colour(discrete, now->u, colour, k, space), bytes);
                add_colour(discrete, change, scale, colour, k, K);
                change += dofs;
            }
        }
        cache[0] = 1;
        memcpy(cache + 1, now->u, bytes);
    }
    if (now->v) {
        const fx_kinematics viscous = without_elasticity(now);
        fx_variational.kernels->tangent(discrete, &viscous, by, space, K);
    }
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    if (discrete->damping > 0)
        FX_TRY(fx_variational.kernels->prepare(discrete, pool, error));
    if (discrete->scratch_size < 3 * discrete->mesh.dofs)
        discrete->scratch_size = 3 * discrete->mesh.dofs;
    discrete->scratch_size += cache_size(discrete);
    return FLEXY_OK;
}

const struct flexy_scheme_kernels fx_routine_kernels = {
    .has_energy = true, /* unless the model knows better */
    .prepare = prepare,
    .gradient = gradient,
    .force = force,
    .tangent = tangent,
    .energy = energy,
};

void fx_routine_adopt(fx_routine *routine, fx_discretisation *discrete) {
    const fx_mesh *mesh = &discrete->mesh;
    *routine = (fx_routine){
        *discrete->method.scheme,
        fx_routine_kernels,
        {.dim = mesh->dim,
         .degree = discrete->method.degree,
         .shape = {mesh->lattice->shape.i[0], mesh->lattice->shape.i[1], mesh->lattice->shape.i[2]},
         .nodes = mesh->nodes,
         .rest = mesh->rest,
         .lambda = discrete->moduli.lambda,
         .mu = discrete->moduli.mu}};
    routine->kernels.reach = routine->scheme.reach;
    routine->scheme.kernels = &routine->kernels;
    discrete->method.scheme = &routine->scheme;
}

flexy_status fx_routine_resolve(flexy_problem *problem, flexy_error *error) {
    const flexy_scheme *own = problem->method.scheme;
    const flexy_law *usual = flexy_laws()[0];
    const flexy_law *law = own->traits.equals ? flexy_law_named(own->traits.equals) : usual;
    const bool *periodic = problem->body.periodic;
    if (!own->force || !law || own->reach < 0 || own->reach > FLEXY_MAX_REACH)
        return FX_INVALID(error, "method.scheme",
                          "%s needs a force, a reach from 0 to %d, and a built-in law if it names "
                          "one",
                          own->name, FLEXY_MAX_REACH);
    if (own->reach > 0 && (periodic[0] || periodic[1] || periodic[2]))
        return FX_INVALID(error, "body.periodic",
                          "%s reaches past its cells, and cannot see across a periodic seam",
                          own->name);
    const char *misfit = problem->material.stiffness ? "material.stiffness"
                         : problem->material.law != usual && problem->material.law != law
                             ? "material.law"
                         : !fx_turns_pointwise(&problem->method)             ? "method.alignment"
                         : problem->method.rotation != flexy_extractors()[0] ? "method.rotation"
                                                                             : NULL;
    problem->material.law = law;
    return misfit ? FX_INVALID(error, misfit,
                               "%s is a whole force routine, and would not heed %s: leave that out",
                               own->name, misfit)
                  : FLEXY_OK;
}
