/* Sums up what the cases have found of each plug-in. */
#ifndef CASES_PLUGIN_VERDICT_H
#define CASES_PLUGIN_VERDICT_H

#include "cases/harness/case_run.h"

/* Whether any of the results has a check of that plug-in, skipped or not. */
bool plugin_was_checked(const json_t *results, const struct plugin_method *one);

/* Writes the result that sums up the plug-ins among all those stored, and puts it with them.
 * Returns it; NULL where there has been no plug-in. */
json_t *plugins_sum_up(json_t *stored);

/* For the terminal: each loaded plug-in's properties in these results, and where it fails. */
void plugins_print_verdicts(FILE *out, const json_t *results);

#endif
