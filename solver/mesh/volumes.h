/* What each node stands for. A mesh of arrays may be far less smooth than a mapped box, so its
 * volumes are integrated by Gauss's rule, and not at the nodes. */
#ifndef FX_VOLUMES_H
#define FX_VOLUMES_H

#include "mesh/part.h"

/* For a mesh of arrays: refuses flat and tangled elements, and finds each node's volume, which
 * simplices are curved, and their spacing. */
flexy_status fx_integrate_volumes(fx_mesh *mesh, fx_pool *pool, flexy_error *error);

/* One element's shares of those volumes, on any mesh. */
void fx_element_volumes(const fx_mesh *mesh, const fx_part *element, double *volume);

#endif
