/* Carries a body, its loads and its supports from one stage to the next. */
#include "flexy/stage.h"

#include "base/fail.h"
#include "math/array.h"
#include "model/state.h"

#include <stdlib.h>

/* A released force under that of this strain is round-off. */
static const double LEAST_STRAIN = 1e-13;

typedef struct {
    flexy_model *model;
    const flexy_stage *asked;
    flexy_state *last;  /* NULL in the first stage */
    const double *here; /* the model's copy of its displacement */
    bool stops_clock, ramps_down;
} transition;

typedef struct {
    flexy_field field;
    double time;
} frozen_field;

static void frozen_value(const flexy_point *point, const void *context, double value[3]) {
    const frozen_field *own = context;
    flexy_point then = *point;
    then.time = own->time;
    own->field.function(&then, own->field.context, value);
}

/* Makes a field keep the value that it has at that time. */
static void freeze(fx_pool *pool, flexy_field *field, double time) {
    if (field->function) {
        field->context = fx_pool_copy(pool, &(frozen_field){*field, time}, 1, sizeof(frozen_field));
        field->function = frozen_value;
    }
    field->timed = false;
}

static bool is_chosen(const bool *mask, size_t number) {
    return !mask || mask[number];
}

/* The multiple of a load that acted at the end of the last stage, and the time of its value. */
static fx_staged_load load_as_left(const flexy_state *last, size_t number) {
    const fx_staged_load old = fx_load_in(&last->model->stage, number);
    const flexy_load *load = &last->model->problem.loads[number];
    const bool is_timed = load->value.timed;
    const double multiple =
        is_timed || load->kind == FLEXY_FLOOR ? 1 : fx_multiple(last->instant, old.ramp);
    return (fx_staged_load){
        old.acts && multiple != 0, {.kept = multiple}, is_timed ? last->instant.time : old.time};
}

static fx_staged_load plan_load(const transition *next, size_t number, flexy_load *load) {
    const flexy_transition kind = next->asked->transition;
    const bool is_wanted = is_chosen(next->asked->loads, number),
               is_floor = load->kind == FLEXY_FLOOR;
    fx_staged_load own = next->last ? load_as_left(next->last, number) : (fx_staged_load){0};
    const double multiple = own.ramp.kept;
    if (!own.acts)
        own = (fx_staged_load){is_wanted && (kind != FLEXY_SETTLE || is_floor), {.raised = 1}, 1};
    else if (!is_wanted) /* a floor's push joins the supports' reactions */
        own = (fx_staged_load){next->ramps_down && !is_floor, {multiple, -multiple}, own.time};
    else if (kind == FLEXY_RELOAD)
        own.ramp = (fx_ramp){.raised = multiple};
    if (!own.acts)
        *load = (flexy_load){load->kind};
    else if (load->value.timed && (next->stops_clock || !is_wanted))
        freeze(&next->model->pool, &load->value, own.time);
    return own;
}

static bool was_holding(const flexy_state *last, size_t number) {
    return fx_support_in(&last->model->stage, number).holds &&
           fx_support_holds(&last->model->problem.supports[number], last->instant.epoch);
}

static bool has_move(const flexy_support *support) {
    return support->move.function || support->move.timed ||
           array_largest(3, support->move.constant) != 0;
}

/* Supports that arrived together share one. */
static const double *copy_target(const transition *next, const fx_staged_support *planned,
                                 size_t number) {
    const fx_staging *old = &next->last->model->stage;
    const double *target = fx_support_in(old, number).target;
    for (size_t s = 0; target && s < number; s++)
        if (fx_support_in(old, s).target == target && planned[s].target &&
            planned[s].target != next->here)
            return planned[s].target;
    return target ? fx_pool_copy(&next->model->pool, target, fx_state_mesh(next->last)->dofs,
                                 sizeof *target)
                  : NULL;
}

