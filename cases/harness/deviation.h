/* How far a result is from what it should be, with the place and both values in words. */
#ifndef CASES_DEVIATION_H
#define CASES_DEVIATION_H

#include "cases/harness/test_body.h"

typedef struct {
    double size;
    phrase where;
} deviation;

/* The larger; NaN is the largest. */
deviation worse_deviation(deviation a, deviation b);

/* The same, relative to a scale. */
deviation relative_deviation(deviation whole, double scale);

/* The same, after some words on the circumstances. */
deviation deviation_when(deviation bare, const char *when);

/* At the component that differs the most. `what` names the quantity, as "the force" or "P" does.
 * For nodal vectors NULL stands for zeros. Of a tensor, 2D compares only the plane. */
deviation nodal_deviation(const test_body *body, const char *what, const double *found,
                          const double *expected);
deviation tensor_deviation(int dim, const char *what, const double *found, const double *expected);

/* "[1 0.5; 0 1]", row by row. */
phrase tensor_words(int dim, const double *A);

/* "is 1.001, and should be 1", with enough digits to tell them apart. */
phrase both_values(double found, double expected);

#endif
