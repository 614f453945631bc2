#include "cases/commands/command.h"

int main(int argc, char **argv) {
    static const command *const commands[] = {
        &list_command,  &verify_command, &run_command,    &study_command,
        &order_command, &grade_command,  &report_command, NULL};
    static const program flexy = {
        .name = "flexy",
        .summary = "Flexy tests elasticity by local alignment against exact and published answers.",
        .statuses = "0 all is well, 1 a check failed, 2 bad usage or input, 3 not finished",
        .commands = commands,
    };
    return program_main(&flexy, argc, argv);
}
