#include "bench/peers/peers.h"
#include "bench/commands/commands.h"
#include "flexy/internal.h"
#include "reports/file.h"

#include <string.h>

typedef enum {
    KERNELS,
    ELEMENTS,
    RUN_MEMORY,
    CANTILEVER,
    KELVIN,
    THROUGHPUT,
    MESHES,
    AUDIT,
    FENICSX,
    MEMORY,
    SCALING,
    THREADS,
    MODES,
    PARTS
} part;

static const char *const PART_NAMES[PARTS] = {
    "kernels", "elements", "run-memory", "cantilever", "kelvin",  "throughput", "meshes",
    "audit",   "fenicsx",  "memory",     "scaling",    "threads", "modes"};

#define PART_LIST                                                                                  \
    "kernels, elements, run-memory, cantilever, kelvin, throughput, meshes, audit, fenicsx, "      \
    "memory, scaling, threads or modes"

static json_t *part_result(part which, const char *folder, bool is_quick) {
    switch (which) {
    case KERNELS:
        return kernels_result();
    case ELEMENTS:
        return elements_result();
    case RUN_MEMORY:
        return run_memory_result(folder, is_quick);
    case CANTILEVER:
        return cantilever_result(path_in(folder, "calculix", "").text);
    case KELVIN:
        return kelvin_result(path_in(folder, "calculix", "").text, is_quick);
    case THROUGHPUT:
        return throughput_result();
    case MESHES:
        return meshes_result(folder);
    case AUDIT:
        return audit_result();
    case FENICSX:
        return fenicsx_result(path_in(folder, "fenicsx-forms", "").text, is_quick);
    case MEMORY:
        return memory_result(is_quick);
    case SCALING:
        return scaling_result(is_quick);
    case THREADS:
        return threads_result(is_quick);
    default:
        return modes_result(is_quick);
    }
}

/* Adds the parts that a list names to a set of bits. */
static bool read_parts(const char *list, unsigned *wanted) {
    for (;; list++) {
        const size_t length = strcspn(list, ",");
        int p = 0;
        while (p < PARTS &&
               !(strlen(PART_NAMES[p]) == length && !strncmp(list, PART_NAMES[p], length)))
            p++;
        if (p == PARTS)
            return complain("peers takes --only with " PART_LIST ", not '%.*s'", (int)length, list);
        *wanted |= 1U << p;
        list += length;
        if (!*list)
            return true;
    }
}

static exit_status peers(const invocation *call) {
    static const struct option options[] = {{"only", required_argument, NULL, 'n'},
                                            {"quick", no_argument, NULL, 'q'},
                                            {"out", required_argument, NULL, 'o'},
                                            {0}};
    const char *folder = "flexy-out/bench-peers";
    unsigned wanted = 0;
    bool is_quick = false;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 'q')
            is_quick = true;
        else if (option == 'n' ? !read_parts(optarg, &wanted)
                               : option != 'o' || !read_folder(optarg, &folder))
            return BAD_INPUT;
    }
    if (optind < call->argc) {
        complain("peers takes only options, not '%s'", call->argv[optind]);
        return BAD_INPUT;
    }
    const exit_status claimed = claim_folder(call, folder);
    if (claimed != ALL_WELL)
        return claimed;
    flexy_set_threads(1);
    json_t *results = json_array();
    for (part p = 0; p < PARTS; p++)
        if (!wanted || wanted & 1U << p)
            json_array_append_new(results, part_result(p, folder, is_quick));
    const tally total = result_tally(results);
    const bool whole = publish(call, folder, results);
    json_decref(results);
    return !whole || total.count[ERROR] ? UNFINISHED : total.count[FAIL] ? CHECK_FAILED : ALL_WELL;
}

const command peers_command = {
    .name = "peers",
    .synopsis = "[--only PARTS] [--quick] [--out DIR]",
    .summary = "Measure the solver against LAPACKE, GSL, CalculiX, FEniCSx and its targets",
    .options =
        "  --only PARTS  some of these, with commas between: kernels, elements, run-memory,\n"
        "                cantilever, kelvin, throughput, meshes, audit, fenicsx, memory, scaling,\n"
        "                threads, modes\n"
        "  --quick       small meshes in place of the long solves: checks answers, judges no "
        "speed\n"
        "  --out DIR     where to write (default: flexy-out/bench-peers)\n",
    .run = peers,
};
