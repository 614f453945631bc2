/* A model's mesh as figures take it. */
#ifndef CASES_GEOMETRY_H
#define CASES_GEOMETRY_H

#include "cases/input/scene_view.h"
#include "reports/surface.h"

/* Cells each way. More would not show at the size of a column, as lines or as colours. */
enum { MOST_LINED_CELLS = 16, MOST_COLOURED_CELLS = 64 };

/* The facets that a mesh may have, before they are merged. */
static inline size_t most_facets(int most_cells) {
    return 1200 + 7 * (size_t)most_cells * (size_t)most_cells / 2;
}

/* At rest. Its first points are the nodes. A mapped box is thinned to `most` cells each way, and
 * any other mesh to as much detail; with 0 it has only the nodes. Its x is NULL, and it has no
 * facets, if there is no memory. */
surface surface_of(const flexy_model *model, int most);
surface surface_in_view(const scene *of, const flexy_model *model, int most);
void surface_free(surface *body);

/* Puts each node at its rest position plus `scale` times a nodal vector, unless that is NULL. */
void surface_pose(surface *body, const flexy_model *model, const double *u, double scale);

/* From a value at each node, fills the slots of the facets that are of one material. */
void surface_sample(const surface *body, size_t material, const double *nodal, double *value);

/* The diagonal of its bounding box. */
double surface_size(const surface *body);

#endif
