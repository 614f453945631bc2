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

typedef struct {
    const char *name;
    const json_t *rows[2]; /* NULL on a side that lacks the workload */
    ratio time;
    change time_change;
    const char *remark; /* on the time */
} entry;

typedef struct {
    const char *labels[2];
    json_t *contexts[2]; /* NULL where both sides were measured here and now */
    json_t *records[2];
    double threshold;
    bool is_strict;     /* times that cannot be judged are then an error */
    char unjudged[512]; /* unless empty, why none was */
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

typedef struct {
    const char *word;
    exit_status status;
    work_change work;
    double instructions; /* the ratio, or NaN */
    change instruction_change;
    char note[512];
} judgement;

judgement entry_judge(const comparison *self, const entry *one);

/* The table, the figure and the checks, as a stored result. */
json_t *comparison_result(const comparison *self);

#endif
