/* A comparison as people read it. */
#include "bench/judge/comparison.h"
#include "bench/judge/growth.h"
#include "bench/judge/record.h"
#include "reports/figure.h"
#include "reports/table.h"

#include <math.h>
#include <string.h>

static double milliseconds(const entry *one, int which) {
    return 1e-6 * rows_median(one->rows[which], "cpu_time");
}

static void add_row(json_t *table, const entry *one, const judgement *found) {
    const change work = found->work.change;
    table_row(table, "%s %.4g %.4g %.3f %.3f %.3f %s", one->name, milliseconds(one, OLD),
              milliseconds(one, NEW), one->time.value, one->time.low, one->time.high,
              change_name(one->time_change));
    table_extend(table, "%.3f %s %.2f %s %.3f %.2f", found->signals[INSTRUCTIONS].value,
                 work == SLOWER   ? "more"
                 : work == FASTER ? "less"
                                  : change_name(work),
                 found->signals[MEMORY].value, found->word, one->pace,
                 1 / found->signals[SPEEDUP].value);
}

static void add_check(json_t *result, const entry *one, const char *signal, double value,
                      double high, change found, const char *reason) {
    static const verdict verdicts[] = {[NOT_JUDGED] = SKIPPED,
                                       [SAME] = PASS,
                                       [FASTER] = PASS,
                                       [TOO_NOISY] = ERROR,
                                       [SLOWER] = FAIL};
    json_t *name = json_sprintf("%s.%s", one->name, signal);
    if (found != UNMEASURED)
        result_check(result, json_string_value(name), value, 0, high, verdicts[found], reason);
    json_decref(name);
}

static void add_checks(json_t *result, const comparison *self, const entry *one,
                       const judgement *found) {
    if (!entry_is_comparable(one)) {
        const change as = found->status == ALL_WELL       ? NOT_JUDGED
                          : found->status == CHECK_FAILED ? SLOWER
                                                          : TOO_NOISY;
        add_check(result, one, "answer", as == SLOWER ? 1 : NAN, 0, as,
                  *found->note ? found->note : found->word);
        return;
    }
    static const char *const meanings[SIGNALS] = {"new time over old", "new instructions over old",
                                                  "new peak memory over old",
                                                  "old speed-up on two threads over new"};
    for (int s = 0; s < SIGNALS; s++) {
        const reading *own = &found->signals[s];
        add_check(result, one, own->name, own->value, own->limit,
                  self->is_strict && own->obstacle ? TOO_NOISY : own->change,
                  own->obstacle              ? own->obstacle
                  : own->change == TOO_NOISY ? "too noisy to judge"
                                             : meanings[s]);
    }
    add_check(result, one, "work", found->work.change == SLOWER, 0, found->work.change,
              *found->work.text ? found->work.text : "whether a work counter has risen");
}

/* A few workloads are named in the legend. Many are grouped by kind: the start of the name. */
static pen pen_for(const comparison *self, const entry *one, json_t *labels) {
    const size_t length = self->count <= 8 ? strlen(one->name) : strcspn(one->name, "/");
    if (!json_object_getn(labels, one->name, length))
        json_object_setn_new(
            labels, one->name, length,
            json_pack("[s%I]", one->name, length, (json_int_t)json_object_size(labels)));
    const json_t *known = json_object_getn(labels, one->name, length);
    const int index = (int)json_integer_value(json_array_get(known, 1));
    return (pen){json_string_value(json_array_get(known, 0)), (colour)(1 + index % (COLOURS - 1)),
                 index % MARKS};
}

static void draw_ratio(json_t *panel, const entry *one, pen with, double most) {
    const double x = milliseconds(one, OLD);
    json_t *bar = panel_series(panel, (pen){NULL, with.colour, 0}, LINE);
    series_point(bar, x, one->time.low);
    series_point(bar, x, fmin(one->time.high, most));
    series_point(panel_series(panel, with, MARKERS), x, one->time.value);
}

