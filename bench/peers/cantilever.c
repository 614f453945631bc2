/* Time to accuracy against CalculiX. Both programs search the same meshes and gradings with each of
 * their elements. Those that may be the best at some accuracy are then timed again, in turn. */
#include "bench/measure/child.h"
#include "bench/peers/peers.h"
#include "bench/peers/solvers.h"
#include "reports/figure.h"
#include "reports/owner.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

/* A fine mesh in each program must come within a fifth of the goal. Errors under the floor are not
 * told apart. */
static const double GOAL = 1e-3, CONFIRMED_TO = 2e-4, FLOOR = 1e-4;

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
static const int LENGTHWISE[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48};
static const int SECTIONS[][2] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}};
static const double GRADINGS[] = {1, 1.5, 2, 2.5, 3};

enum { ELEMENTS = 4, ROUNDS = 16, FRONT_RUNNERS = 6 };
enum { MOST_ENTRIES = ELEMENTS * COUNT(LENGTHWISE) * COUNT(SECTIONS) * COUNT(GRADINGS) };

typedef struct {
    mesh grid;
    double error, seconds, rounds[ROUNDS];
} attempt;

typedef struct {
    pen pen;
    mesh elements[ELEMENTS], fine;
    const char *folder; /* CalculiX's */
    attempt tried[MOST_ENTRIES];
    int count, searched;
} entrant;

static attempt try_mesh(const entrant *who, mesh grid) {
    const solution found =
        who->folder ? calculix_solve_beam(&grid, who->folder) : flexy_solve_beam(&grid);
    return (attempt){grid, beam_error(found.deflection), found.seconds};
}

/* Refines until the mesh costs several times the best so far; returns the new best time. */
static double refinement_result(entrant *who, mesh grid, double best) {
    for (int n = 0; n < COUNT(LENGTHWISE); n++) {
        grid.cells[0] = LENGTHWISE[n];
        if (n == 0 && grid.grading != 1)
            continue;
        const attempt one = try_mesh(who, grid);
        who->searched++;
        if (isnan(one.error) && n >= 3) /* reduced integration fails on one row of cells */
            break;
        if (isnan(one.error))
            continue;
        who->tried[who->count++] = one;
        best = one.error <= GOAL ? fmin(best, one.seconds) : best;
        if (one.seconds > 4 * best)
            break;
    }
    return best;
}

static void search(entrant *who) {
    double best = 0.1;
    const int refinements = ELEMENTS * COUNT(SECTIONS) * COUNT(GRADINGS);
    for (int k = 0; k < refinements; k++) {
        progress_show((double)k / refinements, who->pen.label);
        mesh grid = who->elements[k / (COUNT(SECTIONS) * COUNT(GRADINGS))];
        memcpy(grid.cells + 1, SECTIONS[k / COUNT(GRADINGS) % COUNT(SECTIONS)], sizeof *SECTIONS);
        grid.grading = GRADINGS[COUNT(GRADINGS) - 1 - k % COUNT(GRADINGS)];
        best = refinement_result(who, grid, best);
    }
}

static int by_time(const void *a, const void *b) {
    const double gap = ((const attempt *)a)->seconds - ((const attempt *)b)->seconds;
    return (gap > 0) - (gap < 0);
}

/* Keeps, fastest first, those that beat the error of every faster one. Since one timing may be
 * unlucky, it also keeps the `spared` fastest that reach the goal. */
static void keep_front(entrant *who, int spared) {
    qsort(who->tried, (size_t)who->count, sizeof *who->tried, by_time);
    double least = 0.1;
    int kept = 0;
    for (int k = 0; k < who->count; k++) {
        const attempt one = who->tried[k];
        const bool is_spared = one.error <= GOAL && spared-- > 0;
        if (is_spared || (one.error < least && least > FLOOR))
            who->tried[kept++] = one;
        least = fmin(least, one.error);
    }
    who->count = kept;
}

static void time_finalists(entrant entrants[2]) {
    for (int round = 0; round < ROUNDS; round++) {
        progress_show((double)round / ROUNDS, "timing the best of each");
        hold_processor();
        for (int k = 0; k < entrants[0].count || k < entrants[1].count; k++)
            for (entrant *who = entrants; who < entrants + 2; who++)
                if (k < who->count)
                    who->tried[k].rounds[round] = try_mesh(who, who->tried[k].grid).seconds;
        release_processor();
    }
    for (entrant *who = entrants; who < entrants + 2; who++) {
        for (attempt *one = who->tried; one < who->tried + who->count; one++) {
            attempt copy = *one;
            one->seconds = gsl_stats_median(copy.rounds, 1, ROUNDS);
        }
        keep_front(who, 0);
    }
}

static const attempt *winner(const entrant *who) {
    for (int k = 0; k < who->count; k++)
        if (who->tried[k].error <= GOAL)
            return &who->tried[k];
    return NULL;
}

/* A last heat between the two winners, so that choosing them does not flatter their times. */
static ratio final_heat(const entrant entrants[2]) {
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        hold_processor();
        const double ours = try_mesh(&entrants[0], winner(&entrants[0])->grid).seconds;
        ratios[round] = try_mesh(&entrants[1], winner(&entrants[1])->grid).seconds / ours;
        release_processor();
    }
    return paired_ratio(ratios, ROUNDS, PEER_RISK);
}

