#include "load/support.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/location.h"

#include <float.h>
#include <stdio.h>

static flexy_status add_support(fx_supports *supports, fx_pool *pool, size_t s,
                                flexy_error *error) {
    const fx_mesh *mesh = supports->mesh;
    const flexy_support *support = &supports->support[s];
    char subject[sizeof error->subject];
    snprintf(subject, sizeof subject, "supports.%zu.at", s);
    FX_TRY(
        fx_place_resolve(mesh, pool,
                         (fx_place_request){&support->place, support->selection, FX_HELD, subject,
                                            fx_is_roller(support) ? FX_FACETS : FX_ANY_PARTS},
                         &supports->place[s], error));
    if (fx_is_roller(support))
        FX_TRY(fx_place_require_surface(&supports->place[s], "a roller", subject, error));
    snprintf(subject, sizeof subject, "supports.%zu.until", s);
    if (!(support->until >= 0))
        return FX_INVALID(error, subject, "a support cannot be released at time %g",
                          support->until);
    snprintf(subject, sizeof subject, "supports.%zu.move", s);
    for (size_t k = 0; k < supports->place[s].node_count; k++) {
        const flexy_point point = fx_node_point(mesh, fx_place_node(&supports->place[s], k), 0);
        if (!isfinite(array_largest(3, fx_field_at(&support->move, &point).v)))
            return FX_INVALID(error, subject, "the support's displacement is not finite at %s",
                              fx_name_point(mesh, point).text);
    }
    return FLEXY_OK;
}

flexy_status fx_supports_build(fx_supports *supports, fx_pool *pool, const fx_mesh *mesh,
                               const flexy_problem *problem, flexy_error *error) {
    *supports = (fx_supports){.mesh = mesh,
                              .count = problem->support_count,
                              .support = problem->supports,
                              .place = FX_TAKE(pool, problem->support_count, fx_place)};
    if (!supports->place)
        return FX_NO_MEMORY(error, "the supports");
    for (size_t s = 0; s < supports->count; s++) {
        FX_TRY(add_support(supports, pool, s, error));
        supports->moving |= supports->support[s].move.timed;
    }
    supports->rollers =
        fx_find_rollers(mesh, pool, supports->count, supports->support, supports->place);
    return pool->failed ? FX_NO_MEMORY(error, "the rollers") : FLEXY_OK;
}

static bool holds(const flexy_support *support, double time) {
    return support->until == 0 || time < support->until;
}

void fx_supports_mask(const fx_supports *supports, double time, bool *constrained) {
    const fx_mesh *mesh = supports->mesh;
    const size_t dim = (size_t)mesh->dim;
    memset(constrained, 0, mesh->dofs * sizeof *constrained);
    for (size_t s = 0; s < supports->count; s++) {
        if (!holds(&supports->support[s], time))
            continue;
        for (size_t k = 0; k < supports->place[s].node_count; k++) {
            const size_t node = fx_master(mesh, fx_place_node(&supports->place[s], k));
            for (size_t i = 0; i < dim && !fx_rolling_at(&supports->rollers, node); i++)
                constrained[node * dim + i] |= !supports->support[s].slides[i];
        }
    }
    for (size_t node = 0; mesh->master && node < mesh->nodes; node++)
        memmove(constrained + node * dim, constrained + mesh->master[node] * dim,
                dim * sizeof *constrained);
}

void fx_mark_rollers(const fx_supports *supports, double time, bool *constrained) {
    const size_t dim = (size_t)supports->mesh->dim;
    for (size_t node = 0; supports->rollers.count > 0 && node < supports->mesh->nodes; node++) {
        const fx_rolling_node *rolling = fx_rolling_at(&supports->rollers, node);
        for (int k = rolling ? fx_held_axes(rolling, time) : 0; k-- > 0;)
            constrained[node * dim + (size_t)k] = true;
    }
}

void fx_project_rollers(const fx_supports *supports, double time, double *field) {
    const int dim = supports->mesh->dim;
    for (size_t node = 0; supports->rollers.count > 0 && node < supports->mesh->nodes; node++) {
        const fx_rolling_node *rolling = fx_rolling_at(&supports->rollers, node);
        for (int k = rolling ? fx_held_axes(rolling, time) : 0; k-- > 0;) {
            const vector axis = tensor_row(rolling->axes, k);
            vector_deposit(field, dim, node,
                           vector_scale(-vector_dot(vector_at(field, dim, node), axis), axis));
        }
    }
}

/* A move's derivative from one side, by differences of second order. */
typedef struct {
    vector value;
    double error;
} estimate;

