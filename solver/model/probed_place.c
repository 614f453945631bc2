#include "model/probed_place.h"

#include "base/fail.h"

/* A scene's probes all fit. A program that sweeps a probe over the body must not fill the memory.
 */
enum { MOST_KEPT = 1024 };

typedef struct fx_probed_place {
    struct fx_probed_place *next;
    flexy_place box;
    flexy_selection selection;
    fx_place_use use;
    fx_place place;
} probed_place;

static bool is_same_range(flexy_range a, flexy_range b) {
    return a.is_set == b.is_set && (!a.is_set || (a.low == b.low && a.high == b.high));
}

static bool is_same(const probed_place *known, fx_place_request asked) {
    const flexy_selection *a = &known->selection, *b = asked.selection;
    bool all =
        known->use == asked.use && a->size == b->size && a->where.function == b->where.function &&
        a->where.context == b->where.context &&
        (a->region && b->region ? strcmp(a->region, b->region) == 0 : a->region == b->region);
    for (int i = 0; all && i < 3; i++)
        all = is_same_range(a->rest[i], b->rest[i]) && is_same_range(a->box[i], b->box[i]) &&
              known->box.pinned[i] == asked.box->pinned[i] && known->box.at[i] == asked.box->at[i];
    return all;
}

flexy_status fx_probed_place(flexy_state *state, fx_pool *pool, fx_place_request asked,
                             fx_place *place, flexy_error *error) {
    size_t count = 0;
    for (const probed_place *known = state->probed; asked.selection && known;
         known = known->next, count++) {
        if (is_same(known, asked)) {
            *place = known->place;
            return FLEXY_OK;
        }
    }
    const bool keeps = asked.selection && count < MOST_KEPT;
    FX_TRY(
        fx_place_resolve(fx_state_mesh(state), keeps ? &state->pool : pool, asked, place, error));
    if (!keeps)
        return FLEXY_OK;
    probed_place made = {state->probed, *asked.box, *asked.selection, asked.use, *place};
    const char *region = made.selection.region;
    made.selection.region =
        region ? fx_pool_copy(&state->pool, region, strlen(region) + 1, 1) : NULL;
    made.place.box = NULL;
    probed_place *kept = fx_pool_copy(&state->pool, &made, 1, sizeof made);
    if (state->pool.failed)
        return FX_NO_MEMORY(error, "a probe");
    state->probed = kept;
    return FLEXY_OK;
}
