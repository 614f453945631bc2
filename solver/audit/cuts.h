#ifndef FX_CUTS_H
#define FX_CUTS_H

#include "model/state.h"

/* Warns where the mesh cannot follow what the problem asks: the edge of a material, a support or a
 * load that cuts through cells, and a roller on facets. */
void fx_warn_of_cut_cells(flexy_state *state);

#endif
