#include "bench/commands/commands.h"

int main(int argc, char **argv) {
    static const command *const commands[] = {
        &list_command,     &run_command,   &compare_command, &history_command,
        &counters_command, &peers_command, &worker_command,  NULL};
    static const program bench = {
        .name = "flexy-bench",
        .summary = "Measures Flexy's solver, and says whether a change has made it slower.",
        .statuses = "0 all is well, 1 slower or wrong, 2 bad usage or input, 3 too noisy or not "
                    "finished",
        .commands = commands,
    };
    return program_main(&bench, argc, argv);
}
