/* One run of a study: what it is to measure, and making it. */
#include "cases/input/stages.h"
#include "cases/output/audit.h"
#include "cases/output/body_figures.h"
#include "cases/output/history.h"
#include "cases/output/measurements.h"
#include "cases/output/run_figures.h"
#include "cases/output/study_results.h"
#include "cases/output/words.h"
#include "flexy/internal.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Beyond these, histories would fill the result, and shapes could not be told apart. */
enum { MOST_HISTORIES = 64, MOST_OUTLINES = 7, MOST_ANIMATED = 4 };

/* Changes under this share of a quantity are the solver's own noise. A reaction is a difference of
 * large forces. */
static const double NOISE = 1e-11, REACTION_NOISE = 1e-8;

/* A critical point is interpolated. */
static const double EVENT_NOISE = 1e-7;

/* Each column's last value, each mode's frequency, and then the extras: the numbered results of
 * earlier stages, what the scene expects of statistics and of those stages' ends, and whatever else
 * was chosen. */
typedef struct {
    expectation *each;
    size_t count, first_extra, first_expected, first_chosen;
} quantity_list;

static phrase column_name(const scene *of, size_t column) {
    if (column < of->column_count)
        return phrase_of("%s", of->columns[column].name);
    size_t number;
    const numbered_result *kind = scene_numbered(of, column, &number);
    return phrase_of("%s.%zu", kind->name, number);
}

static void list_last_values(scene *of, size_t number, size_t first_column, quantity_list *list) {
    const scene *stage = scene_stage(of, number);
    const int last = scene_rows(stage) - 1;
    for (size_t c = first_column; c < of->column_count + scene_numbered_count(stage); c++) {
        const phrase name = column_name(stage, c);
        list->each[list->count++] =
            (expectation){document_copy(&of->store, name.text, strlen(name.text)), .column = c,
                          .row = last, .time = scene_time(stage, last), .stage = number};
    }
}

static bool list_quantities(const json_t *results, scene *of, quantity_list *list) {
    const json_t *chosen = json_object_get(results, "quantities");
    const size_t last = scene_stage_count(of) - 1;
    size_t room = of->column_count + of->expectation_count + json_array_size(chosen);
    for (size_t k = 0; k <= last; k++)
        room += scene_numbered_count(scene_stage(of, k));
    *list = (quantity_list){document_take(&of->store, room, sizeof *list->each)};
    list_last_values(of, last, 0, list);
    list->first_extra = list->count;
    for (size_t k = 0; k < last; k++)
        list_last_values(of, k, of->column_count, list);
    list->first_expected = list->count;
    for (size_t k = 0; k < of->expectation_count; k++) {
        const expectation *e = &of->expectations[k];
        if (e->statistic ||
            (e->stage < last && e->row == scene_rows(scene_stage(of, e->stage)) - 1))
            list->each[list->count++] = *e;
    }
    list->first_chosen = list->count;
    for (size_t q = 0; q < json_array_size(chosen); q++)
        if (!read_quantity(of, text_in(chosen, q), (position){"--quantity"},
                           &list->each[list->count++]))
            return false;
    return true;
}

static bool is_error_column(const scene *of, size_t column) {
    return column < of->column_count && !probe_of_column(of, column);
}

static int order_in_time(const scene *of, size_t stage) {
    const scene *motion = scene_last_motion(of, stage);
    return motion && motion->dynamics.step > 0 ? motion->dynamics.integrator->order : 0;
}

/* Their pressure is a degree short of the rest. */
static bool projects_on_simplices(const flexy_problem *problem) {
    const flexy_arrays *mesh = problem->body.mesh;
    bool any = false;
    for (size_t b = 0; mesh && b < mesh->block_count; b++)
        any |= flexy_is_simplex(mesh->blocks[b].shape);
    return any && problem->method.volumetric == FLEXY_VOLUMETRIC_PROJECTED;
}

/* What theory gives for a smooth solution with elements of degree k: k + 1 for a displacement and k
 * for its gradient, at any point; up to 2k and k + 1 at special ones; and 2k for what is an
 * integral of the energy. A fixed time step, which is refined too, may hold them lower. */
