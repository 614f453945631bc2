/* Generates the mesh of a mapped box, with its lattice. Nodes are numbered with u fastest. */
#ifndef FX_BOX_H
#define FX_BOX_H

#include "mesh/lattice.h"

/* With its volumes, but no masses yet: see mass.h. `splits` also cuts each cell into simplices. */
flexy_status fx_box_mesh(fx_mesh *mesh, fx_pool *pool, const flexy_body *body, int degree,
                         fx_differencing differencing, bool splits, flexy_error *error);

#endif
