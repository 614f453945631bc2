#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include "reports/progress.h"

#include <time.h>

/* Seconds. CPU time leaves out the spells in which other processes had the processor. */
typedef struct {
    double cpu, real;
} timing;

static inline timing stopwatch_start(void) {
    struct timespec cpu;
    /* Under `ulimit -t` Linux moves the process's clock only at ticks, or when a thread reads its
     * own. */
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    return (timing){(double)cpu.tv_sec + 1e-9 * (double)cpu.tv_nsec, seconds_now()};
}

static inline timing stopwatch_read(timing started) {
    const timing now = stopwatch_start();
    return (timing){now.cpu - started.cpu, now.real - started.real};
}

#endif
