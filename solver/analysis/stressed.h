/* The geometric stiffness of a scheme that has no stress to make it from. Two copies of the body
 * have their rest shapes moved, each way along a displacement, and are then put back in the true
 * one. They differ in their stress and not in their shape, and so do their tangents. */
#ifndef FX_STRESSED_H
#define FX_STRESSED_H

#include "model/tangent.h"

typedef struct {
    flexy_model *model[2];
    flexy_state *state[2]; /* NULL if the stress stiffens nothing */
    fx_tangent tangent[2];
    double step;            /* the multiple of the displacement */
    double greatest_strain; /* of the displacement, between any two nodes of an element */
} fx_stressed_copies;

/* For the stress of a linear solution u, on a state at rest or at its stage's start. Start from a
 * zeroed one. */
flexy_status fx_stress_copies(fx_stressed_copies *copies, flexy_state *state, const double *u,
                              flexy_error *error);
void fx_stressed_copies_free(fx_stressed_copies *copies);

/* Adds a multiple of the stiffness that the stress gives. */
void fx_add_stress_stiffness(const fx_stressed_copies *copies, double multiple,
                             const fx_matrix *into);

#endif
