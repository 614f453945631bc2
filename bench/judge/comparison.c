#include "bench/judge/comparison.h"

#include "bench/judge/record.h"
#include "reports/file.h"
#include "reports/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool comparison_enter(comparison *self, const json_t *names) {
    self->entries = calloc(json_object_size(names) + 1, sizeof *self->entries);
    if (!self->entries)
        return complain("there is no memory for the comparison");
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)names, name, value) {
        self->entries[self->count++] = (entry){
            name,
            {json_object_get(self->records[OLD], name), json_object_get(self->records[NEW], name)},
            {NAN, NAN, NAN}};
    }
    return true;
}

void comparison_free(comparison *self) {
    for (int s = OLD; s <= NEW; s++) {
        json_decref(self->contexts[s]);
        json_decref(self->records[s]);
    }
    free(self->entries);
}

bool entry_is_comparable(const entry *self) {
    return self->rows[OLD] && self->rows[NEW] && !rows_fault(self->rows[OLD]) &&
           !rows_fault(self->rows[NEW]);
}

static bool share(const comparison *self, const char *key) {
    return strcmp(text_at(self->contexts[OLD], key), text_at(self->contexts[NEW], key)) == 0;
}

static bool is_timed(const entry *one) {
    return entry_is_comparable(one) && !isnan(rows_median(one->rows[OLD], "cpu_time")) &&
           !isnan(rows_median(one->rows[NEW], "cpu_time"));
}

static ratio file_ratio(const entry *one, double risk) {
    const size_t counts[2] = {json_array_size(one->rows[OLD]), json_array_size(one->rows[NEW])};
    double *times = calloc(counts[OLD] + counts[NEW], sizeof *times), *next = times;
    if (!times)
        return (ratio){NAN, NAN, NAN};
    for (int s = OLD; s <= NEW; s++) {
        for (size_t r = 0; r < counts[s]; r++)
            *next++ = number_at(json_array_get(one->rows[s], r), "cpu_time");
    }
    const ratio found = unpaired_ratio(times, counts[OLD], times + counts[OLD], counts[NEW], risk);
    free(times);
    return found;
}

/* The repetitions in a file cannot show how the machine differed when the other was written. The
 * yardstick, a fixed piece of BLAS that was timed beside them, can. */
static void judge_file_times(entry *one, double threshold, double risk) {
    one->time = file_ratio(one, risk);
    one->time_change = ratio_change(one->time, threshold);
    const double pace = rows_median(one->rows[NEW], "yardstick_time") /
                        rows_median(one->rows[OLD], "yardstick_time");
    const ratio corrected = {one->time.value / pace, one->time.low / pace, one->time.high / pace};
    if (one->time_change == TOO_NOISY || isnan(pace) ||
        ratio_change(corrected, threshold) == one->time_change)
        return;
    one->time_change = TOO_NOISY;
    one->remark = "the machine's own pace differed enough between the runs to alter the verdict";
}

static void note_unjudged(comparison *self, double worst) {
    const char *key = !share(self, "cpu_model")   ? "cpu_model"
                      : !share(self, "host_name") ? "host_name"
                                                  : "num_cpus";
    snprintf(self->unjudged, sizeof self->unjudged,
             "NO TIME WAS JUDGED, since the files differ in %s. At worst the new time is %.2f "
             "times the old. "
             "Compare two programs on one machine instead%s",
             key, worst, self->is_strict ? "" : ", or pass --strict to make this a failure");
}

void comparison_judge_files(comparison *self) {
    const bool same_machine =
        share(self, "host_name") && share(self, "cpu_model") &&
        number_at(self->contexts[OLD], "num_cpus") == number_at(self->contexts[NEW], "num_cpus");
    double timed = 0, worst = 0;
    for (size_t e = 0; e < self->count; e++)
        timed += is_timed(&self->entries[e]);
    for (entry *one = self->entries; one < self->entries + self->count; one++) {
        if (is_timed(one) && same_machine) {
            judge_file_times(one, self->threshold, FAMILY_RISK / timed);
        } else if (is_timed(one)) {
            one->time_change = NOT_JUDGED;
            one->remark = "the times are from different machines";
            worst = fmax(worst, rows_median(one->rows[NEW], "cpu_time") /
                                    rows_median(one->rows[OLD], "cpu_time"));
        } else if (entry_is_comparable(one)) {
            one->remark = "there are no times on one side, or on either";
        }
    }
    if (timed > 0 && !same_machine)
        note_unjudged(self, worst);
}

