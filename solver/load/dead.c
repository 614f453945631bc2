#include "load/dead.h"

#include "base/fail.h"
#include "load/integrals.h"
#include "load/live.h"
#include "math/array.h"

#include <stdio.h>

typedef struct fx_site {
    size_t node;
    double share;  /* what the load's value is multiplied by */
    vector inward; /* for pressure: the same, with a direction */
} site;

static void add_integrals(const fx_grid *grid, const fx_span *span, const fx_integrals *integrals,
                          double *f) {
    size_t s = 0;
    FX_EACH_INDEX(sample, span->sample_low, span->sample_high) {
        vector_deposit(f, grid->dim, fx_grid_node(grid, fx_sample_node(grid, sample)),
                       fx_integrals_at(integrals, s++));
    }
}

static void add_spread(const fx_grid *grid, const fx_spread *spread, fx_integrals *integrals,
                       double time, double *f) {
    const flexy_load *load = spread->patch.load;
    if (fx_integrals_update(integrals, grid, &spread->patch, time)) {
        add_integrals(grid, &spread->patch.span, integrals, f);
        return;
    }
    for (const site *at = spread->sites; at < spread->sites + spread->count; at++) {
        const flexy_point point = fx_grid_point(grid, at->node, time);
        const vector value = fx_field_at(&load->value, &point);
        vector_deposit(f, grid->dim, at->node,
                       load->kind == FLEXY_PRESSURE ? vector_scale(value.v[0], at->inward)
                                                    : vector_scale(at->share, value));
    }
}

static flexy_status spread_through_body(const fx_grid *grid, fx_pool *pool, fx_spread *spread,
                                        flexy_error *error) {
    const double *share = spread->patch.load->kind == FLEXY_GRAVITY ? grid->mass : grid->volume;
    spread->sites = FX_TAKE(pool, grid->nodes, site);
    if (!spread->sites)
        return FX_NO_MEMORY(error, "the loads");
    for (size_t node = 0; node < grid->nodes; node++)
        spread->sites[spread->count++] = (site){.node = node, .share = share[node]};
    return FLEXY_OK;
}

static flexy_status spread_over_place(const fx_grid *grid, fx_pool *pool, const char *subject,
                                      fx_spread *spread, flexy_error *error) {
    const flexy_load *load = spread->patch.load;
    const flexy_place *place = &load->place;
    const fx_span span = spread->patch.span;
    if (load->kind == FLEXY_TRACTION && fx_place_pins(place) != 1)
        return FX_INVALID(error, subject, "a traction acts on a face: give one box coordinate");
    if (load->kind == FLEXY_PRESSURE)
        FX_TRY(fx_place_require_surface(grid, place, "pressure", subject, error));
    spread->sites = FX_TAKE(pool, fx_span_samples(&span), site);
    if (!spread->sites)
        return FX_NO_MEMORY(error, "the loads");

    double total = 0;
    FX_EACH_INDEX(sample, span.sample_low, span.sample_high) {
        const tensor G = fx_sample_basis(grid, sample);
        const double weight = fx_place_weight(grid, place, sample);
        site *at = &spread->sites[spread->count++];
        at->node = fx_grid_node(grid, fx_sample_node(grid, sample));
        at->share = weight * fx_place_measure(place, G);
        if (load->kind == FLEXY_PRESSURE)
            at->inward = vector_scale(-weight, fx_face_area(grid, place, G));
        total += at->share;
    }
    for (size_t s = 0; load->kind == FLEXY_FORCE && s < spread->count; s++)
        spread->sites[s].share /= total;
    return FLEXY_OK;
}

/* A steady load's sites are needed only here, so they come from `passing`. */
static flexy_status add_load(fx_dead_loads *loads, fx_pool *pool, fx_pool *passing,
                             const flexy_problem *problem, size_t number, flexy_error *error) {
    const flexy_load *load = &problem->loads[number];
    const fx_grid *grid = loads->grid;
    char subject[sizeof error->subject];
    snprintf(subject, sizeof subject, "loads.%zu.at", number);
    fx_spread spread = {{load, load->place, .material = &problem->material}};
    fx_pool *owner = load->value.timed ? pool : passing;
    const bool fills_body = load->kind == FLEXY_GRAVITY || load->kind == FLEXY_BODY_FORCE;
    if (fills_body && fx_place_pins(&load->place) > 0)
        return FX_INVALID(error, subject, "this load acts on the whole body, and takes no place");
    FX_TRY(fx_place_span(grid, &load->place, subject, &spread.patch.span, error));
    FX_TRY(fills_body ? spread_through_body(grid, owner, &spread, error)
                      : spread_over_place(grid, owner, subject, &spread, error));

    if (load->value.timed) {
        loads->timed[loads->timed_count++] = spread;
        return FLEXY_OK;
    }
    fx_integrals integrals = fx_integrals_make(passing, grid, &spread.patch);
    if (passing->failed)
        return FX_NO_MEMORY(error, "the loads");
    add_spread(grid, &spread, &integrals, 0, loads->steady);
    snprintf(subject, sizeof subject, "loads.%zu", number);
    if (!isfinite(array_largest(grid->dofs, loads->steady)))
        return FX_INVALID(error, subject, "the load is not finite everywhere");
    return FLEXY_OK;
}

flexy_status fx_dead_loads_build(fx_dead_loads *loads, fx_pool *pool, const fx_grid *grid,
                                 const flexy_problem *problem, flexy_error *error) {
    *loads = (fx_dead_loads){.grid = grid,
                             .steady = FX_TAKE(pool, grid->dofs, double),
                             .timed = FX_TAKE(pool, problem->load_count, fx_spread)};
    if (!loads->steady || !loads->timed)
        return FX_NO_MEMORY(error, "the loads");
    for (size_t number = 0; number < problem->load_count; number++) {
        if (fx_load_is_live(&problem->loads[number]))
            continue;
        fx_pool passing = {0};
        const flexy_status status = add_load(loads, pool, &passing, problem, number, error);
        fx_pool_free(&passing);
        FX_TRY(status);
    }
    return FLEXY_OK;
}

void fx_dead_loads_add(const fx_dead_loads *loads, fx_pose pose, double *f) {
    array_step(loads->grid->dofs, f, pose.clock.ramped ? pose.clock.time : 1, loads->steady);
    fx_timed_loads_add(loads, pose, f);
}

void fx_timed_loads_add(const fx_dead_loads *loads, fx_pose pose, double *f) {
    for (const fx_spread *each = loads->timed; each < loads->timed + loads->timed_count; each++)
        add_spread(loads->grid, each, &pose.integrals[each->patch.number], pose.clock.time, f);
}
