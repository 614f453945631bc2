#ifndef FX_BOX_PLACE_H
#define FX_BOX_PLACE_H

#include "mesh/place.h"

/* Narrows the whole body to the box coordinates that are pinned. */
flexy_status fx_pin_box(fx_place *place, fx_pool *pool, fx_place_request asked, flexy_error *error);

#endif
