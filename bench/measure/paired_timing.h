/* Times two sides against each other until each verdict is settled. */
#ifndef BENCH_PAIRED_TIMING_H
#define BENCH_PAIRED_TIMING_H

#include "bench/judge/comparison.h"
#include "bench/measure/worker.h"

/* Measures the entries that are comparable so far, and adds to their rows. */
bool paired_timing(comparison *self, const side sides[2]);

#endif
