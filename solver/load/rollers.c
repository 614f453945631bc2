#include "load/rollers.h"

#include "mesh/curves.h"

#include <stdlib.h>

static int compare_holds(const void *a, const void *b) {
    const fx_hold *first = a, *second = b;
    if (first->node != second->node)
        return first->node < second->node ? -1 : 1;
    if (first->support != second->support)
        return first->support < second->support ? -1 : 1;
    for (int i = 0; i < 3; i++)
        if (first->direction.v[i] != second->direction.v[i])
            return first->direction.v[i] < second->direction.v[i] ? -1 : 1;
    return 0;
}

static vector unit(vector a) {
    return vector_scale(1 / vector_norm(a), a);
}

/* Each facet gives a node the area that it lumps there, so that a uniform pressure does no work. */
static fx_hold *list_areas(const fx_place *place, size_t support, fx_pool *pool, fx_hold *next) {
    const fx_mesh *mesh = place->mesh;
    fx_nodal_point points[FX_MAX_POINTS * FX_MAX_POINTS];
    const bool *is_bent = fx_find_bends(mesh, place->parts, place->count, pool);
    for (const fx_part *facet = place->parts; !pool->failed && facet < place->parts + place->count;
         facet++) {
        const bool is_on_plane =
            fx_marked_corners(facet, is_bent) < (int)flexy_shape_nodes(fx_part_shape(facet), 1);
        for (size_t n = fx_part_points(mesh, facet, points); n-- > 0;) {
            tensor G = fx_point_jacobian(mesh, &points[n]);
            if (!fx_point_is_regular(mesh, &points[n], G)) {
                const vector centre = fx_part_centre(facet);
                fx_point_within(mesh, facet, centre.v, &G);
            }
            const vector area = vector_scale(points[n].weight, fx_facet_area(mesh, facet, G));
            if (fx_place_has_node(place, points[n].node) && vector_norm(area) > 0)
                *next++ = (fx_hold){fx_master(mesh, points[n].node), support, area, is_on_plane};
        }
    }
    return next;
}

static double cosine(vector a, vector b) {
    return vector_dot(a, b) / (vector_norm(a) * vector_norm(b));
}

/* The facets of a curved face share one normal. Flat faces make a corner at any angle, where both
 * hold. Two rollers are one curve only where they meet more smoothly. */
static bool are_one_face(const fx_hold *a, const fx_hold *b, fx_rollers *rollers) {
    const double own = cosine(a->direction, b->direction);
    const bool is_gentle =
                   own < 1 - 1e-8 && own > (a->support == b->support ? FX_SHARPEST_CURVE : 0.85),
               are_planes = a->is_on_plane && b->is_on_plane;
    rollers->has_gentle_corner |= is_gentle && are_planes;
    rollers->has_curve |= !a->is_on_plane;
    return own >= 1 - 1e-8 || (is_gentle && !are_planes);
}

/* Sums each node's areas into normals, in place. Returns the new count. */
static size_t merge_areas(fx_hold *holds, size_t count, fx_rollers *rollers) {
    size_t kept = 0;
    for (size_t k = 0, first = 0; k < count; k++) {
        first = kept > 0 && holds[first].node == holds[k].node ? first : kept;
        size_t same = first;
        while (same < kept && !(holds[same].support == holds[k].support &&
                                are_one_face(&holds[same], &holds[k], rollers)))
            same++;
        if (same == kept) {
            holds[kept++] = holds[k];
            continue;
        }
        holds[same].direction = vector_add(holds[same].direction, holds[k].direction);
        holds[same].is_on_plane &= holds[k].is_on_plane;
    }
    for (size_t k = 0; k < kept; k++) {
        for (size_t j = k + 1; j < kept && holds[j].node == holds[k].node; j++)
            if (are_one_face(&holds[k], &holds[j], rollers))
                holds[k].direction = holds[j].direction =
                    vector_add(holds[k].direction, holds[j].direction);
        holds[k].direction = unit(holds[k].direction);
    }
    return kept;
}

bool fx_extend_axes(tensor *axes, int count, vector direction) {
    for (int pass = 0; pass < 2; pass++)
        for (int k = 0; k < count; k++)
            direction = vector_axpy(direction, -vector_dot(direction, tensor_row(*axes, k)),
                                    tensor_row(*axes, k));
    const bool is_new = count < 3 && vector_norm(direction) > 1e-4;
    if (is_new)
        vector_store(axes->m[count], 3, 0, unit(direction));
    return is_new;
}

