/* The part of the audit that statics and motion share: forces, moments, inversion and round-off. */
#ifndef FX_BALANCE_H
#define FX_BALANCE_H

#include "model/state.h"

void fx_balance_begin(flexy_state *state);

/* Takes the state's forces and its stored energy into the balance, and warns of an inverted point.
 * It overwrites the scratch vectors. */
void fx_balance_take(flexy_state *state, fx_strain strain);

/* Warns of what was out of balance over the whole solve. */
void fx_balance_judge(flexy_state *state);

#endif
