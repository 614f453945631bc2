/* A selection's ranges and formula, as tests of points, nodes and parts. */
#ifndef FX_FILTER_H
#define FX_FILTER_H

#include "mesh/place.h"

/* x, y and z; then u, v and w. */
enum { FX_COORDINATES = 6 };

typedef struct {
    const fx_mesh *mesh;
    const flexy_selection *selection; /* NULL if it narrows nothing */
    double low[FX_COORDINATES], high[FX_COORDINATES], tolerance[FX_COORDINATES], formula_tolerance;
    unsigned ranges, values; /* a bit for each coordinate that has a range, or one value */
    const bool *is_bent;     /* for a formula: see curves.h */
    uint32_t *codes;         /* of each node, once it has been tested */
} fx_filter;

flexy_status fx_filter_make(fx_filter *filter, fx_pool *pool, const fx_mesh *mesh,
                            fx_place_request asked, flexy_error *error);

static inline double fx_coordinate(const flexy_point *point, int c) {
    return c < 3 ? point->rest[c] : point->box[c - 3];
}

static inline bool fx_names_a_point(const fx_filter *filter) {
    const unsigned all = (1U << filter->mesh->dim) - 1;
    return (filter->values & all) == all;
}

/* At the point, or within round-off of it. True where there is no formula. */
bool fx_formula_holds(const fx_filter *filter, const flexy_point *point);

bool fx_holds_point(const fx_filter *filter, const flexy_point *point);
bool fx_holds_node(const fx_filter *filter, size_t node);

/* What a part's nodes show. Each mask has a bit for each coordinate. */
typedef struct {
    bool is_apart;     /* all lie beyond one end of a range */
    bool only_touches; /* the others lie on that end */
    unsigned outside;  /* some lie beyond an end */
    unsigned astride;  /* some lie beyond each */
    bool formula_at_any, formula_at_corners, formula_at_all;
} fx_overlap;

fx_overlap fx_overlap_of(const fx_filter *filter, const fx_part *part);

/* Into how many steps each of a part's axes is divided, where a formula is sought in it. */
int fx_formula_steps(const fx_filter *filter, const fx_part *part);

/* Whether the formula holds, or fails, at any of the points between those steps. */
bool fx_formula_is_seen(const fx_filter *filter, const fx_part *part, bool holding);

/* Whether it is an outer facet that may stand for a curved face. A formula that describes such a
 * face need hold only at its corners. */
bool fx_stands_for_curve(const fx_filter *filter, const fx_part *part);

bool fx_formula_holds_whole(const fx_filter *filter, const fx_part *part, fx_overlap overlap);
bool fx_holds_whole(const fx_filter *filter, const fx_part *part);

#endif
