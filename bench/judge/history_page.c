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
    json_t *unjudged; /* the set of signals that were so somewhere */
    bool has_judged;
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
        const char *names[] = {run_name(&self->line->runs[before]),
                               run_name(&self->line->runs[after])};
        table_row(self->steps, "%s %s %s %s %d %d %.3f %s", self->workload, found->signal, names[0],
                  names[1], (int)before + 1, (int)after + 1, exp(rise),
                  rise > 0 ? "worse" : "better");
        if (rise > 0)
            result_finding(self->result, "%s: %s rose %.3g times between %s and %s.%s",
                           self->workload, found->signal, exp(rise), names[0], names[1],
                           strcmp(names[0], names[1])
                               ? ""
                               : " That is one commit, so look to the machine and its libraries.");
        if (rise > 0 && strcmp(found->signal, "instructions") == 0) {
            json_t *label = json_sprintf("%s, run %zu", self->workload, after + 1);
            growth_add(self->result, self->grown, json_string_value(label), first_row(self, before),
                       first_row(self, after));
            json_decref(label);
        }
    }
}

static bool is_short(const track *found) {
    return found->count < (size_t)2 * LASTING_RUNS;
}

/* The last level fails if it is worse than an earlier one: a step that was undone is only listed.
 * Old runs pass nothing, and fail nothing in a workload that is no longer run. */
static void add_check(sheet *self, const track *found) {
    double best = INFINITY, last = NAN;
    for (size_t k = 0; k < found->level_count; k++)
        best = fmin(best, last = found->levels[k].value);
    const bool is_worse = last - best > found->least;
    const bool is_stale = !is_short(found) && found->run[found->count - 1] < found->last_run &&
                          (!is_worse || !first_row(self, self->line->count - 1));
    const bool is_judged = !is_short(found) && !is_stale;
    json_t *name = found->machine > 1 ? json_sprintf("%s.%s.machine-%d", self->workload,
                                                     found->signal, found->machine)
                                      : json_sprintf("%s.%s", self->workload, found->signal);
    json_t *reason = is_stale ? json_sprintf("it has no usable value since run %zu",
                                             found->run[found->count - 1] + 1)
                              : json_string(is_judged ? "the last level over the best"
                                                      : "too few runs to show a lasting step");
    result_check(self->result, json_string_value(name), is_judged ? exp(last - best) : NAN, 0,
                 exp(found->least),
                 !is_judged ? SKIPPED
                 : is_worse ? FAIL
                            : PASS,
                 json_string_value(reason));
    json_decref(name);
    json_decref(reason);
    self->has_judged |= is_judged;
    if (!is_judged)
        json_object_set_new(self->unjudged, found->machine ? found->signal : "work", json_true());
}

/* Rises that are too brief to be levels: at the start, and at the end of each level. */
static void note_brief_rises(sheet *self, const track *found) {
    const stored_run *runs = self->line->runs;
    const double lead = found->levels[0].value - found->cost[0];
    if (lead > found->least && !is_short(found))
        result_finding(self->result,
                       "%s: %s is %.2f times what it was in run %zu (%s). Too few runs came before "
                       "to show a step.",
                       self->workload, found->signal, exp(lead), found->run[0] + 1,
                       run_name(&runs[found->run[0]]));
    for (const level *one = found->levels; one < found->levels + found->level_count; one++) {
        const double base = is_short(found) ? found->cost[0] : one->value;
        size_t k = one->end;
        while (k > one->first && found->cost[k - 1] - base > found->least)
            k--;
        if (k < one->end)
            result_finding(self->result, "%s: from run %zu (%s), %s is %.2f times what it was. %s",
                           self->workload, found->run[k] + 1, run_name(&runs[found->run[k]]),
                           found->signal, exp(found->cost[k] - base),
                           one->end == found->count ? "Later runs must show whether that lasts."
                                                    : "The next step may have begun there.");
    }
}

/* Time is always drawn, and any other signal if it moved. */
static void draw(sheet *self, const track *found) {
    if (found->level_count == 1 && strcmp(found->signal, "time") != 0)
        return;
    json_t *label = found->machine > 1
                        ? json_sprintf("%s, machine %d", found->signal, found->machine)
                        : json_string(found->signal);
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
    add_check(context, found);
    if (found->count == 0)
        return;
    add_steps(context, found);
    note_brief_rises(context, found);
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
                              (axis){"Run", LINEAR}, (axis){"Cost / its first level", LINEAR});
    json_decref(caption);
    timeline_visit(self->line, workload, add_track, self);
    add_faults(self);
}

static void add_runs(json_t *result, const timeline *self) {
    json_t *table =
        table_new(result, "runs", "The runs, as the figures number them.",
                  "run:Run|commit:Commit|date:Date|processor:Processor|file:File|machine:Machine");
    bool is_mixed = false;
    const char *repeated = NULL;
    for (size_t r = 0; r < self->count; r++) {
        const stored_run *run = &self->runs[r];
        table_row(table, "%d %s %s %s %s %d", (int)r + 1, run_name(run),
                  text_at(run->context, "date"), text_at(run->context, "cpu_model"), run->file,
                  run->machine);
        is_mixed |= run->machine > 1;
        for (size_t k = 0; k + 1 < r && strcmp(run_name(run), run_name(run - 1)) != 0; k++)
            repeated = strcmp(run_name(run), run_name(&self->runs[k])) ? repeated : run_name(run);
    }
    if (repeated)
        result_finding(result,
                       "Warning: %s was measured again after later commits, which can hide a step. "
                       "List the files oldest commit first, with --keep-order.",
                       repeated);
    if (is_mixed)
        result_finding(result,
                       "Warning: the runs differ in processor or in BLAS. Only work is "
                       "judged across them; every other signal has a series for each machine.");
}

json_t *timeline_result(const timeline *self, const json_t *names) {
    json_t *setup =
        json_sprintf("%zu runs. A step lasts if it holds for %d of them. Time is relative "
                     "to the machine's pace, and its threshold is %g%%.",
                     self->count, LASTING_RUNS, 100 * self->threshold);
    sheet page = {self,
                  result_new("history", "Which commit made it slower?", json_string_value(setup)),
                  .unjudged = json_object()};
    json_decref(setup);
    page.steps = table_new(page.result, "steps",
                           "Each lasting step, and the two commits that bracket it. The ratio is "
                           "that of the levels, after over before.",
                           "workload:Workload|signal:Signal|before:Last before|after:First after|"
                           "before_run:Run before|after_run:Run after|ratio:Ratio|change:Change");
    page.grown = growth_table(page.result);
    add_runs(page.result, self);
    const char *name;
    const json_t *value;
    size_t number = 0;
    json_object_foreach((json_t *)names, name, value) {
        add_workload(&page, name, ++number);
    }
    if (page.has_judged && json_array_size(json_object_get(page.steps, "rows")) == 0)
        result_finding(page.result, "No lasting step was found.");
    json_object_foreach(page.unjudged, name, value) {
        result_finding(page.result,
                       "Warning: the signal `%s` was NOT JUDGED where it has fewer than %d "
                       "comparable runs, or none of late; checks.csv says where.",
                       name, 2 * LASTING_RUNS);
    }
    json_decref(page.unjudged);
    return page.result;
}
