/* Where things lie in the mesh: for the user's functions, and for messages. */
#ifndef FX_LOCATION_H
#define FX_LOCATION_H

#include "mesh/mesh.h"

flexy_point fx_node_point(const fx_mesh *mesh, size_t node, double time);

/* The point at a rest position of a mesh that has no lattice. */
flexy_point fx_point_of(const fx_mesh *mesh, vector rest, double time);

/* The point at an element's reference coordinates. `jacobian` may be NULL. */
flexy_point fx_point_within(const fx_mesh *mesh, const fx_part *part, const double at[3],
                            tensor *jacobian);

/* Whether the element holds that rest position. If so, it fixes all of the part's coordinates. */
bool fx_locate(const fx_mesh *mesh, vector X, fx_part *part);

static inline vector fx_field_at(const flexy_field *field, const flexy_point *point) {
    if (!field->function)
        return vector_at(field->constant, 3, 0);
    vector value = {{0}};
    field->function(point, field->context, value.v);
    return value;
}

/* "u = 0.5, v = 1" on a mapped box, and "x = 2, y = 0.1" on any other mesh. */
typedef struct {
    char text[64];
} fx_location;

fx_location fx_name_point(const fx_mesh *mesh, flexy_point point);
fx_location fx_name_node(const fx_mesh *mesh, size_t node);

/* The node of one component of a nodal vector. */
fx_location fx_name_dof(const fx_mesh *mesh, size_t dof);

#endif
