#include "load/support.h"

#include "base/fail.h"
#include "load/rate.h"
#include "math/array.h"
#include "mesh/location.h"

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
                               const flexy_problem *problem, const fx_staging *stage,
                               flexy_error *error) {
    *supports = (fx_supports){.mesh = mesh,
                              .stage = stage,
                              .count = problem->support_count,
                              .support = problem->supports,
                              .place = FX_TAKE(pool, problem->support_count, fx_place)};
    if (!supports->place)
        return FX_NO_MEMORY(error, "the supports");
    for (size_t s = 0; s < supports->count; s++) {
        if (fx_support_in(stage, s).holds) /* or else its place stays empty */
            FX_TRY(add_support(supports, pool, s, error));
        supports->moving |= supports->support[s].move.timed;
    }
    supports->rollers =
        fx_find_rollers(mesh, pool, supports->count, supports->support, supports->place);
    return pool->failed ? FX_NO_MEMORY(error, "the rollers") : FLEXY_OK;
}

void fx_supports_mask(const fx_supports *supports, double time, bool *constrained) {
    const fx_mesh *mesh = supports->mesh;
    const size_t dim = (size_t)mesh->dim;
    memset(constrained, 0, mesh->dofs * sizeof *constrained);
    for (size_t s = 0; s < supports->count; s++) {
        if (!fx_support_holds(&supports->support[s], time))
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

/* Which derivative of the supports' moves is wanted, and when. */
typedef struct {
    const fx_supports *supports;
    fx_instant instant;
    int derivative;
    double interval;
} prescription;

static inline vector move_of(const prescription *wanted, size_t number, size_t node) {
    const fx_supports *supports = wanted->supports;
    const int dim = supports->mesh->dim;
    const flexy_field *move = &supports->support[number].move;
    const flexy_point point = move->function
                                  ? fx_node_point(supports->mesh, node, wanted->instant.time)
                                  : (flexy_point){{0}};
    if (wanted->derivative > 0)
        return move->function && move->timed
                   ? fx_field_rate(move, &point, wanted->derivative, wanted->interval)
                   : (vector){{0}};
    const double *start = supports->stage->start,
                 *target = fx_support_in(supports->stage, number).target;
    const vector end = target ? vector_at(target, dim, node) : fx_field_at(move, &point);
    if (move->timed || (wanted->instant.load_factor == 1 && !wanted->instant.omits_kept))
        return end;
    const vector from = start ? vector_at(start, dim, node) : (vector){{0}};
    return vector_axpy(wanted->instant.omits_kept ? (vector){{0}} : from,
                       wanted->instant.load_factor, vector_sub(end, from));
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
        if (!fx_support_holds(support, wanted->instant.epoch) ||
            !fx_extend_axes(&met, count, hold->direction))
            continue;
        const vector across = tensor_row(met, count++),
                     lack = vector_sub(move_of(wanted, hold->support, one->node), value);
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
             fx_support_holds(support, wanted.instant.epoch) && k < supports->place[s].node_count;
             k++) {
            const size_t node = fx_place_node(&supports->place[s], k);
            if (fx_rolling_at(&supports->rollers, node))
                continue;
            const vector value = move_of(&wanted, s, node);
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
