#include "cases/output/staging.h"

#include "cases/input/stages.h"
#include "cases/output/analyses.h"
#include "cases/output/locking.h"

#include <math.h>

static flexy_transition transition_to(const scene *stage) {
    const bool multiplies_all = stage->type == BUCKLING && !stage->stage->brings_loads;
    return multiplies_all ? FLEXY_RELOAD : runner_of(stage)->transition;
}

bool staging_settles(const scene *stage) {
    const scene *last = stage->stage->follows;
    const settling need = runner_of(stage)->settles;
    return last && ((need >= AFTER_MOTION && last->type == DYNAMIC) ||
                    (need == AFTER_ANY_CHANGE && stage->stage->releases));
}

static void drop_own(simulation *run) {
    if (run->state != run->base_state)
        flexy_state_free(run->state);
    if (run->model != run->base_model)
        flexy_model_free(run->model);
    run->state = NULL;
    run->model = NULL;
}

static void drop_base(simulation *run) {
    if (run->base_state != run->state)
        flexy_state_free(run->base_state);
    if (run->base_model != run->model)
        flexy_model_free(run->base_model);
    run->base_state = NULL;
    run->base_model = NULL;
}

void staging_free(simulation *run) {
    drop_base(run);
    drop_own(run);
}

static flexy_status replace(simulation *run, const scene *stage, flexy_transition transition,
                            flexy_state *last) {
    flexy_problem problem = run->whole->problem;
    problem.supports = stage->problem.supports;
    const flexy_stage acting = {transition, stage->stage->supports, stage->stage->loads};
    flexy_model *model;
    flexy_state *state;
    run->scene = stage;
    const flexy_status status =
        flexy_stage_new(&problem, &acting, last, &model, &state, &run->error);
    if (status != FLEXY_OK)
        return status;
    drop_own(run);
    run->model = model;
    run->state = state;
    return FLEXY_OK;
}

flexy_status staging_start(simulation *run, const scene *stage) {
    return replace(run, stage, transition_to(stage), NULL);
}

flexy_status staging_enter(simulation *run, const scene *stage, bool settles) {
    const bool has_settled = run->scene == stage;
    if (!has_settled && !scene_has_modes(run->scene)) {
        drop_base(run);
        run->base_model = run->model;
        run->base_state = run->state;
    }
    const flexy_status status = replace(run, stage, settles ? FLEXY_SETTLE : transition_to(stage),
                                        has_settled ? run->state : run->base_state);
    if (!scene_has_modes(stage))
        drop_base(run);
    return status;
}

/* The test solves a scene again. For a motion that is the body on the stage's supports; for any
 * other stage, all of them up to it, unless that would repeat a motion. */
void staging_check_locking(simulation *run) {
    enum { FIRST_FEW = 3 };
    const struct scene_stage *own = run->scene->stage;
    const bool moves = run->scene->type == DYNAMIC;
    const double stored = flexy_balances(run->state) ? flexy_balances(run->state)->stored : 0;
    run->most_stored = fmax(run->most_stored, stored);
    const bool is_unloaded = !scene_has_modes(run->scene) && stored <= 1e-12 * run->most_stored;
    const bool is_chosen = own->number < FIRST_FEW || own->is_last_of_type;
    if (moves ? !is_chosen : is_unloaded)
        return;
    scene alone = *run->scene;
    alone.stage = NULL;
    document store = {0};
    if (moves) {
        flexy_support *held = document_take(&store, alone.problem.support_count, sizeof *held);
        size_t count = 0;
        for (size_t s = 0; s < alone.problem.support_count; s++)
            if (own->supports[s])
                held[count++] = alone.problem.supports[s];
        alone.problem.supports = held;
        alone.problem.support_count = count;
    } else {
        alone.stages = run->whole->stages;
        alone.stage_count = own->number + 1;
    }
    simulation seen = *run;
    seen.scene = &alone;
    check_locking(&seen, moves || (is_chosen && !scene_last_motion(run->whole, own->number)));
    document_free(&store);
}
