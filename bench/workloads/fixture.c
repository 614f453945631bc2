#include "bench/workloads/workload.h"

#include "cases/plugin/plugin.h"
#include "flexy/internal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

flexy_status fixture_prepare(fixture *f, const workload *what) {
    *f = (fixture){.what = what, .tolerance = what->tolerance, .problem = flexy_problem_defaults()};
    f->problem.body.dim = what->dim;
    f->problem.method.degree = what->degree;
    if (what->forces_multigrid)
        f->problem.method.solver = FLEXY_SOLVER_MULTIGRID;
    for (int a = 0; a < 3; a++)
        f->problem.body.cells[a] = a < what->dim ? what->cells : 1;
    if (plugin_count() == 0 || plugins_apply_all(&f->problem))
        return what->task->prepare(f);
    snprintf(f->error.message, sizeof f->error.message, "the plug-in would not start");
    return FLEXY_INVALID;
}

flexy_status fixture_iterate(fixture *f) {
    if (!f->state)
        return f->what->task->iterate(f);
    f->work = flexy_work_done(f->state); /* a restart clears it, along with the state's counters */
    f->cycles = flexy_multigrid_work_done(f->state).cycles;
    const flexy_status status = f->what->task->iterate(f);
    if (status != FLEXY_OK)
        return status;
    const flexy_work before = f->work, now = flexy_work_done(f->state);
    f->work = (flexy_work){now.forces - before.forces,
                           now.tangents - before.tangents,
                           now.factorisations - before.factorisations,
                           now.iterations - before.iterations,
                           now.steps - before.steps,
                           now.rejected_steps - before.rejected_steps};
    f->cycles = flexy_multigrid_work_done(f->state).cycles - f->cycles;
    return status;
}

flexy_status fixture_allocate(fixture *f, size_t doubles_each) {
    f->input = calloc(3 * doubles_each, sizeof(double));
    if (!f->input) {
        snprintf(f->error.message, sizeof f->error.message, "there is no memory for its arrays");
        return FLEXY_NO_MEMORY;
    }
    f->output = f->input + doubles_each;
    f->expected = f->output + doubles_each;
    return FLEXY_OK;
}

flexy_status fixture_build(fixture *f) {
    const flexy_status status = flexy_model_new(&f->problem, &f->model, &f->error);
    if (status != FLEXY_OK)
        return status;
    f->items = (double)flexy_node_count(f->model, NULL);
    return fixture_restart(f);
}

flexy_status fixture_restart(fixture *f) {
    flexy_state_free(f->state);
    f->state = NULL;
    f->work = (flexy_work){0};
    f->cycles = 0;
    const flexy_status status = flexy_state_new(f->model, &f->state, &f->error);
    if (status == FLEXY_OK)
        flexy_set_audit(f->state, !f->what->is_unaudited);
    return status;
}

flexy_status fixture_settle(fixture *f) {
    flexy_static_options options = flexy_static_defaults();
    options.tolerance = f->what->control;
    const flexy_status status = fixture_restart(f);
    return status == FLEXY_OK ? flexy_solve_static(f->state, &options, &f->error) : status;
}

void fixture_free(fixture *f) {
    flexy_state_free(f->state);
    flexy_model_free(f->model);
    free(f->input);
    document_free(&f->store);
    *f = (fixture){0};
}

double largest_gap(size_t count, const double *a, const double *b) {
    double gap = 0;
    for (size_t i = 0; i < count; i++)
        gap = worst_of(gap, fabs(a[i] - b[i]));
    return gap;
}
