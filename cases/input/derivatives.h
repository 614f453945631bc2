/* A formula's derivatives, exact to round-off, by forward automatic differentiation. Differences
 * would lose half of the digits, and would reach across the kink between two materials. */
#ifndef CASES_DERIVATIVES_H
#define CASES_DERIVATIVES_H

#include "cases/input/formula.h"

/* A value with its derivatives by the rest position, by time, by both, and by time twice. */
typedef struct {
    double value, x[3], t, xt[3], tt;
} jet;

typedef struct differentiable differentiable;

/* A formula in x, y, z and t, which lasts as long as `known`. NULL after explaining. */
const differentiable *read_differentiable(algebra *known, const datum *v);

bool mentions_time(const differentiable *formula);

/* At a kink or a jump they are those of the branch that the formula takes. Use a formula on one
 * thread at a time. */
jet differentiate(const differentiable *formula, const double X[3], double time);

#endif