static json_t *formal_orders(const scene *of, const expectation *taken) {
    const flexy_method *method = &of->problem.method;
    const int k = method->scheme->order - 1 + (method->scheme->has_degree ? method->degree : 0);
    if (method->scheme->order == 0 || k < 1)
        return json_null();
    const probe *p = probe_of_column(of, taken->column);
    const bool is_error = is_error_column(of, taken->column);
    const bool is_gradient =
        p ? p->quantity == FLEXY_STRESS || p->quantity == FLEXY_STRAIN ||
                p->quantity == FLEXY_VON_MISES
          : is_error && strcmp(of->columns[taken->column].name, "error.h1") == 0;
    const bool is_energy =
        taken->statistic == FREQUENCY || (p ? p->quantity == FLEXY_ENERGY : !is_error);
    const int low = k > 1 && projects_on_simplices(&of->problem) ? k - 1 : k;
    const int least = is_energy ? 2 * low : is_gradient ? low : low + 1;
    const int most = is_energy ? 2 * k : is_gradient ? k + !is_error : is_error ? k + 1 : 2 * k;
    const int in_time = order_in_time(of, taken->stage);
    const double cap = in_time > 0 ? (double)in_time : INFINITY;
    return json_pack("[ff]", fmin(least, cap), fmin(most, cap));
}

/* "is_late" puts its column after those that release 0.1.0 had. */
static json_t *describe_quantity(const scene *of, const expectation *taken, bool is_extra) {
    const probe *p = probe_of_column(of, taken->column);
    const bool has_history = taken->column < of->column_count;
    return json_pack("{so sb sb ss*}", "words", text_new(quantity_words(of, taken).text),
                     "is_error", is_error_column(of, taken->column), "is_late",
                     is_extra || (p && is_continuation(of, p)), "column",
                     is_extra && has_history ? of->columns[taken->column].name : NULL);
}

/* A path's critical points count only if they are found, or are asked for. */
static bool is_absent(const scene *of, const expectation *taken, const simulation *run) {
    bool is_expected = false;
    for (const expectation *e = of->expectations; e < of->expectations + of->expectation_count; e++)
        is_expected |= e->column == taken->column && e->stage == taken->stage;
    return scene_stage(of, taken->stage)->type == PATH && taken->column >= of->column_count &&
           !is_expected &&
           (!run || stage_number(run->scene) != taken->stage || isnan(run->values[taken->column]));
}

/* The run is NULL until a stage of it has ended. */
static void note_quantities(json_t *entry, const scene *of, const quantity_list *list,
                            const simulation *run) {
    for (size_t q = 0; q < (run ? list->first_expected : list->count); q++) {
        const expectation *taken = &list->each[q];
        if (q < list->first_expected && is_absent(of, taken, run))
            continue;
        const phrase name = quantity_name(of, taken);
        if (q >= list->first_chosen)
            append_to(entry, "chosen", text_new(name.text));
        if (json_object_get(json_object_get(entry, "values"), name.text))
            continue;
        json_object_set_new(json_object_get(entry, "values"), name.text, number_new(NAN));
        json_object_set_new(json_object_get(entry, "formal"), name.text, formal_orders(of, taken));
        json_object_set_new(json_object_get(entry, "about"), name.text,
                            describe_quantity(of, taken, q >= list->first_extra));
    }
    for (const expectation *e = of->expectations; e < of->expectations + of->expectation_count; e++)
        if (!isnan(e->value))
            json_object_set_new(json_object_get(entry, "expected"), quantity_name(of, e).text,
                                json_pack("{so so so sf ss*}", "value", number_new(e->value),
                                          "margin", number_new(e->margin), "source",
                                          text_new(e->source), "time", e->time, "of_column",
                                          e->statistic || !stage_is_last(scene_stage(of, e->stage))
                                              ? NULL
                                              : e->name));
}

/* A fixed step is shortened to divide a frame. */
static double fixed_step(const scene *motion) {
    if (!motion || !(motion->dynamics.step > 0))
        return NAN;
    const double frame = scene_time(motion, 1);
    return frame / fmax(1, ceil(frame / motion->dynamics.step - 1e-6));
}

/* A mesh's size is known only from its model. */
static void note_discretisation(json_t *entry, const scene *of) {
    const flexy_problem *problem = &of->problem;
    const flexy_method *method = &problem->method;
    double unknowns = problem->body.dim;
    for (int a = 0; a < problem->body.dim; a++)
        unknowns *=
            (double)problem->body.cells[a] * (method->scheme->has_degree ? method->degree : 1) + 1;
    const size_t last = scene_stage_count(of) - 1;
    const scene *motion = scene_last_motion(of, last);
    const bool adapts = motion && !(motion->dynamics.step > 0);
    /* A finer solution is taken from the recommended method, where a study has it. */
    const int trust = 4 + 2 * (method->scheme == flexy_scheme_named("variational")) +
                      (method->alignment == flexy_alignment_named("local"));
    json_object_update_new(
        entry, json_pack("{so so si so so so si si}", "h",
                         number_new(of->mesh ? NAN : 1.0 / problem->body.cells[0]), "unknowns",
                         number_new(of->mesh ? NAN : unknowns), "dim", problem->body.dim, "degree",
                         number_new(method->scheme->has_degree ? (double)method->degree : NAN),
                         "step", number_new(fixed_step(motion)), "tolerance",
                         number_new(adapts ? motion->dynamics.tolerance : NAN), "time_order",
                         order_in_time(of, last), "trust", trust));
}

