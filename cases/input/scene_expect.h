/* What a scene expects of its results. */
#ifndef CASES_SCENE_EXPECT_H
#define CASES_SCENE_EXPECT_H

#include <stddef.h>

typedef struct {
    const char *name, *source;
    size_t column; /* the frequencies follow the probes' columns */
    int row;       /* the reported step or frame */
    double time, value, margin;
} expectation;

#endif
