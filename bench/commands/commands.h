/* The subcommands of `flexy-bench`. */
#ifndef BENCH_COMMANDS_H
#define BENCH_COMMANDS_H

#include "cases/input/options.h"

extern const command list_command, run_command, compare_command, history_command, counters_command,
    peers_command, worker_command;

/* Takes the folder for this command, before any work. */
exit_status claim_folder(const invocation *call, const char *folder);

/* Prints an array of results, stores them with their tables and figures, and prints the folder. */
bool publish(const invocation *call, const char *folder, json_t *results);

/* Makes the file's folder, so that a bad path is found before the work and not after. It
 * refuses a file that holds anything but results. */
exit_status prepare_file(const char *file);

#endif
