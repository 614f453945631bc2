/* A damped unit square or cube that is released from a crushed shape. */
#ifndef CASES_RECOVERY_H
#define CASES_RECOVERY_H

#include "cases/harness/case_run.h"
#include "cases/output/variant.h"

typedef struct {
    const char *name;
    double across, upright; /* the factors on its rest coordinates; upright is the last axis */
    double scatter;         /* how far each node is then thrown */
} crushing;

/* Once it has had time to settle. Both are NaN if the motion could not be followed. */
typedef struct {
    double distortion; /* the largest error of any distance between nodes */
    double volume;     /* spanned by one corner's edges: 1 at rest, and -1 for a mirror image */
} recovery;

/* Draws that volume against time, unless the panel is NULL. */
recovery let_recover(case_run *t, const crushing *start, int dim, const variant *method,
                     json_t *panel);

/* How far it is from its own shape. */
double shape_error(recovery found);

#endif
