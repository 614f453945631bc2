/* The part of the case `conservation` that sums the internal forces of the nodal schemes. */
#ifndef CASES_IMBALANCE_H
#define CASES_IMBALANCE_H

#include "cases/runner/trial.h"

void force_imbalance(trial *t);

#endif