json_t *results_entry(const json_t *results, size_t index, const json_t *settings, scene *of) {
    quantity_list list;
    if (!list_quantities(results, of, &list))
        return NULL;
    json_t *entry = json_pack("{sI sO s{} s{} s{} s{} s{} s[] sb}", "index", (json_int_t)index,
                              "settings", settings, "values", "formal", "noise", "about",
                              "expected", "chosen", "moves", of->type == DYNAMIC);
    json_object_set_new(entry, "magnification", number_new(view_magnification(of)));
    json_t *caveats = scene_caveats(of);
    if (json_array_size(caveats) > 0)
        json_object_set(entry, "caveats", caveats);
    json_decref(caveats);
    note_discretisation(entry, of);
    note_quantities(entry, of, &list, NULL);
    return entry;
}

void results_mark_own(json_t *entry) {
    json_object_set_new(entry, "own", json_true());
    json_object_set_new(entry, "trust", json_integer(0));
}

void results_mark_outside(json_t *entry, double time_order) {
    results_mark_own(entry);
    json_object_set_new(entry, "time_order", number_new(time_order));
    if (isnan(number_at(entry, "degree"))) /* linear simplices */
        json_object_set_new(entry, "degree", number_new(1));
    if (!flag_at(entry, "moves"))
        return;
    json_object_clear(json_object_get(entry, "formal")); /* they were capped by our integrator */
}

static double noise_of(const simulation *run, const expectation *taken, measurement found) {
    const scene *of = run->scene;
    if (taken->column >= of->column_count && of->type != MODES)
        return (of->type == PATH ? EVENT_NOISE : NOISE) * fabs(found.value);
    if (taken->column >= of->column_count) {
        /* The noise is in the square, so a rigid mode's is far larger than the others'. */
        const double highest = simulation_eigenvalues(run)[of->mode_count - 1];
        return highest * (found.value < 1e-5 * highest ? 1e-5 : NOISE);
    }
    const probe *p = probe_of_column(of, taken->column);
    if (!p || taken->statistic == FREQUENCY)
        return NOISE * (p ? found.size : 1);
    double largest = found.size;
    for (size_t c = p->first_column; c < p->first_column + p->columns; c++)
        largest = fmax(largest, fabs(run->values[c]));
    return (p->quantity == FLEXY_REACTION ? REACTION_NOISE : NOISE) * largest;
}

/* Of the stage in hand. */
static void note_values(json_t *entry, const simulation *run, const measurements *taken) {
    measurements_record_end(taken, run);
    if (!json_object_get(entry, "obstacles"))
        json_object_set_new(entry, "obstacles", json_object());
    json_t *obstacles = json_object_get(entry, "obstacles");
    for (size_t q = 0; q < taken->count; q++) {
        if (taken->wanted[q].stage != stage_number(run->scene))
            continue;
        const phrase name = quantity_name(run->whole, &taken->wanted[q]);
        const measurement found = measurement_of(taken, q);
        if (!json_object_get(json_object_get(entry, "values"), name.text))
            continue;
        json_object_set_new(json_object_get(entry, "values"), name.text, number_new(found.value));
        json_object_set_new(json_object_get(entry, "noise"), name.text,
                            number_new(noise_of(run, &taken->wanted[q], found)));
        if (found.obstacle)
            json_object_set_new(obstacles, name.text, json_string(found.obstacle));
    }
}

static void note_size(json_t *entry, const simulation *run) {
    if (!run->scene->mesh)
        return;
    const double each = flexy_rest_volume(run->model) / (double)flexy_element_count(run->model);
    json_object_set_new(entry, "h", number_new(pow(each, 1.0 / run->scene->problem.body.dim)));
    json_object_set_new(entry, "unknowns", number_new((double)run->dofs));
    json_object_set_new(entry, "volume", number_new(flexy_rest_volume(run->model)));
}

/* From an outside solver, a count of 0 is one that it has not given. */
static void note_work(json_t *entry, const simulation *run, bool is_outside) {
    const flexy_work *work = &run->work;
    const uint64_t counts[] = {work->forces, work->iterations, work->factorisations};
    static const char *const names[] = {"forces", "iterations", "factorisations"};
    json_object_set_new(entry, "seconds", number_new(run->seconds));
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++)
        if (counts[k] > 0 || !is_outside)
            json_object_set_new(entry, names[k], number_new((double)counts[k]));
    /* Some integrators take a fixed step only as their longest. */
    const double mean = run->scene->dynamics.end / (double)work->steps;
    if (run->scene->type == DYNAMIC && !run->scene->stage && work->steps > 0 &&
        !(mean > 0.8 * number_at(entry, "step")))
        json_object_set_new(entry, "step", number_new(mean));
}

