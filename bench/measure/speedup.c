/* Wall time means nothing while other work holds a processor. Linux says how long each thread has
 * waited for one, so only the turns in which none waited are used. */
#include "bench/measure/speedup.h"

#include "bench/judge/record.h"
#include "bench/judge/stored.h"
#include "reports/progress.h"
#include "reports/result.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 12, MOST_ROUNDS = 48, TURNS = 12, HOPEFUL_ROUNDS = 3 };

/* Rounds go on until the standard error is under this. */
static const double SHARP_SPEEDUP = 0.02;

/* The share of a turn for which its threads may have waited. */
static const double MOST_WAITING = 0.1;

/* The wall time of one iteration, or NaN if it was disturbed. On one thread, CPU time is that. */
static double free_turn(worker *self, bool two_threads) {
    json_t *reply = worker_ask(self, json_pack("{si sb}", "iterate", 1, "waits", true));
    const double time = number_at(reply, two_threads ? "real" : "cpu");
    const bool is_free = !two_threads || number_at(reply, "waited") < MOST_WAITING * time;
    json_decref(reply);
    return is_free ? time : NAN;
}

static worker start_threads(side whose, const char *name, bool two_threads) {
    whose.two_threads = two_threads;
    /* An idle thread that spun would take the processor from the other worker, and one that was
     * free to move would often wake on its fellow's. */
    worker self = worker_start(
        &whose,
        (const char *[]){"env", "OMP_WAIT_POLICY=passive",
                         two_threads ? "OMP_PROC_BIND=spread" : "OMP_PROC_BIND=false", NULL},
        side_patience(&whose, name));
    json_decref(worker_ask(&self, json_pack("{ss}", "start", name)));
    return self;
}

/* A hang or a wrong answer on two threads is a fault of the workload like any other. */
static void run_round(const side *whose, const char *name, json_t *records) {
    worker workers[2] = {start_threads(*whose, name, false), start_threads(*whose, name, true)};
    double best[2] = {NAN, NAN};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        const double time = free_turn(&workers[turn % 2], turn % 2);
        if (turn >= 2) /* the first is cold */
            best[turn % 2] = fmin(best[turn % 2], time);
    }
    if (isfinite(best[0] / best[1]))
        append_to(json_array_get(json_object_get(records, name), 0), "speedups",
                  json_real(best[0] / best[1]));
    for (int w = 0; w < 2; w++) {
        json_t *row = worker_finish(&workers[w]);
        if (flag_at(row, "error_occurred") || row_is_wrong(row))
            records_add(records, name, row);
        else
            json_decref(row);
    }
}

static bool is_sound(int side_count, json_t *const *records, const char *name) {
    for (int s = 0; s < side_count; s++)
        if (!json_object_get(records[s], name) || rows_fault(json_object_get(records[s], name)))
            return false;
    return true;
}

static bool are_sharp(int side_count, json_t *const *records, const char *name) {
    for (int s = 0; s < side_count; s++)
        if (!(sqrt(stored_speedup(json_object_get(records[s], name)).variance) < SHARP_SPEEDUP))
            return false;
    return true;
}

void measure_speedups(int side_count, const side *sides, json_t *const *records) {
    const char *name;
    const json_t *rows;
    json_object_foreach(records[0], name, rows) {
        if (strstr(name, "parallel/") != name || !is_sound(side_count, records, name))
            continue;
        for (int s = 0; s < side_count; s++)
            json_object_set_new(json_array_get(json_object_get(records[s], name), 0), "speedups",
                                json_array());
        for (int round = 0; round < MOST_ROUNDS && is_sound(side_count, records, name); round++) {
            const json_t *first = json_array_get(rows, 0);
            if (round == HOPEFUL_ROUNDS && json_array_size(json_object_get(first, "speedups")) == 0)
                break;
            if (round >= ROUNDS && are_sharp(side_count, records, name))
                break;
            progress_show((double)round / MOST_ROUNDS, name);
            for (int s = 0; s < side_count; s++)
                run_round(&sides[s], name, records[s]);
        }
    }
    progress_clear();
}
