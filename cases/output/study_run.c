/* One run of a study: what it is to measure, and making it. */
#include "cases/output/audit.h"
#include "cases/output/body_figures.h"
#include "cases/output/history.h"
#include "cases/output/measurements.h"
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

/* Each column's last value, each mode's frequency, and then the extras: the statistics that the
 * scene expects, and whatever else was chosen. */
typedef struct {
    expectation *each;
    size_t count, first_extra, first_chosen;
} quantity_list;

static phrase column_name(const scene *of, size_t column) {
    if (column < of->column_count)
        return phrase_of("%s", of->columns[column].name);
    size_t number;
    const numbered_result *kind = scene_numbered(of, column, &number);
    return phrase_of("%s.%zu", kind->name, number);
}

static bool list_quantities(const json_t *results, scene *of, quantity_list *list) {
    const json_t *chosen = json_object_get(results, "quantities");
    const size_t modes = scene_numbered_count(of);
    const int last = scene_rows(of) - 1;
    *list = (quantity_list){
        document_take(&of->store,
                      of->column_count + modes + of->expectation_count + json_array_size(chosen),
                      sizeof *list->each),
        .first_extra = of->column_count + modes};
    for (size_t c = 0; c < list->first_extra; c++) {
        const phrase name = column_name(of, c);
        list->each[list->count++] =
            (expectation){document_copy(&of->store, name.text, strlen(name.text)), .column = c,
                          .row = last, .time = scene_time(of, last)};
    }
    for (size_t e = 0; e < of->expectation_count; e++)
        if (of->expectations[e].statistic)
            list->each[list->count++] = of->expectations[e];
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

static int order_in_time(const scene *of) {
    return of->type == DYNAMIC && of->dynamics.step > 0 ? of->dynamics.integrator->order : 0;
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
    const int least = is_energy ? 2 * k : is_gradient ? k : k + 1;
    const int most = is_error || is_energy ? least : is_gradient ? k + 1 : 2 * k;
    const double cap = order_in_time(of) > 0 ? (double)order_in_time(of) : INFINITY;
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
static bool is_absent(const scene *of, const expectation *taken, const double *values) {
    bool is_expected = false;
    for (size_t e = 0; e < of->expectation_count; e++)
        is_expected |= of->expectations[e].column == taken->column;
    return of->type == PATH && taken->column >= of->column_count && !is_expected &&
           (!values || isnan(values[taken->column]));
}

/* The run's values are NULL until it has been made. */
static void note_quantities(json_t *entry, const scene *of, const quantity_list *list,
                            const double *values) {
    for (size_t q = 0; q < (values ? list->first_extra : list->count); q++) {
        const expectation *taken = &list->each[q];
        if (q < list->first_extra && is_absent(of, taken, values))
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
                                          e->statistic ? NULL : e->name));
}

/* A fixed step is shortened to divide a frame. */
static double fixed_step(const scene *of) {
    const double frame = scene_time(of, 1);
    return of->type == DYNAMIC && of->dynamics.step > 0
               ? frame / fmax(1, ceil(frame / of->dynamics.step - 1e-6))
               : NAN;
}

/* A mesh's size is known only from its model. */
static void note_discretisation(json_t *entry, const scene *of) {
    const flexy_problem *problem = &of->problem;
    const flexy_method *method = &problem->method;
    double unknowns = problem->body.dim;
    for (int a = 0; a < problem->body.dim; a++)
        unknowns *=
            (double)problem->body.cells[a] * (method->scheme->has_degree ? method->degree : 1) + 1;
    const bool adapts = of->type == DYNAMIC && !(of->dynamics.step > 0);
    /* A finer solution is taken from the recommended method, where a study has it. */
    const int trust = 4 + 2 * (method->scheme == flexy_scheme_named("variational")) +
                      (method->alignment == flexy_alignment_named("local"));
    json_object_update_new(
        entry, json_pack("{so so si so so so si si}", "h",
                         number_new(of->mesh ? NAN : 1.0 / problem->body.cells[0]), "unknowns",
                         number_new(of->mesh ? NAN : unknowns), "dim", problem->body.dim, "degree",
                         number_new(method->scheme->has_degree ? (double)method->degree : NAN),
                         "step", number_new(fixed_step(of)), "tolerance",
                         number_new(adapts ? of->dynamics.tolerance : NAN), "time_order",
                         order_in_time(of), "trust", trust));
}

json_t *results_entry(const json_t *results, size_t index, const json_t *settings, scene *of) {
    quantity_list list;
    if (!list_quantities(results, of, &list))
        return NULL;
    json_t *entry = json_pack("{sI sO s{} s{} s{} s{} s{} s[] sb}", "index", (json_int_t)index,
                              "settings", settings, "values", "formal", "noise", "about",
                              "expected", "chosen", "moves", of->type == DYNAMIC);
    json_object_set_new(entry, "magnification", number_new(view_magnification(of)));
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

static void note_values(json_t *entry, const simulation *run, const measurements *taken) {
    const scene *of = run->scene;
    measurements_record(taken, scene_rows(of) - 1, run->values);
    json_t *obstacles = json_object();
    for (size_t q = 0; q < taken->count; q++) {
        const phrase name = quantity_name(of, &taken->wanted[q]);
        const measurement found = measurement_of(taken, q);
        if (!json_object_get(json_object_get(entry, "values"), name.text))
            continue;
        json_object_set_new(json_object_get(entry, "values"), name.text, number_new(found.value));
        json_object_set_new(json_object_get(entry, "noise"), name.text,
                            number_new(noise_of(run, &taken->wanted[q], found)));
        if (found.obstacle)
            json_object_set_new(obstacles, name.text, json_string(found.obstacle));
    }
    json_object_set_new(entry, "obstacles", obstacles);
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
    if (run->scene->type == DYNAMIC && work->steps > 0 && !(mean > 0.8 * number_at(entry, "step")))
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
    json_t *history; /* may be NULL */
} witness;

static bool watch(simulation *run, void *context) {
    const witness *seen = context;
    measurements_record(&seen->taken, run->row, run->values);
    if (seen->history)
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
                    history_for(results, entry, of, with)};
    simulation run;
    flexy_status status = simulation_start(&run, of);
    if (status == FLEXY_OK) {
        note_size(entry, &run);
        const phrase name = results_run_name(results, entry);
        run.label = name.text;
        status = solve(&run, other, &seen, list.count > list.first_extra);
        run.label = NULL;
        json_object_set_new(entry, "warnings", audit_warnings(run.state));
        note_work(entry, &run, other != NULL);
        if (other && run.unknowns > 0) /* its cells may have fewer nodes */
            json_object_set_new(entry, "unknowns", number_new((double)run.unknowns));
    }
    if (seen.history)
        json_object_set_new(entry, "film", seen.history);
    if (status == FLEXY_OK) {
        note_quantities(entry, of, &list, run.values);
        note_values(entry, &run, &seen.taken);
    } else {
        results_fail(entry, run.error.message);
    }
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
