/* Time to accuracy against CalculiX. Both programs search the same meshes with each of their
 * elements. A mesh is charged with the worst error of itself and of all finer ones of its family,
 * which have its element and its grading, so that no error cancels by luck. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "bench/judge/ratio.h"
#include "bench/workloads/beam.h"

#include <jansson.h>

enum { FLEXY, CALCULIX, ELEMENTS = 4, MOST_ROUNDS = 16 };

typedef struct {
    double error;   /* NaN if there is no solution */
    double seconds; /* of CPU time */
} solution;

typedef struct {
    const char *quantity; /* whose relative error is judged */
    double goal;
    double target;              /* for CalculiX's time over Flexy's; NaN for none */
    mesh elements[2][ELEMENTS]; /* the likeliest first, which shortens the search */
    const mesh *meshes;         /* their cells and gradings; none comes after a finer one */
    int mesh_count;
    int most_intervals; /* cells times degree, along any axis */
    solution (*flexy)(const mesh *grid);
    solution (*calculix)(const mesh *grid, const char *folder);
    const char *folder;
    int rounds; /* of the last timing */
} contest;

/* Adds the ratio, each program's best meshes and their figure to the result. */
void contest_run(json_t *result, const contest *rules);

/* CalculiX's time on one mesh over Flexy's on another, taken in turn. */
ratio contest_heat(const contest *rules, const mesh *ours, const mesh *theirs);

#endif
