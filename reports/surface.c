#include "surface.h"

#include <math.h>
#include <stdlib.h>

page_point project(int dim, const double x[3]) {
    if (dim == 2)
        return (page_point){x[0], x[1], 0};
    const double azimuth = 0.6, elevation = 0.45;
    const double forward = x[0] * sin(azimuth) - x[1] * cos(azimuth);
    return (page_point){x[0] * cos(azimuth) + x[1] * sin(azimuth),
                        x[2] * cos(elevation) - forward * sin(elevation),
                        x[2] * sin(elevation) + forward * cos(elevation)};
}

static size_t point_at(const surface *body, size_t facet, int i, int j) {
    const size_t n = (size_t)body->degree + 1;
    return body->facet[(facet * n + (size_t)j) * n + (size_t)i];
}

size_t surface_rim_point(const surface *body, size_t facet, int along) {
    const int p = body->degree, side = along / p % 4, k = along % p;
    return point_at(body, facet, (const int[]){k, p, p - k, 0}[side],
                    (const int[]){0, k, p, p - k}[side]);
}

/* Adds it if it faces the eye, and finds how near it is. */
static void add_tile(const surface *body, tile one, tile *tiles, size_t *count) {
    const page_point first = project(body->dim, body->x + 3 * one.point[0]);
    page_point last = first;
    double area = 0;
    for (int p = 0; p < one.count; p++) {
        const page_point at = project(body->dim, body->x + 3 * one.point[p]);
        area += (last.x - first.x) * (at.y - first.y) - (last.y - first.y) * (at.x - first.x);
        one.nearness += at.nearness / one.count;
        last = at;
    }
    if (body->dim == 2 || area >= 0)
        tiles[(*count)++] = one;
}

static void add_cell(const surface *body, size_t facet, tile *tiles, size_t *count) {
    tile whole = {4 * body->degree};
    for (int k = 0; k < whole.count; k++)
        whole.point[k] = surface_rim_point(body, facet, k);
    for (int half = 0; body->is_split && half < 2; half++)
        add_tile(body,
                 (tile){3,
                        {whole.point[0], whole.point[1 + half], whole.point[2 + half]},
                        {true, true, true}},
                 tiles, count);
    if (!body->is_split)
        add_tile(body, whole, tiles, count);
}

static void add_pieces(const surface *body, size_t facet, int pieces, tile *tiles, size_t *count) {
    const int p = body->degree;
    for (int piece = 0; piece < pieces * pieces; piece++) {
        const int i = piece % pieces * p / pieces, next_i = (piece % pieces + 1) * p / pieces;
        const int j = piece / pieces * p / pieces, next_j = (piece / pieces + 1) * p / pieces;
        add_tile(body,
                 (tile){4,
                        {point_at(body, facet, i, j), point_at(body, facet, next_i, j),
                         point_at(body, facet, next_i, next_j), point_at(body, facet, i, next_j)},
                        {j == 0, next_i == p, next_j == p, i == 0}},
                 tiles, count);
    }
}

static int by_nearness(const void *a, const void *b) {
    const tile *first = a, *second = b;
    if (first->nearness != second->nearness)
        return first->nearness < second->nearness ? -1 : 1;
    return (first->point[0] > second->point[0]) - (first->point[0] < second->point[0]);
}

tile *surface_tiles(const surface *body, bool whole_cells, size_t most, size_t *count) {
    const int pieces =
        whole_cells ? 1
                    : (int)fmax(1, fmin(body->degree, sqrt((double)most / (double)body->facets)));
    tile *tiles =
        calloc(body->facets * (size_t)(body->is_split ? 2 : pieces * pieces) + 1, sizeof *tiles);
    *count = 0;
    for (size_t facet = 0; tiles && facet < body->facets; facet++) {
        if (whole_cells || body->is_split)
            add_cell(body, facet, tiles, count);
        else
            add_pieces(body, facet, pieces, tiles, count);
    }
    if (tiles)
        qsort(tiles, *count, sizeof *tiles, by_nearness);
    return tiles;
}