static void present(json_t *result, const entrant entrants[2]) {
    json_t *table = table_new(
        result, "front", "Each program's meshes that no faster one beats for accuracy.",
        "program:Program|element:Element|along:Along|deep:Deep|wide:Wide|grading:Grading|error:"
        "Error|ms:CPU (ms)");
    json_t *panel = figure_plot(
        figure_new(result, "time-to-accuracy",
                   "The least error of the tip's deflection that each program reached in a given "
                   "time. Errors under 1e-4 are drawn at 1e-4.",
                   1),
        NULL, (axis){"CPU time (ms)", LOG10}, (axis){"Relative error of tip deflection", LOG10});
    double fastest = INFINITY, slowest = 0;
    for (const entrant *who = entrants; who < entrants + 2; who++) {
        json_t *series = panel_series(panel, who->pen, MARKED_LINE);
        for (const attempt *one = who->tried; one < who->tried + who->count; one++) {
            const mesh *grid = &one->grid;
            table_row(table, "%s %s %d %d %d %.3g %.1e %.3g", who->pen.label, grid->element,
                      grid->cells[0], grid->cells[1], grid->cells[2], grid->grading, one->error,
                      1e3 * one->seconds);
            series_point(series, 1e3 * one->seconds, fmax(one->error, FLOOR));
            fastest = fmin(fastest, one->seconds);
            slowest = fmax(slowest, one->seconds);
        }
        const attempt *best = winner(who);
        if (best)
            result_finding(result,
                           "%s tried %d meshes, and reaches 0.1%% soonest with %s on %d × %d × %d "
                           "cells, graded as u^%g: %.3g ms.",
                           who->pen.label, who->searched, best->grid.element, best->grid.cells[0],
                           best->grid.cells[1], best->grid.cells[2], best->grid.grading,
                           1e3 * best->seconds);
    }
    json_t *goal = panel_series(panel, (pen){"0.1%", BLACK, 1}, LINE);
    series_point(goal, 1e3 * fastest / 1.5, GOAL);
    series_point(goal, 1e3 * slowest * 1.5, GOAL);
}

static bool confirms_reference(json_t *result, const entrant *who) {
    progress_show(0, "confirming the reference");
    const double error = try_mesh(who, who->fine).error;
    result_check(result, who->folder ? "reference.calculix" : "reference.flexy", error, 0,
                 CONFIRMED_TO,
                 isnan(error)            ? ERROR
                 : error <= CONFIRMED_TO ? PASS
                                         : FAIL,
                 isnan(error) ? "the program found no solution on a fine mesh"
                              : "a fine mesh gives the reference, so both solve one problem");
    return error <= CONFIRMED_TO;
}

static void compete(json_t *result, entrant entrants[2]) {
    if (isnan(calculix_start_up())) {
        result_error(result, "CalculiX could not be started as `ccx`; Debian's is calculix-ccx");
        return;
    }
    const path deck = path_in(entrants[1].folder, "beam", ".inp");
    if (!make_folder(entrants[1].folder) ||
        !(is_absent_or_marked(deck.text, "*NODE\n1,0.000000000000e+00,") ||
          refuse_to_replace(deck.text))) {
        result_error(result, "CalculiX has no folder to work in");
        return;
    }
    if (!confirms_reference(result, &entrants[1]) || !confirms_reference(result, &entrants[0]))
        return;
    for (int e = 0; e < 2; e++) {
        search(&entrants[e]);
        keep_front(&entrants[e], FRONT_RUNNERS);
    }
    time_finalists(entrants);
    if (winner(&entrants[0]) && winner(&entrants[1]))
        target_row(targets_new(result, "targets"), "Tip deflection to 0.1%, CalculiX over Flexy",
                   final_heat(entrants), 8, true);
    else
        result_error(result, "one of the programs did not reach 0.1% on any mesh that it tried");
    present(result, entrants);
}

json_t *cantilever_result(const char *folder) {
    json_t *result = result_new(
        "cantilever", "How soon does each program find a cantilever's deflection to 0.1%?",
        "A 10 × 1 × 1 beam of St Venant-Kirchhoff material, ν = 0.3, under a dead tip load with "
        "PL²/EI = 2, applied in one step. Flexy's time runs from building the model to the answer. "
        "CalculiX's is that of its process, less its start-up. Both use one thread.");
    static entrant entrants[2] = {
        {{"Flexy", BLUE, 0},
         {{"degree 3", 3}, {"degree 2", 2}, {"degree 4", 4}, {"degree 5", 5}},
         {"degree 4", 4, {12, 2, 2}, 3}},
        {{"CalculiX", VERMILION, 2},
         {{"C3D8I", 1}, {"C3D20R", 2}, {"C3D20", 2}, {"C3D8R", 1}},
         {"C3D20R", 2, {16, 4, 4}, 3}}};
    entrants[1].folder = folder;
    compete(result, entrants);
    progress_clear();
    return result;
}
