/* The sides of a surface's facets, and its outline. */
#ifndef REPORTS_OUTLINE_H
#define REPORTS_OUTLINE_H

#include "figure.h"
#include "surface.h"

typedef struct {
    size_t end[2];       /* its points, the lesser first */
    size_t facet, other; /* the same, where the side is open */
    int start, step;     /* along the facet's rim, from the first end */
    bool is_edge;        /* it is open, a crease, or between parts */
    bool is_horizon;     /* one of its facets faces the eye, and the other does not */
} facet_side;

/* Each once; free it. With no memory there are none. */
facet_side *surface_sides(const surface *body, size_t *count);

/* So many steps from its first end. */
size_t side_point(const surface *body, const facet_side *side, int steps);

/* Its edges and horizons, hidden or not, in unbroken lines so that their dashes show. */
void picture_edges(json_t *panel, const surface *body, pen with, stroke how);

#endif
