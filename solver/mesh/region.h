#ifndef FX_REGION_H
#define FX_REGION_H

#include "mesh/place.h"

bool fx_has_region(const fx_mesh *mesh, const char *name);

/* The parts of the request's region that have a dimension; for -1, that which its use calls for. */
flexy_status fx_find_region(const fx_mesh *mesh, fx_pool *pool, fx_place_request asked, int dim,
                            fx_place *place, flexy_error *error);

/* A list of parts that grows within a pool. Check the pool after. */
typedef struct {
    fx_pool *pool;
    fx_part *parts;
    size_t count, room;
} fx_part_list;

void fx_list_add(fx_part_list *list, fx_part part);

/* Each of some sides once, with all of the elements that have it. `among` marks the elements that
 * count, unless it is NULL. */
fx_part_list fx_with_all_elements(const fx_mesh *mesh, fx_part_list sides, const bool *among);

#endif
