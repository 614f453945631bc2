/* The subcommands of `flexy`, and what they share. */
#ifndef CASES_COMMAND_H
#define CASES_COMMAND_H

#include "cases/input/options.h"
#include "cases/input/scene.h"
#include "reports/file.h"
#include "reports/store.h"

extern const command list_command, verify_command, run_command, study_command, order_command,
    grade_command, report_command;

static inline exit_status status_of(tally total) {
    return total.count[ERROR] ? UNFINISHED : total.count[FAIL] ? CHECK_FAILED : ALL_WELL;
}

static inline exit_status status_for(flexy_status status) {
    return status == FLEXY_OK ? ALL_WELL : status == FLEXY_INVALID ? BAD_INPUT : UNFINISHED;
}

/* Ends a table of options with those that every command that writes a folder has. */
#define SHARED_OPTIONS                                                                             \
    {"no-figures", no_argument, NULL, 'n'}, {"out", required_argument, NULL, 'o'}, {               \
        0                                                                                          \
    }

/* False for any other option, of which next_option has complained. */
bool read_shared_option(int option, store *shelf);

#define NO_FIGURES_HELP "  --no-figures      write the figures' scripts, but do not run gnuplot\n"
#define STRICT_HELP "  --strict          make a warning a failure, with status 3\n"
#define SET_HELP                                                                                   \
    "  --set KEY=VALUE   change a parameter (P=3) or a dotted key (body.cells=[32,2])\n"
#define JOBS_HELP                                                                                  \
    "  -j N              run N at once (default: one a processor)\n"                               \
    "  --shard I/N       do only the I-th of N parts, from 1; `flexy report` merges them\n"

/* One of `count` parts of a list, dealt out in turn. A count of 0 is the whole. */
typedef struct {
    int index, count;
} shard;

bool read_shard(const char *text, shard *part);

static inline bool shard_holds(shard part, size_t item) {
    return part.count == 0 || item % (size_t)part.count == (size_t)part.index - 1;
}

/* The folder that a shard writes to without --out. */
path shard_folder(const char *usual, shard part);

/* Keeps the scene's text in run.json. */
void note_scene(const invocation *call, const scene *read);

/* Stores a command's one result flat in its folder, with the page. */
bool store_alone(const invocation *call, store *shelf, json_t *result);

/* The same, and prints it and the path. */
bool present_alone(const invocation *call, store *shelf, json_t *result);

#endif
