/* Where a formula for a curved face may select less than was meant. */
#ifndef FX_CURVED_PLACE_H
#define FX_CURVED_PLACE_H

#include "mesh/filter.h"
#include "mesh/region.h"

/* A formula that holds only close to a curved face is known at the facets' corners alone, so where
 * it ends on that face is not. Returns the share of the place that is in doubt. */
double fx_share_past_corners(const fx_filter *filter, fx_part_list list);

/* Refinement puts new nodes on the old facets, and so off the curve that a formula describes. */
flexy_status fx_check_refined(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                              flexy_error *error);

#endif
