/* A user's scene, from building its model to its last probe. Its `expect` block is the check. */
#include "bench/workloads/workload.h"
#include "cases/output/simulation.h"

#include <math.h>

/* The error is in units of each expectation's margin. Any probe that is not finite spoils it. */
static bool watch(simulation *run, void *context) {
    const scene *s = run->scene;
    double *error = context;
    for (size_t c = 0; c < s->column_count; c++)
        *error = worst_of(*error, 0 * run->values[c]);
    for (const expectation *e = s->expectations; e < s->expectations + s->expectation_count; e++) {
        const double gap = fabs(run->values[e->column] - e->value);
        if ((s->type == MODES || e->row == run->row) && gap != 0)
            *error = worst_of(*error, gap / e->margin);
    }
    return true;
}

static flexy_status prepare(fixture *f) {
    return fixture_allocate(f, 1);
}

static flexy_status simulate(fixture *f) {
    simulation run;
    *f->output = 0;
    flexy_status status = simulation_start(&run, f->what->scene);
    if (status == FLEXY_OK)
        status = simulation_run(&run, watch, f->output);
    if (status == FLEXY_OK)
        f->work = flexy_work_done(run.state);
    f->items = (double)run.nodes;
    f->error = run.error;
    simulation_free(&run);
    return status;
}

static double scene_error(fixture *f) {
    return *f->output;
}

const task scene_task = {prepare, simulate, scene_error};
