/* What Green's strain costs beside the aligned linear one, in conditioning, counted work and time.
 */
#ifndef CASES_LAW_COST_H
#define CASES_LAW_COST_H

#include "cases/harness/case_run.h"

/* Adds the tables, figure and checks whose names begin with "cost". */
void compare_cost(case_run *t);

#endif
