/* The gate on work counters. It holds on any machine, since it looks at nothing else. */
#include "bench/commands/commands.h"
#include "bench/judge/comparison.h"
#include "bench/judge/record.h"
#include "bench/measure/round.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/result.h"

#include <math.h>
#include <string.h>

/* Every workload but the large ones runs, and checks its answer. */
static json_t *count_work(const json_t *workloads, int timeout) {
    const side own = {.timeout = timeout, .tiers = workloads};
    json_t *records = json_object();
    const char *name;
    const json_t *tier;
    double done = 0;
    json_object_foreach((json_t *)workloads, name, tier) {
        progress_show(done++ / (double)json_object_size(workloads), name);
        if (strcmp(json_string_value(tier), "standard") == 0 ||
            strcmp(json_string_value(tier), "small") == 0)
            records_add(records, name, measure_work((contender){&own, name}));
    }
    progress_clear();
    return records;
}

/* One force or one tangent is all that these do, which leaves nothing to gate. */
static bool solves(const json_t *rows) {
    return rows_median(rows, "steps") > 0;
}

/* A line for each workload, and nothing of the machine, so that a renewal reads well as a diff. */
static void write_baseline(FILE *out, const json_t *records) {
    fprintf(out, "{\"context\": {\"flexy_format\": %d}, \"benchmarks\": [", BENCH_FORMAT);
    const char *name, *comma = "";
    const json_t *rows;
    json_object_foreach((json_t *)records, name, rows) {
        if (!solves(rows))
            continue;
        fprintf(out, "%s\n {\"name\": \"%s\"", comma, name);
        for (int c = 0; c < COUNTERS; c++)
            if (!isnan(rows_median(rows, COUNTER_NAMES[c])))
                fprintf(out, ", \"%s\": %.0f", COUNTER_NAMES[c],
                        rows_median(rows, COUNTER_NAMES[c]));
        fprintf(out, ", \"work_band\": %g}", rows_median(rows, "work_band"));
        comma = ",";
    }
    fputs("\n]}\n", out);
}

/* A fall counts too: a baseline left too high would hide the next rise. */
static int print_departures(json_t *baseline, json_t *records) {
    int departures = 0;
    const char *name;
    const json_t *rows;
    json_object_foreach(records, name, rows) {
        const json_t *old = json_array_get(json_object_get(baseline, name), 0);
        const work_change work =
            old ? compare_work(old, json_array_get(rows, 0)) : (work_change){UNMEASURED};
        if (rows_fault(rows) || work.change == SAME || (!old && !solves(rows)))
            continue;
        if (old)
            printf("%s does %s work: %s\n", name, work.change == SLOWER ? "more" : "less",
                   work.text);
        else
            printf("%s is not in the baseline\n", name);
        departures++;
    }
    json_object_foreach(baseline, name, rows) {
        if (json_object_get(records, name))
            continue;
        printf("%s is only in the baseline\n", name);
        departures++;
    }
    return departures;
}

static exit_status judge(json_t *baseline, json_t *records, const char *file) {
    const exit_status answers = explain_faults(records);
    if (!baseline) {
        if (answers != ALL_WELL)
            complain("%s is left as it was", file);
        else if (write_path(file, write_baseline, records))
            puts(file);
        else
            return UNFINISHED;
        return answers;
    }
    if (print_departures(baseline, records) > 0) {
        printf("The work differs from %s. If that is meant, run `make renew-counters`.\n", file);
        return CHECK_FAILED;
    }
    if (answers == ALL_WELL)
        printf("%zu answers are right, and the work of %zu solves is as in %s\n",
               json_object_size(records), json_object_size(baseline), file);
    return answers;
}

static exit_status gate(const invocation *call) {
    static const struct option options[] = {
        {"renew", no_argument, NULL, 'r'}, {"timeout", required_argument, NULL, 'T'}, {0}};
    int timeout = 0;
    bool renews = false;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;)
        if (option == 'r')
            renews = true;
        else if (option != 'T' || !read_count("--timeout", optarg, 1, 1000000, &timeout))
            return BAD_INPUT;
    if (call->argc - optind != 1) {
        complain("counters takes one baseline, such as bench/counters.json");
        return BAD_INPUT;
    }
    const char *file = call->argv[optind];
    json_t *context = NULL, *baseline = NULL;
    const exit_status ready = renews                                    ? prepare_file(file)
                              : records_read(file, &context, &baseline) ? ALL_WELL
                                                                        : BAD_INPUT;
    if (ready != ALL_WELL)
        return ready;
    exit_status status = explain_faults(baseline) == ALL_WELL ? UNFINISHED : BAD_INPUT;
    json_t *workloads = status == BAD_INPUT ? NULL : side_workloads(&(side){0});
    if (workloads) {
        json_t *records = count_work(workloads, timeout);
        status = judge(baseline, records, file);
        json_decref(records);
    }
    json_decref(workloads);
    json_decref(baseline);
    json_decref(context);
    return status;
}

const command counters_command = {
    .name = "counters",
    .synopsis = "BASELINE [--renew] [--timeout SECONDS]",
    .summary = "Check the answers, and hold the work counters to a baseline",
    .options = "  --renew            write the baseline instead\n"
               "  --timeout SECONDS  for one workload (default: 60)\n",
    .run = gate,
};
