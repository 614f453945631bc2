/* With a = |F|^2, b = |cof F|^2 and J = det F, the sum t of the signed stretches is the largest
 * root of (t^2 - a)^2 - 8 J t - 4 b, and R = dt/dF. The quartic's slope there is eight times the
 * product of the stretches' pairwise sums; where that is small, digits are lost, and the SVD
 * serves. */
#ifndef FX_POLAR_H
#define FX_POLAR_H

#include "align/align.h"

/* In units of |F|^3. A rotation has 12.3. */
static const double FX_LEAST_SLOPE = 2;

/* The scalar back end's, and the others' for the lanes that they decline. */
fx_extract fx_plain_polar;

#endif
