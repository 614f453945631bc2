#include "mesh/point_place.h"

#include "base/fail.h"
#include "mesh/curves.h"
#include "mesh/region.h"

#include <stdio.h>

/* The elements of a place that hold the point, each with the point for its one sample. */
static fx_part_list find_holders(const fx_place *place, fx_pool *pool, vector X, double tolerance) {
    fx_part_list list = {pool};
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        fx_sample point = {.measure = 1};
        if (!fx_is_near(place->mesh, &part, X, tolerance) ||
            !(fx_nearest(place->mesh, &part, X, point.at) <= tolerance))
            continue;
        fx_part whole = fx_whole_element(part.block, part.element);
        whole.sample_count = 1;
        whole.samples = fx_pool_copy(pool, &point, 1, sizeof point);
        if (whole.samples)
            fx_list_add(&list, whole);
    }
    for (size_t k = 0; k < list.count; k++)
        list.parts[k].share = 1.0 / (double)list.count;
    return list;
}

static bool touch(const fx_part *a, const fx_part *b) {
    size_t own[8], other[8];
    const int count = fx_part_corners(b, other);
    bool any = false;
    for (int c = fx_part_corners(a, own); c-- > 0;)
        for (int d = 0; d < count; d++)
            any |= own[c] == other[d];
    return any;
}

/* How far the true face may lie from a facet: an arc that turns by an angle stands an eighth of
 * that, times its length, off its chord. This allows twice as much. */
static double bulge_of(const fx_mesh *mesh, const fx_part *facet) {
    const vector normal = fx_normal_at(mesh, facet, fx_part_centre(facet));
    double turn = 0, width = 0;
    for (const fx_part *other = mesh->facets; other < mesh->facets + mesh->facet_count; other++) {
        if (!touch(facet, other))
            continue;
        const fx_part_map map = fx_map_of(other);
        const double angle =
            acos(fmin(1, vector_dot(normal, fx_normal_at(mesh, other, map.origin))));
        turn = cos(angle) > FX_SHARPEST_CURVE ? fmax(turn, angle) : turn;
    }
    size_t corners[8];
    for (int c = fx_part_corners(facet, corners); c-- > 1;)
        width = fmax(width, vector_norm(vector_sub(vector_at(mesh->rest, mesh->dim, corners[c]),
                                                   vector_at(mesh->rest, mesh->dim, corners[0]))));
    return turn * width / 4;
}

/* Moves a point that lies a little outside on to the boundary. Four digits are enough to name one.
 */
static bool move_on_to_boundary(const fx_mesh *mesh, vector *X) {
    const fx_part *nearest = NULL;
    double least = INFINITY;
    vector found = *X;
    for (const fx_part *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
        double at[3];
        const double distance = fx_is_near(mesh, facet, *X, 1e-4 * mesh->size)
                                    ? fx_nearest(mesh, facet, *X, at)
                                    : INFINITY;
        if (distance < least) {
            const flexy_point point = fx_point_within(mesh, facet, at, NULL);
            least = distance;
            nearest = facet;
            found = vector_at(point.rest, 3, 0);
        }
    }
    *X = found;
    return nearest && least <= 1e-4 * mesh->size + bulge_of(mesh, nearest);
}

static flexy_status snap_to_node(const fx_part *holder, fx_pool *pool, vector X,
                                 const char *subject, fx_place *place, flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    double least = INFINITY;
    int nearest = 0;
    for (size_t n = 0; n < holder->block->nodes; n++) {
        const size_t node = fx_block_node(holder->block, holder->element, n);
        const double distance = vector_norm(vector_sub(vector_at(mesh->rest, mesh->dim, node), X));
        nearest = distance < least ? (int)node : nearest;
        least = fmin(least, distance);
    }
    place->nodes = fx_pool_copy(pool, &nearest, 1, sizeof nearest);
    place->node_count = 1;
    const vector Y = vector_at(mesh->rest, mesh->dim, (size_t)nearest);
    if (least <= fmin(1e-4 * mesh->size, 0.05 * mesh->spacing) + 1e-14 * vector_norm(X))
        return FLEXY_OK;
    char depth[24] = "";
    if (mesh->dim == 3)
        snprintf(depth, sizeof depth, ", z: %.7g", Y.v[2]);
    return FX_INVALID(error, subject,
                      "there is no node at this point, and only nodes can be held; the nearest is "
                      "at {x: %.7g, y: %.7g%s}",
                      Y.v[0], Y.v[1], depth);
}

flexy_status fx_find_point(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                           fx_place *place, flexy_error *error) {
    const fx_mesh *mesh = filter->mesh;
    vector X = vector_at(filter->low, mesh->dim, 0);
    const double tolerance =
        fmax(fmax(filter->tolerance[0], filter->tolerance[1]), filter->tolerance[2]);
    fx_part_list holders = find_holders(place, pool, X, tolerance);
    if (holders.count == 0 && move_on_to_boundary(mesh, &X))
        holders = find_holders(place, pool, X, tolerance);
    if (holders.count > 0) {
        flexy_point point = fx_point_within(mesh, holders.parts, holders.parts->samples->at, NULL);
        memcpy(point.rest, filter->low, sizeof point.rest);
        holders.count *= fx_holds_point(filter, &point);
    }
    *place = (fx_place){mesh, 0, holders.count,
                        .parts = holders.parts ? holders.parts : FX_TAKE(pool, 1, fx_part)};
    return holders.count > 0 && asked.use == FX_HELD
               ? snap_to_node(holders.parts, pool, X, asked.subject, place, error)
               : FLEXY_OK;
}
