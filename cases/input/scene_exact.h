/* A scene's exact field, and the norms of an error against it. See exact.md. */
#ifndef CASES_SCENE_EXACT_H
#define CASES_SCENE_EXACT_H

#include "cases/input/derivatives.h"

typedef struct exact_field {
    int dim;
    const differentiable *component[3];
    bool is_ramped; /* statics multiplies it by t, which it does not mention */
    bool is_manufactured;
    flexy_field displacement; /* the same field, for the library */
    size_t first_column;      /* of the three errors */
    const datum *written;
} exact_field;

/* From a list of formulas in x, y, z and t. It explains a failure. */
bool read_exact_field(algebra *known, const datum *list, bool is_static, exact_field *field);

/* gradient[i][j] is du_i/dX_j, and `rate` is its derivative in time. */
typedef struct {
    double u[3], velocity[3], acceleration[3], gradient[3][3], rate[3][3];
} exact_sample;

/* Exact to round-off. A static scene ends at t = 1. */
exact_sample exact_at(const exact_field *field, const double X[3], double time);

/* The root mean square of a vector field, that of its gradient, and its greatest length. */
enum { NORM_L2, NORM_H1, NORM_MAX, NORMS };
extern const char *const ERROR_COLUMNS[NORMS];

/* Start from zeros, and add every quadrature point; then every node, with no volume. */
typedef struct {
    double volume, error[NORMS], field[NORMS];
} error_sums;

/* `gradient` is row by row, and may be NULL where there is no volume. */
void error_add(error_sums *sums, double volume, const exact_sample *exact, const double u[3],
               const double *gradient);

/* The exact field's own norms. */
void field_norms(const error_sums *sums, double norms[NORMS]);

/* Each error over the exact field's norm. Where that has all but vanished, it is over `greatest`,
 * the field's greatest norms in the run, which may be NULL. `length` is the body's size, by which a
 * field that has no gradient, or is zero, is given a scale. */
void relative_errors(const error_sums *sums, const double *greatest, double length,
                     double errors[NORMS]);

#endif
