/* A scene: one problem, how to analyse it, what to record and what to expect. See scenes.md. */
#ifndef CASES_SCENE_H
#define CASES_SCENE_H

#include "cases/input/analysis.h"
#include "cases/input/scene_expect.h"
#include "flexy/flexy.h"

typedef struct {
    const char *name, *quantity_name;
    flexy_quantity quantity;
    flexy_place place;
    const flexy_selection *selection; /* may be NULL */
    size_t first_column, columns;
    const datum *written;
} probe;

/* A column of probes.csv, and its place among the nine values of flexy_probe. */
typedef struct {
    const char *name;
    int component;
} probe_column;

typedef struct scene {
    const char *name; /* fit for a folder */
    const char *title, *description;
    flexy_problem problem;
    analysis_type type;
    flexy_static_options statics;
    flexy_dynamic_options dynamics;
    int mode_count;
    bool is_about_rest; /* the modes are, whatever the supports' moves */
    probe *probes;
    probe_column *columns;
    expectation *expectations;
    size_t probe_count, column_count, expectation_count;
    struct mesh_file *mesh;    /* NULL for a mapped box */
    struct exact_field *exact; /* NULL without that block */
    struct scene_path *path;   /* NULL for any other analysis */
    struct scene_view *view;   /* NULL without that block */

    /* See stages.h. The first two are set in the whole, and the third in each of its stages. */
    struct scene *stages;
    size_t stage_count;
    struct scene_stage *stage;

    /* Where it all came from. */
    bool is_built_in;
    const char *text;
    document store;
    datum *root;
    struct algebra *algebra;
} scene;

static inline const analysis *scene_analysis(const scene *of) {
    return &ANALYSES[of->type];
}

/* Whether its analysis gives modes, of vibration or of buckling, in place of a history. */
static inline bool scene_has_modes(const scene *of) {
    return scene_analysis(of)->modes != NULL;
}

/* What a mode's number is called, as in frequency.1. */
static inline const char *scene_mode_quantity(const scene *of) {
    return scene_analysis(of)->numbered->name;
}

/* Among a run's values, its numbered results follow the probes' columns, one kind after another. */
size_t scene_numbered_count(const scene *of);

/* The kind of such a column, and its number from 1. */
const numbered_result *scene_numbered(const scene *of, size_t column, size_t *number);

/* What the command line changes. Each setting reads KEY=VALUE. */
typedef struct {
    const char *const *set, *const *varied;
    size_t set_count, varied_count;
    int level;        /* so many times, half the cells' size and half any fixed step */
    bool is_unjudged; /* then a setting may outdate the expectations */
} scene_changes;

/* A file or, where there is none, a built-in scene. NULL after explaining. `changes` may be NULL.
 * The model is not yet built, which may find more that is wrong: see simulation.h. */
scene *scene_open(const char *name, const scene_changes *changes);
scene *scene_built_in(const char *name, const scene_changes *changes);
void scene_free(scene *opened);

/* Prints the library's complaint at the place in the scene that it concerns. Returns false. */
bool scene_blame(const scene *opened, const flexy_error *error);

/* The rows of probes.csv, the first included, and the time of each. A path chooses its own, and
 * only its last counts here. */
int scene_rows(const scene *opened);
double scene_time(const scene *opened, int row);

/* The scenes that are compiled in; ends with one that has no name. */
typedef struct {
    const char *name, *file, *text;
    bool is_case; /* it lies in cases/catalogue itself */
} built_in_scene;

extern const built_in_scene BUILT_IN_SCENES[];

/* The .geo files that they name, each with its suffix. */
extern const built_in_scene BUILT_IN_GEOMETRIES[];

#endif