static void note_outline(json_t *entry, const simulation *run, pen with) {
    json_t *outline = json_pack("{s[] si}", "series", "dim", run->scene->problem.body.dim);
    const scene *of = run->scene;
    const double *u = flexy_displacement(run->state);
    surface b = surface_in_view(of, run->model, MOST_COLOURED_CELLS);
    surface_pose(&b, run->model, u, view_magnification(of));
    if (b.x && (view_sets_magnification(of) || magnification_of(run->model, u) == 1))
        picture_edges(outline, &b, with, LINE);
    surface_free(&b);
    json_object_set_new(entry, "outline", outline);
}

typedef struct {
    measurements taken;
    json_t *history; /* of the last stage; may be NULL */
    json_t *entry;
    const quantity_list *list;
} witness;

static void note_stage(simulation *run, void *context) {
    const witness *seen = context;
    note_quantities(seen->entry, run->whole, seen->list, run);
    note_values(seen->entry, run, &seen->taken);
}

static bool watch(simulation *run, void *context) {
    const witness *seen = context;
    measurements_record(&seen->taken, run);
    if (seen->history && stage_is_last(run->scene))
        history_record(seen->history, run);
    return true;
}

static bool is_finest(const json_t *results, const json_t *entry) {
    return ((size_t)number_at(entry, "index") + 1) % (size_t)results_levels(results) == 0;
}

static json_t *history_for(const json_t *results, const json_t *entry, const scene *of, pen with) {
    const size_t variants = results_variants(results);
    const bool is_compared = is_finest(results, entry) && variants > 1;
    if (scene_has_modes(of) || !(is_compared ? variants <= MOST_HISTORIES
                                             : results_size(results) <= MOST_HISTORIES &&
                                                   (scene_rows(of) > 2 || of->type == PATH)))
        return NULL;
    return history_new(of,
                       is_compared && of->type == DYNAMIC && variants <= MOST_ANIMATED ? WITH_FRAMES
                                                                                       : ROWS_ONLY,
                       with);
}

static flexy_status solve(simulation *run, const other_solver *other, witness *seen,
                          bool has_extras) {
    simulation_watcher *watcher = seen->history || has_extras ? watch : NULL;
    return other ? other->solve(other->self, run, watcher, seen)
                 : simulation_run(run, watcher, seen);
}

void results_measure(const json_t *results, json_t *entry, scene *of, const other_solver *other) {
    quantity_list list;
    list_quantities(results, of, &list); /* as results_entry has done */
    const size_t variants = results_variants(results);
    const phrase label = results_label(results, entry, SIZE_MAX);
    const pen with = pen_in_turn(label.text, (size_t)number_at(entry, "index") /
                                                 (size_t)results_levels(results));
    witness seen = {measurements_new(of, list.each, list.count),
                    history_for(results, entry, of, with), entry, &list};
    simulation run;
    flexy_status status = simulation_start(&run, of);
    if (status == FLEXY_OK) {
        note_size(entry, &run);
        const phrase name = results_run_name(results, entry);
        run.label = name.text;
        run.after_stage = note_stage;
        status = solve(&run, other, &seen, list.count > list.first_extra);
        run.label = NULL;
        json_object_set_new(entry, "warnings", audit_warnings(&run));
        note_work(entry, &run, other != NULL);
        if (other && run.unknowns > 0) /* its cells may have fewer nodes */
            json_object_set_new(entry, "unknowns", number_new((double)run.unknowns));
    }
    if (seen.history)
        json_object_set_new(entry, "film", seen.history);
    if (status == FLEXY_OK)
        note_stage(&run, &seen);
    else
        results_fail(entry, run.error.message);
    if (status == FLEXY_OK && of->type == STATIC && is_finest(results, entry) && variants > 1 &&
        variants <= MOST_OUTLINES)
        note_outline(entry, &run, with);
    measurements_free(&seen.taken);
    simulation_free(&run);
}

void results_time_again(json_t *entry, const scene *of, const other_solver *other) {
    simulation run;
    if (simulation_start(&run, of) == FLEXY_OK &&
        solve(&run, other, &(witness){0}, false) == FLEXY_OK)
        json_object_set_new(entry, "seconds",
                            number_new(fmin(number_at(entry, "seconds"), run.seconds)));
    simulation_free(&run);
}
