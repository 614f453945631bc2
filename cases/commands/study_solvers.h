/* Outside solvers in a study, beside Flexy's own runs. */
#ifndef CASES_STUDY_SOLVERS_H
#define CASES_STUDY_SOLVERS_H

#include "cases/commands/sweep.h"
#include "cases/harness/outside/solver.h"
#include "cases/output/study_results.h"

typedef struct {
    const char *commands[MOST_SOLVERS];
    outside_solver each[MOST_SOLVERS];
    int count;
} solver_list;

/* Takes --solver's argument. */
bool solvers_add(solver_list *solvers, const char *command);

/* Opens them, and gives the plan a first key, `solver`. Each gets Flexy's variants less the
 * settings that do not reach it, and less those that it cannot do. Explains a failure. */
bool solvers_join(solver_list *solvers, sweep *plan, const scene *first, double time_limit);

/* NULL for a run of Flexy's. */
const outside_solver *solver_of_run(const solver_list *solvers, const sweep *plan, size_t run);

/* sweep_scene(), as the run's solver is to have it. */
scene *solvers_scene(const solver_list *solvers, const sweep *plan, size_t run);

/* Makes a run, `repeats` times over. The folder of a problem that a solver fails stays in `folder`.
 */
void solvers_measure(const outside_solver *solver, const char *folder, const json_t *results,
                     json_t *entry, scene *of, int repeats);

#endif
