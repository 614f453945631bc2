#include "bench/judge/record.h"
#include "bench/peers/peers.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ROUNDS = 16 };

static void check_answer(json_t *result, const char *name, const json_t *rows) {
    const json_t *checks = json_object_get(result, "checks");
    for (size_t c = 0; c < json_array_size(checks) && !rows_fault(rows); c++)
        if (strcmp(text_at(json_array_get(checks, c), "name"), name) == 0)
            return;
    const json_t *last = json_array_get(rows, json_array_size(rows) - 1);
    const verdict outcome = rows_are_wrong(rows) ? FAIL : rows_fault(rows) ? ERROR : PASS;
    result_check(result, name, number_at(last, "answer_error"), 0,
                 number_at(last, "answer_tolerance"), outcome,
                 outcome == PASS ? "the error of the answer that was timed" : rows_fault(rows));
}

peer_timing peer_timing_run(json_t *result, contender first, contender second, int rounds) {
    const contender pair[2] = {first, second};
    json_t *records = json_object();
    static const char *const keys[2] = {"first", "second"};
    peer_timing self = {{NAN, NAN, NAN}};
    double ratios[MOST_ROUNDS];
    bool sound = true;
    int round = 0;
    for (; round < rounds && round < MOST_ROUNDS && sound; round++) {
        progress_show((double)round / rounds, second.name);
        const round_result one = measure_round(pair, round);
        ratios[round] = one.ratio;
        for (int s = 0; s < 2; s++) {
            records_add(records, keys[s], one.rows[s]);
            sound &= !flag_at(one.rows[s], "error_occurred");
        }
    }
    progress_clear();
    for (int s = 0; s < 2; s++) {
        self.rows[s] = json_incref(json_object_get(records, keys[s]));
        check_answer(result, pair[s].name, self.rows[s]);
    }
    if (sound)
        self.time = paired_ratio(ratios, (size_t)round, PEER_RISK);
    json_decref(records);
    return self;
}

void peer_timing_free(peer_timing *self) {
    json_decref(self->rows[0]);
    json_decref(self->rows[1]);
}

double run_forked(void (*job)(const void *question, void *answer), const void *question,
                  void *answer, size_t size) {
    int channel[2];
    if (pipe(channel) != 0)
        return NAN;
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        job(question, answer);
        _exit(write(channel[1], answer, size) != (ssize_t)size);
    }
    close(channel[1]);
    const bool is_read = read(channel[0], answer, size) == (ssize_t)size;
    close(channel[0]);
    struct rusage used;
    return child > 0 && wait4(child, NULL, 0, &used) == child && is_read
               ? 1024.0 * (double)used.ru_maxrss
               : NAN;
}

json_t *targets_new(json_t *result, const char *name) {
    return table_new(result, name, "Each figure with its 95% confidence interval, and its target.",
                     "measure:Measure|value:Value|low:Low|high:High|bound:|target:Target|outcome:");
}

void target_row(json_t *table, const char *measure, ratio found, double target, bool is_least) {
    const bool met = is_least ? found.value >= target : found.value <= target;
    table_row(table, "%s %.3g %.3g %.3g %s %.3g %s", measure, found.value, found.low, found.high,
              isnan(target) ? ""
              : is_least    ? "≥"
                            : "≤",
              target,
              isnan(found.value) ? "not measured"
              : isnan(target)    ? ""
              : met              ? "met"
                                 : "missed");
}
