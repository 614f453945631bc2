/* The tangent's product with a vector, found point by point as a force is. In a thin body it keeps
 * the digits of bending, which the assembled matrix loses beside the stiffness across the body. */
#ifndef FX_PRODUCT_H
#define FX_PRODUCT_H

#include "model/state.h"

typedef struct {
    tensor *dH, *dR;
    fx_matrix loads; /* their part, which the caller assembles; empty if no load has one */
} fx_product;

/* For a scheme that integrates stress. Check the pool after. */
fx_product fx_product_make(fx_pool *pool, const flexy_model *model);

/* y += (K + shift M) x, for the undamped K at the tensors of scratch.now. */
void fx_add_product(const flexy_state *state, const fx_product *product, double shift,
                    const double *x, double *y);

#endif
