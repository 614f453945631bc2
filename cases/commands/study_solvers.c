#include "cases/commands/study_solvers.h"

#include "cases/harness/outside/scene_problem.h"
#include "reports/file.h"

#include <stdio.h>
#include <string.h>

static const char OWN_NAME[] = "Flexy";

bool solvers_add(solver_list *solvers, const char *command) {
    if (solvers->count == MOST_SOLVERS)
        return complain("a study takes at most %d solvers", MOST_SOLVERS);
    solvers->commands[solvers->count++] = command;
    return true;
}

const outside_solver *solver_of_run(const solver_list *solvers, const sweep *plan, size_t run) {
    for (int s = 0; plan->names_solvers && s < solvers->count; s++)
        if (strcmp(text_in(sweep_settings(plan, run), 0), solvers->each[s].name) == 0)
            return &solvers->each[s];
    return NULL;
}

scene *solvers_scene(const solver_list *solvers, const sweep *plan, size_t run) {
    const outside_solver *solver = solver_of_run(solvers, plan, run);
    scene *opened = sweep_scene(plan, run);
    phrase reason;
    if (!opened || !solver || outside_adopt(solver, opened, &reason))
        return opened;
    complain("%s cannot do this scene: %s", solver->name, reason.text);
    scene_free(opened);
    return NULL;
}

/* A solver has its own scheme and integrator, and takes only a fixed step. */
static json_t *settings_for(const outside_solver *solver, const sweep *plan, const scene *first,
                            const json_t *flexys) {
    json_t *settings = json_pack("[s]", solver->name);
    for (size_t k = 1; k < json_array_size(plan->keys); k++) {
        const char *key = text_in(plan->keys, k);
        const setting_role role = role_of_setting(first, key);
        const bool reaches = role == SETS_LAW || role == SETS_GRID || role >= SETS_STEP ||
                             strcmp(key, "method.degree") == 0;
        json_array_append_new(settings, json_string(reaches ? text_in(flexys, k) : ""));
    }
    return settings;
}

/* Tries the settings, which it puts last in the plan. The degree becomes that of the solver's
 * cells, and `reason` their name. It stays empty if the scene itself is at fault, which has been
 * explained. */
static bool can_do(const outside_solver *solver, sweep *plan, json_t *settings, phrase *reason) {
    json_array_append(plan->variants, settings);
    scene *opened = sweep_scene(plan, sweep_size(plan) - (size_t)plan->levels);
    *reason = (phrase){""};
    const bool can = opened && outside_adopt(solver, opened, reason);
    for (size_t k = 1; can && k < json_array_size(plan->keys); k++)
        if (strcmp(text_in(plan->keys, k), "method.degree") == 0)
            json_array_set_new(settings, k, json_sprintf("%d", opened->problem.method.degree));
    scene_free(opened);
    json_array_remove(plan->variants, json_array_size(plan->variants) - 1);
    return can;
}

static bool holds(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item))
            return true;
    return false;
}

static bool add_variants(const outside_solver *solver, sweep *plan, const scene *first,
                         size_t flexys) {
    const size_t before = json_array_size(plan->variants);
    json_t *tried = json_array();
    phrase refusal = {""}, cell = {""}, reason;
    bool good = true;
    for (size_t v = 0; good && v < flexys; v++) {
        json_t *settings = settings_for(solver, plan, first, json_array_get(plan->variants, v));
        if (!holds(tried, settings)) {
            json_array_append_new(tried, json_copy(settings));
            const bool can = can_do(solver, plan, settings, &reason);
            if (can && !holds(plan->variants, settings))
                json_array_append(plan->variants, settings);
            if (can && strcmp(cell.text, reason.text) != 0) {
                cell = reason;
                printf("%s is given cells of the type %s.\n", solver->name, cell.text);
            }
            refusal = can ? refusal : reason;
            good = can || *reason.text;
        }
        json_decref(settings);
    }
    json_decref(tried);
    const bool does_any = json_array_size(plan->variants) > before;
    if (good && *refusal.text)
        complain(does_any ? "%s is left out of some runs: %s" : "%s cannot do this scene: %s",
                 solver->name, refusal.text);
    return good && does_any;
}

bool solvers_join(solver_list *solvers, sweep *plan, const scene *first, double time_limit) {
    if (solvers->count == 0)
        return true;
    if (!outside_open_all(solvers->each, solvers->count, solvers->commands, time_limit))
        return false;
    const size_t flexys = json_array_size(plan->variants);
    json_t *commands = json_array();
    json_array_insert_new(plan->keys, 0, json_string("solver"));
    json_array_insert_new(plan->choices, 0, commands);
    plan->names_solvers = true;
    for (size_t v = 0; v < flexys; v++)
        json_array_insert_new(json_array_get(plan->variants, v), 0, json_string(OWN_NAME));
    for (int s = 0; s < solvers->count; s++) {
        if (strcmp(solvers->each[s].name, OWN_NAME) == 0)
            return complain("an outside solver cannot have the name %s", OWN_NAME);
        json_array_append_new(commands, text_new(solvers->commands[s]));
        if (!add_variants(&solvers->each[s], plan, first, flexys))
            return false;
    }
    return true;
}

typedef struct {
    const outside_solver *solver;
    const char *folder;
} outside_call;

static flexy_status solve_outside(void *self, simulation *run, simulation_watcher *watcher,
                                  void *context) {
    const outside_call *call = self;
    return outside_simulate(call->solver, call->folder, run, watcher, context);
}

void solvers_measure(const outside_solver *solver, const char *folder, const json_t *results,
                     json_t *entry, scene *of, int repeats) {
    outside_call call = {solver, folder};
    const other_solver outside = {solve_outside, &call}, *other = solver ? &outside : NULL;
    results_measure(results, entry, of, other);
    for (int made = 1; made < repeats && !json_object_get(entry, "cause"); made++)
        results_time_again(entry, of, other);
}
