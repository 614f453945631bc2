#include "cases/output/study_results.h"

#include "cases/output/audit.h"
#include "cases/output/body_figures.h"
#include "cases/output/history.h"
#include "cases/output/variant.h"
#include "reports/progress.h"
#include "reports/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond these, curves and shapes could not be told apart. */
enum { MOST_CURVES = 12, MOST_OUTLINES = 7, MOST_ANIMATED = 4 };

json_t *results_new(const json_t *keys, size_t variants, int levels) {
    return json_pack("{sO sI si s[]}", "keys", keys, "variants", (json_int_t)variants, "levels",
                     levels, "runs");
}

static size_t count_at(const json_t *object, const char *key) {
    const json_int_t count = json_integer_value(json_object_get(object, key));
    return count > 0 ? (size_t)count : 0;
}

int results_levels(const json_t *results) {
    return (int)fmin(fmax(1, (double)count_at(results, "levels")), 64);
}

size_t results_size(const json_t *results) {
    return count_at(results, "variants") * (size_t)results_levels(results);
}

size_t results_variant(const json_t *results, const json_t *entry) {
    return count_at(entry, "index") / (size_t)results_levels(results);
}

/* A method keeps the colour that it has in the catalogue. */
static pen method_pen(const char *key, const char *setting, pen otherwise) {
    if (strcmp(key, "analysis.integrator") == 0)
        return integrator_pen(setting);
    if (strcmp(key, "method.rotation") == 0)
        return extractor_pen(setting);
    const bool names_method =
        strcmp(key, "method.scheme") == 0 || strcmp(key, "method.alignment") == 0;
    EACH_VARIANT(known, &CLASSICAL, &GLOBAL, &LOCAL, &NODAL, &ORIGINAL) {
        if (names_method && strcmp(known->name, setting) == 0)
            return known->pen;
    }
    if (names_method)
        return strcmp(setting, "variational") == 0
                   ? DEGREE[2].pen
                   : (pen){NULL, otherwise.mark % 2 ? SKY : GREY, otherwise.mark};
    return otherwise;
}

pen results_pen(const json_t *results, const json_t *entry, variant_label *label) {
    const json_t *keys = json_object_get(results, "keys"),
                 *settings = json_object_get(entry, "settings");
    pen with = pen_in_turn(label->text, results_variant(results, entry));
    label->text[0] = '\0';
    for (size_t k = 0; k < json_array_size(keys); k++) {
        const char *key = text_in(keys, k), *setting = text_in(settings, k);
        const char *last = strrchr(key, '.') ? strrchr(key, '.') + 1 : key;
        const bool is_word = strspn(setting, "abcdefghijklmnopqrstuvwxyz") >= 2 && last != key;
        const size_t used = strlen(label->text);
        snprintf(label->text + used, sizeof label->text - used, "%s%s%s%s", k ? ", " : "",
                 is_word ? "" : last, is_word ? "" : " = ", setting);
        if (json_array_size(keys) == 1)
            with = method_pen(key, setting, with);
    }
    with.label = label->text;
    return with;
}

phrase results_run_name(const json_t *results, const json_t *entry) {
    variant_label label;
    results_pen(results, entry, &label);
    return phrase_of("%s%sh = %.4g", label.text, *label.text ? ", " : "", number_at(entry, "h"));
}

/* What theory gives for a smooth solution with elements of degree k: k + 1 for a displacement and k
 * for its gradient, at any point; up to 2k and k + 1 at special ones; and 2k for what is an
 * integral of the energy. A fixed time step, which is refined too, may hold them lower. */
static json_t *formal_orders(const scene *of, flexy_quantity quantity) {
    const flexy_method *method = &of->problem.method;
    const int k = method->scheme->order - 1 + (method->scheme->has_degree ? method->degree : 0);
    const int in_time =
        of->type == DYNAMIC && of->dynamics.step > 0 ? of->dynamics.integrator->order : 0;
    if (method->scheme->order == 0 || k < 1)
        return json_null();
    const bool is_gradient = quantity == FLEXY_STRESS || quantity == FLEXY_STRAIN;
    const double cap = in_time > 0 ? (double)in_time : INFINITY;
    return json_pack("[ff]",
                     fmin(is_gradient                ? k
                          : quantity == FLEXY_ENERGY ? 2 * k
                                                     : k + 1,
                          cap),
                     fmin(is_gradient ? k + 1 : 2 * k, cap));
}

