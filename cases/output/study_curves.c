#include "cases/output/study_curves.h"

#include "cases/output/variant.h"
#include "cases/output/words.h"
#include "reports/pen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double size_along(const curve_set *set, const json_t *entry) {
    static const char *const members[] = {"h", "step", "tolerance", "h", "degree"};
    if (set->by < BY_SETTING)
        return number_at(entry, members[set->by]);
    const char *text = text_in(json_object_get(entry, "settings"), set->key);
    char *end;
    const double number = strtod(text, &end);
    return *text && !*end ? number : NAN;
}

axis course_axis(course by) {
    return by == BY_STEP        ? (axis){"Time step, Δt", LOG10}
           : by == BY_TOLERANCE ? (axis){"Tolerance", LOG10}
           : by == BY_DEGREE    ? (axis){"Degree", LINEAR}
                                : (axis){"Mesh size, h", LOG2};
}

json_t *study_panel(json_t *figure, const char *quantity, const char *title, axis x, axis y) {
    json_t *panel = figure_plot(figure, title, x, y);
    panel_name(panel, quantity);
    for (course by = BY_LEVEL; by <= BY_DEGREE; by++)
        if (strcmp(x.label, course_axis(by).label) == 0)
            panel_tick_data(panel);
    return panel;
}

void note_in_run(json_t *entry, const char *kind, const char *quantity, double number) {
    if (!json_object_get(entry, kind))
        json_object_set_new(entry, kind, json_object());
    json_object_set_new(json_object_get(entry, kind), quantity, number_new(number));
}

char *settings_key(const json_t *entry, const bool *is_counted) {
    json_t *counted = json_array(), *setting;
    size_t k;
    json_array_foreach(json_object_get(entry, "settings"), k, setting) {
        if (k < MOST_STUDY_KEYS && is_counted[k])
            json_array_append(counted, setting);
    }
    char *key = json_dumps(counted, JSON_COMPACT);
    json_decref(counted);
    return key;
}

/* A run without a size is kept only as its curve's single point. */
static void insert_run(const curve_set *set, curve *into, json_t *entry) {
    const double sign = set->by < BY_DEGREE ? -1 : 1, size = sign * size_along(set, entry);
    size_t place = json_array_size(into->runs);
    for (; place > 0; place--) {
        const double other = sign * size_along(set, json_array_get(into->runs, place - 1));
        if (!(fabs(size - other) > 1e-9 * fabs(size)))
            return;
        if (other < size)
            break;
    }
    json_array_insert(into->runs, place, entry);
}

static size_t level_of(const study_view *study, const json_t *entry) {
    return (size_t)number_at(entry, "index") % (size_t)results_levels(study->results);
}

static void begin_curve(const study_view *study, curve_set *set, const json_t *first,
                        json_t *labels) {
    curve *made = &set->each[set->count++];
    *made = (curve){first, json_array(), results_label(study->results, first, set->key)};
    if (set->by != BY_LEVEL && results_levels(study->results) > 1)
        made->label = phrase_of("%s%s%s", made->label.text, *made->label.text ? ", " : "",
                                size_words(number_at(first, "h")).text);
    made->is_repeat = json_object_get(labels, made->label.text) != NULL;
    json_object_set_new_nocheck(labels, made->label.text, json_true());
}

static curve_set group_runs(const study_view *study, course by, size_t key) {
    curve_set set = {by, key, .each = calloc(json_array_size(study->runs) + 1, sizeof(curve))};
    bool is_counted[MOST_STUDY_KEYS];
    for (size_t k = 0; k < MOST_STUDY_KEYS; k++)
        is_counted[k] = k != key;
    json_t *places = json_object(), *labels = json_object(), *entry;
    size_t r;
    json_array_foreach(set.each ? study->runs : NULL, r, entry) {
        char *settings = settings_key(entry, is_counted);
        json_t *name = json_sprintf("%zu %s", by == BY_LEVEL ? 0 : level_of(study, entry),
                                    settings ? settings : "");
        if (!json_object_get(places, json_string_value(name))) {
            json_object_set_new(places, json_string_value(name),
                                json_integer((json_int_t)set.count));
            begin_curve(study, &set, entry, labels);
        }
        if (!json_object_get(entry, "cause"))
            insert_run(&set, &set.each[(size_t)number_at(places, json_string_value(name))], entry);
        json_decref(name);
        free(settings);
    }
    json_decref(places);
    json_decref(labels);
    return set;
}

