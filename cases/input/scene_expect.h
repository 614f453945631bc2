/* What a scene expects of its results. */
#ifndef CASES_SCENE_EXPECT_H
#define CASES_SCENE_EXPECT_H

#include <stddef.h>

/* What is taken of a column: its value at one time, or a statistic of its history. */
typedef enum { AT_ONE_TIME, MAXIMUM, MINIMUM, MEAN, AMPLITUDE, FREQUENCY, STATISTICS } statistic;

typedef struct {
    const char *name, *source;
    size_t column; /* the frequencies follow the probes' columns */
    int row;       /* the reported step or frame; the last one, for a statistic */
    double time, value, margin;
    statistic statistic;
    int first_row; /* of a statistic */
    size_t stage;
} expectation;

/* The statistic that the text up to the next '.', or to its end, names; AT_ONE_TIME for none. */
statistic statistic_named(const char *text);

#endif
