/* A place of the body, resolved to parts of elements and to their nodes. */
#ifndef FX_PLACE_H
#define FX_PLACE_H

#include "mesh/mesh.h"

typedef struct {
    const fx_mesh *mesh;
    int dim; /* of its parts */
    size_t count, node_count;
    const fx_part *parts;   /* NULL for the whole body */
    const int *nodes;       /* the same; ascending, and only where FX_ON_NODES asked for them */
    const flexy_place *box; /* the box coordinates that name it, or NULL */
} fx_place;

/* A load or a support must lie on nodes. A probe may lie anywhere, and takes the mean of the
 * elements on both sides; for a field that repeats, across a periodic seam too. */
typedef enum { FX_ON_NODES, FX_BOTH_SIDES, FX_ACROSS_SEAMS } fx_place_use;

typedef struct {
    const flexy_place *box;
    const flexy_selection *selection; /* may be NULL */
    fx_place_use use;
    const char *subject; /* names the place in an error */
} fx_place_request;

flexy_status fx_place_resolve(const fx_mesh *mesh, fx_pool *pool, fx_place_request asked,
                              fx_place *place, flexy_error *error);

fx_place fx_whole_body(const fx_mesh *mesh);

/* All outer facets, without the periodic faces. Check the pool after. */
fx_place fx_outer_boundary(const fx_mesh *mesh, fx_pool *pool);

static inline fx_part fx_place_part(const fx_place *place, size_t k) {
    return place->parts ? place->parts[k] : fx_element_part(place->mesh, k);
}

static inline size_t fx_place_node(const fx_place *place, size_t k) {
    return place->nodes ? (size_t)place->nodes[k] : k;
}

/* How many nodal points each of its parts has. */
size_t fx_points_each(const fx_place *place);

/* The point at those fractions of the place's extent. */
flexy_point fx_place_point(const fx_place *place, const double fraction[3]);

/* Fails unless it is made of outer facets. `what` is the load that needs them. */
flexy_status fx_place_require_surface(const fx_place *place, const char *what, const char *subject,
                                      flexy_error *error);

/* A facet's outward area per unit of the reference element, where the Jacobian is as given. */
vector fx_facet_area(const fx_mesh *mesh, const fx_part *facet, tensor G);

/* Length, area or volume per unit of the part's free reference coordinates; 1 at a point. */
double fx_part_measure(const fx_part *part, tensor G);

/* Roughly how many such elements would span the body along one of its reference axes. */
double fx_elements_across(const fx_mesh *mesh, const fx_part *part, int axis);

#endif
