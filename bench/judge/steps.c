/* As in airspeed velocity (asv), a piecewise constant fit minimises the absolute deviations plus a
 * price for each level, by dynamic programming. Absolute deviations let a lone wild run pass. */
#include "bench/judge/steps.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A level's price is this many times the noise, times the logarithm of the number of runs. */
static const double PRICE = 2;

static double median_of(const double *series, size_t count) {
    double copy[MOST_RUNS];
    memcpy(copy, series, count * sizeof *copy);
    return gsl_stats_median(copy, 1, count);
}

/* The standard deviation, from the median gap between neighbours, which steps hardly move. */
static double noise_of(const double *series, size_t count) {
    double gaps[MOST_RUNS];
    for (size_t r = 1; r < count; r++)
        gaps[r - 1] = fabs(series[r] - series[r - 1]);
    return count > 1 ? gsl_stats_median(gaps, 1, count - 1) / (0.6745 * M_SQRT2) : 0;
}

/* Adds a value to a sorted array, and returns the sum of the deviations from its median. */
static double deviation_with(double *sorted, size_t count, double value) {
    size_t at = count;
    for (; at > 0 && sorted[at - 1] > value; at--)
        sorted[at] = sorted[at - 1];
    sorted[at] = value;
    double sum = 0;
    for (size_t k = 0; 2 * k < count; k++)
        sum += sorted[count - k] - sorted[k];
    return sum;
}

static level level_of(const double *series, size_t first, size_t end) {
    return (level){first, end, median_of(series + first, end - first)};
}

static size_t fit(const double *series, size_t count, double price, level *levels) {
    double cost[MOST_RUNS + 1] = {0}, sorted[MOST_RUNS];
    size_t start[MOST_RUNS + 1] = {0}, found = 0; /* of the last level before each end */
    for (size_t end = 1; end <= count; end++) {
        cost[end] = INFINITY;
        for (size_t length = 1; length <= end; length++) {
            const size_t first = end - length;
            const double total =
                cost[first] + price + deviation_with(sorted, length - 1, series[first]);
            if (length >= LASTING_RUNS && total < cost[end]) {
                cost[end] = total;
                start[end] = first;
            }
        }
    }
    for (size_t end = count; end > 0; end = start[end])
        found++;
    for (size_t end = count, k = found; end > 0; end = start[end])
        levels[--k] = level_of(series, start[end], end);
    return found;
}

/* A level whose runs do not agree that it differs from its neighbour has not lasted. */
static double gap_between(const double *series, level a, level b) {
    size_t agree[2] = {0};
    for (size_t r = a.first; r < b.end; r++) {
        const bool is_nearer_b = fabs(series[r] - b.value) < fabs(series[r] - a.value);
        agree[is_nearer_b] += is_nearer_b == (r >= b.first);
    }
    return agree[0] >= LASTING_RUNS && agree[1] >= LASTING_RUNS ? fabs(b.value - a.value) : 0;
}

/* A run that is far from both levels says nothing of where the step lies, so its pull is capped. */
static void place_step(const double *series, level *a, level *b) {
    const double cap = fabs(b->value - a->value);
    double cost = 0, least = INFINITY;
    for (size_t at = a->first + LASTING_RUNS; at + LASTING_RUNS <= b->end; at++) {
        if (cost < least) {
            least = cost;
            a->end = b->first = at;
        }
        cost += fmin(fabs(series[at] - a->value), cap) - fmin(fabs(series[at] - b->value), cap);
    }
}

size_t find_levels(const double *series, size_t count, double least, level levels[MOST_RUNS]) {
    if (count == 0)
        return 0;
    const double price = fmax(PRICE * noise_of(series, count) * log((double)count), least);
    size_t found = fit(series, count, price, levels);
    while (found > 1) {
        size_t slightest = 1;
        double gap = INFINITY;
        for (size_t k = 1; k < found; k++) {
            const double own = gap_between(series, levels[k - 1], levels[k]);
            slightest = own < gap ? k : slightest;
            gap = fmin(gap, own);
        }
        if (gap > least)
            break;
        level *right = &levels[slightest];
        right[-1] = level_of(series, right[-1].first, right->end);
        memmove(right, right + 1, (--found - slightest) * sizeof *right);
    }
    for (size_t k = 1; k < found; k++)
        place_step(series, &levels[k - 1], &levels[k]);
    return found;
}
