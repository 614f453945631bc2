#include "cases/output/study_errors.h"

#include "cases/output/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_PANELS = 4 };

typedef struct {
    double value, band; /* the band is NaN if it is not known */
    const json_t *run;  /* the finest of the curve that gave it */
    const curve *from;
    bool is_extrapolated;
    double largest; /* of that curve's values */
} reference;

static const json_t *expected_in(const json_t *entry, const char *quantity) {
    return json_object_get(json_object_get(entry, "expected"), quantity);
}

static bool is_expected(const study_view *study, const char *quantity) {
    bool all = !flag_at(study->results, "prefers_finer");
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        all &= expected_in(json_array_get(study->runs, r), quantity) != NULL;
    return all;
}

static void note_error(json_t *entry, const char *quantity, double error) {
    if (!json_object_get(entry, "errors"))
        json_object_set_new(entry, "errors", json_object());
    json_object_set_new(json_object_get(entry, "errors"), quantity, number_new(error));
}

static void note_difference(json_t *entry, const error_measure *measure, double from) {
    const double gap = fabs(value_of(entry, measure->quantity) - from);
    note_error(entry, measure->quantity,
               gap > noise_in(entry, measure->quantity)
                   ? gap / (measure->is_relative ? fabs(from) : 1)
                   : NAN);
}

static void against_exact(const study_view *study, error_measure *measure) {
    measure->is_relative = true;
    measure->against = measure->account = phrase_of("the exact field");
    size_t r;
    json_t *entry;
    json_array_foreach(study->runs, r, entry) {
        note_error(entry, measure->quantity, value_of(entry, measure->quantity));
    }
}

static void against_expected(const study_view *study, error_measure *measure) {
    const json_t *first = expected_in(json_array_get(study->runs, 0), measure->quantity);
    bool is_one_value = true;
    measure->is_relative = true;
    size_t r;
    json_t *entry;
    json_array_foreach(study->runs, r, entry) {
        const json_t *own = expected_in(entry, measure->quantity);
        measure->is_relative &= fabs(number_at(own, "value")) > number_at(own, "margin");
        is_one_value &= number_at(own, "value") == number_at(first, "value");
    }
    json_array_foreach(study->runs, r, entry) {
        const json_t *own = expected_in(entry, measure->quantity);
        const double value = number_at(own, "value");
        note_difference(entry, measure, value);
        measure->floor = fmax(measure->floor,
                              number_at(own, "margin") / (measure->is_relative ? fabs(value) : 1));
    }
    measure->against = phrase_of("the expected value");
    measure->account =
        is_one_value ? phrase_of("the expected value, %s ± %s (%.300s)",
                                 numeral_rounded(number_at(first, "value"), 'g', 10).text,
                                 numeral_rounded(number_at(first, "margin"), 'g', 2).text,
                                 text_at(first, "source"))
                     : phrase_of("each case's expected value (%.300s)", text_at(first, "source"));
}

/* Its run is NULL if the curve has too few. */
static reference reference_from(const study_view *study, const curve *one, const char *quantity) {
    curve_trend trend;
    find_trend(study, one, quantity, &trend);
    if (trend.levels.count < FEWEST_LEVELS)
        return (reference){0};
    reference made = {value_of(trend.finest, quantity),
                      trend.is_judged ? trend.judged.uncertainty : NAN, trend.finest, one};
    for (size_t level = 0; level < trend.levels.count; level++)
        made.largest = fmax(made.largest, fabs(trend.value[level]));
    made.is_extrapolated = trend.is_judged && trend.judged.is_asymptotic &&
                           trend.judged.found.behaviour == MONOTONE &&
                           trend.judged.found.extrapolated != made.value;
    made.value = made.is_extrapolated ? trend.judged.found.extrapolated : made.value;
    return made;
}

/* A band does not see the error of a method's model, nor in space that of an adaptive step. */
static bool is_better(const reference *a, const reference *b, course by) {
    if (!a->run || !b->run)
        return a->run != NULL;
    const double leads[] = {
        number_at(a->run, "trust") - number_at(b->run, "trust"),
        is_in_time(by) ? 0 : number_at(b->run, "tolerance") - number_at(a->run, "tolerance"),
        b->band - a->band, number_at(a->run, "unknowns") - number_at(b->run, "unknowns")};
    for (size_t k = 0; k < sizeof leads / sizeof *leads; k++)
        if (fabs(leads[k]) > 0)
            return leads[k] > 0;
    return false;
}

