/* From a workload's signals to its verdict. */
#include "bench/judge/comparison.h"
#include "bench/judge/record.h"
#include "bench/judge/stored.h"
#include "reports/result.h"

#include <math.h>
#include <string.h>

static void add_note(judgement *found, const char *lead, const char *note) {
    const size_t used = strlen(found->note);
    json_t *text = json_sprintf("%s%s%s", used ? "; " : "", lead, note ? note : "");
    if (note && *note && json_string_length(text) < sizeof found->note - used)
        memcpy(found->note + used, json_string_value(text), json_string_length(text) + 1);
    json_decref(text);
}

/* Running out of time proves a regression if the old side needed under a tenth of the limit. */
static bool has_stalled(const entry *one) {
    const double needed = fmax(rows_median(one->rows[OLD], "longest_wait"),
                               1e-9 * rows_median(one->rows[OLD], "cpu_time"));
    return !rows_fault(one->rows[OLD]) && 10 * needed < rows_median(one->rows[NEW], "timeout");
}

static judgement without_signals(const entry *one) {
    judgement found = {one->rows[OLD] ? "only in old" : "only in new"};
    for (int s = 0; s < SIGNALS; s++)
        found.signals[s].value = NAN;
    if (rows_fault(one->rows[NEW])) {
        const bool wrong = rows_are_wrong(one->rows[NEW]), stalled = has_stalled(one);
        found.word = wrong ? "wrong" : stalled ? "timed out" : "failed";
        found.status = wrong || stalled ? CHECK_FAILED : UNFINISHED;
    } else if (one->rows[NEW] && rows_fault(one->rows[OLD])) {
        found.word = "no baseline";
        found.status = BAD_INPUT;
    }
    add_note(&found, "new: ", rows_fault(one->rows[NEW]));
    add_note(&found, "old: ", rows_fault(one->rows[OLD]));
    return found;
}

static reading obstructed(reading found, const char *obstacle) {
    found.change = NOT_JUDGED;
    found.obstacle = obstacle;
    return found;
}

/* UNMEASURED or NOT_JUDGED as the files call for, and otherwise SAME. */
static reading begin_reading(const comparison *self, const entry *one, const char *name,
                             const char *key, double share) {
    const reading found = {name,
                           rows_median(one->rows[NEW], key) / rows_median(one->rows[OLD], key),
                           1 + share * self->threshold, SAME};
    int sides = 0;
    for (int s = OLD; s <= NEW; s++)
        sides += json_object_get(json_array_get(one->rows[s], 0), key) != NULL;
    if (sides == 0)
        return (reading){name, NAN};
    if (sides == 1)
        return obstructed(found, "only one file has that signal");
    /* Libraries choose their code, and their buffers, by the processor. */
    const char *difference = processor_difference(self->contexts[OLD], self->contexts[NEW]);
    return difference ? obstructed(found, difference) : found;
}

static change change_past(reading found) {
    return found.value > found.limit ? SLOWER : found.value < 1 / found.limit ? FASTER : SAME;
}

static reading time_of(const comparison *self, const entry *one) {
    reading found = begin_reading(self, one, "time", "cpu_time", 1);
    found.value = one->time.value;
    if (one->time_change != UNMEASURED)
        found.change = one->time_change;
    return one->time_change == NOT_JUDGED ? obstructed(found, one->remark) : found;
}

static reading instructions_of(const comparison *self, const entry *one) {
    reading found = begin_reading(self, one, "instructions", "instructions", INSTRUCTION_SHARE);
    if (found.change == SAME)
        found.change = change_past(found);
    if (found.change == SLOWER && one->time_change == FASTER)
        found.change = NOT_JUDGED; /* more instructions may take less time */
    return found;
}

static reading memory_of(const comparison *self, const entry *one) {
    reading found = begin_reading(self, one, "memory", "max_bytes_used", MEMORY_SHARE);
    if (!self->judges_memory)
        return (reading){found.name, found.value};
    found.limit =
        fmax(found.limit, 1 + LEAST_BYTES / rows_median(one->rows[OLD], "max_bytes_used"));
    if (found.change == SAME)
        found.change = change_past(found);
    return found;
}

