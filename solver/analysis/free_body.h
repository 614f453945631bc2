/* Statics of the pieces that the supports leave free to move. */
#ifndef FX_FREE_BODY_H
#define FX_FREE_BODY_H

#include "analysis/newton.h"

/* Fails if the loads on a piece have a resultant along which nothing holds it. */
flexy_status fx_require_anchored(fx_newton *newton, flexy_error *error);

/* Brings each near to where it will lie, and returns whether there is any. `is_damped` is set if
 * one can swing or fall. */
bool fx_place_free_pieces(fx_newton *newton, bool *is_damped);

/* Fills newton->rigid with the motions that neither a support nor contact with a floor prevents.
 * Returns their number. */
int fx_find_free_modes(const fx_newton *newton);

/* Along a mode that the residual does not push, an update is only magnified round-off. The second
 * takes all of the modes out of an update, keeps the amounts of those that are pushed, and returns
 * how far they move. */
void fx_find_pushed_modes(const fx_newton *newton, const double *residual, double load);
double fx_split_free_modes(const fx_newton *newton, double *update);

#endif
