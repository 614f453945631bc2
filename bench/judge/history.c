#include "bench/judge/history.h"

#include "bench/judge/comparison.h"
#include "bench/judge/record.h"
#include "bench/judge/stored.h"
#include "reports/result.h"

#include <gsl/gsl_statistics_double.h>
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
    visit(self, context);
}

/* A count of 0 stands as a half, which has a logarithm. False if there is no other. */
static bool trace_counter(const timeline *self, const char *workload, track *found) {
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
    return most > 0;
}

static bool runs_are_alike(const stored_run *a, const stored_run *b) {
    return !processor_difference(a->context, b->context) &&
           strcmp(yardstick_library(a->context), yardstick_library(b->context)) == 0;
}

/* A file without a cpu_type is like any, so a run must be like all of its machine's. */
void timeline_number_machines(timeline *self) {
    for (stored_run *run = self->runs; run < self->runs + self->count; run++) {
        bool fits = false;
        for (run->machine = 0; !fits;) {
            run->machine++;
            fits = true;
            for (const stored_run *other = self->runs; other < run; other++)
                fits &= other->machine != run->machine || runs_are_alike(other, run);
        }
    }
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

/* Takes out the times of runs whose core was far busier than is usual for that machine. */
static void drop_crowded(const timeline *self, const char *workload, time_basis basis,
                         track *found) {
    static const double CROWDED = 1.1;
    double levels[MOST_RUNS], sorted[MOST_RUNS];
    const size_t count = found->count;
    for (size_t k = 0; k < count; k++)
        sorted[k] = levels[k] =
            stored_contention(rows_in(self, found->run[k], workload), basis).level;
    const double usual = gsl_stats_median(sorted, 1, count);
    found->count = 0;
    for (size_t k = 0; k < count; k++)
        if (levels[k] < CROWDED * usual)
            add_point(found, found->run[k], found->cost[k]);
}

/* False if no run on the track's machine tried to measure it. */
static bool trace_signal(const timeline *self, const char *workload, signal_kind kind,
                         track *found) {
    static const char *const KEYS[SIGNALS] = {"cpu_time", "instructions", "max_bytes_used",
                                              "speedups"};
    time_basis basis = {true, true};
    bool is_tried = false;
    for (size_t r = 0; r < self->count; r++) {
        const json_t *rows = rows_in(self, r, workload);
        if (self->runs[r].machine != found->machine)
            continue;
        found->last_run = r;
        is_tried |= json_object_get(json_array_get(rows, 0), KEYS[kind]) != NULL;
        if (!isnan(rows_median(rows, "cpu_time")))
            basis = basis_narrowed(basis, rows);
    }
    basis.has_yardstick = true; /* a time without one is left out, since hosts differ */
    for (size_t r = 0; r < self->count; r++)
        if (self->runs[r].machine == found->machine && rows_in(self, r, workload))
            add_point(found, r, cost_of(rows_in(self, r, workload), kind, basis));
    if (kind == TIME && basis.has_clock)
        drop_crowded(self, workload, basis, found);
    const double shares[SIGNALS] = {1, INSTRUCTION_SHARE, MEMORY_SHARE, SPEEDUP_SHARE};
    found->least = log1p(shares[kind] * self->threshold);
    if (kind == MEMORY)
        found->least = fmax(found->least, log1p(LEAST_BYTES / exp(found->cost[0])));
    return is_tried;
}

void timeline_visit(const timeline *self, const char *workload, track_visitor *visit,
                    void *context) {
    static const char *const names[SIGNALS] = {"time", "instructions", "memory", "parallel"};
    int machines = 0;
    for (size_t r = 0; r < self->count; r++) {
        if (self->runs[r].machine <= machines)
            continue;
        machines++;
        for (signal_kind kind = TIME; kind < SIGNALS; kind++) {
            track found = {names[kind], machines};
            if (trace_signal(self, workload, kind, &found))
                finish(&found, visit, context);
        }
    }
    for (int c = 0; c < COUNTERS; c++) {
        track found = {COUNTER_NAMES[c], 0, self->count - 1};
        if (trace_counter(self, workload, &found))
            finish(&found, visit, context);
    }
}
