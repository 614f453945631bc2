#include "cases/output/simulation.h"

#include "cases/input/options.h"
#include "cases/input/stages.h"
#include "cases/output/analyses.h"
#include "cases/output/audit.h"
#include "cases/output/exact_run.h"
#include "cases/output/locking.h"
#include "cases/output/staging.h"
#include "cases/output/unmerged.h"
#include "flexy/internal.h"
#include "reports/file.h"
#include "reports/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CARRIED = 16 };

flexy_status simulation_read_probes(simulation *run) {
    const scene *s = run->scene;
    for (const probe *p = s->probes; p < s->probes + s->probe_count; p++) {
        double found[9];
        const flexy_status status = flexy_probe_selection(run->state, p->quantity, &p->place,
                                                          p->selection, found, &run->error);
        if (status != FLEXY_OK) {
            snprintf(run->error.subject, sizeof run->error.subject, "probes.%s.at", p->name);
            return status;
        }
        for (size_t c = p->first_column; c < p->first_column + p->columns; c++)
            run->values[c] = found[s->columns[c].component];
    }
    if (run->exact)
        exact_run_errors(run->exact, run->state, run->values + s->exact->first_column);
    return FLEXY_OK;
}

static flexy_status no_memory(simulation *run) {
    run->error = (flexy_error){.message = "not enough memory for the results"};
    return FLEXY_NO_MEMORY;
}

/* The library judges an analysis's options as it sets out. That moves the supports into place, so
 * the state is made again. */
static flexy_status check_analysis(simulation *run) {
    const analysis_runner *runner = runner_of(run->scene);
    const flexy_status status = runner->check ? runner->check(run) : FLEXY_OK;
    if (status != FLEXY_STOPPED)
        return status;
    flexy_state_free(run->state);
    return flexy_state_new(run->model, &run->state, &run->error);
}

/* Makes a failure name the stage in hand. */
static flexy_status in_stage(simulation *run, flexy_status status) {
    static const char ANALYSIS[] = "analysis";
    flexy_error *error = &run->error;
    if (status == FLEXY_OK || !run->scene->stage)
        return status;
    const phrase message = phrase_of("%s%s", stage_lead(run->scene).text, error->message);
    snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1,
             message.text);
    if (strncmp(error->subject, ANALYSIS, strlen(ANALYSIS)) == 0) {
        const phrase subject = phrase_of("%s.%zu%s", ANALYSIS, stage_number(run->scene),
                                         error->subject + strlen(ANALYSIS));
        snprintf(error->subject, sizeof error->subject, "%.*s", (int)sizeof error->subject - 1,
                 subject.text);
    }
    return status;
}

static flexy_status build(simulation *run) {
    const scene *chosen = run->whole;
    if (chosen->stages)
        return staging_start(run, chosen->stages);
    flexy_status status = flexy_model_new(&chosen->problem, &run->model, &run->error);
    if (status == FLEXY_OK && chosen->exact && !scene_has_modes(chosen))
        status = exact_run_new(chosen, run->model, &run->exact, &run->error);
    return status == FLEXY_OK ? flexy_state_new(run->model, &run->state, &run->error) : status;
}

static flexy_status allocate_results(simulation *run) {
    size_t modes = 0, numbered = 0;
    for (size_t k = 0; k < scene_stage_count(run->whole); k++) {
        const scene *stage = scene_stage(run->whole, k);
        const size_t own = scene_numbered_count(stage);
        numbered = own > numbered ? own : numbered;
        modes = scene_has_modes(stage) && own > modes ? own : modes;
    }
    run->values = calloc(run->whole->column_count + numbered + 1, sizeof(double));
    run->shapes = calloc(modes * run->dofs + 1, sizeof(double));
    return run->values && run->shapes ? FLEXY_OK : no_memory(run);
}

/* So that a late stage's mistake costs no work, each is first set up as if it came first. */
static flexy_status check_stages(simulation *run) {
    const scene *whole = run->whole;
    flexy_status status = check_analysis(run);
    for (size_t k = 1; status == FLEXY_OK && k < whole->stage_count; k++) {
        status = staging_start(run, &whole->stages[k]);
        status = status == FLEXY_OK ? check_analysis(run) : status;
    }
    return status == FLEXY_OK && whole->stage_count > 1 ? build(run) : status;
}

