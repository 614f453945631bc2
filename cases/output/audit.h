/* A run's warnings and balances, as parts of a result. */
#ifndef CASES_AUDIT_H
#define CASES_AUDIT_H

#include "flexy/flexy.h"
#include "reports/result.h"

/* The state's warnings, as a new array of {kind, time, message}. */
json_t *audit_warnings(const flexy_state *state);

/* Adds such an array to the result's table `warnings`, and counts them in its "warnings". Each
 * message starts with `subject` and a colon, unless that is empty. */
void audit_note_warnings(json_t *result, const char *subject, const json_t *warnings);

/* Adds the warnings of a finished or failed run, and its rows of the table `balances`. */
void audit_note_run(json_t *result, const char *subject, const flexy_state *state, int dim);

/* Whether `--strict` would fail the result. */
bool audit_has_warnings(const json_t *result);

#endif
