/* What a sequence of refinements says. Levels run from the coarsest to the finest. */
#ifndef CASES_CONVERGENCE_H
#define CASES_CONVERGENCE_H

#include <stddef.h>

typedef enum { MONOTONE, OSCILLATING, DIVERGING, STALLED, ROUND_OFF, UNDETERMINED } behaviour;

/* An order nearer to zero than this is no trend at all. */
static const double STALLED_ORDER = 0.25;

/* Roache's, for three levels in the asymptotic range. */
static const double SAFETY_FACTOR = 1.25;

/* What cannot be said is NaN. */
typedef struct {
    behaviour behaviour;
    double order; /* negative where the error grows */
    double extrapolated;
    double gci; /* Roache's grid convergence index of the finest level, as a fraction */
} convergence;

/* For errors, which should tend to zero. Judged on the finest levels above `round_off`. */
convergence converge_to_zero(size_t levels, const double *h, const double *error, double round_off);

/* For values that should tend to an unknown limit; changes below `round_off` count as none.
 * It takes three levels or more, whose ratios may be uneven. */
convergence converge_to_limit(size_t levels, const double *h, const double *value,
                              double round_off);

/* The order of values that swing about their limit, from the three levels at `h` and `value`, by
 * the formula of Celik et al. (2008). It is negative where the swings grow. */
double swing_order(const double *h, const double *value);

const char *behaviour_name(behaviour kind);

#endif
