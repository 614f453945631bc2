/* Carries out a scene's analysis. */
#ifndef CASES_SIMULATION_H
#define CASES_SIMULATION_H

#include "cases/input/scene.h"

typedef struct simulation simulation;

/* Sees each reported step, frame or mode. Returns false to stop. */
typedef bool simulation_watcher(simulation *run, void *context);

struct simulation {
    const scene *whole, *scene; /* the second is the stage in hand, to which the rest belongs */
    flexy_model *model, *base_model;
    flexy_state *state, *base_state; /* the second is kept for the stage after modes or buckling */
    size_t nodes, dofs;
    size_t unknowns;     /* the same as dofs, unless an outside solver has fewer */
    int row;             /* the step, frame or mode in hand, from 0 */
    double time;         /* at which the probes were last read */
    double *values;      /* the probes' columns, then any frequencies or buckling factors */
    double *shapes;      /* a nodal vector a mode */
    struct json_t *path; /* its points and events, if it is one */
    flexy_error error, not_finite;
    struct exact_run *exact; /* NULL without an exact field */
    /* Of building the model and solving: without probes, the watcher, manufactured loads or the
     * test for locking. */
    double seconds;
    flexy_work work;
    simulation_watcher *watcher;
    void *context;
    /* Set these after starting it. */
    const char *label; /* names it in warnings; NULL tells none, and spares the test for locking */
    bool shows_progress;
    /* Sees the end of each stage that another follows, with the watcher's context. May be NULL. */
    void (*after_stage)(simulation *run, void *context);
    size_t warnings_told;
    double most_stored;              /* the greatest energy at the end of a stage */
    struct json_t *earlier_warnings; /* of those stages: see audit.h */
};

/* Builds the model, and so finds whatever else is wrong with the scene: that is FLEXY_INVALID.
 * Free the simulation whatever comes back. */
flexy_status simulation_start(simulation *run, const scene *chosen);
void simulation_free(simulation *run);

/* Warnings go to standard error as they arise, and stay with the state.
 * The watcher may be NULL, and the probes are then read at the end alone. Under `modes` the state
 * is the one about which the body vibrates: its equilibrium, if there are loads. Under `buckling`
 * it is the rest shape, or the preloaded one. The stage in hand is then the last, or the one that
 * failed. */
flexy_status simulation_run(simulation *run, simulation_watcher *watcher, void *context);

/* For an analysis: reads the probes, and shows them to the watcher, which there must be. It is a
 * flexy_observer whose context is the simulation. */
bool simulation_observe(flexy_state *state, void *context);

/* Fills the columns of run->values from the state as it is. */
flexy_status simulation_read_probes(simulation *run);

/* Explains run->error. */
void simulation_complain(const simulation *run, flexy_status status);

/* Starts it and no more. FLEXY_OK, or what went wrong, after explaining. */
flexy_status scene_check(const scene *chosen);

/* Each mode's frequency, or its buckling factor. */
static inline const double *simulation_eigenvalues(const simulation *run) {
    return run->values + run->scene->column_count;
}

#endif