flexy_status simulation_start(simulation *run, const scene *chosen) {
    *run = (simulation){chosen, scene_stage(chosen, 0)};
    const double start = seconds_now();
    flexy_status status = build(run);
    if (status != FLEXY_OK)
        return status;
    run->seconds = seconds_now() - start - exact_run_seconds(run->exact);
    run->nodes = flexy_node_count(run->model, NULL);
    run->unknowns = run->dofs = run->nodes * (size_t)chosen->problem.body.dim;
    status = allocate_results(run);
    if (status == FLEXY_OK)
        status = in_stage(run, check_stages(run));
    return status == FLEXY_OK ? simulation_read_probes(run) : status;
}

void simulation_free(simulation *run) {
    staging_free(run);
    json_decref(run->earlier_warnings);
    exact_run_free(run->exact);
    json_decref(run->path);
    free(run->values);
    free(run->shapes);
    *run = (simulation){0};
}

/* Reads the probes, and keeps a note of the first value that is not finite. */
static flexy_status report(simulation *run) {
    const flexy_status status = simulation_read_probes(run);
    run->time = flexy_time(run->state);
    for (size_t c = 0; c < run->scene->column_count && !*run->not_finite.message; c++)
        if (status == FLEXY_OK && !isfinite(run->values[c]))
            snprintf(run->not_finite.message, sizeof run->not_finite.message,
                     "the probe %.200s is not finite at t = %.6g", run->scene->columns[c].name,
                     run->time);
    return status;
}

/* Adds the clock and the counts as they stand, or takes them away: -1 begins a stretch of solving,
 * and 1 ends it. */
static void charge(simulation *run, int sign) {
    const flexy_work done = flexy_work_done(run->state);
    const uint64_t times = (uint64_t)sign;
    run->seconds += sign * (seconds_now() - exact_run_seconds(run->exact));
    run->work.forces += times * done.forces;
    run->work.tangents += times * done.tangents;
    run->work.factorisations += times * done.factorisations;
    run->work.iterations += times * done.iterations;
    run->work.steps += times * done.steps;
    run->work.rejected_steps += times * done.rejected_steps;
}

bool simulation_observe(flexy_state *state, void *context) {
    (void)state;
    simulation *run = context;
    charge(run, 1);
    const bool goes_on = report(run) == FLEXY_OK && run->watcher(run, run->context);
    charge(run, -1);
    run->row++;
    return goes_on;
}

static void tell_warnings(simulation *run) {
    for (const flexy_warning *next;
         run->label && (next = flexy_warning_at(run->state, run->warnings_told));
         run->warnings_told++) {
        progress_clear();
        complain("warning: %s: %s%s", run->label, stage_lead(run->scene).text, next->message);
    }
}

static bool monitor(const flexy_state *state, const flexy_progress *progress, void *context) {
    simulation *run = context;
    tell_warnings(run);
    if (run->shows_progress && progress_is_due()) {
        char doing[240];
        snprintf(doing, sizeof doing, "%.80s: %.70s%s, at t = %.4g", run->scene->name,
                 stage_lead(run->scene).text, progress->task, flexy_time(state));
        progress_show(progress->done, doing);
    }
    return !was_interrupted();
}

static void warn_of_idle_moves(simulation *run) {
    const datum *list = member(run->scene->root, "supports"),
                *item = list && !run->scene->stage ? list->first : NULL;
    const flexy_problem *problem = &run->scene->problem;
    for (size_t s = 0; item && s < problem->support_count; s++, item = item->next)
        if (member(item, "move") && member(item, "until") && problem->supports[s].until == 0)
            flexy_warn(run->state, "support", 0,
                       "supports.%zu is released at t = 0, so its move does nothing; ramp the "
                       "move and release it later, or give an initial position",
                       s);
}

