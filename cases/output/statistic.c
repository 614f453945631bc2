#include "cases/output/statistic.h"

#include <math.h>
#include <stdbool.h>

/* A reversal is a turning point if it is this share of the swing before it, and of the whole range.
 * Smaller ones are the ripple of higher modes. */
static const double SHARE_OF_SWING = 0.3, SHARE_OF_RANGE = 0.03;

/* The longest period may be so many times the shortest. */
static const double MOST_UNEVEN = 1.25;

static const double FEWEST_SAMPLES_A_PERIOD = 6;

static double bend_at(const double *y, size_t k) {
    return y[k - 1] - 2 * y[k] + y[k + 1];
}

/* The vertex of the parabola through a peak and its neighbours. Beside a jump or a kink that would
 * overshoot, so the curvature must be much the same on either side. */
static double peak_at(samples h, size_t k) {
    const double *y = h.value;
    if (k < 2 || k + 2 >= h.count)
        return y[k];
    const double bend = bend_at(y, k), slope = (y[k + 1] - y[k - 1]) / 2;
    const bool is_smooth = fabs(bend_at(y, k - 1) - bend) < fabs(bend) &&
                           fabs(bend_at(y, k + 1) - bend) < fabs(bend) &&
                           fabs(bend_at(y, k - 1) + bend_at(y, k + 1)) > fabs(bend);
    return is_smooth ? y[k] - slope * slope / (2 * bend) : y[k];
}

/* The maximum, or the minimum if `sign` is -1. */
static double extreme(samples h, double sign) {
    const double *y = h.value;
    double best = fmax(sign * y[0], sign * y[h.count - 1]);
    for (size_t k = 1; k + 1 < h.count; k++)
        if (sign * y[k] >= fmax(sign * y[k - 1], sign * y[k + 1]))
            best = fmax(best, sign * peak_at(h, k));
    return sign * best;
}

static double mean(samples h) {
    double sum = (h.value[0] + h.value[h.count - 1]) / 2;
    for (size_t k = 1; k + 1 < h.count; k++)
        sum += h.value[k];
    return sum / (double)(h.count - 1);
}

/* Where the cubic through samples k - 1 to k + 2 meets a level that lies between k and k + 1. */
static double crossing_after(const double *y, size_t k, double level) {
    double low = 0, high = 1;
    for (int halving = 0; halving < 50; halving++) {
        const double s = (low + high) / 2;
        const double cubic =
            (1 - s) * y[k] + s * y[k + 1] -
            s * (1 - s) * ((2 - s) * bend_at(y, k) + (1 + s) * bend_at(y, k + 1)) / 6;
        *((cubic < level) == (y[k] < y[k + 1]) ? &low : &high) = s;
    }
    return (double)k + low;
}

/* When a swing between two inner turning points is half done, in samples. From one period to the
 * next that falls at the same phase, even as the motion dies away. */
static double middle_of_swing(samples h, size_t from, size_t to) {
    const double *y = h.value, level = (peak_at(h, from) + peak_at(h, to)) / 2;
    size_t k = from;
    while (k + 1 < to && (y[k + 1] < level) == (y[from] < level))
        k++;
    return crossing_after(y, k, level);
}

/* A period runs from one swing's middle to that of the next swing but one. */
typedef struct {
    size_t swings;
    double middle[2]; /* of the last two */
    double sum, shortest, longest;
} periods;

static void add_swing(periods *seen, double middle) {
    double *earlier = &seen->middle[seen->swings % 2];
    if (seen->swings++ >= 2) {
        seen->sum += middle - *earlier;
        seen->shortest = fmin(seen->shortest, middle - *earlier);
        seen->longest = fmax(seen->longest, middle - *earlier);
    }
    *earlier = middle;
}

/* The start of a history is no turning point, so the swing that leaves it is not counted. */
static periods find_periods(samples h, double range) {
    const double *y = h.value;
    periods seen = {.shortest = INFINITY};
    size_t k = 1, turn = 0;
    while (k + 1 < h.count && fabs(y[k] - y[0]) < SHARE_OF_SWING * range)
        k++;
    double sign = y[k] > y[0] ? 1 : -1;
    for (size_t farthest = k; k < h.count; k++) {
        farthest = sign * y[k] > sign * y[farthest] ? k : farthest;
        const double swing = turn > 0 ? fabs(y[farthest] - y[turn]) : range;
        if (fabs(y[k] - y[farthest]) < fmax(SHARE_OF_SWING * swing, SHARE_OF_RANGE * range))
            continue;
        if (turn > 0)
            add_swing(&seen, middle_of_swing(h, turn, farthest));
        turn = farthest;
        farthest = k;
        sign = -sign;
    }
    return seen;
}

static measurement frequency(samples h, double size) {
    const double range = extreme(h, 1) - extreme(h, -1);
    if (!(range > 1e-10 * size))
        return (measurement){NAN, "the history is constant"};
    const periods seen = find_periods(h, range);
    if (seen.swings < 3)
        return (measurement){NAN, "the history has fewer than four turning points; lengthen it to "
                                  "two and a half periods"};
    const double period = seen.sum / (double)(seen.swings - 2);
    if (period < FEWEST_SAMPLES_A_PERIOD)
        return (measurement){NAN, "a period has fewer than six frames; raise analysis.frames"};
    if (seen.longest > MOST_UNEVEN * seen.shortest)
        return (measurement){NAN, "the history has no steady period"};
    return (measurement){1 / (period * h.interval), .size = 1 / (period * h.interval)};
}

measurement statistic_of(statistic kind, samples history) {
    double size = 0;
    for (size_t k = 0; k < history.count; k++) {
        if (!isfinite(history.value[k]))
            return (measurement){NAN, "its history is not whole"};
        size = fmax(size, fabs(history.value[k]));
    }
    if (kind == FREQUENCY)
        return frequency(history, size);
    const double high = extreme(history, 1), low = extreme(history, -1);
    return (measurement){kind == MAXIMUM   ? high
                         : kind == MINIMUM ? low
                         : kind == MEAN    ? mean(history)
                                           : (high - low) / 2,
                         .size = size};
}
