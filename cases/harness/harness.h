/* All that a case usually needs. */
#ifndef CASES_HARNESS_H
#define CASES_HARNESS_H

#include "cases/harness/bodies.h"
#include "cases/harness/plugin_checks.h"
#include "cases/harness/refinement.h"
#include "cases/harness/sketch.h"
#include "cases/harness/test_body.h"
#include "reports/table.h"

#include <math.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const double DEGREES = 180 / M_PI;
static const char THROUGH_DEPTH[] = "Cells through the depth, n";

#endif
