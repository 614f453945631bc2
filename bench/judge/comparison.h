/* Two sets of measurements, and the verdict on each workload. */
#ifndef BENCH_COMPARISON_H
#define BENCH_COMPARISON_H

#include "bench/judge/ratio.h"
#include "cases/input/options.h"

enum { OLD, NEW };

/* The chance that any interval in a whole comparison misses its true ratio. */
static const double FAMILY_RISK = 0.05;

/* Instruction counts hardly scatter, so they are held to this share of the threshold. */
static const double INSTRUCTION_SHARE = 0.2;

/* Peak memory must rise by so many thresholds, and by more than the loader and huge pages vary. */
static const double MEMORY_SHARE = 2, LEAST_BYTES = 4 << 20;

/* A speed-up depends on what else shares the two processors' cores and memory. */
static const double SPEEDUP_SHARE = 5;

typedef struct {
    const char *name;
    const json_t *rows[2]; /* NULL on a side that lacks the workload */
    ratio time;
    double pace; /* the clock's or the yardstick's time, new over old, which `time` allows for */
    change time_change;
    const char *remark; /* on the time */
} entry;

typedef struct {
    const char *labels[2];
    json_t *contexts[2]; /* NULL where both sides were measured here and now */
    json_t *records[2];
    double threshold;
    bool is_strict; /* a signal that cannot be judged is then an error */
    bool judges_memory;
    char unjudged[512]; /* unless empty, why no time was */
    entry *entries;
    size_t count;
} comparison;

/* An entry for each key of `names`, which must outlive it, with the rows that are there so far. */
bool comparison_enter(comparison *self, const json_t *names);
void comparison_free(comparison *self);

/* Whether both sides have it, and neither is at fault. */
bool entry_is_comparable(const entry *self);

/* Judges the times of two files. */
void comparison_judge_files(comparison *self);

typedef struct {
    change change; /* SLOWER if any count has risen past its band, or else FASTER if one fell */
    char text[200];
} work_change;

work_change compare_work(const json_t *old_row, const json_t *new_row);

typedef enum { TIME, INSTRUCTIONS, MEMORY, SPEEDUP, SIGNALS } signal_kind;

typedef struct {
    const char *name;
    double value, limit; /* the new cost over the old, or NaN; and the most that passes */
    change change;
    const char *obstacle; /* unless NULL, why it could not be judged */
} reading;

typedef struct {
    const char *word;
    exit_status status;
    work_change work;
    reading signals[SIGNALS];
    char note[512];
} judgement;

judgement entry_judge(const comparison *self, const entry *one);

/* An array of sentences on all that was measured and could not be judged. */
json_t *comparison_warnings(const comparison *self);

/* The table, the figure and the checks, as a stored result. */
json_t *comparison_result(const comparison *self);

#endif
