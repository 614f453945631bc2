/* One run of a case, and its checks. A case writes no file: all goes into trial->result. */
#ifndef CASES_TRIAL_H
#define CASES_TRIAL_H

#include "flexy/status.h"
#include "reports/result.h"

enum { MOST_REFINEMENTS = 6 };

typedef struct {
    json_t *result;
    bool quick;
    int refine;
    bool skipping; /* the present part does no work, and its checks are marked skipped */
    const struct guest *guest; /* the plug-in's method that is being tried, or NULL */
} trial;

typedef struct {
    const char *name, *question, *setup;
    void (*run)(trial *t);
    void (*host)(trial *t); /* unless NULL, tries the trial's guest: see cases/kit/guest.h */
    unsigned shuns;         /* the kinds of guest that it has nothing to say about */
} verification_case;

typedef enum { ALWAYS, UNLESS_QUICK } effort;

/* Begins a part of the case. */
void trial_part(trial *t, effort when);

/* Records an error: the guest's, if there is one. */
void trial_error(trial *t, const char *cause);

/* Ends the case, and its process, with an error. What it has found so far is kept. */
_Noreturn void trial_abandon(trial *t, const char *cause);

/* The same, unless the status is FLEXY_OK. */
void trial_require(trial *t, flexy_status status, const flexy_error *error);

/* Zeroed memory, or the end of the case. */
__attribute__((returns_nonnull)) void *trial_allocate(trial *t, size_t count, size_t size);

/* The interval comes from theory or a source, which the reason names. NaN lies in none. */
void check_within(trial *t, const char *name, double value, double low, double high,
                  const char *reason);
void check_below(trial *t, const char *name, double value, double most, const char *reason);
void check_near(trial *t, const char *name, double value, double expected, double relative,
                const char *reason);

/* Checks of behaviour only, for where theory says that something happens but not by how much. The
 * report counts them apart. Since any large value passes check_above, it is always one. */
void check_behaviour(trial *t, const char *name, double value, double low, double high,
                     const char *reason);
void check_above(trial *t, const char *name, double value, double least, const char *reason);

/* Records a value for the verdict on a claim, without checking it. Nothing in a skipped part. */
void trial_measure(trial *t, const char *name, double value);

/* Left out when the part is skipped. */
#define FINDING(t, ...) ((t)->skipping ? (void)0 : result_finding((t)->result, __VA_ARGS__))

/* The larger, or NaN if either is; fmax would hide it. */
static inline double larger(double a, double b) {
    return a > b || a != a ? a : b;
}

/* A formatted string that lasts to the end of the statement. */
typedef struct {
    char text[512];
} phrase;

__attribute__((format(printf, 1, 2))) phrase phrase_of(const char *format, ...);
#define TEXT(...) (phrase_of(__VA_ARGS__).text)

#endif
