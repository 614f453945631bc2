/* Stress, strain and rotation at the elements' nodes, from which probes interpolate. */
#ifndef FX_FIELDS_H
#define FX_FIELDS_H

#include "law/sheet.h"
#include "mesh/nodal_rule.h"
#include "model/state.h"

/* The thickness is 1 unless the body is an isotropic one in plane stress. */
fx_sheet fx_sheet_of(const flexy_model *model, const fx_material *material, tensor H, tensor R);

typedef struct {
    const flexy_state *state;
    flexy_quantity quantity;
    const double *young_factors;
    const tensor *R; /* of every point, where the alignment blends; otherwise each finds its own */
    const double *pressure; /* of every point, where the method projects it */
} fx_tensor_field;

/* Check the pool after. */
fx_tensor_field fx_tensor_field_of(const flexy_state *state, flexy_quantity quantity,
                                   fx_pool *pool);

tensor fx_tensor_at(const fx_tensor_field *field, const fx_nodal_point *point);

#endif
