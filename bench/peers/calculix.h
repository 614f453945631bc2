/* Writes a mapped box for CalculiX, runs it, and reads the displacements. */
#ifndef BENCH_CALCULIX_H
#define BENCH_CALCULIX_H

#include "bench/workloads/beam.h"

#include <stdio.h>

/* Nodes lie on a lattice of half cells, and are numbered from 1, one section after another. */
typedef struct {
    int at[3];
} site;

/* A brick's nodes in CalculiX's order: the corners, then the middles of the edges. */
extern const site BRICK[20];

int calculix_node(const mesh *grid, site where);
site calculix_site(const mesh *grid, int node);

/* The first node of the mesh after this one, or 0 if there is none. Start from 0. */
int calculix_next_node(const mesh *grid, int node);

typedef struct {
    double poisson; /* E is 1 */
    void (*position)(const mesh *grid, site where, double X[3]);
    void (*put_step)(FILE *out, const mesh *grid); /* with its sets */
} calculix_problem;

typedef struct {
    double seconds; /* of the process's CPU time, less that of a job of one element */
    double (*u)[3]; /* the caller's; by node, and 0 where the step prints none. NULL on failure */
} calculix_answer;

/* NULL if it can work in that folder, and otherwise why not. */
const char *calculix_prepare(const char *folder);

calculix_answer calculix_solve(const calculix_problem *problem, const mesh *grid,
                               const char *folder);

#endif