/* A method keeps the pen that it has in the catalogue. Black stands for no wish. */
static pen catalogue_pen(const char *key, const char *setting) {
    if (strcmp(key, "analysis.integrator") == 0)
        return integrator_pen(setting);
    if (strcmp(key, "method.rotation") == 0)
        return extractor_pen(setting);
    if (strcmp(key, "method.scheme") == 0 && flexy_scheme_named(setting))
        return variant_of_scheme(flexy_scheme_named(setting)).pen;
    if (strcmp(key, "method.alignment") == 0 && flexy_alignment_named(setting))
        return variant_of_alignment(flexy_alignment_named(setting)).pen;
    return (pen){0};
}

static pen wished_pen(const study_view *study, const curve *one) {
    const json_t *keys = json_object_get(study->results, "keys");
    pen wish = {0};
    for (size_t k = 0; k < json_array_size(keys) && wish.colour == BLACK; k++)
        wish = catalogue_pen(text_in(keys, k), text_in(json_object_get(one->first, "settings"), k));
    return wish;
}

typedef struct {
    int colours[COLOURS], dashes[DASHES], marks[MARKS];
} pen_uses;

static void take_pen(pen_uses *uses, curve *one, pen with) {
    one->pen = (pen){one->label.text, with.colour, with.mark, with.is_own};
    uses->colours[with.colour] += with.is_own ? MOST_CURVES : 1;
    uses->colours[ORANGE] += with.is_own && with.colour == VERMILION; /* they look alike */
    uses->dashes[with.mark % DASHES]++;
    uses->marks[with.mark]++;
}

/* The least used colour and dash, so that curves differ in greyscale too; the wish breaks a tie. */
static pen spare_pen(const pen_uses *uses, pen wish) {
    pen best = {NULL, wish.colour == BLACK ? BLUE : wish.colour, wish.mark};
    for (colour hue = BLUE; hue < COLOURS; hue++)
        best.colour = uses->colours[hue] < uses->colours[best.colour] ? hue : best.colour;
    for (int mark = 0; mark < MARKS; mark++)
        if (uses->dashes[mark % DASHES] + uses->marks[mark] <
            uses->dashes[best.mark % DASHES] + uses->marks[best.mark])
            best.mark = mark;
    return best;
}

/* The user's own methods choose first, unless there is nothing else for them to stand out from. */
static void assign_pens(const study_view *study, const curve_set *set) {
    bool has_others = false;
    EACH_CURVE(one, set)
    has_others |= !flag_at(one->first, "own");
    pen_uses uses = {{0}};
    size_t own = 0;
    for (curve *one = set->each; one < set->each + set->count; one++)
        if (has_others && flag_at(one->first, "own") && !one->is_repeat)
            take_pen(&uses, one, own_pen(NULL, own++));
    for (curve *one = set->each; one < set->each + set->count; one++)
        if (!one->pen.is_own && !one->is_repeat)
            take_pen(&uses, one, spare_pen(&uses, wished_pen(study, one)));
}

static size_t longest_curve(const curve_set *set) {
    size_t longest = 0;
    EACH_CURVE(one, set)
    longest = json_array_size(one->runs) > longest ? json_array_size(one->runs) : longest;
    return longest;
}

static curve_set find_curves(const study_view *study, course by) {
    static const setting_role roles[] = {
        [BY_STEP] = SETS_STEP, SETS_TOLERANCE, SETS_GRID, SETS_DEGREE};
    const size_t keys = json_array_size(json_object_get(study->results, "keys"));
    if (by == BY_NOTHING || (by == BY_LEVEL && results_levels(study->results) > 1))
        return group_runs(study, by, SIZE_MAX);
    if (by == BY_SETTING && keys > 0)
        return group_runs(study, by, keys - 1);
    for (size_t k = keys; by >= BY_STEP && by <= BY_DEGREE && k-- > 0;) {
        if (results_role(study->results, k) != roles[by])
            continue;
        curve_set set = group_runs(study, by, k);
        if (longest_curve(&set) >= FEWEST_LEVELS)
            return set;
        curves_free(&set);
    }
    return (curve_set){by, SIZE_MAX};
}

curve_set curves_along(const study_view *study, course by) {
    const curve_set set = find_curves(study, by);
    assign_pens(study, &set);
    return set;
}

void curves_free(curve_set *set) {
    EACH_CURVE(one, set)
    json_decref(one->runs);
    free(set->each);
    set->each = NULL;
    set->count = 0;
}

