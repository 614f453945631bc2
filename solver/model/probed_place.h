#ifndef FX_PROBED_PLACE_H
#define FX_PROBED_PLACE_H

#include "model/state.h"

/* Resolves a place. A selection is searched for in the whole mesh, so the state keeps what it
 * finds. */
flexy_status fx_probed_place(flexy_state *state, fx_pool *pool, fx_place_request asked,
                             fx_place *place, flexy_error *error);

#endif
