/* Tells a curved face, which facets only approximate, from flat faces that meet at an edge. */
#ifndef FX_CURVES_H
#define FX_CURVES_H

#include "mesh/location.h"

/* The cosine of the sharpest angle between facets of one curve: Gmsh gives a circle seven or more.
 */
static const double FX_SHARPEST_CURVE = 0.55;

/* Of unit length, at the element's reference coordinates. */
vector fx_normal_at(const fx_mesh *mesh, const fx_part *facet, vector at);

/* For each node: whether, among some facets, it is the corner of a curved one, or of two that meet
 * at a gentle angle. Check the pool after. */
const bool *fx_find_bends(const fx_mesh *mesh, const fx_part *facets, size_t count, fx_pool *pool);

/* How many of a facet's corners are marked. */
int fx_marked_corners(const fx_part *facet, const bool *marks);

#endif
