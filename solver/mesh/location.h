/* Where things lie in the mesh: for the user's functions, and for messages. */
#ifndef FX_LOCATION_H
#define FX_LOCATION_H

#include "mesh/part.h"

flexy_point fx_node_point(const fx_mesh *mesh, size_t node, double time);

/* The point at a rest position of a mesh that has no lattice. */
flexy_point fx_point_of(const fx_mesh *mesh, vector rest, double time);

/* What holds at an element's reference coordinates. */
typedef struct {
    flexy_point point;
    tensor G;
    double N[FX_MAX_ELEMENT_NODES], slope[FX_MAX_ELEMENT_NODES][3];
} fx_shapes;

void fx_shapes_at(const fx_mesh *mesh, const fx_part *part, const double at[3], fx_shapes *found);

/* Only the point; and the Jacobian, unless that is NULL. */
flexy_point fx_point_within(const fx_mesh *mesh, const fx_part *part, const double at[3],
                            tensor *jacobian);

static inline flexy_point fx_centre_point(const fx_mesh *mesh, const fx_part *part) {
    const vector centre = fx_part_centre(part);
    return fx_point_within(mesh, part, centre.v, NULL);
}

/* Its length, area or volume, from the Jacobian at its centre. */
double fx_rough_measure(const fx_mesh *mesh, const fx_part *part);

/* A box that holds the whole of its element, with room for a curved side to bulge. */
void fx_part_bounds(const fx_mesh *mesh, const fx_part *part, vector *low, vector *high);

/* Whether a rest position lies within a margin of that box. */
bool fx_is_near(const fx_mesh *mesh, const fx_part *part, vector X, double margin);

/* The distance from a rest position to the part, and the reference coordinates of its nearest
 * point. From outside, that is the nearest only where it lies off the part's own rim. */
double fx_nearest(const fx_mesh *mesh, const fx_part *part, vector X, double at[3]);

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

/* "x from 0 to 2, y from -1 to 1". */
typedef struct {
    char text[128];
} fx_extent;

fx_extent fx_name_extent(const fx_mesh *mesh);

/* The node of one component of a nodal vector. */
fx_location fx_name_dof(const fx_mesh *mesh, size_t dof);

#endif
