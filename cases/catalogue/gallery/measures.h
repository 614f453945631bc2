/* Runs one of the gallery's scenes, a unit square of unit weight, and measures what happens. */
#ifndef CASES_MEASURES_H
#define CASES_MEASURES_H

#include "cases/harness/scene_case.h"
#include "cases/output/history.h"

typedef struct {
    bool finished; /* false if it blew up */
    double time;
    double last[8];     /* the probes' columns */
    double energy_rise; /* the greatest from frame to frame, while the supports and E stand still */
    double penetration; /* the greatest depth under the floor */
    double lift_off;    /* the greatest gap above it, after the first touch */
    double bulge;       /* the greatest gain in width, while it is on the floor */
    double lowest_height; /* from its lowest node to its highest */
    /* At the end. */
    double unbalanced; /* the loads' sum, upward */
    double least_area; /* of a cell, over that at rest */
    double distortion; /* the greatest relative change of a cell's sides and diagonals */
    json_t *history;   /* yours to release */
} gallery_measures;

/* Does no work in a part that is skipped. */
gallery_measures measure_example(case_run *t, const char *name, const char *const *settings,
                                 pen with);

#endif
