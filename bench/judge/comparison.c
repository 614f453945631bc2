#include "bench/judge/comparison.h"

#include "bench/judge/record.h"
#include "bench/judge/stored.h"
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
            {NAN, NAN, NAN},
            NAN};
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

static bool shares_host(const comparison *self) {
    return strcmp(text_at(self->contexts[OLD], "host_name"),
                  text_at(self->contexts[NEW], "host_name")) == 0;
}

static bool is_timed(const entry *one) {
    return entry_is_comparable(one) && !isnan(rows_median(one->rows[OLD], "cpu_time")) &&
           !isnan(rows_median(one->rows[NEW], "cpu_time"));
}

/* Whether that side's best turns were far from quiet, and further than the other's. A wide core's
 * probe shows this only by its scatter. */
static bool is_less_settled(const entry *one, int side, time_basis basis) {
    const double variance = stored_time(one->rows[side], basis).variance;
    const contention own = stored_contention(one->rows[side], basis);
    return !own.is_steady && variance > SHARP * SHARP &&
           (variance > 1.01 * stored_time(one->rows[1 - side], basis).variance ||
            own.upper > CONTENTION_BAND * stored_contention(one->rows[1 - side], basis).upper);
}

/* A core that was shared even in the best turns can double a time. That must neither accuse the new
 * side nor excuse it. */
static void allow_for_contention(entry *one, time_basis basis, double threshold) {
    static const double MOST_SLOWING = 2;
    const double excess = stored_contention(one->rows[NEW], basis).level /
                          stored_contention(one->rows[OLD], basis).level;
    const bool accuses = (excess > CONTENTION_BAND || is_less_settled(one, NEW, basis)) &&
                         one->time_change == SLOWER &&
                         one->time.low < MOST_SLOWING * (1 + threshold);
    const bool excuses = (excess < 1 / CONTENTION_BAND
                              ? one->time_change != SLOWER
                              : one->time_change == FASTER && is_less_settled(one, OLD, basis)) &&
                         one->time.high > 1 / MOST_SLOWING;
    if (!accuses && !excuses)
        return;
    one->time_change = TOO_NOISY;
    one->remark = accuses ? "other work shared the core all through the new run: run it again"
                          : "other work shared the core all through the old run: run it again";
}

/* Without the probes, a slower yardstick may mean a shared core, which slows the solver about twice
 * as much. */
static void allow_for_pace(entry *one, double threshold) {
    if (one->time_change != SLOWER || one->time.low > one->pace * (1 + threshold))
        return;
    one->time_change = TOO_NOISY;
    one->remark = "the yardstick was slower too, and a file has no probes to say whether other "
                  "work shared the core: renew the baseline";
}

/* Returns why the times cannot be judged, or NULL. */
static const char *judge_file_times(const comparison *self, entry *one, double risk) {
    const bool same_blas =
        strcmp(yardstick_library(self->contexts[OLD]), yardstick_library(self->contexts[NEW])) == 0;
    const time_basis basis = basis_narrowed(
        basis_narrowed((time_basis){true, same_blas}, one->rows[OLD]), one->rows[NEW]);
    const char *difference = processor_difference(self->contexts[OLD], self->contexts[NEW]);
    if (difference)
        return difference;
    const bool has_pace = basis.has_clock || basis.has_yardstick;
    if (!has_pace && !shares_host(self))
        return same_blas ? "the files differ in host_name, and one has no yardstick"
                         : "the files differ in host_name, and in the BLAS that ran the yardstick";
    one->time = unpaired_ratio(stored_time(one->rows[OLD], basis),
                               stored_time(one->rows[NEW], basis), risk);
    one->time_change = stored_change(one->time, self->threshold);
    one->pace = exp(stored_pace(one->rows[NEW], basis) - stored_pace(one->rows[OLD], basis));
    if (!has_pace)
        one->remark = "the files have no yardstick in common, so the machine's pace is unknown";
    else if (fabs(log(one->pace)) > log1p(self->threshold))
        one->remark = "the machine's own pace differed between the runs, which was allowed for";
    if (basis.has_clock)
        allow_for_contention(one, basis, self->threshold);
    else if (basis.has_yardstick)
        allow_for_pace(one, self->threshold);
    return NULL;
}

void comparison_judge_files(comparison *self) {
    double timed = 0, worst = 0;
    bool any_judged = false;
    const char *obstacle = NULL;
    for (size_t e = 0; e < self->count; e++)
        timed += is_timed(&self->entries[e]);
    for (entry *one = self->entries; one < self->entries + self->count; one++) {
        if (!is_timed(one))
            continue;
        obstacle = judge_file_times(self, one, FAMILY_RISK / timed);
        any_judged |= !obstacle;
        if (!obstacle)
            continue;
        one->time_change = NOT_JUDGED;
        one->remark = obstacle;
        worst = fmax(worst, rows_median(one->rows[NEW], "cpu_time") /
                                rows_median(one->rows[OLD], "cpu_time"));
    }
    if (obstacle && !any_judged)
        snprintf(self->unjudged, sizeof self->unjudged,
                 "NO TIME WAS JUDGED, since %s. At worst the new time is %.2f times the old. "
                 "Compare two programs on one machine instead",
                 obstacle, worst);
}

work_change compare_work(const json_t *old_row, const json_t *new_row) {
    const double band = fmax(number_at(old_row, "work_band"), number_at(new_row, "work_band"));
    work_change found = {SAME, ""};
    for (int c = 0; c < COUNTERS; c++) {
        const double old = number_at(old_row, COUNTER_NAMES[c]);
        const double new = number_at(new_row, COUNTER_NAMES[c]);
        /* A small count can move by one or two, which is far more than the band. */
        if (isnan(new - old) || fabs(new - old) <= (band > 0 ? fmax(band * old, 2) : 0))
            continue;
        found.change = new > old || found.change == SLOWER ? SLOWER : FASTER;
        const size_t used = strlen(found.text);
        snprintf(found.text + used, sizeof found.text - used, "%s%s %.0f → %.0f", used ? ", " : "",
                 COUNTER_NAMES[c], old, new);
    }
    return found;
}