static void plan_support(const transition *next, size_t number, flexy_support *support,
                         fx_staged_support *planned) {
    const flexy_transition kind = next->asked->transition;
    const flexy_state *last = next->last;
    fx_staged_support *own = &planned[number];
    own->holds = is_chosen(next->asked->supports, number);
    if (!own->holds) {
        *support = (flexy_support){.slides = {true, true, true}};
        return;
    }
    const bool is_timed = support->move.timed;
    if (!last || !was_holding(last, number) || fx_support_in(&last->model->stage, number).waits) {
        own->waits = kind == FLEXY_SETTLE;
        own->target = own->waits || !has_move(support) ? next->here : NULL;
        if (is_timed && next->stops_clock)
            freeze(&next->model->pool, &support->move, 1);
    } else if (is_timed) {
        own->target = next->stops_clock ? next->here : NULL;
    } else { /* a support that overlapped it may have held its nodes elsewhere */
        own->target =
            last->instant.load_factor == 1 ? copy_target(next, planned, number) : next->here;
    }
    if (own->target || own->waits)
        support->move = (flexy_field){{0}};
}

static void freeze_moduli(const transition *next) {
    flexy_model *model = next->model;
    flexy_problem *problem = &model->problem;
    const flexy_model *old = next->last->model;
    model->stage.modulus_time = isnan(old->stage.modulus_time) || !old->stage.loads
                                    ? next->last->instant.time
                                    : old->stage.modulus_time;
    flexy_material *materials =
        fx_pool_copy(&model->pool, problem->materials, problem->material_count, sizeof *materials);
    for (size_t m = 0; materials && m < problem->material_count; m++)
        freeze(&model->pool, &materials[m].young_factor, model->stage.modulus_time);
    problem->materials = materials;
}

/* Statics that has unloaded a body leaves round-off, against which nothing could be judged. */
static double *displacement_left(const flexy_state *last, fx_pool *pool) {
    const size_t dofs = fx_state_mesh(last)->dofs;
    const double *start = last->model->stage.start;
    const bool is_unloaded = start && last->instant.is_static &&
                             array_largest(dofs, last->u) <= 1e-14 * array_largest(dofs, start);
    return is_unloaded ? FX_TAKE(pool, dofs, double)
                       : fx_pool_copy(pool, last->u, dofs, sizeof(double));
}

static flexy_status plan(transition *next, flexy_error *error) {
    flexy_model *model = next->model;
    flexy_problem *problem = &model->problem;
    fx_pool *pool = &model->pool;
    const flexy_state *last = next->last;
    flexy_load *loads = fx_pool_copy(pool, problem->loads, problem->load_count, sizeof *loads);
    flexy_support *supports =
        fx_pool_copy(pool, problem->supports, problem->support_count, sizeof *supports);
    fx_staged_load *staged_loads = FX_TAKE(pool, problem->load_count, fx_staged_load);
    fx_staged_support *staged_supports = FX_TAKE(pool, problem->support_count, fx_staged_support);
    if (last)
        next->here = displacement_left(last, pool);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the stage");
    fx_staging *stage = &model->stage;
    *stage = (fx_staging){staged_loads, staged_supports,
                          next->asked->transition == FLEXY_RELOAD ? NULL : next->here, NAN,
                          .ends_motion = next->ramps_down && !last->instant.is_static};
    bool has_left = stage->ends_motion, is_held = false;
    for (size_t l = 0; l < problem->load_count; l++) {
        staged_loads[l] = plan_load(next, l, &loads[l]);
        has_left |= last && load_as_left(last, l).acts && !is_chosen(next->asked->loads, l);
    }
    for (size_t s = 0; s < problem->support_count; s++) {
        plan_support(next, s, &supports[s], staged_supports);
        has_left |= last && was_holding(last, s) && !staged_supports[s].holds;
        is_held |= staged_supports[s].holds;
    }
    problem->loads = loads;
    problem->supports = supports;
    stage->releases = has_left && next->ramps_down;
    /* While a body is held, its weight must be spread over the nodes as it was. */
    stage->may_fall = last && is_held ? last->model->stage.may_fall : fx_may_fall(problem, stage);
    if (next->stops_clock)
        freeze_moduli(next);
    if (last)
        problem->initial_position = problem->initial_velocity = (flexy_field){{0}};
    return pool->failed ? FX_NO_MEMORY(error, "the stage") : FLEXY_OK;
}

/* What held the last state in place, beside its loads: supports, a floor that has left, inertia.
 * `still` is a velocity of zero. */
