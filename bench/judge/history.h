/* Result files of successive commits, and the lasting steps in their signals. */
#ifndef BENCH_HISTORY_H
#define BENCH_HISTORY_H

#include "bench/judge/steps.h"

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *file;
    json_t *context, *records;
    int machine; /* from 1: runs of one number had the same processor and BLAS */
} stored_run;

typedef struct {
    stored_run runs[MOST_RUNS]; /* oldest first */
    size_t count;
    double threshold;
} timeline;

/* Its commit, or else its file's name. */
const char *run_name(const stored_run *run);

void timeline_number_machines(timeline *self);

/* One signal of one workload, over the runs in which it can be compared. */
typedef struct {
    const char *signal;
    int machine;     /* 0 for a count of work, which holds on any */
    size_t last_run; /* of that machine */
    double least;    /* the smallest step that counts, as a logarithm */
    size_t count, level_count;
    size_t run[MOST_RUNS];
    double cost[MOST_RUNS]; /* logarithms */
    level levels[MOST_RUNS];
} track;

typedef void track_visitor(const track *found, void *context);

/* Visits each signal that the workload has, once for each kind of machine, with its levels. */
void timeline_visit(const timeline *self, const char *workload, track_visitor *visit,
                    void *context);

/* The steps, the figures and the checks of the workloads that are the keys of `names`. */
json_t *timeline_result(const timeline *self, const json_t *names);

#endif
