#include "model/history.h"

#include "base/fail.h"
#include "load/tracking.h"
#include "math/array.h"

#include <stdio.h>

/* As a share of the run's end: the width of the sliver around a jump, which no step covers. */
static const double SLIVER = 1e-13;

/* A step may cover what a parabola fits to this share of the value's mean change. */
static const double FIT = 1e-3;

/* The net force counts as no less than this share of a preload, and this multiple of its round-off.
 * Steps would otherwise follow the noise of a body at rest. */
static const double LEAST_UNBALANCED = 1e-5, NOISE_MARGIN = 1e5;

/* One field at one point, at every instant. */
typedef struct {
    fx_history *history;
    fx_period period;
    const flexy_field *field;
    flexy_point point;
    vector *value;
    double range, allowed;
    double unresolved,
        unresolved_from; /* how much it changes faster than a fixed step, and from when */
} series;

static double instant(const fx_history *history, int k) {
    return history->start + history->span * k / FX_INSTANTS;
}

static double sliver(const fx_history *history) {
    return SLIVER * (history->start + history->span);
}

static double gap(vector a, vector b) {
    return vector_norm(vector_sub(a, b));
}

static vector value_at(series *s, double time) {
    s->point.time = time;
    return fx_field_at(s->field, &s->point);
}

/* Returns the instant of the greatest change. What is not finite is left for the run to meet. */
static int sample(series *s, double *duration) {
    double sum = 0;
    int greatest = 0;
    s->range = 0;
    for (int k = 0; k <= FX_INSTANTS; k++) {
        s->value[k] = value_at(s, instant(s->history, k));
        if (!isfinite(array_largest(3, s->value[k].v)))
            s->value[k] = k ? s->value[k - 1] : (vector){{0}};
        const double change = gap(s->value[k], s->value[0]);
        sum += change;
        greatest = change > s->range ? k : greatest;
        s->range = change > s->range ? change : s->range;
    }
    s->allowed = FIT * sum / FX_INSTANTS + 1e-13 * (s->range + vector_norm(s->value[0]));
    *duration = s->range > 0 ? s->history->span * sum / (FX_INSTANTS * s->range) : 0;
    return greatest;
}

static bool fits_parabola(const series *s, int low, int high) {
    const vector a = s->value[low], b = s->value[(low + high) / 2], c = s->value[high];
    const vector rise = vector_sub(c, a), bulge = vector_axpy(b, -0.5, vector_add(a, c));
    for (int k = low + 1; k < high; k++) {
        const double x = (double)(k - low) / (high - low);
        const vector miss =
            vector_sub(s->value[k], vector_axpy(vector_axpy(a, x, rise), 4 * x * (1 - x), bulge));
        if (vector_dot(miss, miss) > s->allowed * s->allowed)
            return false;
    }
    return true;
}

static bool find_jump(series *s, int k) {
    fx_history *history = s->history;
    double low = instant(history, k), high = instant(history, k + 1);
    vector below = s->value[k], above = s->value[k + 1];
    const double least = fmax(s->allowed, 0.2 * gap(below, above));
    while (high - low > sliver(history) / 4 && gap(below, above) > least) {
        const double middle = (low + high) / 2;
        const vector value = value_at(s, middle);
        const bool is_below = gap(value, below) < gap(value, above);
        *(is_below ? &low : &high) = middle;
        *(is_below ? &below : &above) = value;
    }
    if (!(gap(below, above) > least))
        return false;
    /* A little early, since a step's last stage may round to a time past its end. */
    history->jump[k] = low - sliver(history) / 4;
    return true;
}

static void end_step(series *s, int low, int high, bool has_jump) {
    fx_history *history = s->history;
    history->ends_step[high - 1] = true;
    if (has_jump || instant(history, high) - instant(history, low) >= history->step / 4)
        return;
    const double change = gap(s->value[low], s->value[high]);
    if (s->unresolved < s->allowed)
        s->unresolved_from = instant(history, low);
    s->unresolved += change;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the number of instants */
static void divide(series *s, int low, int high) {
    if (fits_parabola(s, low, high)) {
        end_step(s, low, high, false);
    } else if (high - low > 4) {
        divide(s, low, (low + high) / 2);
        divide(s, (low + high) / 2, high);
    } else {
        for (int k = low; k < high; k++)
            end_step(s, k, k + 1, find_jump(s, k));
    }
}

/* The sum of the net forces' sizes, where the body is free to move. */
static double unbalanced_load(const fx_history *history, flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    double *f = history->net_force, power[FX_POWERS], total = 0;
    fx_net_force_and_power(state, history->constrained, f, power);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        f[dof] = history->constrained[dof] ? 0 : f[dof];
    for (size_t node = 0; node < mesh->nodes; node++)
        total += vector_norm(vector_at(f, mesh->dim, node));
    return fmax(total, NOISE_MARGIN * fx_strain_noise(state) * fx_stiffest_modulus(state->model) *
                           mesh->total_volume / mesh->spacing);
}

/* The speed that the loads of that time give the body, while a wave crosses it or they last. What
 * a preloaded body already carries gives it none. */
static double speed_from_loads(const fx_history *history, flexy_state *state, double time,
                               double duration) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const fx_instant now = state->instant;
    state->instant.time = time;
    double load = fx_applied_loads(state, state->scratch.load_force);
    if (load > 0 && history->net_force)
        load = fmin(load, fmax(unbalanced_load(history, state), LEAST_UNBALANCED * load));
    state->instant = now;
    const double speed =
        load * fmin(duration, fx_crossing_time(state->model, mesh->size)) / mesh->total_mass;
    return isfinite(speed) ? speed : 0;
}

