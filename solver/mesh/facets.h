#ifndef FX_FACETS_H
#define FX_FACETS_H

#include "mesh/mesh.h"

/* Marks the outer facets of right-handed elements. It refuses those that overlap, and those that
 * hang together only by corners or edges, about which they could turn. */
flexy_status fx_match_facets(const fx_mesh *mesh, flexy_error *error);

#endif
