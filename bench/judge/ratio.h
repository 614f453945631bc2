/* Ratios of times, with confidence intervals, and what they allow us to say. */
#ifndef BENCH_RATIO_H
#define BENCH_RATIO_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double value, low, high;
} ratio;

typedef struct {
    double mean, variance, freedom; /* the variance is the mean's */
} estimate;

/* All that take arrays overwrite them. */
estimate trimmed_log_mean(double *x, size_t count);

/* A quarter, but from 4 to MOST_KEPT. */
enum { MOST_KEPT = 12 };
size_t low_count(size_t count);

/* The mean logarithm of that many of the lowest. Its variance is from the Winsorised values. */
estimate low_log_mean(double *x, size_t count);

/* `risk` is the chance that the interval misses. */
ratio paired_ratio(double *ratios, size_t count, double risk);

/* b over a, from estimates of their logarithms. */
ratio unpaired_ratio(estimate a, estimate b, double risk);

/* A later one outranks an earlier. */
typedef enum { UNMEASURED, NOT_JUDGED, SAME, FASTER, TOO_NOISY, SLOWER } change;

const char *change_name(change found);

/* The threshold is a fraction, such as 0.05. */
change ratio_change(ratio time, double threshold);

/* The same for two runs, which also differ in ways that no interval within them shows. A change
 * then needs its whole interval past the threshold. */
change stored_change(ratio time, double threshold);

/* Whether more measuring could hardly alter the verdict. */
bool ratio_is_settled(ratio time, double threshold);

#endif
