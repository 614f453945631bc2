/* Long vectors, shared among threads. The parts do not depend on their number, so nor do sums. */
#ifndef FX_VECTORS_H
#define FX_VECTORS_H

#include <stddef.h>

enum { FX_PARTS = 16 };

typedef struct {
    size_t part, first, end;
} fx_range;

typedef void fx_range_task(fx_range range, const void *context);

/* Cuts `count` items into parts, and runs the task on each. `values` is about how many numbers they
 * read in all. */
void fx_run_ranges(size_t count, size_t values, fx_range_task *task, const void *context);

double fx_vector_dot(size_t count, const double *a, const double *b);

/* y = a x + b y, where a factor of 0 leaves its vector unread. */
void fx_vector_update(size_t count, double a, const double *x, double b, double *y);

/* Entries between -1 and 1, the same for the same seed. */
void fx_vector_random(size_t count, int seed, double *x);

#endif
