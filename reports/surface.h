/* The facets of a mesh that can be seen, and their view on the page. A 3D body is seen without
 * perspective from +x, -y and +z, with z upward. */
#ifndef REPORTS_SURFACE_H
#define REPORTS_SURFACE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int dim;
    size_t points;
    double *x; /* three coordinates a point */
    /* Each facet is a quadrilateral of (degree + 1)^2 points, along two axes that turn
     * anticlockwise as seen from outside. */
    int degree;
    size_t facets, *facet;
    bool is_split; /* each is two triangles, on the diagonal from its first point to its last */
} surface;

/* On the page, and towards the eye. */
typedef struct {
    double x, y, nearness;
} page_point;

page_point project(int dim, const double x[3]);

/* The point `along` steps round a facet's rim, from its first. */
size_t surface_rim_point(const surface *body, size_t facet, int along);

enum { MOST_TILE_POINTS = 24 };

typedef struct {
    int count;
    size_t point[MOST_TILE_POINTS]; /* around it */
    bool on_cell_edge[4];           /* the sides of a tile of three or four points */
    double nearness;
} tile;

/* Those that face the eye, from the farthest to the nearest; free it. Tiles are whole cells, with
 * their curved sides, or else the quadrilaterals between points, thinned to about `most`. */
tile *surface_tiles(const surface *body, bool whole_cells, size_t most, size_t *count);

#endif
