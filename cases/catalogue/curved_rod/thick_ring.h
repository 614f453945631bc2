/* The part of the case `curved-rod` that tries each second derivative on Lame's ring. */
#ifndef CASES_THICK_RING_H
#define CASES_THICK_RING_H

#include "cases/harness/case_run.h"

void thick_ring(case_run *t);

#endif
