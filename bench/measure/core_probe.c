/* The loops are in assembly, so that files from any compiler and any flags can be compared. */
#include "bench/measure/core_probe.h"

#include "reports/progress.h"

#include <math.h>
#include <stdint.h>

#if defined(__x86_64__)
#define MULTIPLY "imul %1, %1\n"
#define ADD(x) "add " x ", " x "\n"
#define COUNT_DOWN "dec %0\njnz 1b"
#elif defined(__aarch64__)
#define MULTIPLY "mul %1, %1, %1\n"
#define ADD(x) "add " x ", " x ", " x "\n"
#define COUNT_DOWN "subs %0, %0, #1\nb.ne 1b"
#endif

#ifdef MULTIPLY
enum { UNROLLED = 8, PASSES = 1000, MULTIPLY_CYCLES = 3, TRIES = 3 };

#define LOOP(body) ".p2align 6\n1:\n.rept 8\n" body ".endr\n" COUNT_DOWN

static double time_multiplications(void) {
    uint64_t passes = PASSES, x = 3;
    const double started = seconds_now();
    __asm__ volatile(LOOP(MULTIPLY) : "+r"(passes), "+r"(x) : : "cc", "memory");
    return seconds_now() - started;
}

/* A core that does four at once takes as long over these. */
static double time_additions(void) {
    uint64_t passes = (uint64_t)MULTIPLY_CYCLES * PASSES, a = 3, b = 3, c = 3, d = 3;
    const double started = seconds_now();
    __asm__ volatile(LOOP(ADD("%1") ADD("%2") ADD("%3") ADD("%4"))
                     : "+r"(passes), "+r"(a), "+r"(b), "+r"(c), "+r"(d)
                     :
                     : "cc", "memory");
    return seconds_now() - started;
}

core_state core_probe(void) {
    double chain = INFINITY;
    for (int k = 0; k < TRIES; k++)
        chain = fmin(chain, time_multiplications());
    return (core_state){chain / (UNROLLED * PASSES), time_additions() / chain};
}
#else
core_state core_probe(void) {
    return (core_state){NAN, NAN};
}
#endif

core_state core_between(core_state before, core_state after) {
    return (core_state){fmin(before.clock, after.clock), fmax(before.contention, after.contention)};
}
