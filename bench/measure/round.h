/* One repetition: two workloads, each in a fresh process, take turns on one processor.
 *
 * A process keeps the luck of its memory layout for life, so its timings are not independent of
 * each other. Rounds are, and so a round is the unit of all statistics. */
#ifndef BENCH_ROUND_H
#define BENCH_ROUND_H

#include "bench/measure/worker.h"

typedef struct {
    const side *side;
    const char *name;
} contender;

typedef struct {
    json_t *rows[2]; /* the caller's; with "error_occurred" where the work failed */
    /* The second's time over the first's, for one iteration: the median over adjacent turns.
     * It is CPU time, unless one of them has two threads. NaN on failure. */
    double ratio;
} round_result;

/* The round's number decides which of them starts. */
round_result measure_round(const contender pair[2], int number);

/* A round beside the yardstick, as a row of a result file. */
json_t *measure_stored(contender one, int number);

/* Runs one iteration for its work counters and its answer, and returns a row without times. */
json_t *measure_work(contender one);

/* A plug-in need not be exact: it may be biased, or have a law of its own. So the old one's own
 * distance from theory is allowed to both, and 1% more. A scene states its own margins. */
json_t *plugin_allowances(const side *old, const json_t *names);

#endif
