/* What Green's strain costs beside the aligned linear one, in conditioning, counted work and time.
 */
#ifndef CASES_EXPENSE_H
#define CASES_EXPENSE_H

#include "cases/runner/trial.h"

/* Adds the tables, figure and checks whose names begin with "cost". */
void compare_expense(trial *t);

#endif
