/* Frames for ParaView: frames/frame-NNNNN.vtu, and their index frames.pvd. */
#ifndef REPORTS_VTK_H
#define REPORTS_VTK_H

#include "file.h"
#include "stream.h"

typedef struct {
    const char *name;
    int components;
    const double *values;
} vtk_field;

typedef struct {
    int type;   /* VTK's number for it */
    size_t end; /* of its points, in the mesh's list */
    size_t material;
} vtk_cell;

/* Points are in the order of the format's version 0.1. */
typedef struct {
    size_t points, cells;
    const double *x; /* three coordinates a point */
    vtk_cell *cell;
    size_t *point; /* of one cell after another */
} vtk_mesh;

typedef struct {
    const char *folder;
    stream index;
    int count;
    draft frame; /* the one being written */
} vtk_series;

/* The set of the folder's files that are named as frames are: see owner.h. */
json_t *vtk_frame_names(const char *folder);

/* Removes Flexy's own among them, and their index. */
void vtk_clear(const char *folder);

/* Each explains its failure. A frame is written a field at a time, so that the caller need hold
 * only one: each array, the mesh's x too, may change once it has been handed over. Closing the
 * series discards a frame that has not been ended. */
bool vtk_open(vtk_series *frames, const char *folder);
bool vtk_begin_frame(vtk_series *frames, const vtk_mesh *mesh);
void vtk_add_field(vtk_series *frames, const vtk_mesh *mesh, vtk_field field);
bool vtk_end_frame(vtk_series *frames, const vtk_mesh *mesh, double time);
bool vtk_close(vtk_series *frames);

#endif
