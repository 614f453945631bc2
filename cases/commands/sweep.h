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
    json_t *variants;       /* an array of settings, each with a text for each key */
    bool names_solvers;     /* the first key is the solver's name, and no key of the scene */
    int levels;
} sweep;

/* The items of "A,B,...", in which commas inside brackets do not split. False if one is empty, or
 * is not UTF-8. */
bool split_choices(const char *text, json_t *choices);

/* Takes "KEY=A,B,...". Explains a failure. */
bool sweep_vary(sweep *plan, const char *option);

/* Lists every combination of the choices, with the last key changing fastest. Explains a failure.
 */
bool sweep_combine(sweep *plan);

/* Where no run would use a plug-in, sets each beside the scene's own method of its kind. */
bool sweep_add_plugins(sweep *plan, const scene *first);

/* The run's choice for each key, of which an empty one sets nothing. */
const json_t *sweep_settings(const sweep *plan, size_t run);

/* That of the key which chooses its mesh; NULL if none is varied. */
const char *sweep_mesh_setting(const sweep *plan, size_t run);

/* With the expectations that its settings leave in force. NULL after explaining. */
scene *sweep_scene(const sweep *plan, size_t run);

static inline size_t sweep_size(const sweep *plan) {
    return json_array_size(plan->variants) * (size_t)plan->levels;
}

#endif
