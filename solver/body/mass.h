#ifndef FX_MASS_H
#define FX_MASS_H

#include "body/grid.h"

/* Gives a grid that has its volumes its nodal and total mass. */
flexy_status fx_find_masses(fx_grid *grid, const flexy_material *material, flexy_error *error);

#endif
