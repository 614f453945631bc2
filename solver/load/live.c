#include "load/live.h"
#include "base/fail.h"
#include "math/array.h"

#include <stdio.h>

/* The floor then gives way by about a tenth of what the cells that rest on it do. More would
 * shorten an explicit step for little gain. */
static const double PENALTY = 20;

static flexy_status check_values(const fx_grid *grid, const fx_patch *patch, size_t number,
                                 flexy_error *error) {
    char subject[sizeof error->subject];
    snprintf(subject, sizeof subject, "loads.%zu", number);
    FX_EACH_INDEX(at, patch->span.low, patch->span.high) {
        const vector value = fx_patch_value(grid, patch, (fx_clock){0}, fx_grid_node(grid, at));
        if (!isfinite(array_largest(3, value.v)))
            return FX_INVALID(error, subject, "the load is not finite everywhere");
        if (patch->load->kind == FLEXY_FLOOR && value.v[1] < 0)
            return FX_INVALID(error, subject, "friction must be 0 or positive, not %g", value.v[1]);
    }
    return FLEXY_OK;
}

static bool lies_on(const flexy_place *place, int axis, int side) {
    return fx_place_pins(place) == 0 ||
           (fx_place_pins(place) == 1 && place->pinned[axis] && place->at[axis] == side);
}

static flexy_status add_load(fx_live_loads *loads, const flexy_load *load, size_t number,
                             flexy_error *error) {
    const fx_grid *grid = loads->grid;
    char subject[sizeof error->subject];
    snprintf(subject, sizeof subject, "loads.%zu.at", number);
    fx_patch patch = {.load = load, .place = load->place};
    FX_TRY(fx_place_span(grid, &load->place, subject, &patch.span, error));
    if (load->kind == FLEXY_FOLLOWING_PRESSURE || fx_place_pins(&load->place) > 0) {
        const char *what = load->kind == FLEXY_WIND    ? "wind"
                           : load->kind == FLEXY_FLOOR ? "a floor"
                                                       : "pressure";
        FX_TRY(fx_place_require_surface(grid, &load->place, what, subject, error));
    }
    if (load->kind == FLEXY_FLOOR) {
        FX_TRY(check_values(grid, &patch, number, error));
        loads->floors[loads->floor_count++] = patch;
        loads->floor_moves |= load->value.timed;
    }
    loads->follows |= load->kind != FLEXY_FLOOR;
    for (int face = 0; face < 2 * grid->dim; face++) {
        const int axis = face / 2, side = face % 2;
        if (grid->axis[axis].periodic || !lies_on(&load->place, axis, side))
            continue;
        patch.place = flexy_face(axis, side);
        FX_TRY(fx_place_span(grid, &patch.place, subject, &patch.span, error));
        FX_TRY(check_values(grid, &patch, number, error));
        loads->faces[loads->face_count++] = patch;
    }
    return FLEXY_OK;
}

flexy_status fx_live_loads_build(fx_live_loads *loads, fx_pool *pool, const fx_grid *grid,
                                 const flexy_problem *problem, double modulus, flexy_error *error) {
    *loads = (fx_live_loads){.grid = grid,
                             .faces = FX_TAKE(pool, 6 * problem->load_count, fx_patch),
                             .floors = FX_TAKE(pool, problem->load_count, fx_patch),
                             .penalty = PENALTY * modulus / (grid->spacing * grid->spacing)};
    if (!loads->faces || !loads->floors)
        return FX_NO_MEMORY(error, "the loads");
    for (size_t number = 0; number < problem->load_count; number++)
        if (fx_load_is_live(&problem->loads[number]))
            FX_TRY(add_load(loads, &problem->loads[number], number, error));
    return FLEXY_OK;
}
