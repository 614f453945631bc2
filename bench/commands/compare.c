#include "bench/commands/commands.h"
#include "bench/commands/selection.h"
#include "bench/judge/record.h"
#include "bench/measure/instructions.h"
#include "bench/measure/paired_timing.h"
#include "bench/measure/round.h"
#include "bench/measure/speedup.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/result.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { RESULT_FILE, PROGRAM, PLUGIN, UNREADABLE } operand;

/* By its first bytes, since a result file may well be marked as executable. */
static operand operand_of(const char *file) {
    struct stat info;
    if (stat(file, &info) != 0) {
        complain("cannot read %s: %s", file, strerror(errno));
        return UNREADABLE;
    }
    if (!selection_takes_plugin(file))
        return UNREADABLE;
    char start[5] = "";
    FILE *in = S_ISREG(info.st_mode) ? fopen(file, "rb") : NULL;
    const bool is_code = in && fgets(start, sizeof start, in) &&
                         (strcmp(start, "\177ELF") == 0 || strncmp(start, "#!", 2) == 0);
    if (in)
        fclose(in);
    const char *suffix = strrchr(file, '.');
    return suffix && strcmp(suffix, ".so") == 0 ? PLUGIN : is_code ? PROGRAM : RESULT_FILE;
}

static exit_status read_files(comparison *self, const selection *wanted, json_t *chosen) {
    if (wanted->is_chosen || wanted->side.scene_count > 0 || wanted->side.timeout) {
        complain("--signals, --scene and --timeout are for programs and plug-ins; result files are "
                 "compared "
                 "on all that they hold");
        return BAD_INPUT;
    }
    for (int s = OLD; s <= NEW; s++) {
        if (!records_read(self->labels[s], &self->contexts[s], &self->records[s]))
            return BAD_INPUT;
        selection_apply(wanted, self->records[s], chosen);
    }
    if (!selection_is_useful(wanted, chosen))
        return BAD_INPUT;
    records_hold_to(self->records[NEW], self->records[OLD]);
    if (!comparison_enter(self, chosen))
        return UNFINISHED;
    comparison_judge_files(self);
    return ALL_WELL;
}

/* Gives each side an empty array of rows for each chosen workload that it has. */
static bool choose(comparison *self, const selection *wanted, const side sides[2], json_t *chosen) {
    json_t *lists[2] = {side_workloads(&sides[OLD])};
    lists[NEW] = lists[OLD] ? side_workloads(&sides[NEW]) : NULL;
    const bool listed = lists[NEW] != NULL;
    for (int s = OLD; s <= NEW; s++)
        selection_apply(wanted, lists[s], chosen);
    for (int s = OLD; s <= NEW; s++) {
        self->records[s] = json_object();
        const char *name;
        const json_t *tier;
        json_object_foreach(chosen, name, tier) {
            if (json_object_get(lists[s], name))
                json_object_set_new(self->records[s], name, json_array());
        }
        json_decref(lists[s]);
    }
    return listed && selection_is_useful(wanted, chosen);
}

/* Without paired timing, one iteration on each side gives the work and the answer. */
static void run_once(comparison *self, const side sides[2], bool is_raced) {
    for (size_t e = 0; e < self->count; e++) {
        const entry *one = &self->entries[e];
        progress_show((double)e / (double)self->count, one->name);
        for (int s = OLD; s <= NEW; s++)
            if (one->rows[s] && !(is_raced && one->rows[1 - s]))
                records_add(self->records[s], one->name,
                            measure_work((contender){&sides[s], one->name}));
    }
    progress_clear();
}

static bool measure(comparison *self, const selection *wanted, const side sides[2],
                    const json_t *chosen) {
    if (!comparison_enter(self, chosen))
        return false;
    run_once(self, sides, wanted->time);
    if (wanted->time && !paired_timing(self, sides))
        return false;
    if (wanted->parallel)
        measure_speedups(2, sides, self->records);
    json_t *counted = json_array();
    for (const entry *one = self->entries; one < self->entries + self->count; one++)
        if (entry_is_comparable(one) &&
            selection_counts_instructions(wanted, json_object_get(chosen, one->name),
                                          one->rows[NEW]))
            json_array_append_new(counted, json_string(one->name));
    const bool whole = count_instructions(2, sides, counted, self->records);
    json_decref(counted);
    return whole;
}

