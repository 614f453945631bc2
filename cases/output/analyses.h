/* What carries out each of the analyses in input/analysis.h. */
#ifndef CASES_ANALYSES_H
#define CASES_ANALYSES_H

#include "cases/output/simulation.h"
#include "reports/result.h"

/* When, as a later stage, it needs the body to come to rest first: see FLEXY_SETTLE. */
typedef enum { NEVER_SETTLES, AFTER_MOTION, AFTER_ANY_CHANGE } settling;

typedef struct {
    /* Has the library judge the options. FLEXY_STOPPED says that they are good, but that the state
     * was used. May be NULL. */
    flexy_status (*check)(simulation *run);
    /* Gives each row to simulation_observe, if the run has a watcher. */
    flexy_status (*solve)(simulation *run);
    /* Its own table, of what it found even if it failed. Both are NULL if it has none. */
    const char *table;
    void (*tabulate)(json_t *result, const char *name, const simulation *run);
    flexy_transition transition;
    settling settles;
} analysis_runner;

const analysis_runner *runner_of(const scene *of);

/* Statics with the scene's options for Newton's method, which no watcher sees. */
flexy_status find_equilibrium(simulation *run);

#endif
