#include "cases/input/simulation.h"

#include "cases/input/options.h"
#include "flexy/internal.h"
#include "reports/file.h"
#include "reports/progress.h"

#include <stdlib.h>

static flexy_status read_probes(simulation *run) {
    const scene *s = run->scene;
    for (const probe *p = s->probes; p < s->probes + s->probe_count; p++) {
        double found[9];
        const flexy_status status =
            flexy_probe(run->state, p->quantity, &p->place, found, &run->error);
        if (status != FLEXY_OK) {
            snprintf(run->error.subject, sizeof run->error.subject, "probes.%s.at", p->name);
            return status;
        }
        for (size_t c = p->first_column; c < p->first_column + p->columns; c++)
            run->values[c] = found[s->columns[c].component];
    }
    return FLEXY_OK;
}

static flexy_status no_memory(simulation *run) {
    run->error = (flexy_error){.message = "not enough memory for the results"};
    return FLEXY_NO_MEMORY;
}

static bool decline(flexy_state *state, void *context) {
    (void)state, (void)context;
    return false;
}

/* The library judges a motion's options as it sets out, which leaves the state at the start. */
static flexy_status check_dynamics(simulation *run) {
    flexy_dynamic_options options = run->scene->dynamics;
    options.observer = decline;
    const flexy_status status = flexy_solve_dynamic(run->state, &options, &run->error);
    return status == FLEXY_STOPPED ? FLEXY_OK : status;
}

flexy_status simulation_start(simulation *run, const scene *chosen) {
    *run = (simulation){.scene = chosen};
    flexy_status status = flexy_model_new(&chosen->problem, &run->model, &run->error);
    if (status == FLEXY_OK)
        status = flexy_state_new(run->model, &run->state, &run->error);
    if (status != FLEXY_OK)
        return status;
    run->nodes = flexy_node_count(run->model, NULL);
    run->dofs = run->nodes * (size_t)chosen->problem.body.dim;
    const size_t modes = chosen->type == MODES ? (size_t)chosen->mode_count : 0;
    run->values = calloc(chosen->column_count + modes + 1, sizeof(double));
    run->shapes = calloc(modes * run->dofs + 1, sizeof(double));
    if (!run->values || !run->shapes)
        return no_memory(run);
    status = chosen->type == DYNAMIC ? check_dynamics(run) : FLEXY_OK;
    return status == FLEXY_OK ? read_probes(run) : status;
}

void simulation_free(simulation *run) {
    flexy_state_free(run->state);
    flexy_model_free(run->model);
    free(run->values);
    free(run->shapes);
    *run = (simulation){0};
}

static bool observe(flexy_state *state, void *context) {
    (void)state;
    simulation *run = context;
    const bool goes_on = read_probes(run) == FLEXY_OK && run->watcher(run, run->context);
    run->row++;
    return goes_on;
}

static void tell_warnings(simulation *run) {
    for (const flexy_warning *next; (next = flexy_warning_at(run->state, run->warnings_told));
         run->warnings_told++) {
        progress_clear();
        complain("warning: %s: %s", run->label ? run->label : run->scene->root->at.source,
                 next->message);
    }
}

static bool monitor(const flexy_state *state, const flexy_progress *progress, void *context) {
    simulation *run = context;
    tell_warnings(run);
    if (run->shows_progress && progress_is_due()) {
        char doing[160];
        snprintf(doing, sizeof doing, "%s: %s, at t = %.4g", run->scene->name, progress->task,
                 flexy_time(state));
        progress_show(progress->done, doing);
    }
    return !was_interrupted();
}

static bool is_loaded(const flexy_problem *problem) {
    bool loaded = problem->load_count > 0;
    for (size_t s = 0; s < problem->support_count; s++) {
        const flexy_field *move = &problem->supports[s].move;
        loaded |= move->function || move->constant[0] != 0 || move->constant[1] != 0 ||
                  move->constant[2] != 0;
    }
    return loaded;
}

static flexy_status vibrate(simulation *run, const flexy_static_options *statics) {
    const scene *s = run->scene;
    flexy_status status =
        is_loaded(&s->problem) ? flexy_solve_static(run->state, statics, &run->error) : FLEXY_OK;
    if (status == FLEXY_OK)
        status = flexy_solve_modes(run->state, s->mode_count, run->values + s->column_count,
                                   run->shapes, &run->error);
    while (status == FLEXY_OK && run->watcher && run->row < s->mode_count)
        status = observe(run->state, run) ? FLEXY_OK : FLEXY_STOPPED;
    return status;
}

flexy_status simulation_run(simulation *run, simulation_watcher *watcher, void *context) {
    const scene *s = run->scene;
    run->watcher = watcher;
    run->context = context;
    flexy_static_options statics = s->statics;
    flexy_dynamic_options dynamics = s->dynamics;
    flexy_set_monitor(run->state, monitor, run);
    statics.interrupt = dynamics.interrupt = interrupt_flag();
    statics.context = dynamics.context = run;
    if (watcher && s->type != MODES)
        statics.observer = dynamics.observer = observe;
    flexy_status status = s->type == STATIC ? flexy_solve_static(run->state, &statics, &run->error)
                          : s->type == DYNAMIC
                              ? flexy_solve_dynamic(run->state, &dynamics, &run->error)
                              : vibrate(run, &statics);
    if (status == FLEXY_OK && !watcher)
        status = read_probes(run);
    tell_warnings(run);
    return status;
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
