#ifndef FX_MASS_H
#define FX_MASS_H

#include "mesh/location.h"

/* Gives a grid that has its volumes its nodal and total mass. */
flexy_status fx_find_masses(fx_mesh *mesh, const flexy_material *materials, flexy_error *error);

static inline double fx_density_at(const flexy_material *material, const flexy_point *point) {
    return material->density * fx_field_at(&material->density_factor, point).v[0];
}

#endif
