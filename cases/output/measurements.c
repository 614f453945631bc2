#include "cases/output/measurements.h"

#include <math.h>

static double *unknown_numbers(document *store, size_t count) {
    double *numbers = document_take(store, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = NAN;
    return numbers;
}

measurements measurements_new(const scene *of, const expectation *wanted, size_t count) {
    measurements taken = {of, wanted, count};
    taken.found = unknown_numbers(&taken.store, count);
    taken.histories = document_take(&taken.store, of->column_count, sizeof *taken.histories);
    for (size_t q = 0; q < count; q++)
        if (wanted[q].statistic && !taken.histories[wanted[q].column])
            taken.histories[wanted[q].column] =
                unknown_numbers(&taken.store, (size_t)scene_rows(of));
    return taken;
}

void measurements_free(measurements *taken) {
    document_free(&taken->store);
}

/* A path's rows are not known beforehand, so each is taken as if it were the last. */
static void record_path(const measurements *taken, const double *values) {
    for (size_t q = 0; q < taken->count; q++) {
        const expectation *one = &taken->wanted[q];
        const double value = values[one->column];
        taken->found[q] = one->statistic == MAXIMUM   ? fmax(taken->found[q], value)
                          : one->statistic == MINIMUM ? fmin(taken->found[q], value)
                                                      : value;
    }
}

void measurements_record(const measurements *taken, int row, const double *values) {
    if (taken->scene->type == PATH) {
        record_path(taken, values);
        return;
    }
    for (size_t q = 0; q < taken->count; q++) {
        const expectation *one = &taken->wanted[q];
        if (one->statistic && row < scene_rows(taken->scene))
            taken->histories[one->column][row] = values[one->column];
        else if (one->row == row)
            taken->found[q] = values[one->column];
    }
}

measurement measurement_of(const measurements *taken, size_t index) {
    const expectation *one = &taken->wanted[index];
    const bool is_path = taken->scene->type == PATH;
    if (is_path && one->column >= taken->scene->column_count && isnan(taken->found[index]))
        return (measurement){NAN, .obstacle = "the path met no such point"};
    if (!one->statistic || is_path)
        return (measurement){taken->found[index], .size = fabs(taken->found[index])};
    return statistic_of(one->statistic, (samples){taken->histories[one->column] + one->first_row,
                                                  (size_t)(one->row - one->first_row) + 1,
                                                  scene_time(taken->scene, 1)});
}
