/* A model's mesh as VTK takes it. A mesh from a file keeps its true cells, and a mapped box has
 * linear ones between its nodes. */
#ifndef CASES_FRAME_MESH_H
#define CASES_FRAME_MESH_H

#include "flexy/flexy.h"
#include "reports/vtk.h"

typedef struct {
    const flexy_model *model;
    vtk_mesh grid; /* without its x */
    /* The first points are the nodes. A node between materials has one more for each further
     * material, so that the stress can jump there. */
    struct point_origin {
        size_t node, material;
    } * origin;
} frame_mesh;

/* False if there is no memory. Free it in any case. */
bool frame_mesh_new(frame_mesh *mesh, const flexy_model *model);
void frame_mesh_free(frame_mesh *mesh);

/* Takes `width` values a point, at most 9, from the model's nodes to VTK's, which are equispaced.
 * `space` has room for as many. */
void frame_mesh_resample(const frame_mesh *mesh, size_t width, double *values, double *space);

#endif
