#ifndef CASES_FLIGHT_H
#define CASES_FLIGHT_H

#include "cases/kit/imposed.h"
#include "cases/kit/ladder.h"

/* A ladder of imposed motions, in steps of about the root of 2, which 3D can afford, and in two
 * norms at once. */
typedef struct {
    const variant *method;
    int dim, first; /* the first level, counted along n = 1, 2, 3, 4, 6, 8, 12... */
    field_equation equation;
    bool even_grid, all_held;
    motion *move; /* NULL for the winding one */
} flight;

typedef struct {
    json_t *table, *panel[2];
} record;

typedef struct {
    climb l2, h1;
} outcome;

/* The table NAME and the figure NAME-plot. */
record record_new(trial *t, const char *name, const char *caption);

/* On one grid; NaN if no equilibrium is found. */
error_norms flight_error(trial *t, flight up, cells grid);

/* That of the exact motion's own values at the nodes. */
error_norms interpolation_error(trial *t, flight up, cells grid);

/* Adds the rows, and in 2D the curves. Does nothing in a skipped part. */
outcome ascend(trial *t, record on, flight up);

#endif
