/* A workload is a task at one size and with one method. Each knows what its answer should be. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "cases/catalogue/meshes/irregular.h"
#include "cases/input/scene.h"

typedef struct workload workload;

/* What a workload holds while it is measured. */
typedef struct {
    const workload *what;
    flexy_problem problem;
    document store; /* of a mesh's arrays */
    flexy_model *model;
    flexy_state *state;
    double *input, *output, *expected;
    double items;     /* rotations, nodes, or nodes x steps: what one iteration gets through */
    double tolerance; /* the workload's, unless the method calls for another kind of check */
    double flops;     /* in one iteration, where they have been counted */
    flexy_work work;  /* of the last iteration */
    uint64_t cycles;  /* of multigrid, in the same */
    flexy_error error;
} fixture;

/* Only `iterate` is measured, and it does the same work each time. */
typedef struct {
    flexy_status (*prepare)(fixture *f);
    flexy_status (*iterate)(fixture *f);
    double (*answer_error)(fixture *f);
} task;

typedef enum {
    STANDARD, /* one of each kind, measured when nothing else is asked for */
    SMALL,
    LARGE, /* too slow for valgrind and for the counter gate */
    SCENE,
    PEER /* what `peers` alone compares with */
} tier;

struct workload {
    char name[128];
    const task *task;
    tier tier;
    double tolerance; /* on the answer's error */
    /* The scheme, extractor or integrator that the task is about. */
    const char *method;
    int dim, degree, cells;
    int steps;           /* fixed; 0 adapts them */
    double end, control; /* the time to reach, and the solver's own tolerance */
    bool counts_vary;    /* with round-off, and so between instruction sets */
    bool is_unaudited, forces_multigrid;
    scene *scene;
    const cell_family *family; /* of an irregular mesh; NULL for a grid */
    const flexy_law *law;      /* NULL for the default */
};

extern const task rotation_task, dgesvd_task, dgemm_task, peak_task;
extern const task force_task, tangent_task, fresh_tangent_task, block_task, elastica_task,
    beam_task, spin_task, scene_task;

enum { MOST_WORKLOADS = 512, ROTATIONS = 3200 };

/* Each writes the workloads, and returns their number. */
size_t workloads_list(workload list[MOST_WORKLOADS]);
size_t workloads_of_plugin(workload list[MOST_WORKLOADS]);

/* These three explain a failure in the fixture's error. */
flexy_status fixture_prepare(fixture *f, const workload *what);
flexy_status fixture_iterate(fixture *f);
flexy_status fixture_allocate(fixture *f, size_t doubles_each);

/* Builds the model of the fixture's problem and a first state, with nodes as the items. */
flexy_status fixture_build(fixture *f);

/* Replaces the state by the initial one. */
flexy_status fixture_restart(fixture *f);

/* Solves statics from the initial state. */
flexy_status fixture_settle(fixture *f);
void fixture_free(fixture *f);

/* The larger, or NaN if either is. */
static inline double worst_of(double a, double b) {
    return a > b || a != a ? a : b;
}

double largest_gap(size_t count, const double *a, const double *b);

#endif