static estimate difference(const flexy_field *move, flexy_point point, vector here, int derivative,
                           double h) {
    const double time = point.time;
    /* In place, the values to that side become their first, second and further differences. */
    const int count = 2 * derivative;
    vector d[5] = {here};
    for (int k = 1; k <= count; k++) {
        point.time = time + k * h;
        d[k] = fx_field_at(move, &point);
    }
    for (int order = 1; order <= count; order++)
        for (int k = count; k >= order; k--)
            d[k] = vector_sub(d[k], d[k - 1]);
    const double noise = 8 * DBL_EPSILON * (vector_norm(here) + fabs(time / h) * vector_norm(d[1]));
    const double power = derivative == 1 ? h : h * h;
    return (estimate){
        vector_scale(1 / power, vector_axpy(d[derivative], -0.5 * derivative, d[derivative + 1])),
        (vector_norm(d[count]) + noise) / fabs(power)};
}

/* At a kink, the body has felt only the motion that came before. So the future counts only where
 * the past holds a kink, or would reach before time 0. */
static vector rate_of(const flexy_field *move, const flexy_point *point, int derivative,
                      double interval) {
    const vector here = fx_field_at(move, point);
    const estimate none = {{{NAN, NAN, NAN}}, INFINITY};
    estimate past = none, future = none;
    for (int tried = 0; tried < (derivative == 1 ? 1 : 9); tried++) {
        const double h = interval * pow(0.1, tried / 2.0);
        for (int side = point->time >= 2 * derivative * h ? -1 : 1; side <= 1; side += 2) {
            const estimate found = difference(move, *point, here, derivative, side * h);
            estimate *best = side < 0 ? &past : &future;
            *best = found.error < best->error ? found : *best;
        }
    }
    const bool is_smooth = past.error <= fmax(10 * future.error, 1e-4 * vector_norm(past.value));
    return is_smooth ? past.value : future.value;
}

/* Which derivative of the supports' moves is wanted, and when. */
typedef struct {
    const fx_supports *supports;
    fx_instant instant;
    int derivative;
    double interval;
} prescription;

static inline vector move_of(const prescription *wanted, const flexy_field *move, size_t node) {
    const flexy_point point =
        move->function ? fx_node_point(wanted->supports->mesh, node, wanted->instant.time)
                       : (flexy_point){{0}};
    return wanted->derivative == 0
               ? vector_scale(fx_factor_on(wanted->instant, move), fx_field_at(move, &point))
           : move->function && move->timed
               ? rate_of(move, &point, wanted->derivative, wanted->interval)
               : (vector){{0}};
}

/* From the last support back, each hold is met by a move across those that are met already. */
static void prescribe_rolling(const prescription *wanted, const fx_rolling_node *one,
                              double *field) {
    const int dim = wanted->supports->mesh->dim;
    vector value = vector_at(field, dim, one->node);
    tensor met = ZERO_TENSOR;
    int count = 0;
    for (const fx_hold *hold = one->holds + one->count; hold-- > one->holds;) {
        const flexy_support *support = &wanted->supports->support[hold->support];
        if (!holds(support, wanted->instant.epoch) || !fx_extend_axes(&met, count, hold->direction))
            continue;
        const vector across = tensor_row(met, count++),
                     lack = vector_sub(move_of(wanted, &support->move, one->node), value);
        value = vector_axpy(
            value, vector_dot(lack, hold->direction) / vector_dot(across, hold->direction), across);
    }
    vector_store(field, dim, one->node, value);
}

static void prescribe(prescription wanted, double *field) {
    const fx_supports *supports = wanted.supports;
    const fx_mesh *mesh = supports->mesh;
    for (size_t s = 0; s < supports->count; s++) {
        const flexy_support *support = &supports->support[s];
        for (size_t k = 0;
             holds(support, wanted.instant.epoch) && k < supports->place[s].node_count; k++) {
            const size_t node = fx_place_node(&supports->place[s], k);
            if (fx_rolling_at(&supports->rollers, node))
                continue;
            const vector value = move_of(&wanted, &support->move, node);
            double *target = field + fx_master(mesh, node) * (size_t)mesh->dim;
            for (int i = 0; i < mesh->dim; i++)
                if (!support->slides[i])
                    target[i] = value.v[i];
        }
    }
    for (size_t k = 0; k < supports->rollers.count; k++)
        prescribe_rolling(&wanted, &supports->rollers.nodes[k], field);
    fx_periodic_copy(mesh, mesh->dim, field);
}

void fx_supports_displace(const fx_supports *supports, fx_instant instant, double *u) {
    prescribe((prescription){supports, instant}, u);
}

void fx_supports_rate(const fx_supports *supports, fx_instant instant, int derivative,
                      double interval, double *rate) {
    prescribe((prescription){supports, instant, derivative, interval}, rate);
}

double fx_supports_next_release(const fx_supports *supports, double time) {
    double next = INFINITY;
    for (size_t s = 0; s < supports->count; s++)
        if (supports->support[s].until > time)
            next = fmin(next, supports->support[s].until);
    return next;
}
