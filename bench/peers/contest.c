#include "bench/peers/contest.h"

#include "bench/measure/child.h"
#include "bench/peers/peers.h"
#include "reports/figure.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { FRONT_RUNNERS = 4 };

/* The search passes over meshes that cost this many times the best. */
static const double DEAREST = 4;

/* Errors under this share of the goal are not told apart. */
static const double FLOOR = 0.1;

typedef struct {
    mesh grid;
    bool is_tried;
    double own_error; /* infinite if there is no solution */
    double error;     /* the worst of that and those of the finer meshes tried so far */
    double seconds, rounds[MOST_ROUNDS];
} attempt;

typedef struct {
    const contest *rules;
    int program;
    pen pen;
    attempt *all, **front;
    int count, front_count, tried;
} entrant;

static solution solve(const entrant *who, const mesh *grid) {
    return who->program == FLEXY ? who->rules->flexy(grid)
                                 : who->rules->calculix(grid, who->rules->folder);
}

/* Or is the same. */
static bool is_finer(const attempt *fine, const attempt *coarse) {
    const mesh *a = &fine->grid, *b = &coarse->grid;
    return a->element == b->element && a->grading == b->grading && a->cells[0] >= b->cells[0] &&
           a->cells[1] >= b->cells[1] && a->cells[2] >= b->cells[2];
}

static void try_mesh(entrant *who, attempt *one) {
    progress_show((double)(one - who->all) / who->count, who->pen.label);
    const solution found = solve(who, &one->grid);
    one->is_tried = true;
    one->own_error = isnan(found.error) ? INFINITY : found.error;
    one->seconds = isnan(found.error) ? 0 : found.seconds;
    who->tried++;
    for (attempt *other = who->all; other < who->all + who->count; other++)
        if (is_finer(one, other))
            other->error = fmax(other->error, one->own_error);
}

/* Tries it and all finer meshes, unless one of them shows first that its error is past the bound.
 */
static bool is_within(entrant *who, attempt *one, double bound) {
    for (attempt *other = one; other < who->all + who->count && one->error <= bound; other++)
        if (!other->is_tried && is_finer(other, one))
            try_mesh(who, other);
    return one->error <= bound;
}

/* A mesh fails or is dear if a coarser one is. Reduced integration fails on one row of cells. */
static bool is_worth_trying(const entrant *who, const attempt *one, double best) {
    for (const attempt *other = who->all; other < one; other++) {
        const bool has_same_section = other->grid.cells[1] == one->grid.cells[1] &&
                                      other->grid.cells[2] == one->grid.cells[2];
        if (other->is_tried && is_finer(one, other) &&
            (other->seconds > DEAREST * best ||
             (isinf(other->own_error) && has_same_section && other->grid.cells[0] > 3)))
            return false;
    }
    return true;
}

static int by_time(const void *a, const void *b) {
    const double gap = (*(attempt *const *)a)->seconds - (*(attempt *const *)b)->seconds;
    return (gap > 0) - (gap < 0);
}

/* Keeps, fastest first, those that beat the error of every faster one by a tenth, or are the first
 * to reach the goal. Since one timing may be unlucky, it keeps `spared` more that reach it. */
static void keep_front(entrant *who, int spared) {
    qsort(who->front, (size_t)who->front_count, sizeof(attempt *), by_time);
    const double goal = who->rules->goal;
    double least = 100 * goal;
    int kept = 0;
    for (int k = 0; k < who->front_count; k++) {
        attempt *one = who->front[k];
        const double gain = least > FLOOR * goal ? 0.9 * least : 0;
        if (!is_within(who, one, spared >= 0 ? fmax(gain, goal) : gain))
            continue;
        spared -= one->error <= goal;
        least = fmin(least, one->error);
        who->front[kept++] = one;
    }
    who->front_count = kept;
}

static void search(entrant *who) {
    const contest *rules = who->rules;
    for (int k = 0; k < ELEMENTS * rules->mesh_count; k++) {
        mesh grid = rules->meshes[k % rules->mesh_count];
        grid.element = rules->elements[who->program][k / rules->mesh_count].element;
        grid.degree = rules->elements[who->program][k / rules->mesh_count].degree;
        if (grid.cells[0] * grid.degree <= rules->most_intervals)
            who->all[who->count++] = (attempt){grid};
    }
    double best = INFINITY;
    for (attempt *one = who->all; one < who->all + who->count; one++) {
        if (!one->is_tried && is_worth_trying(who, one, best))
            try_mesh(who, one);
        if (one->is_tried && one->seconds < best && is_within(who, one, rules->goal))
            best = one->seconds;
    }
    for (attempt *one = who->all; one < who->all + who->count; one++)
        if (one->is_tried && one->seconds <= DEAREST * best)
            who->front[who->front_count++] = one;
    keep_front(who, FRONT_RUNNERS);
}