static void note_columns(json_t *columns, const json_t *entry) {
    const char *name;
    const json_t *number;
    json_object_foreach(json_object_get(entry, "values"), name, number) {
        if (!json_object_get(columns, name)) { /* release 0.1.0 has no words */
            json_t *told = json_object_get(json_object_get(entry, "about"), name);
            json_object_set_new(columns, name, told ? json_copy(told) : json_object());
        }
        json_t *column = json_object_get(columns, name);
        if (flag_at(column, "is_error") || fabs(number_value(number)) > 100 * noise_in(entry, name))
            json_object_set_new(column, "shows", json_true());
    }
}

/* Where some quantities were chosen, the others are left to the CSV. */
static void keep_chosen(json_t *columns, const json_t *chosen) {
    const char *name;
    json_t *column;
    json_object_foreach(json_array_size(chosen) > 0 ? columns : NULL, name, column) {
        bool is_chosen = false;
        for (size_t q = 0; q < json_array_size(chosen); q++)
            is_chosen |= strcmp(text_in(chosen, q), name) == 0;
        json_object_set_new(column, "shows", json_boolean(is_chosen));
    }
}

/* Meshes are refinements of one body only if they have much the same volume. */
static void part_different_bodies(study_view *study) {
    static const double MOST_APART = 1.05;
    double least = INFINITY, most = 0;
    size_t r, k;
    json_t *entry, *key;
    json_array_foreach(study->runs, r, entry) {
        least = fmin(least, number_at(entry, "volume"));
        most = fmax(most, number_at(entry, "volume"));
    }
    json_array_foreach(json_object_get(study->results, "keys"), k, key) {
        if (!(most > MOST_APART * least) ||
            strcmp(text_in(json_object_get(study->results, "keys"), k), "body.mesh") != 0)
            continue;
        results_set_role(study->results, k, SETS_PROBLEM);
        json_array_foreach(study->runs, r, entry) {
            json_object_del(entry, "expected");
        }
        result_finding(
            study->result,
            "The meshes differ in volume by over 5%%, and so are taken for different bodies.");
    }
}

study_view study_view_new(json_t *result) {
    study_view study = {result, json_object_get(result, "survey"), json_array(), json_object()};
    size_t r;
    json_t *entry;
    json_array_foreach(json_object_get(study.results, "runs"), r, entry) {
        json_array_append_new(study.runs, json_copy(entry));
        note_columns(study.columns, entry);
    }
    part_different_bodies(&study);
    keep_chosen(study.columns, json_object_get(json_array_get(study.runs, 0), "chosen"));
    for (course by = BY_LEVEL; by <= BY_NOTHING && study.curves.count == 0; by++) {
        curves_free(&study.curves);
        if (by != BY_SETTING)
            study.curves = curves_along(&study, by);
    }
    return study;
}

void study_view_free(study_view *study) {
    curves_free(&study->curves);
    json_decref(study->runs);
    json_decref(study->columns);
}

phrase quantity_title(const study_view *study, const char *quantity) {
    const char *words = text_at(about(study, quantity), "words");
    return *words ? capitalised(words) : phrase_of("%s", quantity);
}

/* An adaptive step of order p gives an error that goes as the tolerance to the power p / (p + 1).
 */
static formal_order formal_along(course by, const json_t *entry, const char *quantity) {
    const json_t *formal = json_object_get(json_object_get(entry, "formal"), quantity);
    const double in_time =
        number_at(entry, "time_order") > 0 ? number_at(entry, "time_order") : NAN;
    return by == BY_STEP        ? (formal_order){in_time, in_time}
           : by == BY_TOLERANCE ? (formal_order){0.5, 1}
                                : (formal_order){number_value(json_array_get(formal, 0)),
                                                 number_value(json_array_get(formal, 1))};
}

void find_trend(const study_view *study, const curve *one, const char *quantity,
                curve_trend *trend) {
    const curve_set *set = &study->curves;
    const size_t count = json_array_size(one->runs);
    *trend = (curve_trend){.levels = {.h = trend->h,
                                      .value = trend->value,
                                      .is_error = flag_at(about(study, quantity), "is_error"),
                                      .formal = formal_along(set->by, one->first, quantity)}};
    refinement *levels = &trend->levels;
    for (size_t r = count > MOST_LEVELS ? count - MOST_LEVELS : 0; r < count; r++) {
        const json_t *entry = json_array_get(one->runs, r);
        if (isnan(value_of(entry, quantity)))
            continue;
        trend->finest = entry;
        trend->h[levels->count] = size_along(set, entry);
        trend->value[levels->count++] = value_of(entry, quantity);
        levels->noise = fmax(levels->noise, noise_in(entry, quantity));
    }
    trend->is_judged = set->by < BY_DEGREE && levels->count >= FEWEST_LEVELS;
    if (trend->is_judged)
        trend->judged = estimate_of(levels);
}
