/* Stress, strain and rotation at the grid's samples, from which probes interpolate. */
#ifndef FX_FIELDS_H
#define FX_FIELDS_H

#include "law/sheet.h"
#include "model/state.h"

/* The thickness is 1 unless the body is an isotropic one in plane stress. */
fx_sheet fx_sheet_of(const flexy_model *model, tensor H, tensor R);

/* One tensor a sample, taken from the pool; NULL if that fails. */
tensor *fx_sample_field(const flexy_state *state, flexy_quantity quantity, fx_pool *pool);

#endif
