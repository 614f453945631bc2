/* Calls a plug-in's law at single points, so that a fault can be traced to one F and one entry. */
#ifndef CASES_PLUGIN_LAW_H
#define CASES_PLUGIN_LAW_H

#include "cases/harness/case_run.h"

/* Holds its stress to its energy's differences, and its variation to its stress's, at some F that
 * are sound, or else inverted. A law may be NaN at the latter. */
void check_law_derivatives(case_run *t, int dim, bool inverted);

/* A variation cannot be exact where the stress jumps, as it does at det F = 0 under |det F|. */
void check_law_continuity(case_run *t, int dim);

#endif
