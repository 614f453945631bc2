/* A user's scene, from building its model to its last probe. Its `expect` block is the check. */
#include "bench/workloads/workload.h"
#include "cases/output/measurements.h"
#include "cases/output/simulation.h"
#include "flexy/internal.h"

#include <math.h>

typedef struct {
    measurements taken;
    double *error;
} observer;

/* Any probe that is not finite spoils the error. */
static bool watch(simulation *run, void *context) {
    const observer *seen = context;
    for (size_t c = 0; c < run->scene->column_count; c++)
        *seen->error = worst_of(*seen->error, 0 * run->values[c]);
    measurements_record(&seen->taken, run);
    return true;
}

/* In units of each expectation's margin. */
static void judge(const observer *seen, const scene *s) {
    for (size_t e = 0; e < s->expectation_count; e++) {
        const double gap = fabs(measurement_of(&seen->taken, e).value - s->expectations[e].value);
        if (gap != 0)
            *seen->error = worst_of(*seen->error, gap / s->expectations[e].margin);
    }
}

static flexy_status prepare(fixture *f) {
    return fixture_allocate(f, 1);
}

static flexy_status simulate(fixture *f) {
    simulation run;
    *f->output = 0;
    const scene *s = f->what->scene;
    observer seen = {measurements_new(s, s->expectations, s->expectation_count), f->output};
    flexy_status status = simulation_start(&run, f->what->scene);
    if (status == FLEXY_OK)
        status = simulation_run(&run, watch, &seen);
    judge(&seen, s);
    measurements_free(&seen.taken);
    if (status == FLEXY_OK) {
        f->work = flexy_work_done(run.state);
        f->cycles = flexy_multigrid_work_done(run.state).cycles;
    }
    f->items = (double)run.nodes;
    f->error = run.error;
    simulation_free(&run);
    return status;
}

static double scene_error(fixture *f) {
    return *f->output;
}

const task scene_task = {prepare, simulate, scene_error};
