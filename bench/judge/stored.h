/* Times from result files, which were not taken side by side. */
#ifndef BENCH_STORED_H
#define BENCH_STORED_H

#include "bench/judge/ratio.h"

#include <jansson.h>

/* What all the rows that are to be compared can offer. */
typedef struct {
    bool has_clock, has_yardstick;
} time_basis;

/* Takes from the basis what these rows lack. */
time_basis basis_narrowed(time_basis basis, const json_t *rows);

/* The logarithm of a workload's time: over the clock's, or else over the yardstick's, or else in
 * nanoseconds. */
estimate stored_time(const json_t *rows, time_basis basis);

/* A standard error that lets two such times be called the same at a threshold of 5%. */
static const double SHARP = 0.004;

/* That of the clock or the yardstick alone; NaN if the basis has neither. */
double stored_pace(const json_t *rows, time_basis basis);

/* The probes of a quiet core agree to well within this factor; those of a shared core do not. */
static const double CONTENTION_BAND = 1.02;

/* Over the rounds that give the time. */
typedef struct {
    double level, upper; /* the median and the upper quartile; NaN if the basis has no clock */
    bool is_steady;
} contention;

contention stored_contention(const json_t *rows, time_basis basis);

/* The logarithm of the speed-up on two threads. NaN with too few undisturbed rounds. */
estimate stored_speedup(const json_t *rows);

/* The BLAS that ran the yardstick, in a file's context. */
const char *yardstick_library(const json_t *context);

#endif
