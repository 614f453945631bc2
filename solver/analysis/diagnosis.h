/* Why statics cannot get past its last equilibrium, which must be the state. */
#ifndef FX_DIAGNOSIS_H
#define FX_DIAGNOSIS_H

#include "model/state.h"

/* How far the tangent is from differences of the force along a direction, relatively; 0 where that
 * is within their noise. `space` is three nodal vectors. */
double fx_tangent_error(flexy_state *state, const double *direction, double *space);

/* About the share by which a plug-in's noise, through the differences that make its tangent, may
 * change a critical load that strains the body that much. */
double fx_noise_in_critical_load(const flexy_model *model, double strain);

/* Warns if that is too much. */
void fx_warn_of_noise(flexy_state *state, double strain);

/* The least stiffness that the law has left at any point, as a share of its shear modulus. */
typedef struct {
    double stiffness, stretch; /* and the least principal stretch there */
    size_t point;
} fx_weakest;

fx_weakest fx_find_weakest(flexy_state *state);

#endif
