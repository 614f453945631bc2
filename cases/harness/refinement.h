/* A refinement study repeats one measurement on finer and finer grids, or steps. */
#ifndef CASES_REFINEMENT_H
#define CASES_REFINEMENT_H

#include "cases/harness/case_run.h"
#include "cases/output/convergence.h"
#include "cases/output/variant.h"

/* The table NAME and the figure NAME-plot that several refinement studies share. */
typedef struct {
    json_t *table, *panel;
} refinement_report;

refinement_report refinement_report_new(case_run *t, const char *name, const char *caption,
                                        const char *level_label, const char *value_label);

typedef struct {
    const variant *method;
    int dim, n;
    const void *context;
} refinement_level;

typedef struct {
    const variant *method;
    int dim;           /* 0 for 2 */
    int first, levels; /* n starts at `first` and doubles; 0 levels for 4. --refine adds more */
    double (*measure)(
        case_run *t, refinement_level at); /* NaN if the solver diverges, where that is predicted */
    const void *context;
    bool has_limit;   /* the value is not an error, but tends to an unknown limit */
    double round_off; /* 0 for 1e-12 */
} refinement;

typedef struct {
    convergence trend;
    double finest, least; /* the last value, and the smallest in size; NaN is passed over */
    json_t *series;
} refinement_result;

/* Adds the refinement study's rows and its curve. Does nothing in a skipped part. */
refinement_result run_refinement(case_run *t, refinement_report on, refinement up);

/* The refinement study must be monotone, and its order from 0.2 below the promised one to `most`.
 */
void check_order(case_run *t, const char *name, refinement_result result, double promised,
                 double most, const char *reason);

/* The error must not be falling at the finest levels. A check of behaviour only. */
void check_not_converging(case_run *t, const char *name, refinement_result result,
                          const char *reason);

#endif