static void find_holding_force(const transition *next, const double *still, double *f) {
    flexy_state *last = next->last;
    const flexy_model *old = last->model;
    const fx_instant instant = last->instant;
    last->instant.is_static = true;
    flexy_internal_force(last, f);
    fx_configuration body = fx_state_configuration(last);
    body.v = still;
    FX_EACH_TERM(term, &old->loads) {
        if (!term->type->contacts ||
            is_chosen(next->asked->loads, (size_t)(term->load - old->problem.loads)))
            term->type->force(term, body, f);
    }
    last->instant = instant;
    array_scale(old->discrete.mesh.dofs, f, -1);
}

/* Gives the model that part of it which no support takes over. */
static void release(const transition *next, flexy_state *state) {
    const flexy_model *model = next->model;
    const fx_mesh *mesh = fx_state_mesh(state);
    double *f = state->scratch.net_force, total = 0;
    find_holding_force(next, state->v, f);
    fx_periodic_sum(mesh, mesh->dim, f);
    fx_supports_mask(&model->supports, 0, state->scratch.constrained);
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector whole = vector_at(f, mesh->dim, node),
                     held =
                         fx_held_part(&model->supports, 0, state->scratch.constrained, node, whole),
                     own = fx_master(mesh, node) == node ? vector_sub(whole, held) : (vector){{0}};
        vector_store(f, mesh->dim, node, own);
        total += vector_norm(own);
    }
    const double strain = array_largest(mesh->dofs, state->u) / mesh->size;
    if (!(total <=
          LEAST_STRAIN * strain * fx_stiffest_modulus(model) * mesh->total_volume / mesh->size))
        array_axpy(mesh->dofs, model->loads.released, 1, f);
}

static flexy_status take_over(const transition *next, flexy_state *state, flexy_error *error) {
    const flexy_state *last = next->last;
    const fx_discretisation *own = &next->model->discrete, *old = &last->model->discrete;
    if (own->mesh.dofs != old->mesh.dofs || own->points.count != old->points.count)
        return FX_INVALID(error, "body", "a stage must have the last one's body and method");
    if (next->asked->transition == FLEXY_RELOAD)
        return FLEXY_OK;
    flexy_state_set(state, next->here, next->asked->transition == FLEXY_AT_ONCE ? last->v : NULL);
    if (state->frames && last->frames)
        memcpy(state->frames, last->frames, own->points.count * sizeof *state->frames);
    if (next->asked->transition != FLEXY_AT_ONCE)
        state->instant = (fx_instant){.is_static = true};
    if (next->model->stage.releases)
        release(next, state);
    return FLEXY_OK;
}

static flexy_status check(const flexy_problem *problem, const flexy_stage *stage,
                          const flexy_state *last, flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(stage, "analysis", error));
    if ((unsigned)stage->transition > FLEXY_RELOAD)
        return FX_INVALID(error, "analysis", "there is no transition of kind %d",
                          (int)stage->transition);
    if (last && (problem->load_count != last->model->problem.load_count ||
                 problem->support_count != last->model->problem.support_count))
        return FX_INVALID(error, "analysis",
                          "a stage must list the same supports and loads as the last one");
    return FLEXY_OK;
}

static flexy_status begin(transition *next, flexy_state **state, flexy_error *error) {
    FX_TRY(fx_problem_resolve(&next->model->problem, error));
    FX_TRY(plan(next, error));
    FX_TRY(fx_model_build(next->model, error));
    FX_TRY(flexy_state_new(next->model, state, error));
    return next->last ? take_over(next, *state, error) : FLEXY_OK;
}

flexy_status flexy_stage_new(const flexy_problem *problem, const flexy_stage *stage,
                             flexy_state *last, flexy_model **model, flexy_state **state,
                             flexy_error *error) {
    *model = NULL;
    *state = NULL;
    FX_TRY(check(problem, stage, last, error));
    const flexy_transition kind = stage->transition;
    transition next = {calloc(1, sizeof *next.model), stage, last,
                       .stops_clock = last && kind != FLEXY_RAMP && kind != FLEXY_AT_ONCE,
                       .ramps_down = last && kind != FLEXY_AT_ONCE && kind != FLEXY_RELOAD};
    if (!next.model)
        return FX_NO_MEMORY(error, "the model");
    next.model->problem = *problem;
    const flexy_status status = begin(&next, state, error);
    if (status == FLEXY_OK) {
        *model = next.model;
        return status;
    }
    flexy_state_free(*state);
    *state = NULL;
    flexy_model_free(next.model);
    return status;
}
