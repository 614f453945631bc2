#include "load/support.h"

#include "base/fail.h"
#include "math/array.h"

#include <float.h>
#include <stdio.h>

static flexy_status tie_seams(fx_supports *supports, fx_pool *pool, flexy_error *error) {
    const fx_grid *grid = supports->grid;
    if (!grid->axis[0].periodic && !grid->axis[1].periodic && !grid->axis[2].periodic)
        return FLEXY_OK;
    supports->master = FX_TAKE(pool, grid->nodes, size_t);
    if (!supports->master)
        return FX_NO_MEMORY(error, "the periodic ties");
    FX_EACH_INDEX(at, FX_ORIGIN, grid->shape) {
        fx_index first = at;
        for (int a = 0; a < 3; a++)
            if (grid->axis[a].periodic && at.i[a] == grid->shape.i[a] - 1)
                first.i[a] = 0;
        supports->master[fx_grid_node(grid, at)] = fx_grid_node(grid, first);
    }
    return FLEXY_OK;
}

static flexy_status check_support(fx_supports *supports, size_t s, flexy_error *error) {
    const fx_grid *grid = supports->grid;
    const flexy_support *support = &supports->support[s];
    char subject[sizeof error->subject];
    snprintf(subject, sizeof subject, "supports.%zu.at", s);
    FX_TRY(fx_place_span(grid, &support->place, subject, &supports->span[s], error));
    snprintf(subject, sizeof subject, "supports.%zu.until", s);
    if (!(support->until >= 0))
        return FX_INVALID(error, subject, "a support cannot be released at time %g",
                          support->until);
    snprintf(subject, sizeof subject, "supports.%zu.move", s);
    FX_EACH_INDEX(at, supports->span[s].low, supports->span[s].high) {
        const flexy_point point = fx_grid_point(grid, fx_grid_node(grid, at), 0);
        if (!isfinite(array_largest(3, fx_field_at(&support->move, &point).v)))
            return FX_INVALID(error, subject, "the support's displacement is not finite at %s",
                              fx_name_box(grid->dim, point.box).text);
    }
    return FLEXY_OK;
}

flexy_status fx_supports_build(fx_supports *supports, fx_pool *pool, const fx_grid *grid,
                               const flexy_problem *problem, flexy_error *error) {
    *supports = (fx_supports){.grid = grid,
                              .count = problem->support_count,
                              .support = problem->supports,
                              .span = FX_TAKE(pool, problem->support_count, fx_span)};
    if (!supports->span)
        return FX_NO_MEMORY(error, "the supports");
    for (size_t s = 0; s < supports->count; s++) {
        FX_TRY(check_support(supports, s, error));
        supports->moving |= supports->support[s].move.timed;
    }
    return tie_seams(supports, pool, error);
}

static bool holds(const flexy_support *support, double time) {
    return support->until == 0 || time < support->until;
}

void fx_supports_mask(const fx_supports *supports, double time, bool *held) {
    const fx_grid *grid = supports->grid;
    const size_t dim = (size_t)grid->dim;
    memset(held, 0, grid->dofs * sizeof *held);
    for (size_t s = 0; s < supports->count; s++) {
        if (!holds(&supports->support[s], time))
            continue;
        FX_EACH_INDEX(at, supports->span[s].low, supports->span[s].high) {
            const size_t node = fx_master(supports, fx_grid_node(grid, at));
            for (size_t i = 0; i < dim; i++)
                held[node * dim + i] |= !supports->support[s].slides[i];
        }
    }
    for (size_t node = 0; supports->master && node < grid->nodes; node++)
        memmove(held + node * dim, held + supports->master[node] * dim, dim * sizeof *held);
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
        vector_scale(1 / power, vector_step(d[derivative], -0.5 * derivative, d[derivative + 1])),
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

static void prescribe(const fx_supports *supports, fx_clock clock, int derivative, double interval,
                      double *field) {
    const fx_grid *grid = supports->grid;
    for (size_t s = 0; s < supports->count; s++) {
        const flexy_support *support = &supports->support[s];
        const flexy_field *move = &support->move;
        if (!holds(support, clock.epoch))
            continue;
        FX_EACH_INDEX(at, supports->span[s].low, supports->span[s].high) {
            const size_t node = fx_grid_node(grid, at);
            const flexy_point point =
                move->function ? fx_grid_point(grid, node, clock.time) : (flexy_point){{0}};
            const vector value =
                derivative == 0
                    ? vector_scale(fx_clock_ramp(clock, move), fx_field_at(move, &point))
                : move->function && move->timed ? rate_of(move, &point, derivative, interval)
                                                : (vector){{0}};
            double *target = field + fx_master(supports, node) * (size_t)grid->dim;
            for (int i = 0; i < grid->dim; i++)
                if (!support->slides[i])
                    target[i] = value.v[i];
        }
    }
    fx_ties_copy(supports, grid->dim, field);
}

void fx_supports_displace(const fx_supports *supports, fx_clock clock, double *u) {
    prescribe(supports, clock, 0, 0, u);
}

void fx_supports_rate(const fx_supports *supports, fx_clock clock, int derivative, double interval,
                      double *rate) {
    prescribe(supports, clock, derivative, interval, rate);
}

double fx_supports_next_release(const fx_supports *supports, double time) {
    double next = INFINITY;
    for (size_t s = 0; s < supports->count; s++)
        if (supports->support[s].until > time)
            next = fmin(next, supports->support[s].until);
    return next;
}

void fx_ties_copy(const fx_supports *supports, int width, double *field) {
    const size_t size = (size_t)width;
    for (size_t node = 0; supports->master && node < supports->grid->nodes; node++)
        memmove(field + node * size, field + supports->master[node] * size, size * sizeof *field);
}

void fx_ties_sum(const fx_supports *supports, int width, double *field) {
    const size_t size = (size_t)width;
    for (size_t node = 0; supports->master && node < supports->grid->nodes; node++)
        if (supports->master[node] != node)
            array_step(size, field + supports->master[node] * size, 1, field + node * size);
    fx_ties_copy(supports, width, field);
}
