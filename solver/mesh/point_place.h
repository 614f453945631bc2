#ifndef FX_POINT_PLACE_H
#define FX_POINT_PLACE_H

#include "mesh/filter.h"

/* Narrows a place to the point whose rest coordinates the filter gives. One that lies off the mesh
 * by no more than a curved face would takes the nearest point. A support's must be a node. */
flexy_status fx_find_point(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                           fx_place *place, flexy_error *error);

#endif
