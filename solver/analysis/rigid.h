/* The rigid motions that the supports leave free, such as the swing of a body on one pin. */
#ifndef FX_RIGID_H
#define FX_RIGID_H

#include "model/state.h"

/* The velocity shift + turn x (x - centre). */
typedef struct {
    vector shift, turn;
} fx_twist;

typedef struct {
    int count;
    vector centre;
    fx_twist mode[6]; /* orthonormal in the mass */
} fx_rigid_modes;

/* About the present shape; or, if nothing is aligned, about the rest shape. */
fx_rigid_modes fx_find_rigid_modes(const flexy_state *state, const bool *constrained);

/* The power of nodal forces along one of the modes. */
double fx_rigid_power(const flexy_state *state, const fx_rigid_modes *rigid, int mode,
                      const double *f);

/* Splits an update: returns its amount of each mode, and leaves the rest. */
void fx_rigid_split(const flexy_state *state, const fx_rigid_modes *rigid, double *update,
                    double amount[6]);

/* Moves the body by those amounts: a finite rotation, which strains nothing. */
void fx_rigid_move(flexy_state *state, const fx_rigid_modes *rigid, const double amount[6]);

#endif
