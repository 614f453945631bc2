#ifndef CASES_CATALOGUE_H
#define CASES_CATALOGUE_H

#include "cases/harness/harness.h"

/* The cases that are written in C, in the order of the report; ends with NULL. */
const verification_case *const *catalogue_cases(void);

#endif
