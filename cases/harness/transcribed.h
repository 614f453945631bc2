/* What the thesis's equations, as reference/thesis.h has them, predict for a nodal scheme. */
#ifndef CASES_TRANSCRIBED_H
#define CASES_TRANSCRIBED_H

#include "cases/harness/test_body.h"
#include "reference/thesis.h"

/* Give it the problem as it was posed, so that the solver's own defaults are tested too. */
thesis_scheme transcribed_scheme(const flexy_problem *problem);

/* For each node, in the body's present state. Free it. */
node_balance *transcribed_balance(const test_body *body, const thesis_scheme *scheme);

/* The forces of that, in body->spare. */
const double *transcribed_force(test_body *body, const flexy_problem *problem);

/* The angle in radians by which a 2D body's centre of mass misses the vertical under a pin at that
 * node, as its weight tends to zero. Anticlockwise is positive. */
double transcribed_miss(const test_body *body, const thesis_scheme *scheme, size_t pin);

#endif
