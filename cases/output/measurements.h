/* Takes a list of quantities from a run, as its rows are reported. */
#ifndef CASES_MEASUREMENTS_H
#define CASES_MEASUREMENTS_H

#include "cases/output/simulation.h"
#include "cases/output/statistic.h"

typedef struct {
    const scene *scene;
    const expectation *wanted;
    size_t count;
    double *found;      /* of each that is taken at one time */
    double **histories; /* of each stage's columns that have a statistic; NULL for the others */
    document store;
} measurements;

/* The scene and the list must outlive it. */
measurements measurements_new(const scene *of, const expectation *wanted, size_t count);
void measurements_free(measurements *taken);

/* Takes the run's values as those of the row in hand; or of the stage's last row. */
void measurements_record(const measurements *taken, const simulation *run);
void measurements_record_end(const measurements *taken, const simulation *run);

/* NaN if the run did not reach its rows. */
measurement measurement_of(const measurements *taken, size_t index);

#endif
