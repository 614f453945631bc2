/* A strip of length 10 in plane strain, whose ends are carried round until it closes into a ring.
 */
#ifndef CASES_ROLLED_STRIP_H
#define CASES_ROLLED_STRIP_H

#include "cases/harness/refinement.h"
#include "cases/harness/test_body.h"

/* A level's context. NULL stands for a whole turn of the 10 x 1 strip. */
typedef struct {
    int slenderness; /* length over depth */
    double turns;
    bool frozen; /* the ends, and the errors, follow the solution in reference/frozen.h */
} rolling;

test_body rolled_up(case_run *t, refinement_level at);

/* The exact position; the context is a level's. */
void rolled_position(const flexy_point *point, const void *context, double x[3]);

/* The largest error against it. */
double roll_up_error(case_run *t, refinement_level at);

#endif