/* Runs share a reference if they pose one problem; under refinement in time, on one discretisation
 * in space. Returns the place of each curve's group, among so many. */
static size_t find_groups(const study_view *study, size_t *group) {
    const curve_set *set = &study->curves;
    bool parts[MOST_STUDY_KEYS];
    for (size_t k = 0; k < MOST_STUDY_KEYS; k++) {
        const setting_role role = results_role(study->results, k);
        parts[k] = role == SETS_PROBLEM || role == SETS_LAW ||
                   (is_in_time(set->by) && role >= SETS_METHOD && role <= SETS_GRID);
    }
    json_t *places = json_object();
    for (size_t c = 0; c < set->count; c++) {
        char *key = settings_key(set->each[c].first, parts);
        if (!json_object_get(places, key))
            json_object_set_new(places, key, json_integer((json_int_t)json_object_size(places)));
        group[c] = (size_t)json_integer_value(json_object_get(places, key));
        free(key);
    }
    const size_t count = json_object_size(places);
    json_decref(places);
    return count;
}

static phrase reference_words(const curve_set *set, const reference *best) {
    const double size = size_along(set, best->run);
    const char *label = best->from->label.text;
    const phrase finest = set->by == BY_STEP ? phrase_of("Δt = %.3g", size)
                          : set->by == BY_TOLERANCE
                              ? phrase_of("tolerance %s", numeral_rounded(size, 'g', 3).text)
                          : set->by == BY_DEGREE ? phrase_of("degree %.0f", size)
                                                 : size_words(size);
    if (best->is_extrapolated)
        return *label ? phrase_of("%.200s, extrapolated", label)
                      : phrase_of("the extrapolated value");
    return phrase_of("%.200s%s%s", label, *label ? ", " : "", finest.text);
}

static phrase reference_account(const curve_set *set, const reference *best) {
    const char *label = best->from->label.text;
    const numeral value =
        numeral_within(best->value, isnan(best->band) ? 1e-5 * fabs(best->value) : best->band);
    if (best->is_extrapolated)
        return phrase_of("Richardson's extrapolation%s%s, %s", *label ? " of " : "", label,
                         value.text);
    return phrase_of("the run with %s, which gives %s%s", reference_words(set, best).text,
                     value.text,
                     isinf(best->band)   ? " and has not converged"
                     : isnan(best->band) ? ""
                                         : TEXT(" ± %s", numeral_rounded(best->band, 'g', 2).text));
}

static void describe_finer(const study_view *study, error_measure *measure, const reference *best,
                           size_t groups) {
    enum { MOST_NAMED = 3 };
    const curve_set *set = &study->curves;
    phrase list = {""};
    for (size_t g = 0; g < groups && g < MOST_NAMED; g++)
        if (best[g].run)
            list = phrase_of("%s%s%s", list.text, *list.text ? "; " : "",
                             reference_account(set, &best[g]).text);
    measure->account = groups == 1 ? list
                                   : phrase_of("a finer solution of each case (%.440s%s)",
                                               list.text, groups > MOST_NAMED ? "; and so on" : "");
    measure->against = groups == 1 && best->run ? reference_words(set, best)
                                                : phrase_of("a finer solution of each case");
}

/* A value that tends to zero is no scale for its own error. */
static bool is_scale(const reference *best, const char *quantity) {
    return fabs(best->value) > fmax(100 * noise_in(best->run, quantity), 0.1 * best->largest);
}

static void note_finer_errors(const study_view *study, error_measure *measure, const size_t *group,
                              const reference *best) {
    for (size_t c = 0; c < study->curves.count; c++) {
        const reference *own = &best[group[c]];
        size_t r;
        json_t *entry;
        json_array_foreach(own->run ? study->curves.each[c].runs : NULL, r, entry) {
            note_difference(entry, measure, own->value);
        }
        if (own->run && !own->is_extrapolated)
            measure->floor =
                fmax(measure->floor, own->band / (measure->is_relative ? fabs(own->value) : 1));
    }
}

