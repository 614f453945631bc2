/* Removes what a 3D body hides. The parts that are left do not overlap on the page, so they may be
 * drawn in any order: gnuplot fills one colour at a time. */
#ifndef REPORTS_VISIBILITY_H
#define REPORTS_VISIBILITY_H

#include "surface.h"

typedef struct occluders occluders;

/* The surface's tiles that face the eye. NULL, which hides nothing, in 2D or without memory. */
occluders *occluders_new(const surface *body);
void occluders_free(occluders *all);

typedef struct {
    size_t count;
    const polygon *each; /* until the next call */
    bool is_whole;
} visible_parts;

/* Of a tile or a segment. */
visible_parts parts_in_sight(occluders *all, const polygon *whole);

#endif
