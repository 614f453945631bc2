/* Runs each plug-in through the cases that apply to it, and sums up what was found. */
#ifndef CASES_PLUGIN_RUNS_H
#define CASES_PLUGIN_RUNS_H

#include "cases/harness/case_run.h"

/* Whether the case applies to that plug-in, or with NULL any. */
bool case_tests_plugin(const verification_case *written, const struct plugin_method *one);

/* After the case's own work. Each plug-in has a process of its own, so that a crash costs neither
 * the case's results nor another plug-in's. */
void test_plugins(case_run *t, const verification_case *written);

/* Whether any of the results has a check of that plug-in, skipped or not. */
bool plugin_was_checked(const json_t *results, const struct plugin_method *one);

/* Writes the result that sums up the plug-ins among all those stored, and puts it with them.
 * Returns it; NULL where there has been no plug-in. */
json_t *plugins_sum_up(json_t *stored);

#endif