json_t *results_entry(size_t index, const json_t *settings, const scene *of) {
    const flexy_problem *problem = &of->problem;
    double unknowns = problem->body.dim;
    for (int a = 0; a < problem->body.dim; a++)
        unknowns *= (double)problem->body.cells[a] *
                        (problem->method.scheme->has_degree ? problem->method.degree : 1) +
                    1;
    json_t *values = json_object(), *formal = json_object();
    for (const probe *p = of->probes; p < of->probes + of->probe_count; p++) {
        for (size_t c = p->first_column; c < p->first_column + p->columns; c++) {
            json_object_set_new(values, of->columns[c].name, number_new(NAN));
            json_object_set_new(formal, of->columns[c].name, formal_orders(of, p->quantity));
        }
    }
    for (int mode = 1; of->type == MODES && mode <= of->mode_count; mode++) {
        const phrase name = phrase_of("frequency.%d", mode);
        json_object_set_new(values, name.text, number_new(NAN));
        json_object_set_new(formal, name.text, formal_orders(of, FLEXY_ENERGY));
    }
    return json_pack("{sI sO sf sf so so s{} sb}", "index", (json_int_t)index, "settings", settings,
                     "h", 1.0 / problem->body.cells[0], "unknowns", unknowns, "values", values,
                     "formal", formal, "noise", "moves", of->type == DYNAMIC);
}

void results_fail(json_t *entry, const char *cause) {
    json_object_set_new(entry, "cause", text_new(cause));
}

/* Changes smaller than this are the solver's own noise. A reaction is a difference of large forces.
 */
static double noise_of(const simulation *run, const probe *p) {
    double largest = 0;
    for (size_t c = p->first_column; c < p->first_column + p->columns; c++)
        largest = fmax(largest, fabs(run->values[c]));
    return (p->quantity == FLEXY_REACTION ? 1e-8 : 1e-11) * largest;
}

static void note_values(json_t *entry, const simulation *run) {
    const scene *of = run->scene;
    json_t *values = json_object_get(entry, "values"), *noise = json_object_get(entry, "noise");
    for (const probe *p = of->probes; p < of->probes + of->probe_count; p++) {
        for (size_t c = p->first_column; c < p->first_column + p->columns; c++) {
            json_object_set_new(values, of->columns[c].name, number_new(run->values[c]));
            json_object_set_new(noise, of->columns[c].name, number_new(noise_of(run, p)));
        }
    }
    for (int mode = 0; of->type == MODES && mode < of->mode_count; mode++) {
        const double *frequencies = simulation_frequencies(run),
                     highest = frequencies[of->mode_count - 1];
        const phrase name = phrase_of("frequency.%d", mode + 1);
        json_object_set_new(values, name.text, number_new(frequencies[mode]));
        /* The noise is in the square, so a rigid mode's is far larger than the others'. */
        json_object_set_new(
            noise, name.text,
            number_new(highest * (frequencies[mode] < 1e-5 * highest ? 1e-5 : 1e-11)));
    }
}

static void note_outline(json_t *entry, const simulation *run, pen with) {
    json_t *outline = json_pack("{s[] si}", "series", "dim", run->scene->problem.body.dim);
    surface b = surface_of(run->model, MOST_COLOURED_CELLS);
    surface_pose(&b, run->model, flexy_displacement(run->state), 1);
    if (b.x && magnification_of(run->model, flexy_displacement(run->state)) == 1)
        picture_edges(outline, &b, with, LINE);
    surface_free(&b);
    json_object_set_new(entry, "outline", outline);
}

static bool watch(simulation *run, void *history) {
    history_record(history, run);
    return true;
}

void results_measure(const json_t *results, json_t *entry, const scene *of) {
    const size_t variants = count_at(results, "variants"), levels = (size_t)results_levels(results);
    const bool is_shown =
        count_at(entry, "index") % levels == levels - 1 && variants > 1 && of->type != MODES;
    variant_label label;
    const pen with = results_pen(results, entry, &label);
    json_t *history =
        is_shown && variants <= MOST_CURVES
            ? history_new(
                  of, of->type == DYNAMIC && variants <= MOST_ANIMATED ? WITH_FRAMES : ROWS_ONLY,
                  with)
            : NULL;
    const double start = seconds_now();
    simulation run;
    flexy_status status = simulation_start(&run, of);
    const phrase name = results_run_name(results, entry);
    if (status == FLEXY_OK) {
        run.label = name.text;
        status = simulation_run(&run, history ? watch : NULL, history);
        json_object_set_new(entry, "warnings", audit_warnings(run.state));
    }
    json_object_set_new(entry, "seconds", json_real(seconds_now() - start));
    if (history)
        json_object_set_new(entry, "film", history);
    if (status != FLEXY_OK) {
        results_fail(entry, run.error.message);
    } else {
        note_values(entry, &run);
        if (is_shown && variants <= MOST_OUTLINES && of->type == STATIC)
            note_outline(entry, &run, with);
    }
    simulation_free(&run);
}

void results_add(json_t *results, json_t *entry) {
    json_t *runs = json_object_get(results, "runs");
    size_t place = json_array_size(runs);
    while (place > 0 &&
           count_at(json_array_get(runs, place - 1), "index") > count_at(entry, "index"))
        place--;
    if (place > 0 && count_at(json_array_get(runs, place - 1), "index") == count_at(entry, "index"))
        json_array_set(runs, place - 1, entry);
    else
        json_array_insert(runs, place, entry);
}
