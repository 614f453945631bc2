/* The extractors that iterate, beside the thesis's own. */
#ifndef FX_ITERATIVE_H
#define FX_ITERATIVE_H

#include "align/align.h"

extern const fx_extractor fx_higham, fx_quaternion;

#endif