static reading speedup_of(const comparison *self, const entry *one) {
    reading found = begin_reading(self, one, "parallel", "speedups", SPEEDUP_SHARE);
    if (found.change != SAME)
        return found;
    const ratio loss =
        unpaired_ratio(stored_speedup(one->rows[NEW]), stored_speedup(one->rows[OLD]),
                       FAMILY_RISK / (double)self->count);
    found.value = loss.value;
    found.change = stored_change(loss, found.limit - 1);
    return found.change == TOO_NOISY ? obstructed(found, "two processors were too seldom free")
                                     : found;
}

static void note_change(judgement *found, const char *what, double old, double new) {
    json_t *text = json_sprintf("%s %.3g → %.3g", what, old, new);
    add_note(found, "", json_string_value(text));
    json_decref(text);
}

static void add_notes(judgement *found, const entry *one) {
    add_note(found, "", found->work.text);
    if (found->signals[MEMORY].change == SLOWER)
        note_change(found, "peak memory in MB",
                    1e-6 * rows_median(one->rows[OLD], "max_bytes_used"),
                    1e-6 * rows_median(one->rows[NEW], "max_bytes_used"));
    if (found->signals[SPEEDUP].change == SLOWER)
        note_change(found, "speed-up on two threads", exp(stored_speedup(one->rows[OLD]).mean),
                    exp(stored_speedup(one->rows[NEW]).mean));
    if (one->time_change != NOT_JUDGED)
        add_note(found, "", one->remark);
}

judgement entry_judge(const comparison *self, const entry *one) {
    if (!entry_is_comparable(one))
        return without_signals(one);
    judgement found = {
        .work = compare_work(json_array_get(one->rows[OLD], 0), json_array_get(one->rows[NEW], 0)),
        .signals = {time_of(self, one), instructions_of(self, one), memory_of(self, one),
                    speedup_of(self, one)}};
    /* Any signal can accuse, but where there is a time, only that can acquit or praise. */
    change overall = one->time_change;
    if (overall == UNMEASURED)
        overall = found.signals[INSTRUCTIONS].change == FASTER ? FASTER : found.work.change;
    bool is_slower = found.work.change == SLOWER, is_open = overall == TOO_NOISY;
    for (int s = 0; s < SIGNALS; s++) {
        is_slower |= found.signals[s].change == SLOWER;
        is_open |= self->is_strict && found.signals[s].obstacle;
    }
    found.word = change_name(is_slower ? SLOWER : overall);
    found.status = is_slower ? CHECK_FAILED : is_open ? UNFINISHED : ALL_WELL;
    add_notes(&found, one);
    return found;
}

/* Workloads with the same obstacle share a sentence. */
static void warn_of(const comparison *self, signal_kind kind, json_t *warnings) {
    json_t *blocked = json_object();
    const char *signal = "", *obstacle;
    for (const entry *one = self->entries; one < self->entries + self->count; one++) {
        const reading found = entry_judge(self, one).signals[kind];
        if (!found.obstacle)
            continue;
        signal = found.name;
        if (!json_object_get(blocked, found.obstacle))
            json_object_set_new(blocked, found.obstacle, json_array());
        append_to(blocked, found.obstacle, json_string(one->name));
    }
    const json_t *names;
    json_object_foreach(blocked, obstacle, names) {
        char more[40] = "";
        if (json_array_size(names) > 1)
            snprintf(more, sizeof more, " and %zu more", json_array_size(names) - 1);
        json_array_append_new(warnings,
                              json_sprintf("the signal `%s` was NOT JUDGED for %s%s, since %s",
                                           signal, text_in(names, 0), more, obstacle));
    }
    json_decref(blocked);
}

json_t *comparison_warnings(const comparison *self) {
    json_t *warnings = *self->unjudged ? json_pack("[s]", self->unjudged) : json_array();
    for (signal_kind kind = *self->unjudged ? INSTRUCTIONS : TIME; kind < SIGNALS; kind++)
        warn_of(self, kind, warnings);
    if (json_array_size(warnings) > 0 && !self->is_strict)
        json_array_append_new(warnings, json_string("pass --strict to make that a failure"));
    return warnings;
}
