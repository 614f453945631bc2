/* A scene whose analysis is a list. Each stage is a scene of its own, which shares the whole's body
 * and probes; the whole has the last stage's analysis. See stages.md. */
#ifndef CASES_STAGES_H
#define CASES_STAGES_H

#include "cases/input/scene.h"

enum { MOST_STAGES = 100 };

struct scene_stage {
    const char *name;
    size_t number;
    bool *supports, *loads; /* which act */
    /* The last one before it that has a history, since modes leave the body as it was; or NULL. */
    const scene *follows;
    bool brings_loads; /* a load or a move is new in it */
    bool releases;     /* a load or a support has left */
    bool is_last, is_last_of_type;
};

/* A scene without a list is its own only stage. */
static inline size_t scene_stage_count(const scene *of) {
    return of->stage_count > 0 ? of->stage_count : 1;
}

static inline const scene *scene_stage(const scene *of, size_t number) {
    return of->stage_count > 0 ? &of->stages[number] : of;
}

static inline size_t stage_number(const scene *stage) {
    return stage->stage ? stage->stage->number : 0;
}

static inline bool stage_is_last(const scene *stage) {
    return !stage->stage || stage->stage->is_last;
}

static inline bool stage_has_load(const scene *stage, size_t number) {
    return !stage->stage || stage->stage->loads[number];
}

static inline bool stage_has_support(const scene *stage, size_t number) {
    return !stage->stage || stage->stage->supports[number];
}

/* The last motion among the stages up to that one; NULL if there is none. */
const scene *scene_last_motion(const scene *of, size_t last_stage);

/* "stage NAME: ", to begin a message; empty for a scene without stages. */
phrase stage_lead(const scene *stage);

/* "NAME-", to begin the names of its figures; empty for the last stage. */
phrase stage_prefix(const scene *stage);

/* The name of its own table, which is plain for the last stage of each type. */
phrase stage_table_name(const scene *stage, const char *table);

/* Finds the stage that a value names. False after explaining. */
bool read_stage_name(const scene *of, const datum *name, size_t *number);

#endif
