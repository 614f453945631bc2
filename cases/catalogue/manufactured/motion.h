#ifndef CASES_MOTION_H
#define CASES_MOTION_H

#include "cases/harness/imposed_motion.h"
#include "cases/harness/refinement.h"

/* A refinement study of imposed motions, in steps of about the root of 2, which 3D can afford, and
 * in two norms at once. */
typedef struct {
    const variant *method;
    int dim, first; /* the first level, counted along n = 1, 2, 3, 4, 6, 8, 12... */
    field_equation equation;
    bool even_grid, all_held;
    motion *move; /* NULL for the winding one */
} motion_run;

typedef struct {
    json_t *table, *panel[2];
} record;

typedef struct {
    refinement_result l2, h1;
} outcome;

/* The table NAME and the figure NAME-plot. */
record record_new(case_run *t, const char *name, const char *caption);

/* On one grid; NaN if no equilibrium is found. */
error_norms motion_error(case_run *t, motion_run up, cells grid);

/* That of the exact motion's own values at the nodes. */
error_norms interpolation_error(case_run *t, motion_run up, cells grid);

/* Adds the rows, and in 2D the curves. Does nothing in a skipped part. */
outcome error_by_degree(case_run *t, record on, motion_run up);

#endif