static void time_finalists(entrant entrants[2]) {
    const int rounds = entrants->rules->rounds / 2;
    for (int round = 0; round < rounds; round++) {
        progress_show((double)round / rounds, "timing the best of each");
        hold_processor();
        for (int k = 0; k < entrants[0].front_count || k < entrants[1].front_count; k++)
            for (entrant *who = entrants; who < entrants + 2; who++)
                if (k < who->front_count)
                    who->front[k]->rounds[round] = solve(who, &who->front[k]->grid).seconds;
        release_processor();
    }
    for (entrant *who = entrants; who < entrants + 2; who++) {
        for (int k = 0; k < who->front_count; k++)
            who->front[k]->seconds = gsl_stats_median(who->front[k]->rounds, 1, (size_t)rounds);
        keep_front(who, 0);
    }
}

static const attempt *winner(const entrant *who) {
    for (int k = 0; k < who->front_count; k++)
        if (who->front[k]->error <= who->rules->goal)
            return who->front[k];
    return NULL;
}

ratio contest_heat(const contest *rules, const mesh *ours, const mesh *theirs) {
    double ratios[MOST_ROUNDS];
    for (int round = 0; round < rules->rounds; round++) {
        hold_processor();
        const double seconds = rules->flexy(ours).seconds;
        ratios[round] = rules->calculix(theirs, rules->folder).seconds / seconds;
        release_processor();
    }
    return paired_ratio(ratios, (size_t)rules->rounds, PEER_RISK);
}

static void present(json_t *result, const entrant entrants[2]) {
    const contest *rules = entrants->rules;
    json_t *table = table_new(
        result, "front", "Each program's meshes that no faster one beats for accuracy.",
        "program:Program|element:Element|along:Along|deep:Deep|wide:Wide|grading:Grading|error:"
        "Error|ms:CPU (ms)|own_error:Its own error");
    char label[96];
    snprintf(label, sizeof label, "Relative error of %s", rules->quantity);
    json_t *panel = figure_plot(
        figure_new(
            result, "time-to-accuracy",
            "The least error that each program reached in a given time: the worst of a "
            "mesh and the finer ones of its family. None is drawn below a tenth of the goal.",
            1),
        NULL, (axis){"CPU time (ms)", LOG10}, (axis){label, LOG10});
    double fastest = INFINITY, slowest = 0;
    for (const entrant *who = entrants; who < entrants + 2; who++) {
        json_t *series = panel_series(panel, who->pen, MARKED_LINE);
        for (int k = 0; k < who->front_count; k++) {
            const attempt *one = who->front[k];
            const mesh *grid = &one->grid;
            table_row(table, "%s %s %d %d %d %.3g %.1e %.3g %.1e", who->pen.label, grid->element,
                      grid->cells[0], grid->cells[1], grid->cells[2], grid->grading, one->error,
                      1e3 * one->seconds, one->own_error);
            series_point(series, 1e3 * one->seconds, fmax(one->error, FLOOR * rules->goal));
            fastest = fmin(fastest, one->seconds);
            slowest = fmax(slowest, one->seconds);
        }
        const attempt *best = winner(who);
        if (best)
            result_finding(result,
                           "%s tried %d meshes, and reaches the goal soonest with %s on %d × %d × "
                           "%d cells, graded as u^%g: %.3g ms.",
                           who->pen.label, who->tried, best->grid.element, best->grid.cells[0],
                           best->grid.cells[1], best->grid.cells[2], best->grid.grading,
                           1e3 * best->seconds);
    }
    json_t *goal = panel_series(panel, (pen){"goal", BLACK, 1}, LINE);
    series_point(goal, 1e3 * fastest / 1.5, rules->goal);
    series_point(goal, 1e3 * slowest * 1.5, rules->goal);
}

static void compete(json_t *result, entrant entrants[2]) {
    const contest *rules = entrants->rules;
    search(&entrants[FLEXY]);
    search(&entrants[CALCULIX]);
    time_finalists(entrants);
    for (const entrant *who = entrants; who < entrants + 2; who++)
        result_check(result, who->program == FLEXY ? "goal.flexy" : "goal.calculix",
                     winner(who) ? winner(who)->error : NAN, 0, rules->goal,
                     winner(who) ? PASS : ERROR,
                     "the program reaches the goal on some mesh, and on all finer ones");
    char measure[96];
    snprintf(measure, sizeof measure, "CalculiX over Flexy, for %s to %g%%", rules->quantity,
             100 * rules->goal);
    /* The winners are timed afresh, so that choosing them does not flatter their times. */
    const attempt *ours = winner(&entrants[FLEXY]), *theirs = winner(&entrants[CALCULIX]);
    target_row(targets_new(result, "targets"), measure,
               ours && theirs ? contest_heat(rules, &ours->grid, &theirs->grid)
                              : (ratio){NAN, NAN, NAN},
               rules->target, true);
    present(result, entrants);
}

void contest_run(json_t *result, const contest *rules) {
    const size_t most = ELEMENTS * (size_t)rules->mesh_count;
    attempt *all = calloc(2 * most, sizeof *all), **front = calloc(2 * most, sizeof(attempt *));
    if (all && front)
        compete(
            result,
            (entrant[]){{rules, FLEXY, {"Flexy", BLUE, 0}, all, front},
                        {rules, CALCULIX, {"CalculiX", VERMILION, 2}, all + most, front + most}});
    else
        result_error(result, "not enough memory for the search");
    free(all);
    free(front);
    progress_clear();
}
