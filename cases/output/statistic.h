/* The extremes, mean, amplitude and frequency of a history. cases/scenes.md defines them. */
#ifndef CASES_STATISTIC_H
#define CASES_STATISTIC_H

#include "cases/input/scene_expect.h"

/* Two or more, evenly spaced in time. */
typedef struct {
    const double *value;
    size_t count;
    double interval;
} samples;

typedef struct {
    double value;
    const char *obstacle; /* unless NULL, why the value is NaN */
    double size;          /* of the numbers that it was made from, for judging its round-off */
} measurement;

measurement statistic_of(statistic kind, samples history);

#endif
