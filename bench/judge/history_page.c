/* A history as people read it. */
#include "bench/judge/growth.h"
#include "bench/judge/history.h"
#include "bench/judge/record.h"
#include "reports/figure.h"
#include "reports/table.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef struct {
    const timeline *line;
    json_t *result, *steps, *grown, *panel;
    json_t *short_signals; /* the set of those that had too few runs somewhere */
    const char *workload;
    size_t drawn;
} sheet;

static const json_t *first_row(const sheet *self, size_t run) {
    return json_array_get(json_object_get(self->line->runs[run].records, self->workload), 0);
}

static void add_steps(sheet *self, const track *found) {
    for (const level *now = found->levels + 1; now < found->levels + found->level_count; now++) {
        const size_t before = found->run[now->first - 1], after = found->run[now->first];
        const double rise = now->value - now[-1].value;
        table_row(self->steps, "%s %s %s %s %d %d %.3f %s", self->workload, found->signal,
                  run_name(&self->line->runs[before]), run_name(&self->line->runs[after]),
                  (int)before + 1, (int)after + 1, exp(rise), rise > 0 ? "worse" : "better");
        if (rise > 0 && strcmp(found->signal, "instructions") == 0) {
            json_t *label = json_sprintf("%s, run %zu", self->workload, after + 1);
            growth_add(self->result, self->grown, json_string_value(label), first_row(self, before),
                       first_row(self, after));
            json_decref(label);
        }
    }
}

/* The last level fails if it is worse than an earlier one: a step that was undone is only listed.
 */
static void add_check(sheet *self, const track *found) {
    double best = INFINITY;
    for (size_t k = 0; k < found->level_count; k++)
        best = fmin(best, found->levels[k].value);
    const double last = found->levels[found->level_count - 1].value;
    const bool is_short = found->count < (size_t)2 * LASTING_RUNS;
    json_t *name = json_sprintf("%s.%s", self->workload, found->signal);
    json_t *reason = json_sprintf(
        "%s%s%s", is_short ? "too few runs to show a lasting step" : "the last level over the best",
        *found->processor ? ", on " : "", found->processor);
    result_check(self->result, json_string_value(name), is_short ? NAN : exp(last - best), 0,
                 exp(found->least),
                 is_short                     ? SKIPPED
                 : last - best > found->least ? FAIL
                                              : PASS,
                 json_string_value(reason));
    json_decref(name);
    json_decref(reason);
    if (is_short)
        json_object_set_new(self->short_signals, *found->processor ? found->signal : "work",
                            json_true());
    const double latest = found->cost[found->count - 1] - last;
    if (latest > found->least)
        result_finding(self->result,
                       "%s: in run %zu, %s is %.2f times its level. Later runs must show whether "
                       "that lasts.",
                       self->workload, found->run[found->count - 1] + 1, found->signal,
                       exp(latest));
}

/* Time is always drawn, and any other signal if it moved. */
static void draw(sheet *self, const track *found) {
    if (found->level_count == 1 && strcmp(found->signal, "time") != 0)
        return;
    const json_t *first = self->line->runs[0].context;
    const bool is_elsewhere =
        *found->processor && strcmp(found->processor, text_at(first, "cpu_model")) != 0;
    json_t *label = json_sprintf("%s%s%s", found->signal, is_elsewhere ? " on " : "",
                                 is_elsewhere ? found->processor : "");
    const pen with = pen_in_turn(json_string_value(label), self->drawn++);
    const double base = found->levels[0].value;
    json_t *levels = panel_series(self->panel, (pen){NULL, with.colour, 0}, LINE);
    for (const level *one = found->levels; one < found->levels + found->level_count; one++) {
        series_point(levels, (double)found->run[one->first] + 0.5, exp(one->value - base));
        series_point(levels, (double)found->run[one->end - 1] + 1.5, exp(one->value - base));
    }
    json_t *points = panel_series(self->panel, with, MARKERS);
    for (size_t k = 0; k < found->count; k++)
        series_point(points, (double)found->run[k] + 1, exp(found->cost[k] - base));
    json_decref(label);
}

