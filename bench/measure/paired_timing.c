#include "bench/measure/paired_timing.h"

#include "bench/judge/record.h"
#include "bench/measure/round.h"
#include "reports/file.h"
#include "reports/progress.h"

#include <math.h>
#include <stdlib.h>

/* The evidence is weighed only after these many rounds, and each look gets a share of the risk. */
enum { LOOKS = 4, MOST_ROUNDS = 64 };
static const int ROUNDS_AT[LOOKS] = {8, 16, 32, MOST_ROUNDS};

typedef struct {
    bool running;
    double ratios[MOST_ROUNDS];
} heat;

static void run_round(comparison *self, const side sides[2], entry *one, heat *own, int round) {
    const contender pair[2] = {{&sides[OLD], one->name}, {&sides[NEW], one->name}};
    const round_result result = measure_round(pair, round);
    for (int s = OLD; s <= NEW; s++)
        records_add(self->records[s], one->name, result.rows[s]);
    own->ratios[round] = result.ratio;
    own->running = entry_is_comparable(one);
    if (!own->running) {
        one->time = (ratio){NAN, NAN, NAN};
        one->time_change = UNMEASURED;
    }
}

static void weigh(entry *one, heat *own, int rounds, double threshold, double risk) {
    heat copy = *own;
    one->time = paired_ratio(copy.ratios, (size_t)rounds, risk);
    one->time_change = ratio_change(one->time, threshold);
    own->running = !ratio_is_settled(one->time, threshold);
}

/* The workloads take their rounds in turn, so that a bad spell spoils little of each. */
static void run_heats(comparison *self, const side sides[2], heat *heats, double risk) {
    for (int look = 0, round = 0; look < LOOKS; round++) {
        const bool is_look = round + 1 == ROUNDS_AT[look];
        for (size_t e = 0; e < self->count; e++) {
            entry *one = &self->entries[e];
            if (!heats[e].running)
                continue;
            progress_show((double)round / ROUNDS_AT[look], one->name);
            run_round(self, sides, one, &heats[e], round);
            if (is_look && heats[e].running)
                weigh(one, &heats[e], round + 1, self->threshold, risk / LOOKS);
        }
        look += is_look;
    }
    progress_clear();
}

bool paired_timing(comparison *self, const side sides[2]) {
    heat *heats = calloc(self->count, sizeof *heats);
    if (!heats)
        return complain("there is no memory for the measurements");
    double runners = 0;
    for (size_t e = 0; e < self->count; e++) {
        heats[e].running = entry_is_comparable(&self->entries[e]);
        runners += heats[e].running;
    }
    run_heats(self, sides, heats, FAMILY_RISK / runners);

    /* A suspect starts afresh: the rounds that singled it out are a biased sample. */
    for (size_t e = 0; e < self->count; e++) {
        heats[e].running = self->entries[e].time_change == SLOWER;
        if (heats[e].running)
            self->entries[e].remark = "it looked slower, but not when it was measured again";
    }
    run_heats(self, sides, heats, FAMILY_RISK / runners);
    for (entry *one = self->entries; one < self->entries + self->count; one++)
        if (one->time_change == SLOWER)
            one->remark = "it was measured again, and was slower both times";
    free(heats);
    return true;
}
