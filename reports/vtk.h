/* Frames for ParaView: frames/frame-NNNNN.vtu, and their index frames.pvd. */
#ifndef REPORTS_VTK_H
#define REPORTS_VTK_H

#include "block.h"
#include "stream.h"

typedef struct {
    const char *name;
    int components;
    const double *values;
} vtk_field;

typedef struct {
    const char *folder;
    stream index;
    int count;
} vtk_series;

/* The set of the folder's files that are named as frames are: see owner.h. */
json_t *vtk_frame_names(const char *folder);

/* Removes Flexy's own among them, and their index. */
void vtk_clear(const char *folder);

/* Each explains its failure. The fields end with one that has no name. */
bool vtk_open(vtk_series *frames, const char *folder);
bool vtk_add(vtk_series *frames, double time, const block *b, const vtk_field *fields);
bool vtk_close(vtk_series *frames);

#endif
