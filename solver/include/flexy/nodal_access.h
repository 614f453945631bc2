/* Loads and supports as nodal vectors, for Flexy's own programs. Neither installed nor promised. */
#ifndef FLEXY_NODAL_ACCESS_H
#define FLEXY_NODAL_ACCESS_H

#include "flexy/model.h"

/* A load given as nodal forces, which it adds to `force`. In statics the time is the load factor.
 * Add it before any state is made; the context must outlive the model. */
typedef void flexy_nodal_load(double time, void *context, double *force);
flexy_status flexy_add_nodal_load(flexy_model *model, flexy_nodal_load *load, void *context,
                                  flexy_error *error);

/* Leaves of a nodal vector only its part along the directions that supports hold at that time. */
void flexy_keep_held(const flexy_model *model, double time, double *nodal);

/* Sets the clock, or the load factor, and puts the held components where the supports then are. */
void flexy_set_time(flexy_state *state, double time, bool is_static);

/* Statics then starts each step from this displacement at the step's time, and takes the
 * equilibrium that it finds from there, stable or not. The field must outlive the state. */
void flexy_set_predictor(flexy_state *state, const flexy_field *displacement);

#endif
