/* A damped unit square or cube that is released from a crushed shape. */
#ifndef CASES_INVERSION_H
#define CASES_INVERSION_H

#include "cases/harness/case_run.h"
#include "cases/output/variant.h"

typedef struct {
    const char *name;
    double across, upright; /* the factors on its rest coordinates; upright is the last axis */
    bool is_tied; /* many rotations fit equally well, and round-off picks one at each point */
} inversion;

/* How far it is from its own shape once it has had time to settle: the largest error of any
 * distance between nodes, and of the signed volume spanned by one corner's edges. */
double distortion_after(case_run *t, const inversion *start, int dim, const variant *scheme,
                        const flexy_extractor *extractor);

#endif
