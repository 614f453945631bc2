/* A stored result: checks, tables and descriptions of figures, as JSON. README.md gives the format.
 * Builders return borrowed references into it. */
#ifndef REPORTS_RESULT_H
#define REPORTS_RESULT_H

#include <jansson.h>
#include <stdbool.h>

enum { RESULT_FORMAT = 1 };

typedef enum { PASS, FAIL, ERROR, SKIPPED, VERDICTS } verdict;

typedef struct {
    int count[VERDICTS];
    int behaviour; /* those that passed, and test behaviour only */
} tally;

json_t *result_new(const char *name, const char *question, const char *setup);

/* Puts a paragraph before the set-up. */
void result_describe(json_t *result, const char *description);

/* Whether it was made by the build that `run` describes. */
bool result_same_build(const json_t *run, const json_t *result);

/* A sentence or two on what was found. */
__attribute__((format(printf, 2, 3))) void result_finding(json_t *result, const char *format, ...);

void result_check(json_t *result, const char *name, double value, double low, double high,
                  verdict outcome, const char *reason);

/* Marks the last check as one of behaviour only: it says that something happens, not by how much.
 */
void result_mark_behaviour(json_t *result);

/* A value that a verdict on a claim may rest on, and that no theory bounds. */
void result_measure(json_t *result, const char *name, double value);

/* Records why the case could not be finished, as a check with the verdict `error`. */
void result_error(json_t *result, const char *cause);

/* A flat result lies in the report's folder itself, not in one of its own name. */
void result_flatten(json_t *result);
const char *result_folder(const json_t *result);

/* Names a file that was written beside it, which the page then links to. */
void result_file(json_t *result, const char *name, const char *caption);

/* Drops the tables and figures that hold no data. */
void result_prune(json_t *result);

/* NULL if it is a result that this release can read; otherwise what is wrong with it. */
const char *result_fault(const json_t *result);

const char *verdict_name(verdict outcome);
verdict check_verdict(const json_t *check);
bool is_behaviour_check(const json_t *check);

/* Of one result, or of an array of them. */
tally result_tally(const json_t *results);

static inline int tally_total(tally total) {
    return total.count[PASS] + total.count[FAIL] + total.count[ERROR] + total.count[SKIPPED];
}

/* Whether a name can be a file's: letters, digits, '-', '_' and '.', a letter or digit first. */
bool is_safe_name(const char *name);

/* JSON has no infinity or NaN, so those are stored as strings. */
json_t *number_new(double x);
double number_value(const json_t *number);

/* Members, with "" or NaN for one that is missing. */
const char *text_at(const json_t *object, const char *key);
const char *text_in(const json_t *array, size_t index);
double number_at(const json_t *object, const char *key);
bool flag_at(const json_t *object, const char *key);

/* A string from bytes that need not be UTF-8, such as a path; '?' stands for those that are not. */
json_t *text_new(const char *bytes);

/* Appends a new item to the array under `key`, and returns it. */
json_t *append_to(json_t *object, const char *key, json_t *item);

/* The one of that name among its "tables" or "figures"; NULL if there is none. */
json_t *result_item(const json_t *result, const char *kind, const char *name);

#endif
