#ifndef FX_DYNAMIC_OPTIONS_H
#define FX_DYNAMIC_OPTIONS_H

#include "flexy/solve.h"

/* Refuses what makes no sense for a motion from that state. */
flexy_status fx_check_dynamic_options(const flexy_state *state,
                                      const flexy_dynamic_options *options, flexy_error *error);

#endif
