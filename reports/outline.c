#include "outline.h"

#include <math.h>
#include <stdlib.h>

/* Facets meet in a crease where their normals are more than 45 degrees apart. */
static const double CREASE_COSINE = M_SQRT1_2;

/* One side of one facet. */
typedef struct {
    size_t end[2]; /* the lesser first */
    size_t facet;
    int start, step; /* along the rim, from the first end */
    bool is_drawn;
} side;

static int by_ends(const void *a, const void *b) {
    const side *first = a, *second = b;
    const int k = first->end[0] == second->end[0];
    return (first->end[k] > second->end[k]) - (first->end[k] < second->end[k]);
}

static const double *rim_position(const surface *body, const side *one, int steps) {
    return body->x + 3 * surface_rim_point(body, one->facet, one->start + steps + 4 * body->degree);
}

/* The facet's, at the side's first end. */
static void find_normal(const surface *body, const side *one, double normal[3]) {
    const double *at = rim_position(body, one, 0), *next = rim_position(body, one, 1),
                 *last = rim_position(body, one, -1);
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (next[j] - at[j]) * (last[k] - at[k]) - (next[k] - at[k]) * (last[j] - at[j]);
    }
}

static bool is_crease(const surface *body, const side *one, const side *other) {
    double n[3], m[3];
    find_normal(body, one, n);
    find_normal(body, other, m);
    return body->dim == 3 &&
           !(n[0] * m[0] + n[1] * m[1] + n[2] * m[2] >
             CREASE_COSINE * hypot(hypot(n[0], n[1]), n[2]) * hypot(hypot(m[0], m[1]), m[2]));
}

/* Moves those of the outline to the front, and returns their number. */
static size_t find_outline(const surface *body, side *sides) {
    const int p = body->degree;
    const size_t all = 4 * body->facets;
    for (size_t s = 0; s < all; s++) {
        const int start = (int)(s % 4) * p;
        const size_t from = surface_rim_point(body, s / 4, start),
                     to = surface_rim_point(body, s / 4, start + p);
        sides[s] = from < to ? (side){{from, to}, s / 4, start, 1}
                             : (side){{to, from}, s / 4, start + p, -1};
    }
    qsort(sides, all, sizeof *sides, by_ends);
    size_t count = 0;
    for (size_t s = 0; s < all; s++) {
        const bool is_shared = s + 1 < all && by_ends(&sides[s], &sides[s + 1]) == 0;
        if (!is_shared || is_crease(body, &sides[s], &sides[s + 1]))
            sides[count++] = sides[s];
        s += is_shared;
    }
    return count;
}

static side *side_from(side *sides, size_t count, size_t point) {
    for (side *one = sides; one < sides + count; one++)
        if (!one->is_drawn && (one->end[0] == point || one->end[1] == point))
            return one;
    return NULL;
}

static void add_position(json_t *series, const surface *body, const double *x) {
    const page_point at = project(body->dim, x);
    series_point(series, at.x, at.y);
}

void picture_edges(json_t *panel, const surface *body, pen with, stroke how) {
    json_t *series = panel_series(panel, with, how);
    side *sides = calloc(4 * body->facets + 1, sizeof *sides);
    const size_t count = sides ? find_outline(body, sides) : 0;
    for (size_t s = 0; s < count; s++) {
        if (sides[s].is_drawn)
            continue;
        size_t point = sides[s].end[0];
        add_position(series, body, body->x + 3 * point);
        for (side *one = &sides[s]; one; one = side_from(sides, count, point)) {
            const bool is_onward = one->end[0] == point;
            for (int k = 1; k <= body->degree; k++)
                add_position(
                    series, body,
                    rim_position(body, one, one->step * (is_onward ? k : body->degree - k)));
            point = one->end[is_onward];
            one->is_drawn = true;
        }
        series_point(series, NAN, NAN);
    }
    free(sides);
}
