/* The pressure of a method that projects the change of volume. Each function does nothing, or gives
 * NULL, under any other. */
#ifndef FX_PRESSURE_H
#define FX_PRESSURE_H

#include "model/state.h"

/* An update changes the volume by its square, and lambda makes of that a false pressure, which can
 * dwarf mu and spoils the next tangent. So within Newton's method the tangent takes the pressure
 * that the last update predicted, as it would if that were an unknown of its own. The residual, and
 * so the answer, stay as they are.
 *
 * A step of a motion starts from the last one's prediction; statics from the state's own pressure.
 */
void fx_begin_predicting_pressure(flexy_state *state);

/* For an update from the tangent of the last evaluation, before it is made. */
void fx_predict_pressure(flexy_state *state, const double *update);

void fx_end_predicting_pressure(flexy_state *state, bool has_converged);

/* Gives the kinematics in the scratch space the pressure about which the stress is linearised. */
void fx_set_tangent_pressure(flexy_state *state);

/* At each element's own nodes: see fx_point_number. Check the pool after. */
const double *fx_nodal_pressure(const flexy_state *state, double *young_factors, fx_pool *pool);

#endif
