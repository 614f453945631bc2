/* Trimmed means of logarithms, with Tukey and McLaughlin's interval for one sample and Yuen's for
 * two. Trimming keeps a disturbed round from moving the estimate or swelling the interval. */
#include "bench/judge/ratio.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

estimate trimmed_log_mean(double *x, size_t count) {
    for (size_t i = 0; i < count; i++)
        x[i] = log(x[i]);
    gsl_sort(x, 1, count);
    const size_t cut = count / 8, kept = count - 2 * cut;
    const double mean = count > 0 ? gsl_stats_mean(x + cut, 1, kept) : NAN;
    if (count < 2)
        return (estimate){mean, INFINITY, 0};
    for (size_t i = 0; i < cut; i++) {
        x[i] = x[cut];
        x[count - 1 - i] = x[count - 1 - cut];
    }
    return (estimate){mean, gsl_stats_tss(x, 1, count) / (double)(kept * (kept - 1)),
                      (double)kept - 1};
}

size_t low_count(size_t count) {
    enum { LEAST_KEPT = 4 };
    return GSL_MIN(GSL_MIN(count, MOST_KEPT), GSL_MAX(count / 4, LEAST_KEPT));
}

estimate low_log_mean(double *x, size_t count) {
    const size_t kept = low_count(count);
    if (kept == 0)
        return (estimate){NAN, NAN, NAN};
    gsl_sort(x, 1, count);
    if (count >= 16) /* a virtual machine's CPU clock now and then loses part of a turn */
        x[0] = x[1];
    for (size_t i = 0; i < count; i++)
        x[i] = i < kept ? log(x[i]) : x[kept - 1];
    const double mean = gsl_stats_mean(x, 1, kept);
    if (kept < 2)
        return (estimate){mean, INFINITY, 0};
    return (estimate){mean, gsl_stats_tss(x, 1, count) / (double)(kept * (kept - 1)),
                      (double)kept - 1};
}

static ratio interval_of(estimate e, double risk) {
    const bool has_scale = e.variance > 0 && isfinite(e.variance);
    const double reach =
        has_scale ? gsl_cdf_tdist_Qinv(risk / 2, e.freedom) * sqrt(e.variance) : e.variance;
    return (ratio){exp(e.mean), exp(e.mean - reach), exp(e.mean + reach)};
}

ratio paired_ratio(double *ratios, size_t count, double risk) {
    return interval_of(trimmed_log_mean(ratios, count), risk);
}

ratio unpaired_ratio(estimate a, estimate b, double risk) {
    const double variance = a.variance + b.variance;
    const double freedom =
        pow(variance, 2) / (pow(a.variance, 2) / a.freedom + pow(b.variance, 2) / b.freedom);
    return interval_of((estimate){b.mean - a.mean, variance, freedom}, risk);
}

const char *change_name(change found) {
    static const char *const names[] = {"", "not judged", "same", "faster", "too noisy", "slower"};
    return names[found];
}

/* In thresholds: how far the estimate is from 1, and how far the interval reaches from it. */
static double distance_of(ratio time, double threshold) {
    return fabs(log(time.value)) / log1p(threshold);
}

static double reach_of(ratio time, double threshold) {
    return log(time.high / time.value) / log1p(threshold);
}

change ratio_change(ratio time, double threshold) {
    const double distance = distance_of(time, threshold), reach = reach_of(time, threshold);
    if (distance > 1 && reach < distance)
        return time.value > 1 ? SLOWER : FASTER;
    /* A sharp measurement that happens to lie near the threshold is not a noisy one. */
    return distance + reach <= 1 || reach <= 0.5 ? SAME : TOO_NOISY;
}

change stored_change(ratio time, double threshold) {
    const change found = ratio_change(time, threshold);
    const bool is_clear = distance_of(time, threshold) - reach_of(time, threshold) > 1;
    return found == SAME || is_clear ? found : TOO_NOISY;
}

bool ratio_is_settled(ratio time, double threshold) {
    return reach_of(time, threshold) <= fmax(0.2, fabs(distance_of(time, threshold) - 1));
}
