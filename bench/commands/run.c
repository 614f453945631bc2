#include "bench/commands/commands.h"
#include "bench/commands/selection.h"
#include "bench/judge/record.h"
#include "bench/judge/stored.h"
#include "bench/measure/instructions.h"
#include "bench/measure/round.h"
#include "bench/measure/speedup.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <math.h>
#include <sys/resource.h>

/* Unless their number is given, a workload repeats until its time is sharp, or it has had its
 * seconds of CPU time. One that is quick enough to become sharp waits longer for quiet spells. */
enum { LEAST_REPETITIONS = 3, USUAL_REPETITIONS = 32, MOST_REPETITIONS = 384 };
enum { SECONDS_EACH = 10, PATIENT_SECONDS = 30 };

static double workers_seconds(void) {
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/* Times can agree by chance while the core is shared, but the probes then hardly do. */
static bool is_sharp(const json_t *rows) {
    const time_basis basis = basis_narrowed((time_basis){true, true}, rows);
    return stored_time(rows, basis).variance < SHARP * SHARP &&
           stored_contention(rows, basis).is_steady;
}

static bool has_enough(const json_t *rows, double seconds) {
    const size_t count = json_array_size(rows);
    if (count < USUAL_REPETITIONS)
        return count >= LEAST_REPETITIONS && seconds > SECONDS_EACH;
    return seconds > PATIENT_SECONDS || (count % 8 == 0 && is_sharp(rows));
}

/* The workloads take turns, so that each one's repetitions sample the whole run's noise. */
static void repeat(const selection *wanted, json_t *chosen, int fixed, json_t *records) {
    const int most = !wanted->time ? 1 : fixed ? fixed : MOST_REPETITIONS;
    const double total = (double)most * (double)json_object_size(chosen);
    json_t *spent = json_object();
    for (int repetition = 0, done = 0; repetition < most; repetition++) {
        const char *name;
        const json_t *tier;
        json_object_foreach(chosen, name, tier) {
            progress_show(done++ / total, name);
            const double so_far = json_real_value(json_object_get(spent, name));
            if (rows_fault(json_object_get(records, name)) ||
                (!fixed && has_enough(json_object_get(records, name), so_far)))
                continue;
            const double started = workers_seconds();
            records_add(records, name,
                        wanted->time ? measure_stored((contender){&wanted->side, name}, repetition)
                                     : measure_work((contender){&wanted->side, name}));
            json_object_set_new(spent, name, json_real(so_far + workers_seconds() - started));
        }
    }
    progress_clear();
    json_decref(spent);
}

static bool add_instructions(const selection *wanted, json_t *chosen, json_t *records) {
    json_t *counted = json_array();
    const char *name;
    const json_t *tier;
    json_object_foreach(chosen, name, tier) {
        if (selection_counts_instructions(wanted, tier, json_object_get(records, name)))
            json_array_append_new(counted, json_string(name));
    }
    const bool whole = count_instructions(1, &wanted->side, counted, &records);
    json_decref(counted);
    return whole;
}

static void print_medians(json_t *records) {
    json_t *result = result_new("run", "", "");
    json_t *table = table_new(result, "medians", "",
                              ":Workload|:Runs|:CPU (ms)|:ns an item|:Instructions|:Peak (MB)|"
                              ":Forces|:Newton|:Factors|:Steps|:Error|:Speed-up");
    const char *name;
    const json_t *rows;
    json_object_foreach(records, name, rows) {
        table_row(table, "%s %d %.4g %.4g %.0f %.0f", name, (int)json_array_size(rows),
                  1e-6 * rows_median(rows, "cpu_time"), 1e9 / rows_median(rows, "items_per_second"),
                  rows_median(rows, "instructions"), 1e-6 * rows_median(rows, "max_bytes_used"));
        table_extend(table, "%.0f %.0f %.0f %.0f %.1e %.2f", rows_median(rows, "forces"),
                     rows_median(rows, "newton_iterations"), rows_median(rows, "factorisations"),
                     rows_median(rows, "steps"), rows_median(rows, "answer_error"),
                     exp(stored_speedup(rows).mean));
    }
    table_write_plain(stdout, table);
    json_decref(result);
}

/* Better said now than when the file has become a baseline. */
static void warn_of_noise(json_t *records) {
    const char *name;
    const json_t *rows;
    json_object_foreach(records, name, rows) {
        if (!rows_fault(rows) && !is_sharp(rows))
            complain("warning: the time of %s did not settle in %zu repetitions, and may be too "
                     "noisy to compare",
                     name, json_array_size(rows));
    }
}

static exit_status measure(const invocation *call, selection *wanted, json_t *chosen,
                           int repetitions, const char *file, const char *commit) {
    json_t *records = json_object(), *context = context_new(call->run);
    json_t *allowances = plugin_allowances(&wanted->side, chosen);
    wanted->side.allowances = allowances;
    if (commit)
        json_object_set_new(context, "commit", text_new(commit));
    repeat(wanted, chosen, repetitions, records);
    if (wanted->parallel)
        measure_speedups(1, &wanted->side, &records);
    const bool counted = add_instructions(wanted, chosen, records);
    print_medians(records);
    if (wanted->time && !repetitions)
        warn_of_noise(records);
    exit_status status = worse(explain_faults(records), counted ? ALL_WELL : UNFINISHED);
    if (records_write(file, context, records))
        puts(file);
    else
        status = UNFINISHED;
    json_decref(allowances);
    json_decref(context);
    json_decref(records);
    return status;
}

static exit_status run(const invocation *call) {
    static const struct option options[] = {SELECTION_OPTIONS,
                                            {"repetitions", required_argument, NULL, 'r'},
                                            {"plugin", required_argument, NULL, 'p'},
                                            {"commit", required_argument, NULL, 'c'},
                                            {"out", required_argument, NULL, 'o'},
                                            {0}};
    selection wanted = selection_defaults();
    const char *file = "flexy-out/bench-run/results.json", *commit = NULL;
    int repetitions = 0;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 'o')
            file = optarg;
        else if (option == 'c')
            commit = optarg;
        else if (option == 'p')
            wanted.side.plugin = optarg;
        else if (!(option == 'r' ? read_count("--repetitions", optarg, 1, 1000, &repetitions)
                                 : selection_read(&wanted, option)))
            return BAD_INPUT;
    }
    if (optind < call->argc || !*file) {
        complain(*file ? "run takes only options: select with --filter TEXT or --scene FILE"
                       : "--out needs the name of a file");
        return BAD_INPUT;
    }
    if (commit && !*commit) {
        complain("--commit needs a name");
        return BAD_INPUT;
    }
    if (wanted.side.plugin && !selection_takes_plugin(wanted.side.plugin))
        return BAD_INPUT;
    json_t *workloads = side_workloads(&wanted.side), *chosen = json_object();
    selection_apply(&wanted, workloads, chosen);
    wanted.side.tiers = chosen;
    exit_status status = BAD_INPUT;
    if (workloads && selection_is_useful(&wanted, chosen))
        status = prepare_file(file);
    if (status == ALL_WELL)
        status = selection_find_valgrind(&wanted)
                     ? measure(call, &wanted, chosen, repetitions, file, commit)
                     : UNFINISHED;
    json_decref(chosen);
    json_decref(workloads);
    return status;
}

const command run_command = {
    .name = "run",
    .synopsis = "[--filter TEXT] [--all] [--scene FILE]... [--signals A,B] [--repetitions N]\n"
                "         [--timeout SECONDS] [--plugin FILE] [--commit NAME] [--out FILE]",
    .summary = "Measure workloads, and write the results as Google Benchmark's JSON",
    .options = SELECTION_HELP
    "  --repetitions N      of each (default: 32 to 384, or as few as 3 for a slow one)\n"
    "  --plugin FILE        measure this plug-in's workloads instead\n"
    "  --commit NAME        what `history` calls this run (default: Flexy's own commit)\n"
    "  --out FILE           where to write (default: flexy-out/bench-run/results.json)\n",
    .run = run,
};
