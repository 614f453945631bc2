/* Runs a scene as a case, or as a part of one. */
#ifndef CASES_SCENE_CASE_H
#define CASES_SCENE_CASE_H

#include "cases/harness/case_run.h"
#include "cases/output/simulation.h"

/* A built-in scene, with settings such as "method.degree=3" that end with NULL. Free it. */
scene *scene_case_open(case_run *t, const char *name, const char *const *settings);

/* Runs it, checks its `expect` block and draws it. `part` starts the names of its checks and
 * figures, unless it is "". The watcher, which may be NULL, sees each reported step too. */
void scene_case_run(case_run *t, const scene *case_scene, const char *part,
                    simulation_watcher *watcher, void *context);

/* The check, and its row in the table that scene_case_run's expectations go in. */
void scene_case_expect(case_run *t, const char *part, const expectation *expected, double measured);

#endif
