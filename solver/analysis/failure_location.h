#ifndef FX_FAILURE_LOCATION_H
#define FX_FAILURE_LOCATION_H

#include "model/state.h"

/* Where a state has gone wrong: the first node whose motion or force is not finite, or else the one
 * under the greatest force. It overwrites scratch.net_force. */
fx_location fx_failure_location(flexy_state *state);

#endif
