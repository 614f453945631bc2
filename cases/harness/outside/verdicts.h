/* Gathers what outside solvers' runs have answered into one result: the checks, the table of
 * properties with a column for each solver, and the figure of error against time. */
#ifndef CASES_OUTSIDE_VERDICTS_H
#define CASES_OUTSIDE_VERDICTS_H

#include "cases/harness/outside/solver.h"
#include "reports/result.h"

/* `properties` lists the rows, each with "name", "measure", "suspect" and the "subject" that
 * measures it. Each of `answers` is as in outside_run, with its "solver", "subject" and "cell". */
void present_verdicts(json_t *result, const outside_solver *solvers, int solver_count,
                      const json_t *properties, const json_t *answers);

/* Whether any of that solver's properties was judged. */
bool was_judged(const json_t *answers, int solver);

#endif
