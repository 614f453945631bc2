#include "bench/commands/commands.h"
#include "bench/measure/worker.h"
#include "reports/file.h"

static exit_status list(const invocation *call) {
    if (call->argc > 1) {
        complain("list takes no arguments");
        return BAD_INPUT;
    }
    json_t *workloads = side_workloads(&(side){0});
    if (!workloads)
        return UNFINISHED;
    const char *name;
    const json_t *tier;
    json_object_foreach(workloads, name, tier) {
        printf("%-36s %s\n", name, json_string_value(tier));
    }
    json_decref(workloads);
    return ALL_WELL;
}

const command list_command = {
    .name = "list",
    .synopsis = "",
    .summary = "List the workloads",
    .options =
        "The standard ones are measured by default, and the large ones not under valgrind.\n",
    .run = list,
};
