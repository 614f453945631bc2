/* A neighbour on the same core slows the solver far more than the yardstick, and a change of clock
 * slows both alike. So the best turns remove the first, and the yardstick's best the second. */
#include "bench/judge/stored.h"

#include "reports/result.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_SPEEDUPS = 4 };

static const estimate UNKNOWN = {NAN, NAN, NAN};

time_basis basis_narrowed(time_basis basis, const json_t *rows) {
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        basis.has_yardstick &= number_at(row, "yardstick_time") > 0;
        basis.has_best &=
            number_at(row, "best_turn") > 0 && number_at(row, "yardstick_best_turn") > 0;
    }
    return basis;
}

static estimate quotient(const json_t *rows, time_basis basis, bool has_work) {
    const size_t count = json_array_size(rows);
    double *work = calloc(2 * count + 1, sizeof *work);
    if (!work)
        return UNKNOWN;
    double *yardstick = work + count;
    for (size_t r = 0; r < count; r++) {
        const json_t *row = json_array_get(rows, r);
        work[r] = number_at(row, "cpu_time");
        yardstick[r] = number_at(row, "yardstick_time");
        if (basis.has_best) {
            work[r] *= number_at(row, "best_turn");
            yardstick[r] *= number_at(row, "yardstick_best_turn");
        }
        work[r] = has_work ? work[r] : 1;
        yardstick[r] = basis.has_yardstick ? yardstick[r] : 1;
        work[r] /= basis.has_best ? 1 : yardstick[r];
    }
    const estimate found =
        basis.has_best ? low_log_quotient(work, yardstick, count) : trimmed_log_mean(work, count);
    free(work);
    return found;
}

estimate stored_time(const json_t *rows, time_basis basis) {
    return quotient(rows, basis, true);
}

double stored_pace(const json_t *rows, time_basis basis) {
    return basis.has_yardstick ? -quotient(rows, basis, false).mean : NAN;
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
