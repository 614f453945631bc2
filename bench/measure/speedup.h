/* How much sooner two threads finish than one. */
#ifndef BENCH_SPEEDUP_H
#define BENCH_SPEEDUP_H

#include "bench/measure/worker.h"

/* For each `parallel/` workload that one or both sides' records hold, adds "speedups" to its first
 * row: a number for each round in which the processors were free, and so perhaps none. */
void measure_speedups(int side_count, const side *sides, json_t *const *records);

#endif
