/* The parts of `flexy-bench peers`. Each fills a stored result, and records in it what went wrong.
 * Only answers are checked: a target for speed is reported as met or missed. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "bench/judge/ratio.h"
#include "bench/measure/round.h"
#include "reports/result.h"

/* Each interval here holds, on its own, with 95% confidence. */
static const double PEER_RISK = 0.05;

typedef struct {
    ratio time;      /* the second's over the first's, for one iteration; NaN on failure */
    json_t *rows[2]; /* the caller's */
} peer_timing;

/* Times two workloads in turn, and adds a check on each one's answer to the result. */
peer_timing peer_timing_run(json_t *result, contender first, contender second, int rounds);
void peer_timing_free(peer_timing *self);

/* Starts the result's table of targets, and adds a row to it. A target of NaN is none. */
json_t *targets_new(json_t *result, const char *name);
void target_row(json_t *table, const char *measure, ratio found, double target, bool is_least);

/* Runs a job in a fork of this process, which has threads and a peak of memory of its own, and
 * copies back its answer. Returns that peak in bytes, or NaN if the job died. */
double run_forked(void (*job)(const void *question, void *answer), const void *question,
                  void *answer, size_t size);

json_t *kernels_result(void);
json_t *elements_result(void);
json_t *throughput_result(void);
json_t *audit_result(void);

/* It runs the program `flexy` that lies beside this one, in `folder`, and removes its output. */
json_t *run_memory_result(const char *folder, bool is_quick);

/* It writes its meshes in `folder`, and removes them. */
json_t *meshes_result(const char *folder);

/* CalculiX works in `folder`, which is left with its last input. */
json_t *cantilever_result(const char *folder);
json_t *kelvin_result(const char *folder, bool is_quick);

/* The large solves. Each is made once in a process, whichever of these need it. FEniCSx keeps its
 * compiled forms in `folder`. Quick ones have a few cells, and are not held to the targets. */
json_t *fenicsx_result(const char *folder, bool is_quick);
json_t *memory_result(bool is_quick);
json_t *scaling_result(bool is_quick);
json_t *threads_result(bool is_quick);
json_t *modes_result(bool is_quick);

#endif
