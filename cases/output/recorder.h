/* Streams a run's probes.csv and VTK frames to a folder. Each call explains its failure. */
#ifndef CASES_RECORDER_H
#define CASES_RECORDER_H

#include "cases/output/frame_mesh.h"
#include "cases/output/simulation.h"

typedef struct {
    stream probes;
    vtk_series frames;
    frame_mesh mesh;
    double *fields; /* NULL where no frames are wanted */
} recorder;

bool recorder_open(recorder *files, const char *folder, const simulation *run, bool with_frames);
bool recorder_add(recorder *files, const simulation *run);

/* It may be closed twice, or without having been opened if zeroed. */
bool recorder_close(recorder *files);

#endif
