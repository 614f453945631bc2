/* The numbers that `expect` and `study` take from a run, and what a setting does to them. */
#ifndef CASES_QUANTITY_H
#define CASES_QUANTITY_H

#include "cases/input/scene.h"
#include "reports/text.h"

/* NULL for a column of no probe: an error against the exact field, or a mode's frequency. */
const probe *probe_of_column(const scene *of, size_t column);

/* Whether it holds a probe's later columns, which follow the first columns of all probes. */
bool is_continuation(const scene *of, const probe *p);

/* Fails unless the block is one of named items, and within their limit. */
bool require_named(const datum *block, const char *example);

/* As in tip.y, tip.y@0.5, tip.y.mean or tip.y.mean@2..5: times are named unless they are the whole
 * run's, and so is a stage but the last, as in pull:tip.y. */
phrase quantity_name(const scene *of, const expectation *taken);

/* Reads such a name, and explains a failure. The value is NaN. */
bool read_quantity(scene *s, const char *name, position at, expectation *taken);

/* For a scene that was opened with settings and `is_unjudged`: reads those expectations that it can
 * still measure. One that a setting may have outdated has NaN for its value. */
bool read_lasting_expectations(scene *s);

/* Of two roles that one parameter has, the later counts. */
typedef enum {
    SETS_NOTHING,
    SETS_INTEGRATION, /* how time or load is stepped through */
    SETS_METHOD,
    SETS_LAW,
    SETS_DEGREE,
    SETS_GRID,
    SETS_TOLERANCE,
    SETS_STEP,
    SETS_PROBLEM
} setting_role;

/* The stage that a key such as analysis.ring.step names, or nothing; `plain` is the key without. */
phrase stage_in_key(const char *key, phrase *plain);

/* Of a dotted key. */
setting_role role_of_key(const char *key);

/* Of a dotted key, or of a parameter, which has the role of the keys that use it. */
setting_role role_of_setting(const scene *of, const char *key);

/* Whether settings have changed the problem since the expectation's value was written, in a way
 * that its formula does not follow. `probe_name` may be NULL. */
bool is_outdated(const scene *of, const datum *value, const char *probe_name);

#endif
