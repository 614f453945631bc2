/* The bar of the case `loads`: of uneven density, on curved and uneven cells. */
#ifndef CASES_GRADED_BAR_H
#define CASES_GRADED_BAR_H

#include "cases/harness/bodies.h"
#include "cases/harness/case_run.h"
#include "reference/loaded.h"

static const graded_bar BAR = {.length = 1.7, .young = 2.1, .density = 3.2, .taper = 0.35};
static const box_shape BAR_SHAPE = {{0, -0.2, 0.1}, {1.7, 0.5, 0.7}};

flexy_problem bar_problem(const variant *scheme, cells grid);

/* Its length along an axis; 1 across a 2D bar's plane. */
double bar_side(int a, int dim);

/* The part of the case in which a moving support, and then a timed load, keep it vibrating. */
void vibrate_bar(case_run *t);

#endif
