/* Instruction counts, from valgrind's callgrind. */
#ifndef BENCH_INSTRUCTIONS_H
#define BENCH_INSTRUCTIONS_H

#include "bench/measure/worker.h"

bool has_valgrind(void);

/* Counts one iteration of each named workload on one or two sides at once, and adds "instructions"
 * to its rows in that side's records, and "functions" to the first. Explains a failure. */
bool count_instructions(int side_count, const side *sides, const json_t *names,
                        json_t *const *records);

#endif
