/* A run's warnings and balances, as parts of a result. */
#ifndef CASES_AUDIT_H
#define CASES_AUDIT_H

#include "cases/output/simulation.h"
#include "reports/result.h"

/* The warnings of all its stages so far, as a new array of {kind, time, message}. */
json_t *audit_warnings(const simulation *run);

/* Adds such an array to the result's table `warnings`, and counts them in its "warnings". Each
 * message starts with `subject` and a colon, unless that is empty. */
void audit_note_warnings(json_t *result, const char *subject, const json_t *warnings);

/* Adds the warnings of the stage in hand, finished or failed, and its rows of the table `balances`.
 */
void audit_note_run(json_t *result, const char *subject, const simulation *run);

/* Whether `--strict` would fail the result. */
bool audit_has_warnings(const json_t *result);

#endif
