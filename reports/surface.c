#include "surface.h"

#include <math.h>
#include <stdlib.h>

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double length(const double a[3]) {
    return hypot(hypot(a[0], a[1]), a[2]);
}

bool camera_from(const double from[3], const double up[3], camera *view) {
    for (int i = 0; i < 3; i++)
        view->eye[i] = from[i] / length(from);
    for (int i = 0; i < 3; i++)
        view->up[i] = up[i] - dot(up, view->eye) * view->eye[i];
    const double across = length(view->up);
    for (int i = 0; i < 3; i++)
        view->up[i] /= across;
    for (int i = 0; i < 3; i++)
        view->right[i] = view->up[(i + 1) % 3] * view->eye[(i + 2) % 3] -
                         view->up[(i + 2) % 3] * view->eye[(i + 1) % 3];
    return across > 1e-6 * length(up);
}

page_point project(const surface *body, const double x[3]) {
    const camera *view = &body->view;
    if (body->dim == 2)
        return (page_point){x[0], x[1]};
    if (dot(view->eye, view->eye) > 0)
        return (page_point){dot(view->right, x), dot(view->up, x), dot(view->eye, x)};
    const double azimuth = 0.6, elevation = 0.45;
    const double forward = x[0] * sin(azimuth) - x[1] * cos(azimuth);
    return (page_point){x[0] * cos(azimuth) + x[1] * sin(azimuth),
                        x[2] * cos(elevation) - forward * sin(elevation),
                        x[2] * sin(elevation) + forward * cos(elevation)};
}

static size_t slot_at(const surface *body, size_t facet, int i, int j) {
    return facet * surface_slots(body) + (size_t)j * (size_t)(body->degree + 1) + (size_t)i;
}

size_t surface_rim_point(const surface *body, size_t facet, int along) {
    const int p = body->degree, sides = facet_sides(body, facet), side = along / p % sides,
              k = along % p;
    return body->facet[sides == 3 ? slot_at(body, facet, (const int[]){k, p - k, 0}[side],
                                            (const int[]){0, k, p - k}[side])
                                  : slot_at(body, facet, (const int[]){k, p, p - k, 0}[side],
                                            (const int[]){0, k, p, p - k}[side])];
}

double polygon_area(const polygon *shape) {
    const page_point *at = shape->each;
    double twice = 0;
    for (int c = 2; c < shape->count; c++)
        twice += (at[c - 1].x - at[0].x) * (at[c].y - at[0].y) -
                 (at[c - 1].y - at[0].y) * (at[c].x - at[0].x);
    return twice / 2;
}

void tile_normal(const polygon *tile, double normal[3]) {
    const page_point o = tile->each[0], p = tile->each[1], q = tile->each[2];
    const double a[3] = {p.x - o.x, p.y - o.y, p.nearness - o.nearness},
                 b[3] = {q.x - o.x, q.y - o.y, q.nearness - o.nearness};
    for (int i = 0; i < 3; i++)
        normal[i] = (a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]) / 2;
}

static double height(page_point at, page_point normal, double limit) {
    return at.x * normal.x + at.y * normal.y + at.nearness * normal.nearness +
           at.value * normal.value - limit;
}

polygon polygon_clip(const polygon *whole, page_point normal, double limit) {
    polygon part;
    part.count = 0;
    for (int c = 0; c < whole->count && part.count + 2 <= MOST_POLYGON_POINTS; c++) {
        const page_point from = whole->each[c], to = whole->each[(c + 1) % whole->count];
        const double start = height(from, normal, limit), end = height(to, normal, limit),
                     s = start / (start - end);
        if (start >= 0)
            part.each[part.count++] = from;
        if (((start > 0 && end < 0) || (start < 0 && end > 0)) && (whole->count > 2 || c == 0))
            part.each[part.count++] =
                (page_point){from.x + s * (to.x - from.x), from.y + s * (to.y - from.y),
                             from.nearness + s * (to.nearness - from.nearness),
                             from.value + s * (to.value - from.value)};
    }
    return part;
}

int facet_tile_count(const surface *body, size_t facet) {
    return body->degree * body->degree * (body->dim == 3 && facet_sides(body, facet) == 4 ? 2 : 1);
}

polygon facet_tile(const surface *body, size_t facet, int tile, const double *value) {
    const int p = body->degree, sides = facet_sides(body, facet);
    int i = tile % p, j = tile / p % p, step = 1;
    /* A triangle's tiles that point down are those of the square beyond it, turned over. */
    if (sides == 3 && i + j >= p)
        i = p - i, j = p - j, step = -1;
    else if (tile >= p * p)
        i++, j++, step = -1;
    polygon shape;
    shape.count = body->dim == 2 ? sides : 3;
    for (int c = 0; c < shape.count; c++) {
        const size_t slot =
            slot_at(body, facet, i + step * (c > 0 && c < shape.count - 1), j + step * (c > 1));
        shape.each[c] = on_page(body, body->facet[slot]);
        shape.each[c].value = value ? value[slot] : 0;
    }
    return shape;
}

double *smoothed_normals(const surface *body) {
    if (!body->is_merged || body->dim == 2)
        return NULL;
    struct {
        double normal[3];
        size_t facets, part;
        bool is_on_edge;
    } *at = calloc(body->points, sizeof *at);
    double *normals = at ? calloc(body->facets + 1, sizeof(double[3])) : NULL;
    for (size_t facet = 0; normals && facet < body->facets; facet++) {
        const polygon tile = facet_tile(body, facet, 0, NULL);
        tile_normal(&tile, normals + 3 * facet);
        for (const size_t *p = body->facet + 4 * facet; p < body->facet + 4 * facet + 3; p++) {
            at[*p].is_on_edge |= at[*p].facets++ > 0 && at[*p].part != body->part[facet];
            at[*p].part = body->part[facet];
            for (size_t i = 0; i < 3; i++)
                at[*p].normal[i] += normals[3 * facet + i];
        }
    }
    for (size_t k = 0; normals && k < 3 * body->facets; k++)
        for (const size_t *p = body->facet + 4 * (k / 3); p < body->facet + 4 * (k / 3) + 3; p++)
            normals[k] += at[*p].is_on_edge ? 0 : at[*p].normal[k % 3];
    free(at);
    return normals;
}
