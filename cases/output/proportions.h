/* What about a body's shape, cells and materials makes it liable to lock. */
#ifndef CASES_PROPORTIONS_H
#define CASES_PROPORTIONS_H

#include "cases/output/simulation.h"

typedef struct {
    int degree, shape[3];
    double thickness; /* of a box, its least length through the middle */
    bool is_thin, has_simplices;
    bool is_incompressible; /* nearly, and with nothing to keep it from locking */
    bool may_alternate;     /* nearly incompressible, with one projected pressure for each cell */
    bool can_project;       /* every material */
} proportions;

/* From a node of a box to the next along an axis. */
static inline size_t stride_of(const proportions *body, int along) {
    return along == 0 ? 1 : (size_t)body->shape[0] * (along == 1 ? 1 : (size_t)body->shape[1]);
}

proportions measure_proportions(const simulation *run);

#endif
