/* A long load step can cross a whole snap, and still end near its prediction. */
#ifndef FX_SOFTENING_H
#define FX_SOFTENING_H

#include "analysis/newton.h"

typedef struct {
    fx_instant instant;
    const double *u;
    const double *predicted; /* the tangent's update from there, for the whole step */
} fx_step_start;

/* Whether the body softened so fast, as the step began, that a parabola would peak below the step's
 * load. The state is at the step's end, and is left there; so are the factors, if the answer is no.
 * `space` is four nodal vectors. */
bool fx_may_hide_a_limit(fx_newton *newton, fx_step_start start, double *space);

#endif
