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

void measurements_record(const measurements *taken, int row, const double *values) {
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
    if (!one->statistic)
        return (measurement){taken->found[index], .size = fabs(taken->found[index])};
    return statistic_of(one->statistic, (samples){taken->histories[one->column] + one->first_row,
                                                  (size_t)(one->row - one->first_row) + 1,
                                                  scene_time(taken->scene, 1)});
}
