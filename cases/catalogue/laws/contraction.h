/* The parts of the case `laws` that concern Poisson's ratio. */
#ifndef CASES_CONTRACTION_H
#define CASES_CONTRACTION_H

#include "cases/harness/case_run.h"
#include "cases/harness/method_list.h"

/* The ratio that each law and baseline gives, beside the one that is asked for. */
void poisson_ratios(case_run *t, const method_list *laws);

/* How each scheme stiffens as the ratio nears 0.5. */
void locking(case_run *t);

#endif
