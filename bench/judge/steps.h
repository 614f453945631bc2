/* Lasting steps in a series of measurements. */
#ifndef BENCH_STEPS_H
#define BENCH_STEPS_H

#include <stddef.h>

/* A level lasts if it holds for so many runs. */
enum { MOST_RUNS = 500, LASTING_RUNS = 3 };

typedef struct {
    size_t first, end; /* its runs */
    double value;      /* their median */
} level;

/* Cuts the series into levels, of which neighbours differ by more than `least` and by more than the
 * noise explains. Returns their number. */
size_t find_levels(const double *series, size_t count, double least, level levels[MOST_RUNS]);

#endif
