/* The large problem: a unit cube with E = 1, of degree 2, clamped at x = 0 under a body force along
 * -y. Each solve has a process of its own, and its clock runs from the mesh to the answer. */
#ifndef BENCH_CUBE_H
#define BENCH_CUBE_H

#include "bench/measure/stopwatch.h"

static const double CUBE_POISSON = 0.3, CUBE_LOAD = 0.02;

/* The first is of `stvk`, and the others of `hooke` under `classical`. */
typedef enum { CUBE_STATIC, CUBE_LINEAR, CUBE_MODES } cube_analysis;

typedef struct {
    cube_analysis analysis;
    int cells; /* along each edge */
    int threads;
} cube_job;

typedef struct {
    timing time; /* NaN on failure */
    double bytes;
    int iterations;
    double corner[3]; /* the displacement at (1, 1, 1) */
    double residual;  /* Flexy's unbalanced force over the load; of modes, the worst one's */
    char failure[200];
} cube_answer;

static inline double cube_nodes(int cells) {
    return (2.0 * cells + 1) * (2.0 * cells + 1) * (2.0 * cells + 1);
}

/* With every default, and so with the linear solver that Flexy chooses. */
cube_answer flexy_solve_cube(cube_job job);

/* The first analysis, on one thread and to Flexy's default tolerance. It times only the CPU. */
cube_answer fenicsx_solve_cube(int cells, const char *folder);

#endif
