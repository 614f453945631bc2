/* The options that say what to measure, which several commands share. */
#ifndef BENCH_SELECTION_H
#define BENCH_SELECTION_H

#include "bench/measure/worker.h"
#include "cases/input/options.h"

typedef struct {
    const char *filter;
    bool all;
    bool is_chosen, time, instructions, memory,
        parallel; /* the first says that --signals was given */
    side side;
} selection;

/* For a table of options. */
#define SELECTION_OPTIONS                                                                          \
    {"filter", required_argument, NULL, 'f'}, {"all", no_argument, NULL, 'a'},                     \
        {"scene", required_argument, NULL, 's'}, {"timeout", required_argument, NULL, 'T'}, {      \
        "signals", required_argument, NULL, 'g'                                                    \
    }

#define TIMEOUT_HELP                                                                               \
    "  --timeout SECONDS    for one iteration (default: 60; 3600 for a large workload or a "       \
    "scene)\n"

#define SELECTION_HELP                                                                             \
    "  --filter TEXT        the workloads with TEXT in their names (default: one of each kind)\n"  \
    "  --all                every workload, up to a million nodes\n"                               \
    "  --scene FILE         a scene as a workload; may be repeated\n"                              \
    "  --signals A,B        of work, instructions, time, memory and parallel (default: "           \
    "all)\n" TIMEOUT_HELP

selection selection_defaults(void);

/* Explains a bad value. False also for an option that is not one of these. */
bool selection_read(selection *self, int option);

/* False, after explaining, for a plug-in in Python. */
bool selection_takes_plugin(const char *file);

/* Decides whether instructions can be counted; it is an error only if they were asked for. */
bool selection_find_valgrind(selection *self);

/* Adds to `chosen` the selected part of a map from names to tiers. A file's records will do as
 * well, and have no tiers. */
void selection_apply(const selection *self, const json_t *workloads, json_t *chosen);

/* Selecting nothing is an error, which this explains. */
bool selection_is_useful(const selection *self, const json_t *chosen);

/* Unless they were asked for by name, not those of a large workload or of a scene over 0.2 s. */
bool selection_counts_instructions(const selection *self, const json_t *tier, const json_t *rows);

#endif
