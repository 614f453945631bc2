/* A costly nodal vector that is smooth in time, interpolated to round-off by Chebyshev polynomials
 * on panels. Those around a jump or a kink are halved, and in the end evaluated directly. */
#ifndef CASES_LOAD_TABLE_H
#define CASES_LOAD_TABLE_H

#include "cases/input/document.h"

/* Fills in the vector. */
typedef void vector_function(double time, void *context, double *vector);

typedef struct load_table load_table;

/* For times from 0 to `end`. With an end of 0 it only remembers the last vector. */
load_table *load_table_new(document *owner, size_t size, double end, vector_function *function,
                           void *context);

/* It lasts until the next call. */
const double *load_table_at(load_table *table, double time);

#endif
