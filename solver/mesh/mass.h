#ifndef FX_MASS_H
#define FX_MASS_H

#include "mesh/mesh.h"

/* Gives a grid that has its volumes its nodal and total mass. */
flexy_status fx_find_masses(fx_mesh *mesh, const flexy_material *material, flexy_error *error);

#endif
