#include "bench/judge/history.h"

#include "bench/commands/commands.h"
#include "bench/commands/selection.h"
#include "bench/judge/record.h"
#include "reports/result.h"

#include <string.h>

static bool read_runs(timeline *self, char *const *files, size_t count) {
    for (; self->count < count; self->count++) {
        stored_run *run = &self->runs[self->count];
        run->file = files[self->count];
        if (!records_read(run->file, &run->context, &run->records))
            return false;
    }
    return true;
}

/* `run` writes its dates in UTC, so they sort as text. Runs of one date keep their order. */
static void sort_by_date(timeline *self) {
    for (size_t r = 1; r < self->count; r++) {
        const stored_run moved = self->runs[r];
        size_t at = r;
        for (; at > 0 && strcmp(text_at(self->runs[at - 1].context, "date"),
                                text_at(moved.context, "date")) > 0;
             at--)
            self->runs[at] = self->runs[at - 1];
        self->runs[at] = moved;
    }
}

static exit_status conclude(const invocation *call, const timeline *self, const json_t *chosen,
                            const char *folder) {
    const exit_status ready = claim_folder(call, folder);
    if (ready != ALL_WELL)
        return ready;
    json_t *results = json_pack("[o]", timeline_result(self, chosen));
    const tally total = result_tally(results);
    const bool written = publish(call, folder, results);
    json_decref(results);
    if (written && total.count[FAIL] > 0)
        return CHECK_FAILED;
    return written && total.count[ERROR] == 0 ? ALL_WELL : UNFINISHED;
}

static exit_status survey(const invocation *call, timeline *self, const selection *wanted,
                          const char *folder) {
    json_t *chosen = json_object();
    for (size_t r = 0; r < self->count; r++)
        selection_apply(wanted, self->runs[r].records, chosen);
    const exit_status status =
        selection_is_useful(wanted, chosen) ? conclude(call, self, chosen, folder) : BAD_INPUT;
    json_decref(chosen);
    return status;
}

static exit_status history(const invocation *call) {
    static const struct option options[] = {{"filter", required_argument, NULL, 'f'},
                                            {"threshold", required_argument, NULL, 't'},
                                            {"keep-order", no_argument, NULL, 'k'},
                                            {"out", required_argument, NULL, 'o'},
                                            {0}};
    selection wanted = selection_defaults();
    const char *folder = "flexy-out/bench-history";
    double percent = 5;
    bool keeps_order = false;
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;)
        if (option == 'k')
            keeps_order = true;
        else if (!(option == 't'   ? read_number("--threshold", optarg, 0.1, 1000, &percent)
                   : option == 'o' ? read_folder(optarg, &folder)
                                   : selection_read(&wanted, option)))
            return BAD_INPUT;
    const int count = call->argc - optind;
    if (count < 1 || count > MOST_RUNS) {
        complain("history takes from 1 to %d result files, and was given %d", MOST_RUNS, count);
        return BAD_INPUT;
    }
    timeline self = {.threshold = percent / 100};
    const bool whole = read_runs(&self, call->argv + optind, (size_t)count);
    if (!keeps_order)
        sort_by_date(&self);
    for (size_t r = self.count; whole && r-- > 1;) /* backwards, since it changes tolerances */
        records_hold_to(self.runs[r].records, self.runs[r - 1].records);
    timeline_number_machines(&self);
    const exit_status status = whole ? survey(call, &self, &wanted, folder) : BAD_INPUT;
    for (size_t r = 0; r < self.count; r++) {
        json_decref(self.runs[r].context);
        json_decref(self.runs[r].records);
    }
    return status;
}

const command history_command = {
    .name = "history",
    .synopsis = "FILE... [--filter TEXT] [--threshold PERCENT] [--keep-order] [--out DIR]",
    .summary = "Draw result files against their commits, and find the lasting steps",
    .options = "  --filter TEXT        the workloads with TEXT in their names (default: all)\n"
               "  --threshold PERCENT  the smallest step in time (default: 5)\n"
               "  --keep-order         take the files as given, oldest first, and not by date\n"
               "  --out DIR            where to write (default: flexy-out/bench-history)\n",
    .run = history,
};
