#include "bench/measure/round.h"

#include "bench/measure/child.h"
#include "bench/measure/core_probe.h"
#include "reports/result.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* A turn is short, so that both sides meet the same disturbance, but long beside a switch. */
static const double TURN_SECONDS = 1e-3, ROUND_SECONDS = 0.05;

/* A stored time rests on the quietest rounds, and many short ones find more quiet spells. */
static const double STORED_ROUND_SECONDS = 0.03;

/* With an iteration this long, a round has only one turn. */
static const double LONG_SECONDS = 1;

enum { LEAST_TURNS = 2, MOST_TURNS = 64 };

typedef struct {
    worker worker;
    double allowance;
    json_int_t iterations;                    /* in a turn */
    double cpu[MOST_TURNS], real[MOST_TURNS]; /* of one iteration, in each turn */
    bool probes;
    core_state core[MOST_TURNS];
} player;

static void begin_turn(player *self) {
    worker_send(&self->worker,
                json_pack("{sI sb}", "iterate", self->iterations, "probe", self->probes));
}

/* Returns the CPU time that it took. */
static double end_turn(player *self, size_t turn) {
    json_t *reply = worker_receive(&self->worker);
    const double cpu = fmax(number_at(reply, "cpu"), 1e-9);
    self->cpu[turn] = cpu / (double)self->iterations;
    self->real[turn] = fmax(number_at(reply, "real"), 1e-9) / (double)self->iterations;
    self->core[turn] = (core_state){number_at(reply, "clock"), number_at(reply, "contention")};
    json_decref(reply);
    return cpu;
}

static double take_turn(player *self, size_t turn) {
    begin_turn(self);
    return end_turn(self, turn);
}

/* The kernel switches between them every few milliseconds, however long an iteration is. */
static double share_turn(player *first, player *second, size_t turn) {
    begin_turn(first);
    begin_turn(second);
    const double spent = end_turn(first, turn);
    return spent + end_turn(second, turn);
}

static void join(player *self, contender who) {
    *self = (player){worker_start(who.side, NULL, side_patience(who.side, who.name)),
                     number_at(who.side->allowances, who.name), .iterations = 1};
    json_decref(worker_ask(&self->worker, json_pack("{ss}", "start", who.name)));
    if (take_turn(self, 0) < TURN_SECONDS / 2) /* most of that may have been a cold start */
        take_turn(self, 0);
}

static json_t *leave(player *self) {
    json_t *row = worker_finish(&self->worker);
    if (!*self->worker.failure && self->allowance > 0)
        json_object_set_new(row, "answer_tolerance",
                            number_new(number_at(row, "answer_tolerance") + self->allowance));
    return row;
}

static bool are_well(const player players[2]) {
    return !*players[0].worker.failure && !*players[1].worker.failure;
}

/* In the order A B, B A, A B, ..., which cancels a drift. Returns the number of turns each. */
static size_t play(player players[2], size_t first, bool same_work, double seconds) {
    const double guess[2] = {players[0].cpu[0], players[1].cpu[0]};
    const double longest = fmax(guess[0], guess[1]);
    const size_t most = !same_work && longest > LONG_SECONDS ? 1 : MOST_TURNS;
    /* Beside a long iteration, a millisecond of the other would be a poor sample. */
    const double turn = same_work ? TURN_SECONDS : fmax(TURN_SECONDS, longest / 10);
    for (size_t p = 0; p < 2; p++) {
        const double each = same_work ? sqrt(guess[0] * guess[1]) : guess[p];
        players[p].iterations = (json_int_t)ceil(turn / each);
    }
    size_t turns = 0;
    for (double spent = 0; turns < most && are_well(players); turns++) {
        if (turns >= LEAST_TURNS && turns % 2 == 0 && spent > seconds)
            break;
        player *leader = &players[(first + turns) % 2],
               *follower = &players[(first + turns + 1) % 2];
        if (same_work) {
            spent += share_turn(leader, follower, turns);
        } else {
            spent += take_turn(leader, turns);
            spent += take_turn(follower, turns);
        }
    }
    return turns;
}

/* Takes a copy, since finding a median reorders the turns. */
static void add_times(json_t *row, player self, size_t turns) {
    const double cpu = gsl_stats_median(self.cpu, 1, turns);
    json_object_update_new(row, json_pack("{sI sf sf ss}", "iterations",
                                          (json_int_t)turns * self.iterations, "real_time",
                                          1e9 * gsl_stats_median(self.real, 1, turns), "cpu_time",
                                          1e9 * cpu, "time_unit", "ns"));
    json_object_set_new(row, "items_per_second", json_real(number_at(row, "items") / cpu));
}

/* The best turn took the fewest cycles. Its times are fractions of those in the row, so that a row
 * stays consistent when its times are rescaled. */
static void add_best_turn(json_t *row, const player *self, size_t turns) {
    size_t best = 0;
    for (size_t t = 1; t < turns; t++)
        if (self->cpu[t] / self->core[t].clock < self->cpu[best] / self->core[best].clock)
            best = t;
    if (self->core[best].clock > 0)
        json_object_update_new(
            row,
            json_pack("{sf sf sf}", "best_turn", 1e9 * self->cpu[best] / number_at(row, "cpu_time"),
                      "clock", 1e9 * self->core[best].clock / number_at(row, "yardstick_time"),
                      "contention", self->core[best].contention));
}

/* In a stored round, the second is the yardstick. */
static round_result round_of(const contender pair[2], int number, bool is_stored) {
    const bool threaded = pair[0].side->two_threads || pair[1].side->two_threads;
    const size_t first = (size_t)number % 2;
    player players[2];
    if (!threaded)
        hold_processor();
    join(&players[first], pair[first]);
    join(&players[1 - first], pair[1 - first]);
    players[0].probes = is_stored;
    const size_t turns = play(players, first, !threaded && strcmp(pair[0].name, pair[1].name) == 0,
                              is_stored ? STORED_ROUND_SECONDS : ROUND_SECONDS);
    if (!threaded)
        release_processor();

    double ratios[MOST_TURNS];
    for (size_t t = 0; t < turns; t++)
        ratios[t] = threaded ? players[1].real[t] / players[0].real[t]
                             : players[1].cpu[t] / players[0].cpu[t];
    round_result result = {{leave(&players[0]), leave(&players[1])}, NAN};
    if (!are_well(players))
        return result;
    result.ratio = gsl_stats_median(ratios, 1, turns);
    for (size_t p = 0; p < 2; p++)
        add_times(result.rows[p], players[p], turns);
    if (is_stored) {
        json_object_set(result.rows[0], "yardstick_time",
                        json_object_get(result.rows[1], "cpu_time"));
        add_best_turn(result.rows[0], &players[0], turns);
    }
    return result;
}

round_result measure_round(const contender pair[2], int number) {
    return round_of(pair, number, false);
}

json_t *measure_stored(contender one, int number) {
    const side plain = {0};
    const round_result result =
        round_of((contender[]){one, {&plain, "blas/dgemm/64"}}, number, true);
    json_decref(result.rows[1]);
    return result.rows[0];
}

json_t *measure_work(contender one) {
    player alone;
    join(&alone, one);
    return leave(&alone);
}

json_t *plugin_allowances(const side *old, const json_t *names) {
    json_t *allowances = json_object();
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)names, name, value) {
        if (strncmp(name, "plugin/", strlen("plugin/")) != 0)
            continue;
        json_t *row = measure_work((contender){old, name});
        json_object_set_new(allowances, name, json_real(1.01 * number_at(row, "answer_error")));
        json_decref(row);
    }
    return allowances;
}
