#include "cases/catalogue/contact/floor.h"

#include <math.h>

enum { MARKERS_DRAWN = 24 };
static const double DENSITY = 3, DURATION = 3;

standing_block floor_block(int dim, double young) {
    return (standing_block){FLOOR_BLOCK.high[dim - 1], young, DENSITY};
}

static flexy_problem block_of(cells grid, const variant *scheme, double young) {
    flexy_problem problem = box_problem(&FLOOR_BLOCK, grid, scheme);
    problem.material.young = young;
    problem.material.poisson = 0;
    problem.material.density = DENSITY;
    return problem;
}

test_body resting_block(case_run *t, int dim, const variant *scheme, double young) {
    const int n = scheme->options.degree > 1 ? 1 : 2;
    flexy_problem problem = block_of((cells){dim, {2 * n, n, n}}, scheme, young);
    problem.material.damping = sqrt(young); /* which stills its ringing alike at any E */
    flexy_load loads[] = {{FLEXY_GRAVITY}, {FLEXY_FLOOR, .value = {{0, FLOOR_FRICTION}}}};
    loads[0].value.constant[dim - 1] = -1;
    LOAD(problem, loads);
    return test_body_solved(t, &problem, 1);
}

typedef struct {
    test_body body;
    standing_block block;
    int axis;
    double velocity;
    json_t *series;
    int frames, seen;
    double start, first_energy;
    passage found;
} motion_run;

static bool compare(flexy_state *state, void *context) {
    motion_run *run = context;
    const double time = flexy_time(state) - run->start;
    const double velocity = test_body_probe(&run->body, FLEXY_MOMENTUM, WHOLE_BODY).v[run->axis] /
                            (test_body_mass(&run->body) * fabs(run->velocity));
    const double exact = run->axis == 0 ? sliding_speed(&run->block, FLOOR_FRICTION, time)
                                        : rebound_velocity(&run->block, time);
    const probe_value parts = test_body_probe(&run->body, FLEXY_ENERGY, WHOLE_BODY);
    const double energy = parts.v[0] + parts.v[1] + parts.v[2];
    if (time == 0)
        run->first_energy = energy;
    passage *found = &run->found;
    found->energy_drift = larger(found->energy_drift, fabs(energy / run->first_energy - 1));
    found->last_error = fabs(velocity - exact);
    found->largest_error = larger(found->largest_error, found->last_error);
    if (2 * run->seen <= run->frames)
        found->early_error = hypot(found->early_error, found->last_error / sqrt(run->frames / 2.0));
    if (run->seen++ % (run->frames / MARKERS_DRAWN) == 0)
        series_point(run->series, time, velocity);
    return true;
}

/* Frees the body. */
static passage launch(motion_run run, flexy_dynamic_options options) {
    test_body *body = &run.body;
    for (size_t dof = 0; dof < body->dofs; dof++)
        body->spare[dof] = dof % (size_t)body->dim == (size_t)run.axis ? run.velocity : 0;
    flexy_state_set(body->state, NULL, body->spare);
    run.start = flexy_time(body->state);
    options.end = run.start + DURATION;
    options.frames = run.frames;
    options.observer = compare;
    options.context = &run;
    test_body_move(body, &options);
    test_body_free(body);
    return run.found;
}

passage let_slide(case_run *t, refinement_level at, json_t *series) {
    const standing_block block = floor_block(at.dim, 100.0 * at.n);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named("midpoint");
    options.step = DURATION / 240;
    return launch((motion_run){resting_block(t, at.dim, at.method, block.young), block, 0, 0.02,
                               series, MARKERS_DRAWN},
                  options);
}

passage let_strike(case_run *t, refinement_level at, json_t *series) {
    const int up = at.dim - 1;
    const standing_block block = floor_block(at.dim, DENSITY * pow(FLOOR_BLOCK.high[up], 2));
    cells grid = {at.dim, {1, 1, 1}};
    grid.count[up] = at.n;
    flexy_problem problem = block_of(grid, at.method, block.young);
    const flexy_load ground[] = {{FLEXY_FLOOR}};
    LOAD(problem, ground);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.tolerance = 1e-8;
    /* The base rings on the floor at a rate that grows with n, and the frames must resolve that. */
    const int frames = MARKERS_DRAWN * at.n;
    return launch((motion_run){test_body_new(t, &problem), block, up, -0.01, series, frames},
                  options);
}
