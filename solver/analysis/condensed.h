/* Buckling of a body that has free rigid motions R. K resists none of them, so each mode must have
 * R G x = 0, which settles how much of them it holds: G becomes G - G R (R G R)^-1 R G. */
#ifndef FX_CONDENSED_H
#define FX_CONDENSED_H

#include "analysis/prestress.h"

typedef struct {
    const fx_prestress *prestress;
    int count;
    double *R, *GR;    /* nodal vectors, along which R G R is diagonal */
    double *stiffness; /* that diagonal; 0 where the loads are indifferent */
    double *work;
    bool topples; /* under the least load, along one of them */
} fx_condensed;

flexy_status fx_condense(fx_condensed *condensed, const fx_prestress *prestress, fx_pool *pool,
                         flexy_error *error);

/* y = G x, so condensed */
void fx_condensed_product(const fx_condensed *condensed, const double *x, double *y);

/* Gives a mode its rigid part. False if the loads would still drive it along some motion. */
bool fx_complete_mode(const fx_condensed *condensed, double *x);

#endif
