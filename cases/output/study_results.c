#include "cases/output/study_results.h"

#include "cases/output/words.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static const char *const ROLE_NAMES[] = {"nothing", "integration", "method", "law",    "degree",
                                         "grid",    "tolerance",   "step",   "problem"};

json_t *results_new(const json_t *keys, size_t variants, int levels) {
    return json_pack("{sO s[] sI si s[]}", "keys", keys, "roles", "variants", (json_int_t)variants,
                     "levels", levels, "runs");
}

void results_set_role(const json_t *results, size_t key, setting_role role) {
    json_t *roles = json_object_get(results, "roles");
    (key < json_array_size(roles) ? json_array_set_new : json_array_insert_new)(
        roles, key, json_string(ROLE_NAMES[role]));
}

/* Release 0.1.0 stored none. */
setting_role results_role(const json_t *results, size_t key) {
    for (setting_role role = SETS_NOTHING; role <= SETS_PROBLEM; role++)
        if (strcmp(ROLE_NAMES[role], text_in(json_object_get(results, "roles"), key)) == 0)
            return role;
    return role_of_key(text_in(json_object_get(results, "keys"), key));
}

void results_choose(json_t *results, json_t *quantities, bool prefers_finer) {
    json_object_set(results, "quantities", quantities);
    json_object_set_new(results, "prefers_finer", json_boolean(prefers_finer));
}

static size_t count_at(const json_t *object, const char *key) {
    const json_int_t count = json_integer_value(json_object_get(object, key));
    return count > 0 ? (size_t)count : 0;
}

int results_levels(const json_t *results) {
    return (int)fmin(fmax(1, (double)count_at(results, "levels")), 64);
}

size_t results_variants(const json_t *results) {
    return count_at(results, "variants");
}

size_t results_size(const json_t *results) {
    return results_variants(results) * (size_t)results_levels(results);
}

/* A degree means nothing to a scheme that has none. */
static bool is_idle(const json_t *results, const json_t *entry, size_t key) {
    return !*text_in(json_object_get(entry, "settings"), key) ||
           (results_role(results, key) == SETS_DEGREE && json_object_get(entry, "degree") &&
            isnan(number_at(entry, "degree")));
}

phrase results_label(const json_t *results, const json_t *entry, size_t left_out) {
    const json_t *keys = json_object_get(results, "keys");
    phrase label = {""};
    for (size_t k = 0; k < json_array_size(keys); k++)
        if (k != left_out && !is_idle(results, entry, k))
            label = phrase_of(
                "%s%s%s", label.text, *label.text ? ", " : "",
                setting_words(text_in(keys, k), text_in(json_object_get(entry, "settings"), k))
                    .text);
    return label;
}

phrase results_run_name(const json_t *results, const json_t *entry) {
    const phrase label = results_label(results, entry, SIZE_MAX);
    const double h = number_at(entry, "h");
    return phrase_of(
        "%s%s%s", label.text, *label.text ? ", " : "",
        isnan(h) ? TEXT("level %zu", count_at(entry, "index") % (size_t)results_levels(results) + 1)
                 : TEXT("h = %.4g", h));
}

void results_fail(json_t *entry, const char *cause) {
    json_object_set_new(entry, "cause", text_new(cause));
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
