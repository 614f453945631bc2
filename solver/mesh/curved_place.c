#include "mesh/curved_place.h"

#include "base/fail.h"
#include "mesh/curves.h"

double fx_share_past_corners(const fx_filter *filter, fx_part_list list) {
    const fx_mesh *mesh = filter->mesh;
    vector *normal = filter->is_bent ? FX_TAKE(list.pool, mesh->nodes, vector) : NULL;
    double measure[2] = {0};
    for (int pass = 0; normal && pass < 2; pass++) {
        for (const fx_part *part = list.parts; part < list.parts + list.count; part++) {
            if (!fx_stands_for_curve(filter, part) ||
                fx_overlap_of(filter, part).formula_at_corners == pass)
                continue;
            const flexy_point centre = fx_centre_point(mesh, part);
            const vector own = fx_normal_at(mesh, part, fx_part_centre(part));
            size_t corners[8];
            bool counts = pass == 0;
            for (int c = fx_formula_holds(filter, &centre) ? 0 : fx_part_corners(part, corners);
                 c-- > 0;) {
                counts |= vector_dot(own, normal[corners[c]]) > FX_SHARPEST_CURVE;
                normal[corners[c]] = pass == 0 ? own : normal[corners[c]];
            }
            measure[pass] += counts ? fx_rough_measure(mesh, part) : 0;
        }
    }
    return measure[1] > 0 ? measure[1] / (measure[0] + measure[1]) : 0;
}

/* How many nodes of the boundary meet the formula, while no other corner of their facets does. */
static size_t count_lone_nodes(const fx_filter *filter, fx_pool *pool) {
    enum { HOLDS = 1, HAS_NEIGHBOUR };
    const fx_mesh *mesh = filter->mesh;
    unsigned char *state = FX_TAKE(pool, mesh->nodes, unsigned char);
    size_t corners[8], lone = 0;
    for (size_t f = 0; state && f < mesh->facet_count; f++) {
        const int count = fx_part_corners(&mesh->facets[f], corners);
        int holding = 0;
        for (int c = 0; c < count; c++)
            holding += fx_holds_node(filter, corners[c]);
        for (int c = 0; c < count; c++)
            state[corners[c]] |= !fx_holds_node(filter, corners[c]) ? 0
                                 : holding > 1                      ? HAS_NEIGHBOUR
                                                                    : HOLDS;
    }
    for (size_t node = 0; state && node < mesh->nodes; node++)
        lone += state[node] == HOLDS;
    return lone;
}

flexy_status fx_check_refined(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                              flexy_error *error) {
    const fx_mesh *mesh = filter->mesh;
    const size_t most = asked.wanted == FX_FACETS ? 2 : 1U << mesh->dim;
    if (mesh->lattice || mesh->node_of || !filter->selection->where.function ||
        count_lone_nodes(filter, pool) <= most)
        return FLEXY_OK;
    return FX_INVALID(
        error, asked.subject,
        "the formula holds at scattered nodes but not between them, since refining a mesh leaves "
        "its new nodes off a curved face: name a region, or give the formula a wider margin");
}
