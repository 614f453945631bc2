/* Methods of the user's own. The discretisation calls each through one wrapper, which hands it its
 * parameters and state, spares it numbers that are not finite, fills in what it lacks, and tells
 * the monitor. */
#ifndef FX_PLUGIN_H
#define FX_PLUGIN_H

#include "model/model.h"

/* Once the discretisation has its mesh and moduli. Where there is a plug-in, its method.state is
 * set. */
flexy_status fx_plugins_start(flexy_model *model, flexy_error *error);

/* Stops those that were started. */
void fx_plugins_stop(flexy_model *model);

/* Whether one of them should be called for all points at once: see flexy_expect_points. */
bool fx_plugins_take_arrays(const flexy_model *model);

#endif
