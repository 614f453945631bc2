/* The runs of a study: every combination of the varied keys, at every level. */
#ifndef CASES_SWEEP_H
#define CASES_SWEEP_H

#include "cases/input/scene.h"

#include <jansson.h>

enum { MOST_RUNS = 10000, MOST_KEYS = 16 };

typedef struct {
    const char *scene_name;
    const char **set;
    size_t set_count;
    json_t *keys, *choices; /* arrays: of names, and of arrays of texts */
    size_t variants;
    int levels;
} sweep;

/* Takes "KEY=A,B,...", in which commas inside brackets do not split. Explains a failure. */
bool sweep_vary(sweep *plan, const char *option);

/* The run's choice for each key, as an array; the last key changes fastest. */
json_t *sweep_settings(const sweep *plan, size_t run);

/* NULL after explaining. */
scene *sweep_scene(const sweep *plan, size_t run);

#endif