/* `carried` are the warnings of the statics that came before it, or NULL. */
static flexy_status run_stage(simulation *run, const flexy_warning *carried) {
    const scene *s = run->scene;
    flexy_set_monitor(run->state, monitor, run);
    warn_of_idle_moves(run);
    if (run->exact)
        exact_run_begin(run->exact, run->state);
    charge(run, -1);
    flexy_status status = runner_of(s)->solve(run);
    charge(run, 1);
    for (; carried && carried->kind; carried++)
        flexy_warn(run->state, carried->kind, 0, "as the body settled before it, %s",
                   carried->message);
    if (stage_number(s) == 0)
        warn_of_unmerged(run);
    if (run->exact && status != FLEXY_STOPPED)
        exact_run_conclude(run->exact, run->state, status, &run->error);
    if (status == FLEXY_OK && !run->watcher)
        status = report(run);
    if (status == FLEXY_OK && *run->not_finite.message) {
        run->error = run->not_finite;
        status = FLEXY_NOT_FINITE;
    }
    if (status == FLEXY_OK && run->label) {
        if (s->stage)
            staging_check_locking(run);
        else
            check_locking(run, true);
        if (was_interrupted()) {
            run->error = (flexy_error){.message = "interrupted in the test for locking"};
            status = FLEXY_STOPPED;
        }
    }
    tell_warnings(run);
    return status;
}

static flexy_status enter(simulation *run, const scene *stage, bool settles) {
    const double start = seconds_now();
    const flexy_status status = staging_enter(run, stage, settles);
    run->seconds += seconds_now() - start;
    return status;
}

/* Its warnings are told as the stage's own, since an analysis starts them afresh. */
static flexy_status settle(simulation *run, const scene *stage, flexy_warning *carried) {
    flexy_status status = enter(run, stage, true);
    if (status != FLEXY_OK)
        return status;
    const char *label = run->label;
    run->label = NULL;
    flexy_set_monitor(run->state, monitor, run);
    charge(run, -1);
    status = find_equilibrium(run);
    charge(run, 1);
    run->label = label;
    for (size_t w = 0; w < MOST_CARRIED && flexy_warning_at(run->state, w); w++)
        carried[w] = *flexy_warning_at(run->state, w);
    if (status != FLEXY_OK) {
        const phrase cause = phrase_of("as the body settled before it, %s", run->error.message);
        snprintf(run->error.message, sizeof run->error.message, "%.*s",
                 (int)sizeof run->error.message - 1, cause.text);
        tell_warnings(run);
    }
    return status;
}

static flexy_status run_next_stage(simulation *run, const scene *stage) {
    if (run->after_stage)
        run->after_stage(run, run->context);
    json_t *warnings = audit_warnings(run);
    json_decref(run->earlier_warnings);
    run->earlier_warnings = warnings;
    json_decref(run->path);
    run->path = NULL;
    run->warnings_told = 0;
    run->time = run->row = 0;
    flexy_warning carried[MOST_CARRIED + 1] = {0};
    flexy_status status = staging_settles(stage) ? settle(run, stage, carried) : FLEXY_OK;
    if (status == FLEXY_OK)
        status = enter(run, stage, false);
    return status == FLEXY_OK ? run_stage(run, carried) : status;
}

flexy_status simulation_run(simulation *run, simulation_watcher *watcher, void *context) {
    run->watcher = watcher;
    run->context = context;
    flexy_status status = run_stage(run, NULL);
    for (size_t k = 1; status == FLEXY_OK && k < run->whole->stage_count; k++)
        status = run_next_stage(run, &run->whole->stages[k]);
    return in_stage(run, status);
}

void simulation_complain(const simulation *run, flexy_status status) {
    if (status == FLEXY_INVALID)
        scene_blame(run->scene, &run->error);
    else
        complain("%s: %s", run->scene->root->at.source, run->error.message);
}

flexy_status scene_check(const scene *chosen) {
    simulation run;
    const flexy_status status = simulation_start(&run, chosen);
    if (status != FLEXY_OK)
        simulation_complain(&run, status);
    simulation_free(&run);
    return status;
}
