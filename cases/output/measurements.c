#include "cases/output/measurements.h"

#include "cases/input/stages.h"

#include <math.h>

static double *unknown_numbers(document *store, size_t count) {
    double *numbers = document_take(store, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = NAN;
    return numbers;
}

static double **history_of(const measurements *taken, const expectation *one) {
    return &taken->histories[one->stage * taken->scene->column_count + one->column];
}

measurements measurements_new(const scene *of, const expectation *wanted, size_t count) {
    measurements taken = {of, wanted, count};
    taken.found = unknown_numbers(&taken.store, count);
    taken.histories = document_take(&taken.store, scene_stage_count(of) * of->column_count,
                                    sizeof *taken.histories);
    for (const expectation *one = wanted; count > 0 && one < wanted + count; one++)
        if (one->statistic && !*history_of(&taken, one))
            *history_of(&taken, one) =
                unknown_numbers(&taken.store, (size_t)scene_rows(scene_stage(of, one->stage)));
    return taken;
}

void measurements_free(measurements *taken) {
    document_free(&taken->store);
}

/* A path's rows are not known beforehand, so each is taken as if it were the last. */
static double along_path(const expectation *one, double so_far, double value) {
    return one->statistic == MAXIMUM   ? fmax(so_far, value)
           : one->statistic == MINIMUM ? fmin(so_far, value)
                                       : value;
}

static void record(const measurements *taken, const simulation *run, int row) {
    for (size_t q = 0; q < taken->count; q++) {
        const expectation *one = &taken->wanted[q];
        if (one->stage != stage_number(run->scene))
            continue;
        const double value = run->values[one->column];
        if (run->scene->type == PATH)
            taken->found[q] = along_path(one, taken->found[q], value);
        else if (one->statistic && row < scene_rows(run->scene))
            (*history_of(taken, one))[row] = value;
        else if (one->row == row)
            taken->found[q] = value;
    }
}

void measurements_record(const measurements *taken, const simulation *run) {
    record(taken, run, run->row);
}

void measurements_record_end(const measurements *taken, const simulation *run) {
    record(taken, run, scene_rows(run->scene) - 1);
}

measurement measurement_of(const measurements *taken, size_t index) {
    const expectation *one = &taken->wanted[index];
    const scene *stage = scene_stage(taken->scene, one->stage);
    const bool is_path = stage->type == PATH;
    if (is_path && one->column >= taken->scene->column_count && isnan(taken->found[index]))
        return (measurement){NAN, .obstacle = "the path met no such point"};
    if (!one->statistic || is_path)
        return (measurement){taken->found[index], .size = fabs(taken->found[index])};
    return statistic_of(one->statistic,
                        (samples){*history_of(taken, one) + one->first_row,
                                  (size_t)(one->row - one->first_row) + 1, scene_time(stage, 1)});
}
