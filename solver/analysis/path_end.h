/* The ends that a path is given: a factor, and the zero of the caller's function. */
#ifndef FX_PATH_END_H
#define FX_PATH_END_H

#include "analysis/arc.h"

enum { FX_ENDS = 2 };

/* How far a point is from each; NaN for one that is not given. */
typedef struct {
    double to[FX_ENDS];
} fx_gaps;

/* It puts the state there. */
fx_gaps fx_gaps_at(const fx_continuation *path, const double *x);

/* If the arc passes an end, this moves its far point back to that, and sets `has_ended`. The point
 * must then be examined again. It fails if the arc seems to pass one and come back. */
flexy_status fx_stop_at_end(fx_arc *arc, fx_gaps from, bool *has_ended, flexy_error *error);

#endif
