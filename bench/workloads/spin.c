/* Motion in time: a square or cube with nu = 0 spins steadily, stretched by its own inertia. */
#include "bench/workloads/workload.h"
#include "reference/aligned.h"

#include <math.h>

static const spinning_plate PLATE = {.a = 1, .b = 1, .rate = 0.6, .young = 1, .density = 1};

/* A workload that names its law spins so slowly that every law is within 2% of Hooke's. */
static spinning_plate plate_of(const fixture *f) {
    spinning_plate plate = PLATE;
    plate.rate = f->what->law ? 0.1 : plate.rate;
    return plate;
}

static void cube_map(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    for (int i = 0; i < 3; i++)
        X[i] = 2 * point->box[i] - 1;
}

static void exact_position(const flexy_point *point, const void *context, double x[3]) {
    const spinning_plate plate = plate_of(context);
    plate_position(&plate, point->rest, point->time, x);
    x[2] = point->rest[2];
}

static void exact_velocity(const flexy_point *point, const void *context, double v[3]) {
    double x[3];
    exact_position(point, context, x);
    v[0] = -plate_of(context).rate * x[1];
    v[1] = plate_of(context).rate * x[0];
    v[2] = 0;
}

static flexy_status prepare(fixture *f) {
    f->problem.body.map.function = cube_map;
    f->problem.material.poisson = 0;
    f->problem.initial_position = (flexy_field){.function = exact_position, .context = f};
    f->problem.initial_velocity = (flexy_field){.function = exact_velocity, .context = f};
    if (f->what->law)
        f->problem.material.law = f->what->law;
    const flexy_status status = fixture_build(f);
    f->items *= fmax(1, f->what->steps);
    return status;
}

static flexy_status spin(fixture *f) {
    const workload *what = f->what;
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named(what->method);
    options.end = what->end;
    options.frames = 1;
    if (what->steps > 0)
        options.step = what->end / what->steps;
    else
        options.tolerance = what->control;
    const flexy_status status = fixture_restart(f);
    return status == FLEXY_OK ? flexy_solve_dynamic(f->state, &options, &f->error) : status;
}

/* Relative to the change of velocity, so that even a short run fails if it has no force. */
static double velocity_error(fixture *f) {
    const size_t dim = (size_t)f->what->dim;
    double error = 0, change = 0;
    for (size_t node = 0; node < flexy_node_count(f->model, NULL); node++) {
        flexy_point point = flexy_node_point(f->model, node);
        double first[3], last[3];
        point.time = 0;
        exact_velocity(&point, f, first);
        point.time = f->what->end;
        exact_velocity(&point, f, last);
        error = worst_of(error, largest_gap(dim, flexy_velocity(f->state) + dim * node, last));
        change = worst_of(change, largest_gap(dim, first, last));
    }
    return error / change;
}

const task spin_task = {prepare, spin, velocity_error};
