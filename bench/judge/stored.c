/* Other work on the same core only adds time, so the best turns leave it out. They are counted in
 * cycles, which leaves out changes of clock speed. */
#include "bench/judge/stored.h"

#include "reports/result.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { LEAST_SPEEDUPS = 4 };

static const estimate UNKNOWN = {NAN, NAN, NAN};

time_basis basis_narrowed(time_basis basis, const json_t *rows) {
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        basis.has_yardstick &= number_at(row, "yardstick_time") > 0;
        basis.has_clock &= number_at(row, "yardstick_time") > 0 &&
                           number_at(row, "best_turn") > 0 && number_at(row, "clock") > 0 &&
                           number_at(row, "contention") > 0;
    }
    return basis;
}

/* In nanoseconds. */
static double unit_of(const json_t *row, time_basis basis) {
    const double yardstick = number_at(row, "yardstick_time");
    return basis.has_clock       ? yardstick * number_at(row, "clock")
           : basis.has_yardstick ? yardstick
                                 : 1;
}

static double time_of(const json_t *row, time_basis basis) {
    return number_at(row, "cpu_time") * (basis.has_clock ? number_at(row, "best_turn") : 1) /
           unit_of(row, basis);
}

/* The caller frees it. */
static double *column_of(const json_t *rows, time_basis basis,
                         double value_of(const json_t *, time_basis)) {
    double *values = calloc(json_array_size(rows) + 1, sizeof *values);
    for (size_t r = 0; values && r < json_array_size(rows); r++)
        values[r] = value_of(json_array_get(rows, r), basis);
    return values;
}

estimate stored_time(const json_t *rows, time_basis basis) {
    double *times = column_of(rows, basis, time_of);
    const estimate found = !times            ? UNKNOWN
                           : basis.has_clock ? low_log_mean(times, json_array_size(rows))
                                             : trimmed_log_mean(times, json_array_size(rows));
    free(times);
    return found;
}

double stored_pace(const json_t *rows, time_basis basis) {
    double *units = basis.has_clock || basis.has_yardstick ? column_of(rows, basis, unit_of) : NULL;
    const double pace = units ? trimmed_log_mean(units, json_array_size(rows)).mean : NAN;
    free(units);
    return pace;
}

contention stored_contention(const json_t *rows, time_basis basis) {
    const size_t kept = low_count(json_array_size(rows));
    double *times = basis.has_clock && kept > 0 ? column_of(rows, basis, time_of) : NULL;
    if (!times)
        return (contention){NAN, NAN, true};
    size_t best[MOST_KEPT];
    double levels[MOST_KEPT];
    gsl_sort_smallest_index(best, kept, times, 1, json_array_size(rows));
    free(times);
    for (size_t k = 0; k < kept; k++)
        levels[k] = number_at(json_array_get(rows, best[k]), "contention");
    gsl_sort(levels, 1, kept);
    return (contention){gsl_stats_median_from_sorted_data(levels, 1, kept), levels[kept * 3 / 4],
                        levels[kept * 3 / 4] < CONTENTION_BAND * levels[0]};
}

estimate stored_speedup(const json_t *rows) {
    const json_t *list = json_object_get(json_array_get(rows, 0), "speedups");
    const size_t count = json_array_size(list);
    double *values = count >= LEAST_SPEEDUPS ? calloc(count, sizeof *values) : NULL;
    if (!values)
        return UNKNOWN;
    for (size_t k = 0; k < count; k++)
        values[k] = number_value(json_array_get(list, k));
    const estimate found = trimmed_log_mean(values, count);
    free(values);
    return found;
}

const char *yardstick_library(const json_t *context) {
    return text_at(json_object_get(json_object_get(context, "flexy"), "libraries"), "openblas");
}