static double release_of(const flexy_support *support) {
    return support->until > 0 ? support->until : INFINITY;
}

/* What is held longest comes first, so that the same axes serve after each release. */
static void find_axes(fx_rolling_node *one, int dim, const flexy_support *supports) {
    int count = 0;
    one->until[0] = one->until[1] = one->until[2] = -INFINITY;
    for (double time = INFINITY; time > 0;) {
        double next = 0;
        for (const fx_hold *hold = one->holds; hold < one->holds + one->count; hold++) {
            const double release = release_of(&supports[hold->support]);
            if (release == time && fx_extend_axes(&one->axes, count, hold->direction))
                one->until[count++] = time;
            next = release < time ? fmax(next, release) : next;
        }
        time = next;
    }
    for (int i = 0; i < 3; i++)
        count += (i < dim || count == dim) && fx_extend_axes(&one->axes, count, vector_unit(i));
}

/* Counts what the other supports hold of the marked nodes, and lists that if there is room. */
static size_t list_components(const fx_mesh *mesh, size_t count, const flexy_support *supports,
                              const fx_place *places, const bool *is_marked, fx_hold *holds) {
    size_t found = 0;
    for (size_t s = 0; s < count; s++) {
        for (size_t k = 0; !fx_is_roller(&supports[s]) && k < places[s].node_count; k++) {
            const size_t node = fx_master(mesh, fx_place_node(&places[s], k));
            for (int i = 0; is_marked[node] && i < mesh->dim; i++) {
                if (holds && !supports[s].slides[i])
                    holds[found] = (fx_hold){node, s, vector_unit(i)};
                found += !supports[s].slides[i];
            }
        }
    }
    return found;
}

static void group_by_node(const fx_mesh *mesh, const flexy_support *supports, const fx_hold *holds,
                          size_t count, fx_rollers *rollers) {
    for (const fx_hold *hold = holds; hold < holds + count;) {
        fx_rolling_node *one = &rollers->nodes[rollers->count++];
        *one = (fx_rolling_node){hold->node, .holds = hold};
        for (; hold < holds + count && hold->node == one->node; hold++)
            one->count++;
        find_axes(one, mesh->dim, supports);
        rollers->axes[one->node] = &one->axes;
    }
    for (size_t node = 0; node < mesh->nodes; node++)
        rollers->axes[node] = rollers->axes[fx_master(mesh, node)];
}

fx_rollers fx_find_rollers(const fx_mesh *mesh, fx_pool *pool, size_t count,
                           const flexy_support *supports, const fx_place *places) {
    size_t room = 0;
    for (size_t s = 0; s < count; s++)
        room += fx_is_roller(&supports[s]) ? places[s].point_count : 0;
    fx_rollers rollers = {0};
    fx_hold *areas = room > 0 ? FX_TAKE(pool, room, fx_hold) : NULL, *end = areas;
    bool *is_marked = areas ? FX_TAKE(pool, mesh->nodes, bool) : NULL;
    if (!is_marked)
        return rollers;
    for (size_t s = 0; s < count; s++)
        end = fx_is_roller(&supports[s]) ? list_areas(&places[s], s, pool, end) : end;
    qsort(areas, (size_t)(end - areas), sizeof *areas, compare_holds);
    const size_t normals = merge_areas(areas, (size_t)(end - areas), &rollers);
    for (size_t k = 0; k < normals; k++)
        is_marked[areas[k].node] = true;
    const size_t all = normals + list_components(mesh, count, supports, places, is_marked, NULL);
    fx_hold *holds = FX_TAKE(pool, all, fx_hold);
    rollers.nodes = FX_TAKE(pool, normals, fx_rolling_node);
    rollers.axes = FX_TAKE(pool, mesh->nodes, const tensor *);
    if (pool->failed)
        return (fx_rollers){0};
    memcpy(holds, areas, normals * sizeof *holds);
    list_components(mesh, count, supports, places, is_marked, holds + normals);
    qsort(holds, all, sizeof *holds, compare_holds);
    group_by_node(mesh, supports, holds, all, &rollers);
    return rollers;
}
