#include "cases/catalogue/gallery/measures.h"

#include "cases/output/body_figures.h"
#include "flexy/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A body this many times its size has blown up, finite or not. */
static const double BURST = 8;

/* One that is released has landed and bounced by then. */
static const double FALL_TIME = 4;

typedef struct {
    gallery_measures found;
    surface now;
    double energy;
    bool has_touched;
} measuring;

static bool changes(const flexy_field *field, double from, double to) {
    double before[3] = {0}, after[3] = {0};
    if (field->timed) {
        field->function(&(flexy_point){.time = from}, field->context, before);
        field->function(&(flexy_point){.time = to}, field->context, after);
    }
    return before[0] != after[0] || before[1] != after[1];
}

static void note_energy(measuring *r, const simulation *run) {
    const flexy_problem *problem = &run->scene->problem;
    const double time = flexy_time(run->state);
    double parts[9], centre[9];
    flexy_probe(run->state, FLEXY_ENERGY, NULL, parts, NULL);
    flexy_probe(run->state, FLEXY_CENTRE, NULL, centre, NULL);
    const double energy = parts[0] + parts[1] + parts[2] + centre[1];
    bool driven = run->row == 0 || changes(&problem->material.young_factor, r->found.time, time);
    for (size_t s = 0; s < problem->support_count; s++)
        driven |= changes(&problem->supports[s].move, r->found.time, time);
    if (!driven)
        r->found.energy_rise = larger(r->found.energy_rise, energy - r->energy);
    r->energy = energy;
    r->found.time = time;
}

static void note_extent(measuring *r) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t node = 0; node < r->now.points; node++) {
        for (size_t i = 0; i < 2; i++) {
            low[i] = fmin(low[i], r->now.x[3 * node + i]);
            high[i] = fmax(high[i], r->now.x[3 * node + i]);
        }
    }
    gallery_measures *found = &r->found;
    r->has_touched |= low[1] <= 0;
    found->penetration = fmax(found->penetration, -low[1]);
    found->lift_off = fmax(found->lift_off, r->has_touched ? low[1] : 0);
    found->bulge = fmax(found->bulge, low[1] <= 0 ? high[0] - low[0] - 1 : 0);
    found->lowest_height = fmin(found->lowest_height, high[1] - low[1]);
}

static bool watch(simulation *run, void *context) {
    measuring *r = context;
    surface_pose(&r->now, run->model, flexy_displacement(run->state), 1);
    if (!(surface_size(&r->now) < BURST))
        return false;
    note_energy(r, run);
    note_extent(r);
    history_record(r->found.history, run);
    return true;
}

static void note_cells(gallery_measures *found, const surface *now) {
    const size_t row = (size_t)lround(sqrt((double)now->points)), cells = row - 1;
    const double side = 1.0 / (double)cells;
    for (size_t cell = 0; cell < cells * cells; cell++) {
        const double *a = now->x + 3 * (cell / cells * row + cell % cells);
        const double *corner[4] = {a, a + 3, a + 3 * (row + 1), a + 3 * row};
        for (int from = 0; from < 4; from++) {
            const double *p = corner[from], *q = corner[(from + 1) % 4],
                         *s = corner[(from + 3) % 4];
            const double area = (q[0] - p[0]) * (s[1] - p[1]) - (q[1] - p[1]) * (s[0] - p[0]);
            found->least_area = fmin(found->least_area, area / (side * side));
            found->distortion =
                larger(found->distortion, fabs(hypot(q[0] - p[0], q[1] - p[1]) / side - 1));
            found->distortion = larger(
                found->distortion, fabs(hypot(q[0] - s[0], q[1] - s[1]) / (M_SQRT2 * side) - 1));
        }
    }
}

static void note_end(case_run *t, measuring *r, const simulation *run) {
    double *f = case_allocate(t, run->dofs, sizeof *f);
    flexy_load_force(run->state, f);
    for (size_t node = 0; node < run->nodes; node++)
        r->found.unbalanced += f[2 * node + 1];
    free(f);
    memcpy(r->found.last, run->values, run->scene->column_count * sizeof(double));
    note_cells(&r->found, &r->now);
}

gallery_measures measure_example(case_run *t, const char *name, const char *const *settings,
                                 pen with) {
    scene *case_scene = scene_case_open(t, name, settings);
    measuring r = {{.energy_rise = -INFINITY,
                    .lowest_height = INFINITY,
                    .least_area = INFINITY,
                    .history = history_new(case_scene, WITH_STILLS, with)}};
    if (case_scene->problem.support_count > 0 && case_scene->problem.supports[0].until > 0)
        history_end_stills(r.found.history, (int)lround(FALL_TIME / scene_time(case_scene, 1)));
    if (!t->skipping) {
        simulation run;
        case_require(t, simulation_start(&run, case_scene), &run.error);
        r.now = surface_of(run.model, 0);
        if (!r.now.x)
            case_abandon(t, "not enough memory");
        r.found.finished = simulation_run(&run, watch, &r) == FLEXY_OK;
        note_end(t, &r, &run);
        surface_free(&r.now);
        simulation_free(&run);
    }
    scene_free(case_scene);
    return r.found;
}
