/* What `order` and `study` say of a user's refinements: the order, whether to trust it, and an
 * error band. cases/convergence.md gives the rules, and how often the band holds. */
#ifndef CASES_ESTIMATE_H
#define CASES_ESTIMATE_H

#include "cases/output/convergence.h"

#include <stdbool.h>

enum { FEWEST_LEVELS = 2 };

/* What theory allows for a smooth solution, superconvergence included. NaN if it is not known. */
typedef struct {
    double least, most;
} formal_order;

/* Finite numbers, from the coarsest level to the finest. */
typedef struct {
    size_t count;
    const double *h, *value;
    bool is_error;
    double noise;    /* a smaller error, or change of a value, counts as none */
    double rounding; /* how far printing may have moved a value */
    formal_order formal;
} refinement;

typedef struct {
    convergence found;
    double
        uncertainty; /* about the finest value: infinite if nothing bounds it, NaN for an error */
    bool is_asymptotic;
    const char *doubt; /* unless NULL, why the levels do not show convergence, whatever the order */
} estimate;

/* It takes FEWEST_LEVELS or more. */
estimate estimate_of(const refinement *levels);

#endif
