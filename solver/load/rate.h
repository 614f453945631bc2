#ifndef FX_RATE_H
#define FX_RATE_H

#include "mesh/location.h"

/* A field's first or second derivative in time, by differences over `interval`. For the second it
 * tries shorter ones too, down to a ten-thousandth of that, and takes the most accurate. */
vector fx_field_rate(const flexy_field *field, const flexy_point *point, int derivative,
                     double interval);

#endif
