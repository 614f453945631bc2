/* The part of the case `conservation` that sums the internal forces of the nodal schemes. */
#ifndef CASES_IMBALANCE_H
#define CASES_IMBALANCE_H

#include "cases/harness/case_run.h"

void force_imbalance(case_run *t);

#endif