static exit_status run_sides(comparison *self, selection *wanted, operand kind, json_t *chosen) {
    side sides[2] = {wanted->side, wanted->side};
    path places[2];
    for (int s = OLD; s <= NEW; s++) {
        /* A bare name would be sought on the PATH. */
        places[s] = path_in(".", self->labels[s], "");
        *(kind == PLUGIN ? &sides[s].plugin : &sides[s].program) =
            strchr(self->labels[s], '/') ? self->labels[s] : places[s].text;
    }
    if (!choose(self, wanted, sides, chosen))
        return BAD_INPUT;
    json_t *allowances = plugin_allowances(&sides[OLD], self->records[OLD]);
    sides[OLD].allowances = sides[NEW].allowances = allowances;
    sides[OLD].tiers = sides[NEW].tiers = chosen;
    const bool whole = selection_find_valgrind(wanted) && measure(self, wanted, sides, chosen);
    json_decref(allowances);
    return whole ? ALL_WELL : UNFINISHED;
}

static exit_status gather(const invocation *call, comparison *self, selection *wanted,
                          const char *folder, json_t *chosen) {
    static const char *const kinds[] = {"a result file", "a program", "a plug-in"};
    const operand old = operand_of(self->labels[OLD]), new = operand_of(self->labels[NEW]);
    if (old == UNREADABLE || new == UNREADABLE)
        return BAD_INPUT;
    if (old != new) {
        complain("compare takes two of a kind, but %s is taken for %s and %s for %s",
                 self->labels[OLD], kinds[old], self->labels[NEW], kinds[new]);
        return BAD_INPUT;
    }
    if (old == RESULT_FILE) {
        const exit_status status = read_files(self, wanted, chosen);
        return status == ALL_WELL ? claim_folder(call, folder) : status;
    }
    const exit_status status = claim_folder(call, folder);
    return status == ALL_WELL ? run_sides(self, wanted, old, chosen) : status;
}

static exit_status conclude(const invocation *call, const comparison *self, const char *folder) {
    size_t shared = 0;
    bool has[UNFINISHED + 1] = {false};
    for (const entry *one = self->entries; one < self->entries + self->count; one++) {
        has[entry_judge(self, one).status] = true;
        shared += one->rows[OLD] && one->rows[NEW];
    }
    /* A script that tries again on status 3 must not lose a regression that is proved. */
    exit_status status = has[CHECK_FAILED] ? CHECK_FAILED
                         : has[UNFINISHED] ? UNFINISHED
                         : has[BAD_INPUT]  ? BAD_INPUT
                                           : ALL_WELL;
    if (shared == 0) {
        complain("the two sides have no workload in common, so nothing was compared");
        status = worse(status, BAD_INPUT);
    }
    json_t *results = json_pack("[o]", comparison_result(self));
    if (!publish(call, folder, results))
        status = UNFINISHED;
    json_decref(results);
    json_t *warnings = comparison_warnings(self);
    for (size_t w = 0; w < json_array_size(warnings); w++)
        complain("warning: %s", text_in(warnings, w));
    json_decref(warnings);
    return status;
}

static exit_status compare(const invocation *call) {
    static const struct option options[] = {SELECTION_OPTIONS,
                                            {"threshold", required_argument, NULL, 't'},
                                            {"strict", no_argument, NULL, 'S'},
                                            {"out", required_argument, NULL, 'o'},
                                            {0}};
    selection wanted = selection_defaults();
    const char *folder = "flexy-out/bench-compare";
    double percent = 5;
    bool is_strict = false;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;)
        if (option == 'S')
            is_strict = true;
        else if (!(option == 't'   ? read_number("--threshold", optarg, 0.1, 1000, &percent)
                   : option == 'o' ? read_folder(optarg, &folder)
                                   : selection_read(&wanted, option)))
            return BAD_INPUT;
    if (call->argc - optind != 2) {
        complain("compare takes OLD and NEW: two result files, two programs or two plug-ins");
        return BAD_INPUT;
    }
    comparison self = {{call->argv[optind], call->argv[optind + 1]},
                       .threshold = percent / 100,
                       .is_strict = is_strict,
                       .judges_memory = wanted.memory};
    json_t *chosen = json_object();
    exit_status status = gather(call, &self, &wanted, folder, chosen);
    if (status == ALL_WELL)
        status = conclude(call, &self, folder);
    comparison_free(&self);
    json_decref(chosen);
    return status;
}

const command compare_command = {
    .name = "compare",
    .synopsis = "OLD NEW [--filter TEXT] [--all] [--scene FILE]... [--signals A,B]\n"
                "         [--timeout SECONDS] [--threshold PERCENT] [--strict] [--out DIR]",
    .summary = "Say whether NEW is slower: two result files, two programs or two plug-ins (.so)",
    .options = SELECTION_HELP
    "  --threshold PERCENT  the slowdown that fails (default: 5); instructions get a fifth of it\n"
    "  --strict             status 3 if a signal that was measured could not be judged\n"
    "  --out DIR            where to write (default: flexy-out/bench-compare)\n",
    .run = compare,
};
