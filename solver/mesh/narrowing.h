#ifndef FX_NARROWING_H
#define FX_NARROWING_H

#include "mesh/filter.h"

/* Leaves what a filter holds of a place, which may be nothing. Each value takes away a dimension,
 * unless the place already lies in it. Where the filter cuts through parts, they are sampled; but a
 * support keeps them whole, and refuses a section. Check the pool after. */
flexy_status fx_narrow(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                       fx_place *place, flexy_error *error);

#endif
