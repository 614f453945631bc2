/* A place of the body, resolved to parts of elements and to their nodes. */
#ifndef FX_PLACE_H
#define FX_PLACE_H

#include "mesh/nodal_rule.h"

typedef struct {
    const fx_mesh *mesh;
    int dim; /* that of its parts, unless their samples make a section of them */
    size_t count, node_count;
    size_t point_count;     /* the parts' nodes, with repeats */
    const fx_part *parts;   /* NULL for the whole body */
    const int *nodes;       /* the same; ascending, and not for a probe */
    const flexy_place *box; /* the box coordinates that alone name it, or NULL */
    bool is_sampled;        /* some part is */
    double missed; /* the share of it that may be left out, where its edge cuts through cells */
    bool was_interface; /* it lay between materials, and now has only the first one's side */
} fx_place;

typedef enum {
    FX_HELD,    /* nodes */
    FX_LOADED,  /* anywhere, though box coordinates must lie on cell boundaries */
    FX_PROBED,  /* anywhere, with the elements on all sides */
    FX_STRESSED /* the same, across a periodic seam too, but within one material */
} fx_place_use;

/* What a place should be made of, where it could be read in several ways. */
typedef enum { FX_ANY_PARTS, FX_FACETS, FX_CELLS } fx_wanted_parts;

typedef struct {
    const flexy_place *box;
    const flexy_selection *selection; /* may be NULL */
    fx_place_use use;
    const char *subject; /* names the place in an error */
    fx_wanted_parts wanted;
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

bool fx_place_has_node(const fx_place *place, size_t node);

static inline size_t fx_part_node_count(const fx_part *part) {
    return flexy_shape_nodes(fx_part_shape(part), part->block->degree);
}

/* The point at those fractions of the place's extent. */
flexy_point fx_place_point(const fx_place *place, const double fraction[3]);

/* Fails unless it is made of outer facets. `what` is the load that needs them. */
flexy_status fx_place_require_surface(const fx_place *place, const char *what, const char *subject,
                                      flexy_error *error);

#endif
