#include "outline.h"

#include <math.h>
#include <stdlib.h>

/* Facets meet in a crease where their normals are more than 40 degrees apart, as at a chamfer. */
static const double CREASE_COSINE = 0.766;

static int by_ends(const void *a, const void *b) {
    const facet_side *first = a, *second = b;
    const int k = first->end[0] == second->end[0];
    return (first->end[k] > second->end[k]) - (first->end[k] < second->end[k]);
}

static size_t rim_point(const surface *body, const facet_side *side, int steps) {
    return surface_rim_point(body, side->facet,
                             side->start + steps + facet_sides(body, side->facet) * body->degree);
}

size_t side_point(const surface *body, const facet_side *side, int steps) {
    return rim_point(body, side, side->step * steps);
}

/* The facet's, at the side's first end. */
static void find_normal(const surface *body, const facet_side *side, double normal[3]) {
    const double *at = body->x + 3 * rim_point(body, side, 0),
                 *next = body->x + 3 * rim_point(body, side, 1),
                 *last = body->x + 3 * rim_point(body, side, -1);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (next[j] - at[j]) * (last[k] - at[k]) - (next[k] - at[k]) * (last[j] - at[j]);
    }
}

static bool is_crease(const surface *body, const facet_side *one, const facet_side *other) {
    double n[3], m[3];
    find_normal(body, one, n);
    find_normal(body, other, m);
    return n[0] * m[0] + n[1] * m[1] + n[2] * m[2] <
           CREASE_COSINE * hypot(hypot(n[0], n[1]), n[2]) * hypot(hypot(m[0], m[1]), m[2]);
}

/* One that is seen edge on does not, whatever the round-off. */
static bool faces_eye(const surface *body, const double *normals, size_t facet) {
    if (normals)
        return normals[3 * facet + 2] > 1e-9 * hypot(normals[3 * facet], normals[3 * facet + 1]);
    polygon corners;
    corners.count = facet_sides(body, facet);
    for (int c = 0; c < corners.count; c++)
        corners.each[c] = on_page(body, surface_rim_point(body, facet, c * body->degree));
    const page_point p = corners.each[0], q = corners.each[2];
    return polygon_area(&corners) >
           1e-9 * (pow(p.x - q.x, 2) + pow(p.y - q.y, 2) + pow(p.nearness - q.nearness, 2));
}

/* From all the facets' sides that have the same ends. */
static facet_side joined(const surface *body, const double *normals, const facet_side *same,
                         size_t count) {
    facet_side one = same[0];
    one.other = same[count - 1].facet;
    one.is_edge = count % 2 == 1;
    for (const facet_side *other = same + 1; other < same + count; other++)
        one.is_edge |= (body->part && body->part[one.facet] != body->part[other->facet]) ||
                       (body->dim == 3 && !body->is_merged && is_crease(body, &one, other));
    one.is_horizon = body->dim == 3 &&
                     faces_eye(body, normals, one.facet) != faces_eye(body, normals, one.other);
    return one;
}

facet_side *surface_sides(const surface *body, size_t *count) {
    facet_side *sides = calloc(4 * body->facets + 1, sizeof *sides);
    const int p = body->degree;
    size_t all = 0;
    for (size_t facet = 0; sides && facet < body->facets; facet++)
        for (int start = 0; start < facet_sides(body, facet) * p; start += p) {
            const size_t from = surface_rim_point(body, facet, start),
                         to = surface_rim_point(body, facet, start + p);
            sides[all++] = from < to ? (facet_side){{from, to}, facet, facet, start, 1}
                                     : (facet_side){{to, from}, facet, facet, start + p, -1};
        }
    if (sides)
        qsort(sides, all, sizeof *sides, by_ends);
    double *normals = smoothed_normals(body);
    *count = 0;
    for (size_t first = 0, end = 0; first < all; first = end) {
        while (end < all && by_ends(&sides[first], &sides[end]) == 0)
            end++;
        sides[(*count)++] = joined(body, normals, sides + first, end - first);
    }
    free(normals);
    return sides;
}

/* The ends of the outline's sides that lie at each point, as linked lists. End k of side s is link
 * 2 s + k + 1. */
typedef struct {
    facet_side *sides;
    size_t *first, *next;
} junctions;

static bool is_undrawn(const facet_side *side) {
    return side->is_edge || side->is_horizon;
}

static facet_side *side_from(const junctions *at, size_t point) {
    for (size_t link = at->first[point]; link; link = at->next[link])
        if (is_undrawn(&at->sides[(link - 1) / 2]))
            return &at->sides[(link - 1) / 2];
    return NULL;
}

static void add_position(json_t *series, const surface *body, size_t point) {
    const page_point at = on_page(body, point);
    series_point(series, at.x, at.y);
}

static void draw_chain(json_t *series, const surface *body, const junctions *at, facet_side *one) {
    size_t point = one->end[0];
    add_position(series, body, point);
    for (; one; one = side_from(at, point)) {
        const bool is_onward = one->end[0] == point;
        for (int k = 1; k <= body->degree; k++)
            add_position(series, body, side_point(body, one, is_onward ? k : body->degree - k));
        point = one->end[is_onward];
        one->is_edge = one->is_horizon = false;
    }
    series_point(series, NAN, NAN);
}

void picture_edges(json_t *panel, const surface *body, pen with, stroke how) {
    json_t *series = panel_series(panel, with, how);
    size_t count;
    junctions at = {surface_sides(body, &count), calloc(body->points + 1, sizeof(size_t))};
    at.next = calloc(2 * count + 1, sizeof(size_t));
    for (size_t link = 1; at.first && at.next && link <= 2 * count; link++) {
        const size_t point = at.sides[(link - 1) / 2].end[(link - 1) % 2];
        at.next[link] = at.first[point];
        at.first[point] = link;
    }
    for (size_t s = 0; at.first && at.next && s < count; s++)
        if (is_undrawn(&at.sides[s]))
            draw_chain(series, body, &at, &at.sides[s]);
    free(at.sides);
    free(at.first);
    free(at.next);
}
