#ifndef FX_CLIPPING_H
#define FX_CLIPPING_H

#include "mesh/filter.h"

typedef struct {
    const fx_filter *filter;
    /* A bit for each coordinate at whose value the part is cut to a section. That lies a hair above
     * the value where `above` has the bit too, and else a hair below, so that it meets no node. */
    unsigned values, above;
    /* Those of the last part. Free them. */
    fx_sample *samples;
    size_t count, room;
    bool failed;
} fx_clipper;

/* Finds a rule of quadrature over what the filter leaves of a part. Returns the measure of that. */
double fx_clip(fx_clipper *clipper, const fx_part *part);

#endif
