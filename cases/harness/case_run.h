/* One run of a case, and its checks. A case writes no file: all goes into its `result`. */
#ifndef CASES_CASE_RUN_H
#define CASES_CASE_RUN_H

#include "flexy/status.h"
#include "reports/result.h"
#include "reports/text.h"

enum { MOST_REFINEMENTS = 6 };

typedef struct {
    json_t *result;
    bool quick;
    int refine;
    bool skipping; /* the present part does no work, and its checks are marked skipped */
    const struct plugin_method *plugin; /* the plug-in's method that is being tried, or NULL */
} case_run;

/* Tries the run's plug-in: see cases/harness/plugin_checks.h. */
typedef void plugin_test(case_run *t);

typedef struct {
    const char *name, *question, *setup;
    void (*run)(case_run *t);
    plugin_test *test_plugin;     /* may be NULL */
    unsigned skips;               /* the kinds of plug-in that it has nothing to say about */
    plugin_test *test_integrator; /* the same for an integrator, which that one is never given */
    bool only_measures; /* it judges no promise, so a plug-in meets it only if it is named */
} verification_case;

typedef enum { ALWAYS, UNLESS_QUICK } effort;

/* Begins a part of the case. */
void case_part(case_run *t, effort when);

/* Records an error: the plug-in's, if there is one. */
void case_error(case_run *t, const char *cause);

/* Ends the case, and its process, with an error. What it has found so far is kept. */
_Noreturn void case_abandon(case_run *t, const char *cause);

/* The same, unless the status is FLEXY_OK. */
void case_require(case_run *t, flexy_status status, const flexy_error *error);

/* Zeroed memory, or the end of the case. */
__attribute__((returns_nonnull)) void *case_allocate(case_run *t, size_t count, size_t size);

/* The interval comes from theory or a source, which the reason names. NaN lies in none. */
void check_within(case_run *t, const char *name, double value, double low, double high,
                  const char *reason);
void check_below(case_run *t, const char *name, double value, double most, const char *reason);
void check_near(case_run *t, const char *name, double value, double expected, double relative,
                const char *reason);

/* Checks of behaviour only, for where theory says that something happens but not by how much. The
 * report counts them apart. Since any large value passes check_above, it is always one. */
void check_behaviour(case_run *t, const char *name, double value, double low, double high,
                     const char *reason);
void check_above(case_run *t, const char *name, double value, double least, const char *reason);

/* Records a value for the verdict on a claim, without checking it. Nothing in a skipped part. */
void case_measure(case_run *t, const char *name, double value);

/* Left out when the part is skipped. */
#define FINDING(t, ...) ((t)->skipping ? (void)0 : result_finding((t)->result, __VA_ARGS__))

/* The larger, or NaN if either is; fmax would hide it. */
static inline double larger(double a, double b) {
    return a > b || a != a ? a : b;
}

#endif
