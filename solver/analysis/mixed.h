/* Newton's method in mixed form. An update turns a point only to first order, and so stretches it
 * by half the angle squared. In a thin body that false stress swamps the true one, and spoils the
 * next tangent. So each point keeps a gradient of its own, which takes the update's strain as it
 * is and its spin as a true rotation, and the stress is linearised about that. The two gradients
 * differ by the square of the update, so the order and the answer are still Newton's. */
#ifndef FX_MIXED_H
#define FX_MIXED_H

#include "model/state.h"

typedef struct {
    tensor *own; /* each point's H; NULL where the method cannot be mixed */
    tensor *gap; /* the displacement's gradient, less that */
} fx_mixed;

/* Check the pool after. */
fx_mixed fx_mixed_make(fx_pool *pool, const flexy_model *model);

/* Gives each point the displacement's gradient. */
void fx_mixed_start(const fx_mixed *mixed, flexy_state *state);

/* Moves the points' gradients after the displacement's. Returns the largest entry of a gap. */
double fx_mixed_follow(const fx_mixed *mixed, flexy_state *state);

#endif