typedef enum { FORCE, MOTION, MODULUS } effect;

static void follow(series *s, flexy_state *state, const fx_tracked_points *seen, effect kind,
                   const char *name) {
    fx_history *history = s->history;
    for (int w = 0; w < seen->count; w++) {
        s->point = seen->point[w];
        s->unresolved = 0;
        double duration;
        const double greatest = instant(history, sample(s, &duration));
        divide(s, 0, FX_INSTANTS);
        history->speed = fmax(history->speed,
                              kind == FORCE ? speed_from_loads(history, state, greatest, duration)
                              : kind == MOTION ? s->range / history->span
                                               : 0);
        if (s->unresolved > s->range / 2)
            flexy_warn(state, "step", s->unresolved_from,
                       "%s changes too fast for the fixed step of %.3g, from t = %.6g at %s; "
                       "shorten the step, or leave it to adapt",
                       name, history->step, s->unresolved_from,
                       fx_name_point(fx_state_mesh(state), s->point).text);
    }
}

static void follow_load(series *s, flexy_state *state, const fx_term *term) {
    char name[32];
    snprintf(name, sizeof name, "loads.%td", term->load - state->model->problem.loads);
    const fx_tracked_points seen =
        term->load->kind == FLEXY_SPIN
            ? (fx_tracked_points){1, {fx_node_point(term->place.mesh, 0, 0)}}
            : fx_track_load(term, &state->integrals[term->number], s->period);
    if (seen.is_unseen && !s->period.expects_pulses)
        flexy_warn(
            state, "load", s->period.start,
            "%s depends on t, but was not seen to change anywhere on its place from t = %g to "
            "%g; if it is a pulse that is both brief and narrow, set analysis.longest_step "
            "under its length",
            name, s->period.start, s->period.start + s->period.span);
    s->field = &term->load->value;
    follow(s, state, &seen, term->load->kind == FLEXY_FLOOR ? MOTION : FORCE, name);
}

static void follow_support(series *s, flexy_state *state, size_t number) {
    const fx_supports *supports = &state->model->supports;
    char name[48];
    snprintf(name, sizeof name, "supports.%zu.move", number);
    s->field = &supports->support[number].move;
    const fx_tracked_points seen = fx_track_nodes(&supports->place[number], s->field, s->period);
    follow(s, state, &seen, MOTION, name);
}

static bool varies(const flexy_field *field) {
    return field->function && field->timed;
}

flexy_status fx_sample_history(fx_history *history, flexy_state *state, fx_pool *pool,
                               flexy_error *error) {
    const flexy_model *model = state->model;
    const flexy_problem *problem = &model->problem;
    bool any = model->supports.moving || model->has_timed_modulus;
    FX_EACH_TERM(term, &model->loads)
        any |= term->load && varies(&term->load->value);
    const size_t dofs = fx_state_mesh(state)->dofs;
    if (history->step == 0 && array_largest(dofs, state->u) > 0)
        history->net_force = FX_TAKE(pool, dofs, double);
    /* Past any jump at the start, where Euler's force would have no bound. */
    history->speed =
        speed_from_loads(history, state, history->start + sliver(history), history->span);
    if (!any && !pool->failed)
        return FLEXY_OK;
    history->ends_step = FX_TAKE(pool, FX_INSTANTS, bool);
    history->jump = FX_TAKE(pool, FX_INSTANTS, double);
    series s = {history,
                {history->start, history->span, FX_INSTANTS, history->has_longest_step,
                 FX_TAKE(pool, FX_SEARCH_POINTS, fx_search_point)},
                .value = FX_TAKE(pool, FX_INSTANTS + 1, vector)};
    if (pool->failed)
        return FX_NO_MEMORY(error, "the loads' history");
    FX_EACH_TERM(term, &model->loads) {
        FX_TRY(fx_report_progress(state, "motion", 0, error));
        if (term->load && varies(&term->load->value))
            follow_load(&s, state, term);
    }
    for (size_t number = 0; number < problem->support_count; number++)
        if (varies(&problem->supports[number].move))
            follow_support(&s, state, number);
    FX_EACH_MATERIAL(own, model) {
        s.field = &own->given->young_factor;
        if (s.field->function)
            follow(&s, state, &(fx_tracked_points){.count = 1}, MODULUS, "material.young");
    }
    return FLEXY_OK;
}

fx_stop fx_next_stop(const fx_history *history, double time, double target) {
    const double near = 2 * sliver(history);
    int k = (int)fmax(0, (time - history->start) / history->span * FX_INSTANTS - 1);
    for (; history->jump && k < FX_INSTANTS && instant(history, k) < target + near; k++) {
        const double jump = history->jump[k], after = jump + sliver(history);
        if (jump != 0 && after > time && jump < target)
            return (fx_stop){fmax(jump, time), fmin(after, target)};
        const double end = instant(history, k + 1);
        if (history->step == 0 && history->ends_step[k] && end > time + near &&
            end < target - near && !(k + 1 < FX_INSTANTS && history->jump[k + 1] != 0))
            return (fx_stop){end, end};
    }
    return (fx_stop){target, target};
}
