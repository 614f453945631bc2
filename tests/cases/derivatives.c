#include "cases/input/derivatives.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

/* Between them they use every function and operator. */
static const char *const FORMULAS[] = {
    "sin(x*t) + cos(y + t^2)*tan(z*t) - x/(y + t)",
    "asin(x*t) + acos(y*t)*atan(z + t) + atan2(x*t, y - t^2)",
    "sinh(x*t)*cosh(y*t) + tanh(z*t) + asinh(x + t) + acosh(1 + y*t) + atanh(z*t)",
    "exp(x*t) + log(y + t)*ln(z + t) + log2(x + t) + log10(y*t) + sqrt(x + t*z)",
    "abs(x*t - 0.9)*sign(y - 1) + rint(3*z)*t*x + floor(5*x)*y*t + ceil(2*y)*t^2",
    "min(x*t, y, z + t) + max(x, y*t^2) + hypot(x*t, y + t) + mod(3*x*t + 1, y + t)",
    "pow(x + t, y*t) + (x - 1)^3*t - -y^2 + 2^-x*t + x^t^z - 2*-z",
    "0.1 < x < 0.9 && y >= 0.2 || z == 1 ? x*t^2 : y != 0 ? z*t : 1",
    "x > 0.9 ? 1 : y <= 0.1 ? 2 : (z < 1)*x*y*z*t^3 - x - y - z/t/2 + +pi"};

/* muparser's, at a point moved along up to two of the four variables. */
static double value_at(const flexy_field *field, int a, double da, int b, double db) {
    double at[4] = {0.31, 0.47, 0.59, 0.73}, value[3];
    at[a] += da;
    at[b] += db;
    field->function(&(flexy_point){.rest = {at[0], at[1], at[2]}, .time = at[3]}, field->context,
                    value);
    return value[0];
}

static double second_difference(const flexy_field *field, int a) {
    const double h = 5e-5;
    return (value_at(field, a, h, 3, h) - value_at(field, a, h, 3, -h) -
            value_at(field, a, -h, 3, h) + value_at(field, a, -h, 3, -h)) /
           (4 * h * h);
}

TEST_EACH(derivatives_are_those_of_the_formula, LENGTH(FORMULAS)) {
    document store = {0};
    algebra *known = document_take(&store, 1, sizeof *known);
    *known = (algebra){&store, 3};
    const datum text = {SCALAR, .text = FORMULAS[_i], .at = {"test"}};
    flexy_field field;
    ck_assert(read_scalar(known, &text, SEES_ALL, &field));
    const jet f =
        differentiate(read_differentiable(known, &text), (double[]){0.31, 0.47, 0.59}, 0.73);
    ASSERT_NEAR(f.value, value_at(&field, 0, 0, 0, 0), 1e-14);
    for (int a = 0; a < 4; a++) {
        ASSERT_NEAR(a < 3 ? f.x[a] : f.t,
                    (value_at(&field, a, 1e-6, 0, 0) - value_at(&field, a, -1e-6, 0, 0)) / 2e-6,
                    1e-8);
        ASSERT_NEAR(a < 3 ? f.xt[a] : f.tt, second_difference(&field, a), 1e-5);
    }
    algebra_free(known);
    document_free(&store);
}
