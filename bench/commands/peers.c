#include "bench/peers/peers.h"
#include "bench/commands/commands.h"
#include "flexy/internal.h"
#include "reports/file.h"

#include <string.h>

static bool is_wanted(const char *only, const char *part) {
    return !only || strcmp(only, part) == 0;
}

static exit_status peers(const invocation *call) {
    static const struct option options[] = {
        {"only", required_argument, NULL, 'n'}, {"out", required_argument, NULL, 'o'}, {0}};
    const char *folder = "flexy-out/bench-peers", *only = NULL;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 'n')
            only = optarg;
        else if (option != 'o' || !read_folder(optarg, &folder))
            return BAD_INPUT;
    }
    if (optind < call->argc ||
        !(is_wanted(only, "kernels") || is_wanted(only, "cantilever") ||
          is_wanted(only, "throughput") || is_wanted(only, "meshes") || is_wanted(only, "audit"))) {
        complain("peers takes only --out DIR, and --only with kernels, cantilever, throughput, "
                 "meshes or audit");
        return BAD_INPUT;
    }
    const exit_status claimed = claim_folder(call, folder);
    if (claimed != ALL_WELL)
        return claimed;
    flexy_set_threads(1);
    json_t *results = json_array();
    if (is_wanted(only, "kernels"))
        json_array_append_new(results, kernels_result());
    if (is_wanted(only, "cantilever"))
        json_array_append_new(results, cantilever_result(path_in(folder, "calculix", "").text));
    if (is_wanted(only, "throughput"))
        json_array_append_new(results, throughput_result());
    if (is_wanted(only, "meshes"))
        json_array_append_new(results, meshes_result(folder));
    if (is_wanted(only, "audit"))
        json_array_append_new(results, audit_result());
    const tally total = result_tally(results);
    const bool whole = publish(call, folder, results);
    json_decref(results);
    return !whole || total.count[ERROR] ? UNFINISHED : total.count[FAIL] ? CHECK_FAILED : ALL_WELL;
}

const command peers_command = {
    .name = "peers",
    .synopsis = "[--only PART] [--out DIR]",
    .summary = "Measure the solver against LAPACKE, GSL and CalculiX, and against its targets",
    .options = "  --only PART   kernels, cantilever, throughput, meshes or audit\n"
               "  --out DIR     where to write (default: flexy-out/bench-peers)\n",
    .run = peers,
};
