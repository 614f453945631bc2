/* Makes a mesh of the user's own arrays, in their order. */
#ifndef FX_ARRAYS_H
#define FX_ARRAYS_H

#include "mesh/mesh.h"

/* With its volumes, but no masses yet: see mass.h. */
flexy_status fx_array_mesh(fx_mesh *mesh, fx_pool *pool, const flexy_body *body, int degree,
                           flexy_error *error);

#endif