static void add_track(const track *found, void *context) {
    add_steps(context, found);
    add_check(context, found);
    draw(context, found);
}

/* A run in which the workload failed has no point. Only in the last run is that a failure here. */
static void add_faults(const sheet *self) {
    size_t faults = 0, first = 0;
    const json_t *rows = NULL;
    for (size_t r = 0; r < self->line->count; r++) {
        rows = json_object_get(self->line->runs[r].records, self->workload);
        if (rows_fault(rows) && faults++ == 0)
            first = r;
    }
    if (faults > 0)
        result_finding(self->result,
                       "%s failed or was wrong in %zu of the runs, first in run %zu (%s).",
                       self->workload, faults, first + 1, run_name(&self->line->runs[first]));
    if (rows_fault(rows))
        result_check(self->result, self->workload, 1, 0, 0, rows_are_wrong(rows) ? FAIL : ERROR,
                     rows_fault(rows));
}

static void add_workload(sheet *self, const char *workload, size_t number) {
    char name[64];
    snprintf(name, sizeof name, "%zu-%.40s", number, workload);
    for (char *c = name; *c; c++)
        *c = isalnum((unsigned char)*c) ? *c : '-';
    json_t *caption = json_sprintf("%s: its time, and each other signal that moved. The lines are "
                                   "the lasting levels.",
                                   workload);
    self->workload = workload;
    self->drawn = 0;
    self->panel = figure_plot(figure_new(self->result, name, json_string_value(caption), 1), NULL,
                              (axis){"Run, in the order of the commits", LINEAR},
                              (axis){"Cost / its first level", LINEAR});
    json_decref(caption);
    timeline_visit(self->line, workload, add_track, self);
    add_faults(self);
}

static void add_runs(json_t *result, const timeline *self) {
    json_t *table = table_new(result, "runs", "The runs, as the figures number them.",
                              "run:Run|commit:Commit|date:Date|processor:Processor|file:File");
    bool is_mixed = false;
    for (size_t r = 0; r < self->count; r++) {
        const stored_run *run = &self->runs[r];
        table_row(table, "%d %s %s %s %s", (int)r + 1, run_name(run), text_at(run->context, "date"),
                  text_at(run->context, "cpu_model"), run->file);
        is_mixed |= !runs_are_alike(run, self->runs);
    }
    if (is_mixed)
        result_finding(result,
                       "Warning: the runs differ in processor or in BLAS. Only work is "
                       "judged across them; every other signal has a series for each kind.");
}

json_t *timeline_result(const timeline *self, const json_t *names) {
    json_t *setup =
        json_sprintf("%zu runs. A step lasts if it holds for %d of them. Time is relative "
                     "to the machine's pace, and its threshold is %g%%.",
                     self->count, LASTING_RUNS, 100 * self->threshold);
    sheet page = {self,
                  result_new("history", "Which commit made it slower?", json_string_value(setup)),
                  .short_signals = json_object()};
    json_decref(setup);
    page.steps = table_new(page.result, "steps",
                           "Each lasting step, and the two commits that bracket it. The ratio is "
                           "that of the levels, after over before.",
                           "workload:Workload|signal:Signal|before:Last before|after:First after|"
                           "before_run:Run|after_run:Run|ratio:Ratio|change:Change");
    page.grown = growth_table(page.result);
    add_runs(page.result, self);
    const char *name;
    const json_t *value;
    size_t number = 0;
    json_object_foreach((json_t *)names, name, value) {
        add_workload(&page, name, ++number);
    }
    if (json_array_size(json_object_get(page.steps, "rows")) == 0)
        result_finding(page.result, "No lasting step was found.");
    json_object_foreach(page.short_signals, name, value) {
        result_finding(page.result,
                       "Warning: the signal `%s` was NOT JUDGED where it has fewer than %d "
                       "comparable runs; checks.csv says where.",
                       name, 2 * LASTING_RUNS);
    }
    json_decref(page.short_signals);
    return page.result;
}
