/* Runs each plug-in through the cases that apply to it. */
#ifndef CASES_PLUGIN_RUNS_H
#define CASES_PLUGIN_RUNS_H

#include "cases/harness/case_run.h"

/* Whether the case applies to that plug-in, or with NULL any. */
bool case_tests_plugin(const verification_case *written, const struct plugin_method *one);

/* After any of the case's own work. Each plug-in has a process of its own, so that a crash costs
 * neither the case's results nor another plug-in's. */
void test_plugins(case_run *t, const verification_case *written);

#endif
