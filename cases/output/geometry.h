/* A model's mesh as figures and VTK files take it. */
#ifndef CASES_GEOMETRY_H
#define CASES_GEOMETRY_H

#include "flexy/flexy.h"
#include "reports/surface.h"
#include "reports/vtk.h"

/* Cells each way. More would not show at the size of a column, as lines or as colours. */
enum { MOST_LINED_CELLS = 16, MOST_COLOURED_CELLS = 64 };

/* At rest. A mapped box is thinned to `most` cells each way; with 0 it has only its points. Its x
 * is NULL, and it has no facets, if there is no memory. */
surface surface_of(const flexy_model *model, int most);
void surface_free(surface *body);

/* Puts each node at its rest position plus `scale` times a nodal vector, unless that is NULL. */
void surface_pose(surface *body, const flexy_model *model, const double *u, double scale);

/* The diagonal of its bounding box. */
double surface_size(const surface *body);

/* Linear cells between neighbouring nodes, on the points of a surface at rest. Free its corners,
 * which are NULL if there is no memory. */
vtk_mesh cells_of(const flexy_model *model, const surface *rest);

#endif
