/* Bounds the size of a figure, by merging the facets of a fine mesh. */
#ifndef REPORTS_DECIMATE_H
#define REPORTS_DECIMATE_H

#include "surface.h"

/* Replaces the facets of a surface of degree 1 by at most so many triangles on some of its points.
 * Edges, corners and holes are kept as far as that allows. It must have `is_triangle` and `part`,
 * and own them. Returns the old facet that each new one comes from, to be freed; or NULL if there
 * is no memory. */
size_t *surface_decimate(surface *body, size_t most);

#endif