static void add_figure(json_t *result, const comparison *self) {
    double left = INFINITY, right = 0, top = 1;
    for (const entry *one = self->entries; one < self->entries + self->count; one++) {
        if (isnan(one->time.value))
            continue;
        left = fmin(left, milliseconds(one, OLD) / 1.5);
        right = fmax(right, milliseconds(one, OLD) * 1.5);
        top = fmax(top, one->time.value);
    }
    if (right == 0)
        return;
    json_t *panel = figure_plot(
        figure_new(result, "ratios",
                   "Each workload's ratio of times and its confidence interval, cut off at twice "
                   "the largest ratio.",
                   1),
        NULL, (axis){"Old time of one iteration (ms)", LOG10},
        (axis){"New time / old time", LINEAR});
    for (int k = -1; k <= 1; k++) {
        json_t *line = panel_series(panel, k ? (pen){"threshold", GREY, 1} : (pen){0}, LINE);
        series_point(line, left, pow(1 + self->threshold, k));
        series_point(line, right, pow(1 + self->threshold, k));
    }
    json_t *labels = json_object();
    for (const entry *one = self->entries; one < self->entries + self->count; one++)
        if (!isnan(one->time.value))
            draw_ratio(panel, one, pen_for(self, one, labels), 2 * top);
    json_decref(labels);
}

/* Workloads with the same note share one finding. */
static void add_findings(json_t *result, json_t *notes) {
    const char *note;
    const json_t *names;
    json_object_foreach(notes, note, names) {
        const char *first = json_string_value(json_array_get(names, 0));
        if (json_array_size(names) == 1)
            result_finding(result, "%s: %s.", first, note);
        else
            result_finding(result, "%s and %zu more: %s.", first, json_array_size(names) - 1, note);
    }
}

json_t *comparison_result(const comparison *self) {
    json_t *old = text_new(self->labels[OLD]), *new = text_new(self->labels[NEW]);
    json_t *setup =
        json_sprintf("Old is %s, and new is %s. The threshold is %g%% for time and %g%% "
                     "for instructions.",
                     json_string_value(old), json_string_value(new), 100 * self->threshold,
                     100 * INSTRUCTION_SHARE * self->threshold);
    json_t *result = result_new("compare", "Is the new one slower?", json_string_value(setup));
    json_t *table = table_new(
        result, "comparison",
        "CPU time of one iteration. Ratios are new over old; all the intervals together hold with "
        "95% confidence. The times shown are medians. Between files, the ratio is of the cycles "
        "in the best turns; where a file lacks those, it is of the times over the yardstick's.",
        "workload:Workload|old_ms:Old (ms)|new_ms:New (ms)|ratio:Ratio|low:Low|high:High|time:Time|"
        "instructions:Instr.|work:Work|memory:Memory|verdict:Verdict|yardstick:Yardstick|speedup:"
        "Speed-up");
    json_t *notes = json_object(), *grown = growth_table(result);
    for (const entry *one = self->entries; one < self->entries + self->count; one++) {
        const judgement found = entry_judge(self, one);
        add_row(table, one, &found);
        add_checks(result, self, one, &found);
        if (found.signals[INSTRUCTIONS].change == SLOWER)
            growth_add(result, grown, one->name, json_array_get(one->rows[OLD], 0),
                       json_array_get(one->rows[NEW], 0));
        if (*found.note && !json_object_get(notes, found.note))
            json_object_set_new(notes, found.note, json_array());
        append_to(notes, found.note, json_string(one->name));
    }
    json_t *warnings = comparison_warnings(self);
    for (size_t w = 0; w < json_array_size(warnings); w++)
        result_finding(result, "Warning: %s.", text_in(warnings, w));
    json_decref(warnings);
    add_findings(result, notes);
    add_figure(result, self);
    json_t *const spent[] = {old, new, setup, notes};
    for (size_t i = 0; i < 4; i++)
        json_decref(spent[i]);
    return result;
}