static void against_finer(const study_view *study, error_measure *measure) {
    const curve_set *set = &study->curves;
    document store = {0};
    size_t *group = document_take(&store, set->count, sizeof *group);
    const size_t groups = find_groups(study, group);
    reference *best = document_take(&store, groups + 1, sizeof *best);
    for (size_t c = 0; c < set->count; c++) {
        const reference offered = reference_from(study, &set->each[c], measure->quantity);
        if (is_better(&offered, &best[group[c]], set->by))
            best[group[c]] = offered;
    }
    measure->is_relative = true;
    for (size_t g = 0; g < groups; g++)
        measure->is_relative &= !best[g].run || is_scale(&best[g], measure->quantity);
    note_finer_errors(study, measure, group, best);
    describe_finer(study, measure, best, groups);
    document_free(&store);
}

/* Adds it to the list, if it has any error to show. */
static void add_measure(const study_view *study, error_list *errors, const char *quantity) {
    for (size_t e = 0; e < errors->count; e++)
        if (strcmp(errors->each[e].quantity, quantity) == 0)
            return;
    if (errors->count == MOST_PANELS)
        return;
    error_measure *measure = &errors->each[errors->count];
    *measure = (error_measure){quantity,
                               flag_at(about(study, quantity), "is_error") ? AGAINST_EXACT
                               : is_expected(study, quantity)              ? AGAINST_EXPECTED
                                                                           : AGAINST_FINER,
                               .floor = NAN};
    (measure->kind == AGAINST_EXACT      ? against_exact
     : measure->kind == AGAINST_EXPECTED ? against_expected
                                         : against_finer)(study, measure);
    bool has_any = false;
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        has_any |= error_of(json_array_get(study->runs, r), measure) > 0;
    errors->count += has_any;
}

/* Those with a reference in the scene; or, if there are none, the first few. */
static void add_usual(const study_view *study, error_list *errors) {
    const char *name;
    const json_t *column;
    json_object_foreach(study->columns, name, column) {
        const bool is_norm = flag_at(column, "is_error") && strcmp(name, "error.max") != 0 &&
                             !flag_at(study->results, "prefers_finer");
        if (is_norm || is_expected(study, name))
            add_measure(study, errors, name);
    }
    const bool has_reference = errors->count > 0;
    for (int pass = 0; pass < 2 && !has_reference; pass++) { /* statistics were asked for */
        json_object_foreach(study->columns, name, column) {
            if (flag_at(column, "shows") && !flag_at(column, "is_error") &&
                (pass == 1 || json_object_get(column, "column")) && errors->count < USUAL_PANELS)
                add_measure(study, errors, name);
        }
    }
}

error_list study_find_errors(const study_view *study) {
    const json_t *chosen = json_object_get(json_array_get(study->runs, 0), "chosen");
    error_list errors = {0};
    if (json_array_size(study->runs) < 2)
        return errors;
    if (json_array_size(chosen) == 0)
        add_usual(study, &errors);
    for (size_t q = 0; q < json_array_size(chosen); q++) {
        const size_t before = errors.count;
        add_measure(study, &errors, text_in(chosen, q));
        if (errors.count == before && study->curves.by != BY_NOTHING)
            result_finding(study->result, "%s has no error above round-off to draw.",
                           text_in(chosen, q));
    }
    return errors;
}

phrase error_label(const study_view *study, const error_measure *measure) {
    if (measure->kind == AGAINST_EXACT &&
        !json_object_get(about(study, measure->quantity), "column"))
        return strcmp(measure->quantity, "error.max") == 0
                   ? phrase_of("Largest relative error")
                   : phrase_of("Relative %s", text_at(about(study, measure->quantity), "words"));
    return phrase_of("%s error", measure->is_relative ? "Relative" : "Absolute");
}

void caption_errors(json_t *item, const char *lead, const study_view *study,
                    const error_list *errors) {
    json_object_set_new(item, "caption", text_new(lead));
    for (const error_measure *one = errors->each; one < errors->each + errors->count; one++) {
        const bool is_exact = one->kind == AGAINST_EXACT;
        if (is_exact && one > errors->each && one[-1].kind == AGAINST_EXACT)
            continue;
        const char *words = text_at(about(study, one->quantity), "words");
        json_t *sentence = text_new(TEXT("The reference for %s is %s",
                                         is_exact ? "the norms"
                                         : *words ? words
                                                  : one->quantity,
                                         one->account.text));
        json_object_set_new(
            item, "caption",
            json_sprintf("%s %s.", text_at(item, "caption"), json_string_value(sentence)));
        json_decref(sentence);
    }
}
