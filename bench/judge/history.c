#include "bench/judge/history.h"

#include "bench/judge/comparison.h"
#include "bench/judge/record.h"
#include "bench/judge/stored.h"
#include "reports/result.h"

#include <math.h>
#include <string.h>

const char *run_name(const stored_run *run) {
    const char *own = text_at(run->context, "commit");
    const char *built = text_at(json_object_get(run->context, "flexy"), "commit");
    return *own ? own : *built && strcmp(built, "unknown") != 0 ? built : run->file;
}

/* NULL unless the workload ran there, and was right. */
static const json_t *rows_in(const timeline *self, size_t run, const char *workload) {
    const json_t *rows = json_object_get(self->runs[run].records, workload);
    return rows_fault(rows) ? NULL : rows;
}

static void add_point(track *self, size_t run, double cost) {
    if (!isfinite(cost))
        return;
    self->run[self->count] = run;
    self->cost[self->count++] = cost;
}

static void finish(track *self, track_visitor *visit, void *context) {
    self->level_count = find_levels(self->cost, self->count, self->least, self->levels);
    if (self->count > 0)
        visit(self, context);
}

/* A count of 0 stands as a half, which has a logarithm. */
static void trace_counter(const timeline *self, const char *workload, track *found) {
    double band = 0, fewest = INFINITY, most = 0;
    for (size_t r = 0; r < self->count; r++) {
        const json_t *row = json_array_get(rows_in(self, r, workload), 0);
        if (!json_object_get(row, found->signal))
            continue;
        const double count = number_at(row, found->signal);
        add_point(found, r, log(fmax(count, 0.5)));
        band = fmax(band, number_at(row, "work_band"));
        fewest = fmin(fewest, count);
        most = fmax(most, count);
    }
    found->least = 1e-9 + (band > 0 ? log1p(fmax(band, 2 / fmax(fewest, 0.5))) : 0);
    if (most == 0)
        found->count = 0;
}

bool runs_are_alike(const stored_run *a, const stored_run *b) {
    return !processor_difference(a->context, b->context) &&
           strcmp(yardstick_library(a->context), yardstick_library(b->context)) == 0;
}

static double cost_of(const json_t *rows, signal_kind kind, time_basis basis) {
    switch (kind) {
    case TIME:
        return stored_time(rows, basis).mean;
    case INSTRUCTIONS:
        return log(rows_median(rows, "instructions"));
    case MEMORY:
        return log(rows_median(rows, "max_bytes_used"));
    default:
        return -stored_speedup(rows).mean;
    }
}

/* Over the runs on machines like that of the run `first`. */
static void trace_signal(const timeline *self, const char *workload, size_t first, signal_kind kind,
                         track *found) {
    const stored_run *machine = &self->runs[first];
    time_basis basis = {true, true};
    for (size_t r = first; r < self->count; r++)
        if (runs_are_alike(machine, &self->runs[r]) &&
            !isnan(rows_median(rows_in(self, r, workload), "cpu_time")))
            basis = basis_narrowed(basis, rows_in(self, r, workload));
    basis.has_yardstick = true; /* a time without one is left out, since hosts differ */
    for (size_t r = first; r < self->count; r++)
        if (runs_are_alike(machine, &self->runs[r]) && rows_in(self, r, workload))
            add_point(found, r, cost_of(rows_in(self, r, workload), kind, basis));
    const double shares[SIGNALS] = {1, INSTRUCTION_SHARE, MEMORY_SHARE, SPEEDUP_SHARE};
    found->least = log1p(shares[kind] * self->threshold);
    if (kind == MEMORY)
        found->least = fmax(found->least, log1p(LEAST_BYTES / exp(found->cost[0])));
}

void timeline_visit(const timeline *self, const char *workload, track_visitor *visit,
                    void *context) {
    static const char *const names[SIGNALS] = {"time", "instructions", "memory", "parallel"};
    for (size_t r = 0; r < self->count; r++) {
        size_t first = 0;
        while (!runs_are_alike(&self->runs[first], &self->runs[r]))
            first++;
        for (signal_kind kind = TIME; first == r && kind < SIGNALS; kind++) {
            track found = {names[kind], text_at(self->runs[r].context, "cpu_model")};
            trace_signal(self, workload, r, kind, &found);
            finish(&found, visit, context);
        }
    }
    for (int c = 0; c < COUNTERS; c++) {
        track found = {COUNTER_NAMES[c], ""};
        trace_counter(self, workload, &found);
        finish(&found, visit, context);
    }
}
