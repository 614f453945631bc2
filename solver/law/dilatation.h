/* Most laws hold lambda only in a term (lambda / 2) theta^2, where theta is a measure of the change
 * of volume. Its stress is lambda theta G. */
#ifndef FX_DILATATION_H
#define FX_DILATATION_H

#include "flexy/method.h"
#include "math/tensor.h"

typedef struct {
    double (*value)(tensor H, tensor R);
    tensor (*gradient)(tensor H, tensor R);              /* G: theta's, with R held */
    tensor (*variation)(tensor H, tensor dH, tensor dR); /* of G */
    bool is_aligned;                                     /* theta also changes by dR : F */
} fx_dilatation;

/* NULL for a law that has no such term, and for one of the user's own. */
const fx_dilatation *fx_dilatation_of(const flexy_law *law);

#endif
