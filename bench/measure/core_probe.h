/* The state of the processor's core just now, from a few microseconds of integer arithmetic. */
#ifndef BENCH_CORE_PROBE_H
#define BENCH_CORE_PROBE_H

/* Both are NaN on processors other than x86-64 and AArch64. */
typedef struct {
    /* The seconds of a multiplication that waits for the last. That is a fixed number of cycles,
     * even while another hardware thread shares the core. */
    double clock;
    /* The time of additions that fill the core, over that of the multiplications. It is constant
     * for a model of processor, and rises while another hardware thread shares the core. */
    double contention;
} core_state;

core_state core_probe(void);

/* For the time between two probes: the faster clock and the worse contention. An interrupted probe
 * then cannot make the work look quick, or the core quiet. */
core_state core_between(core_state before, core_state after);

#endif
