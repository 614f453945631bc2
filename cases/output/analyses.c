#include "cases/output/analyses.h"

#include "cases/input/options.h"
#include "cases/input/stages.h"
#include "cases/output/path_run.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <math.h>

static bool decline(flexy_state *state, void *context) {
    (void)state, (void)context;
    return false;
}

static bool decline_work(const flexy_state *state, const flexy_progress *progress, void *context) {
    (void)state, (void)progress, (void)context;
    return false;
}

static bool releases(const flexy_problem *problem) {
    bool any = false;
    for (size_t s = 0; s < problem->support_count; s++)
        any |= problem->supports[s].until > 0;
    return any;
}

/* An initial position is only a first guess at the equilibrium. */
static bool needs_statics(const scene *of) {
    const flexy_problem *problem = &of->problem;
    bool loaded = problem->initial_position.function || (of->stage && of->stage->follows);
    for (size_t l = 0; l < problem->load_count; l++)
        loaded |= stage_has_load(of, l);
    for (size_t s = 0; s < problem->support_count; s++) {
        if (!stage_has_support(of, s))
            continue;
        const flexy_field *move = &problem->supports[s].move;
        loaded |= move->function || move->constant[0] != 0 || move->constant[1] != 0 ||
                  move->constant[2] != 0;
    }
    return loaded;
}

static flexy_static_options static_options(simulation *run) {
    flexy_static_options options = run->scene->statics;
    options.interrupt = interrupt_flag();
    options.context = run;
    return options;
}

flexy_status find_equilibrium(simulation *run) {
    flexy_static_options options = static_options(run);
    options.steps = 1;
    return flexy_solve_static(run->state, &options, &run->error);
}

static flexy_status solve_statics(simulation *run) {
    flexy_static_options options = static_options(run);
    options.observer = run->watcher ? simulation_observe : NULL;
    const flexy_status status = flexy_solve_static(run->state, &options, &run->error);
    const bool has_failed = status == FLEXY_NOT_CONVERGED || status == FLEXY_NOT_FINITE;
    if (has_failed && run->watcher && flexy_time(run->state) > run->time)
        simulation_observe(run->state, run); /* the last equilibrium, between two reported steps */
    return status;
}

static flexy_status check_dynamics(simulation *run) {
    flexy_dynamic_options options = run->scene->dynamics;
    options.observer = decline;
    return flexy_solve_dynamic(run->state, &options, &run->error);
}

static flexy_status solve_dynamics(simulation *run) {
    flexy_dynamic_options options = run->scene->dynamics;
    options.interrupt = interrupt_flag();
    options.context = run;
    options.observer = run->watcher ? simulation_observe : NULL;
    return flexy_solve_dynamic(run->state, &options, &run->error);
}

typedef flexy_status mode_solver(flexy_state *state, int count, double *eigenvalues, double *shapes,
                                 flexy_error *error);

/* If there are too few modes, the watcher still sees those that there are. */
static flexy_status find_modes(simulation *run, mode_solver *solver) {
    const int count = run->scene->mode_count;
    double *eigenvalues = run->values + run->scene->column_count;
    for (int mode = 0; mode < count; mode++)
        eigenvalues[mode] = NAN;
    const flexy_status status = solver(run->state, count, eigenvalues, run->shapes, &run->error);
    while (run->watcher && run->row < count && !isnan(eigenvalues[run->row]))
        if (!simulation_observe(run->state, run))
            return FLEXY_STOPPED;
    return status;
}

static flexy_status check_modes(simulation *run) {
    if (releases(&run->scene->problem)) /* which would free more modes */
        return FLEXY_OK;
    flexy_set_monitor(run->state, decline_work, NULL);
    return find_modes(run, flexy_solve_modes);
}

static flexy_status solve_modes(simulation *run) {
    const flexy_status status =
        needs_statics(run->scene) && !run->scene->is_about_rest ? find_equilibrium(run) : FLEXY_OK;
    return status == FLEXY_OK ? find_modes(run, flexy_solve_modes) : status;
}

static flexy_status solve_buckling(simulation *run) {
    return find_modes(run, flexy_solve_buckling);
}

static flexy_status check_buckling(simulation *run) {
    flexy_set_monitor(run->state, decline_work, NULL);
    return solve_buckling(run);
}

static void tabulate_modes(json_t *result, const char *name, const simulation *run) {
    const mode_words *words = scene_analysis(run->scene)->modes;
    json_t *table = table_new(result, name, words->table_caption, words->table_columns);
    for (int mode = 0; mode < run->row; mode++)
        table_row(table, "%d %.7g", mode + 1, simulation_eigenvalues(run)[mode]);
}

const analysis_runner *runner_of(const scene *of) {
    static const analysis_runner runners[ANALYSIS_TYPES] = {
        [STATIC] = {NULL, solve_statics, .transition = FLEXY_RAMP, AFTER_MOTION},
        [DYNAMIC] = {check_dynamics, solve_dynamics, .transition = FLEXY_AT_ONCE},
        [MODES] = {check_modes, solve_modes, "modes", tabulate_modes, FLEXY_PERTURB},
        [BUCKLING] = {check_buckling, solve_buckling, "buckling", tabulate_modes, FLEXY_PERTURB,
                      AFTER_ANY_CHANGE},
        [PATH] = {NULL, solve_path, "events", tabulate_events, FLEXY_RAMP, AFTER_ANY_CHANGE},
    };
    return &runners[of->type];
}
