/* The rigid motions that the supports leave free, such as the swing of a body on one pin. */
#ifndef FX_RIGID_H
#define FX_RIGID_H

#include "model/state.h"

/* The velocity shift + turn x (x - centre). */
typedef struct {
    vector shift, turn;
} fx_twist;

/* Those of one piece. */
typedef struct {
    const fx_piece *piece;
    int count;
    vector centre;
    fx_twist mode[6];  /* orthonormal in the mass */
    double amount[6];  /* of each in an update */
    bool is_pushed[6]; /* by more than round-off */
} fx_rigid_modes;

/* About the present shape; or, if nothing is aligned, about the rest shape. */
fx_rigid_modes fx_find_rigid_modes(const flexy_state *state, const fx_piece *piece,
                                   const bool *constrained);

/* Of all the pieces. */
int fx_count_rigid_modes(const flexy_state *state, const bool *constrained);

#define FX_EACH_PIECE(piece, mesh)                                                                 \
    for (const fx_piece *(piece) = (mesh)->pieces; (piece) < (mesh)->pieces + (mesh)->piece_count; \
         (piece)++)

vector fx_rigid_velocity(const flexy_state *state, const fx_rigid_modes *rigid, int mode,
                         size_t node);

/* The power of nodal forces along one of the modes. */
double fx_rigid_power(const flexy_state *state, const fx_rigid_modes *rigid, int mode,
                      const double *f);

/* Splits an update: takes out its amount of each mode. */
void fx_rigid_split(const flexy_state *state, fx_rigid_modes *rigid, double *update);

/* Moves the piece by those amounts: a finite rotation, which strains nothing. */
void fx_rigid_move(flexy_state *state, const fx_rigid_modes *rigid);

#endif