work_change compare_work(const json_t *old_row, const json_t *new_row) {
    const double band = fmax(number_at(old_row, "work_band"), number_at(new_row, "work_band"));
    work_change found = {SAME, ""};
    for (int c = 0; c < COUNTERS; c++) {
        const double old = number_at(old_row, COUNTER_NAMES[c]);
        const double new = number_at(new_row, COUNTER_NAMES[c]);
        /* A small count can move by one or two, which is far more than the band. */
        if (fabs(new - old) <= (band > 0 ? fmax(band * old, 2) : 0))
            continue;
        found.change = new > old || found.change == SLOWER ? SLOWER : FASTER;
        const size_t used = strlen(found.text);
        snprintf(found.text + used, sizeof found.text - used, "%s%s %.0f → %.0f", used ? ", " : "",
                 COUNTER_NAMES[c], old, new);
    }
    return found;
}

static void add_note(judgement *found, const char *lead, const char *note) {
    const size_t used = strlen(found->note);
    json_t *text = json_sprintf("%s%s%s", used ? "; " : "", lead, note ? note : "");
    if (note && *note && json_string_length(text) < sizeof found->note - used)
        memcpy(found->note + used, json_string_value(text), json_string_length(text) + 1);
    json_decref(text);
}

static judgement without_signals(const entry *one) {
    judgement found = {one->rows[OLD] ? "only in old" : "only in new", .instructions = NAN};
    if (rows_fault(one->rows[NEW])) {
        const bool wrong = rows_are_wrong(one->rows[NEW]);
        found.word = wrong ? "wrong" : "failed";
        found.status = wrong ? CHECK_FAILED : UNFINISHED;
    } else if (one->rows[NEW] && rows_fault(one->rows[OLD])) {
        found.word = "no baseline";
        found.status = BAD_INPUT;
    }
    add_note(&found, "new: ", rows_fault(one->rows[NEW]));
    add_note(&found, "old: ", rows_fault(one->rows[OLD]));
    return found;
}

static change instruction_change(const comparison *self, const entry *one, double rise) {
    const double limit = 1 + INSTRUCTION_SHARE * self->threshold;
    if (isnan(rise))
        return UNMEASURED;
    /* Libraries choose their code by the processor. And more instructions may take less time. */
    if (!share(self, "cpu_model") || (rise > limit && one->time_change == FASTER))
        return NOT_JUDGED;
    return rise > limit ? SLOWER : rise < 1 / limit ? FASTER : SAME;
}

judgement entry_judge(const comparison *self, const entry *one) {
    if (!entry_is_comparable(one))
        return without_signals(one);
    const json_t *old = json_array_get(one->rows[OLD], 0), *new = json_array_get(one->rows[NEW], 0);
    judgement found = {.work = compare_work(old, new),
                       .instructions =
                           number_at(new, "instructions") / number_at(old, "instructions")};
    found.instruction_change = instruction_change(self, one, found.instructions);
    /* Counts can accuse, but where there is a time, only that can acquit or praise. */
    change overall =
        found.work.change > found.instruction_change ? found.work.change : found.instruction_change;
    if (overall != SLOWER && one->time_change != UNMEASURED)
        overall = one->time_change;
    found.word = change_name(overall);
    const bool is_open = overall == TOO_NOISY || (self->is_strict && overall == NOT_JUDGED);
    found.status = overall == SLOWER ? CHECK_FAILED : is_open ? UNFINISHED : ALL_WELL;
    add_note(&found, "", found.work.text);
    add_note(&found, "", one->remark);
    return found;
}
