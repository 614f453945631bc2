#include "cases/output/study_errors.h"

#include <math.h>
#include <string.h>

enum { USUAL_PANELS = 4 };

static const json_t *expected_in(const json_t *entry, const char *quantity) {
    return json_object_get(json_object_get(entry, "expected"), quantity);
}

static bool is_expected(const study_view *study, const char *quantity) {
    bool all = !flag_at(study->results, "prefers_finer");
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        all &= expected_in(json_array_get(study->runs, r), quantity) != NULL;
    return all;
}

void note_difference(json_t *entry, const error_measure *measure, double from) {
    const double gap = fabs(value_of(entry, measure->quantity) - from);
    note_in_run(entry, "errors", measure->quantity,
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
        note_in_run(entry, "errors", measure->quantity, value_of(entry, measure->quantity));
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
