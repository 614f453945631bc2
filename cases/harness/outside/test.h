/* A test of an outside solver on one type of cell: a few problems, and the properties that they
 * measure. It runs in a job of its own, and a problem that is not solved ends it. */
#ifndef CASES_OUTSIDE_TEST_H
#define CASES_OUTSIDE_TEST_H

#include "cases/harness/outside/problem.h"
#include "reports/result.h"

typedef struct {
    const char *name, *measure;
    const char *suspect; /* where to look if it is the first to fail */
    unsigned promise;    /* unless 0, it is judged only if the solver makes that one */
} solver_property;

typedef struct outside_run outside_run;

enum { MOST_PROPERTIES = 3, MOST_OUTSIDE_REFINEMENTS = 2 };

typedef struct {
    const char *case_name; /* that of the catalogue's case on the same subject */
    unsigned needs;        /* of the solver's abilities */
    bool turns;            /* it needs a law other than linear elasticity */
    void (*run)(outside_run *t);
    solver_property properties[MOST_PROPERTIES];
} outside_test;

/* In the order in which each rests on those before it. Each ends with one that has no name. */
extern const outside_test STATIC_TESTS[], BEAM_TESTS[], MOTION_TESTS[];

struct outside_run {
    const outside_solver *solver;
    const cell_type *type;
    const outside_test *test; /* NULL for a scene */
    const char *law, *parent, *label;
    int refine;
    document store;
    outside_problem posed; /* the last one */
    outside_reply last;
    /* "checks", as in a result; "points" of seconds and error; and "untested" or "error", with the
     * cause, for the properties that it did not reach. */
    json_t *answer;
};

/* Returns only with a solution. */
void outside_run_solve(outside_run *t, outside_problem *problem);

/* `numbers` are the value and its two bounds. A failure keeps the last problem's folder. */
void record_check(outside_run *t, const char *name, verdict outcome, const double numbers[3],
                  const char *reason);

/* Each gives the verdict on a property, by its place in the test. Of several the worst counts. */
void judge_within(outside_run *t, int property, double value, double low, double high);
void leave_untested(outside_run *t, int property, const char *reason);

/* From errors on grids or steps that halve. The order may be 0.2 under the one that is due. */
void judge_order(outside_run *t, int property, int levels, const double *errors, double order);

/* Returns the answer. */
json_t *outside_run_finish(outside_run *t);

/* Ends the job in that way, with a cause for all that is left. */
_Noreturn void outside_run_abandon(outside_run *t, reply_kind kind, const char *cause);

#endif
