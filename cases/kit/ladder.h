/* A ladder repeats one measurement on finer and finer grids, or steps. */
#ifndef CASES_LADDER_H
#define CASES_LADDER_H

#include "cases/kit/variant.h"
#include "cases/runner/convergence.h"
#include "cases/runner/trial.h"

/* The table NAME and the figure NAME-plot that several ladders share. */
typedef struct {
    json_t *table, *panel;
} sheet;

sheet sheet_new(trial *t, const char *name, const char *caption, const char *level_label,
                const char *value_label);

typedef struct {
    const variant *method;
    int dim, n;
    const void *context;
} rung;

typedef struct {
    const variant *method;
    int dim;           /* 0 for 2 */
    int first, levels; /* n starts at `first` and doubles; 0 levels for 4. --refine adds more */
    double (*measure)(trial *t, rung at); /* NaN if the solver diverges, where that is predicted */
    const void *context;
    bool has_limit;   /* the value is not an error, but tends to an unknown limit */
    double round_off; /* 0 for 1e-12 */
} ladder;

typedef struct {
    convergence trend;
    double finest, least; /* the last value, and the smallest in size; NaN is passed over */
    json_t *series;
} climb;

/* Adds the ladder's rows and its curve. Does nothing in a skipped part. */
climb ladder_climb(trial *t, sheet on, ladder up);

/* The ladder must be monotone, and its order from 0.2 below the promised one to `most`. */
void check_order(trial *t, const char *name, climb result, double promised, double most,
                 const char *reason);

/* The error must not be falling at the finest levels. A check of behaviour only. */
void check_not_converging(trial *t, const char *name, climb result, const char *reason);

#endif
