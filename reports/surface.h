/* The facets of a mesh that can be seen, and their view on the page. */
#ifndef REPORTS_SURFACE_H
#define REPORTS_SURFACE_H

#include <stdbool.h>
#include <stddef.h>

/* A 3D body is seen without perspective. All zeros is the view from +x, -y and +z, with z upward.
 */
typedef struct {
    double right[3], up[3], eye[3];
} camera;

/* From that direction. False if `up` lies along it, or either is zero. */
bool camera_from(const double from[3], const double up[3], camera *view);

enum { MOST_SURFACE_DEGREE = 12 };

typedef struct {
    int dim;
    size_t points;
    double *x; /* three coordinates a point */
    /* Each facet has (degree + 1)^2 slots, each with a point, along two axes that turn
     * anticlockwise as seen from outside. Facets that meet share their corners' points. */
    int degree;
    size_t facets, *facet;
    bool *is_triangle; /* then it uses the slots with i + j <= degree; NULL if none is */
    size_t *part;      /* the outline runs between parts; may be NULL */
    bool is_merged;    /* its facets are no longer the body's cells */
    camera view;
    struct surface_source *source; /* its maker's */
} surface;

static inline size_t surface_slots(const surface *body) {
    return (size_t)(body->degree + 1) * (size_t)(body->degree + 1);
}

static inline int facet_sides(const surface *body, size_t facet) {
    return body->is_triangle && body->is_triangle[facet] ? 3 : 4;
}

/* The point `along` steps round a facet's rim, from its first. */
size_t surface_rim_point(const surface *body, size_t facet, int along);

/* On the page, and towards the eye. */
typedef struct {
    double x, y, nearness, value;
} page_point;

page_point project(const surface *body, const double x[3]);

static inline page_point on_page(const surface *body, size_t point) {
    return project(body, body->x + 3 * point);
}

enum { MOST_POLYGON_POINTS = 16 };

/* Convex, or a segment of two points. */
typedef struct {
    int count;
    page_point each[MOST_POLYGON_POINTS];
} polygon;

/* Positive if it turns anticlockwise, as one that faces the eye does. */
double polygon_area(const polygon *shape);

/* A triangle's area times its normal: to the right, upward, and towards the eye. */
void tile_normal(const polygon *tile, double normal[3]);

/* The part where the point's products with `normal` add up to `limit` or more. */
polygon polygon_clip(const polygon *whole, page_point normal, double limit);

/* The pieces between a facet's points, of which there are so many; in 3D they are triangles.
 * `value` has one for each slot of the surface, or is NULL. */
int facet_tile_count(const surface *body, size_t facet);
polygon facet_tile(const surface *body, size_t facet, int tile, const double *value);

/* For a merged 3D surface, whose slivers may face any way: each facet's normal, as tile_normal
 * gives it, summed with its neighbours' in the same part. Free it. Otherwise NULL. */
double *smoothed_normals(const surface *body);

#endif
