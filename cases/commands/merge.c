#include "cases/commands/merge.h"

#include "cases/output/journal.h"
#include "cases/output/study_results.h"
#include "reports/file.h"
#include "reports/store.h"

#include <string.h>

static const json_t *run_of(const json_t *result) {
    return json_object_get(result, "run");
}

static size_t place_of(const json_t *results, const char *name) {
    size_t place = 0;
    while (place < json_array_size(results) &&
           strcmp(text_at(json_array_get(results, place), "name"), name) != 0)
        place++;
    return place;
}

static bool merge_studies(json_t *into, const json_t *from, const char *folder) {
    if (!json_equal(json_object_get(into, "plan"), json_object_get(from, "plan")))
        return complain("%s is a part of another study of %s", folder, text_at(from, "name"));
    size_t r;
    json_t *entry;
    json_array_foreach(json_object_get(json_object_get(from, "survey"), "runs"), r, entry) {
        results_add(json_object_get(into, "survey"), entry);
    }
    if (!result_same_build(run_of(into), from))
        json_object_set_new(into, "mixed", json_true());
    return true;
}

static bool merge_result(json_t *results, json_t *result, const char *folder) {
    const size_t place = place_of(results, text_at(result, "name"));
    json_t *earlier = json_array_get(results, place);
    if (json_object_get(earlier, "survey") && json_object_get(result, "survey"))
        return merge_studies(earlier, result, folder);
    if (earlier && !json_equal(earlier, result))
        complain("%s is in more than one folder; that in %s is taken", text_at(result, "name"),
                 folder);
    json_array_remove(results, place);
    store_insert(results, json_incref(result));
    return true;
}

bool merge_folder(json_t *results, const char *folder) {
    json_t *found = json_array(), *result;
    json_t *first = json_incref(json_object_get(json_array_get(results, 0), "run"));
    bool good =
        store_load(folder, found) &&
        (json_array_size(found) > 0 ||
         complain(
             "%s holds no results: give a folder that a command has written, not one inside it",
             folder));
    size_t r;
    json_array_foreach(found, r, result) {
        if (first && !result_same_build(first, result))
            complain("%s in %s is from another build: commit %s, against %s",
                     text_at(result, "name"), folder, text_at(run_of(result), "commit"),
                     text_at(first, "commit"));
        journal_read(path_in(folder, result_folder(result), "").text, result);
        good = good && merge_result(results, result, folder);
    }
    json_decref(first);
    json_decref(found);
    return good;
}

static json_int_t shard_count(const json_t *result) {
    return json_integer_value(json_object_get(json_object_get(run_of(result), "shard"), "count"));
}

/* Notes an item of a list that was dealt out to the result's shards. */
static void note_missing(json_t *missing, const json_t *result, size_t item, json_t *name) {
    char part[64] = "the run";
    if (shard_count(result) > 0)
        snprintf(part, sizeof part, "shard %zu/%zu", item % (size_t)shard_count(result) + 1,
                 (size_t)shard_count(result));
    if (!json_object_get(missing, part))
        json_object_set_new(missing, part, json_object());
    json_object_set_new(json_object_get(missing, part),
                        json_is_string(name) ? json_string_value(name) : "", json_true());
    json_decref(name);
}

static void find_missing(json_t *missing, const json_t *results, const json_t *result) {
    enum { MOST_NAMED = 100000 };
    const json_t *cases = json_object_get(json_object_get(run_of(result), "shard"), "cases");
    for (size_t c = 0; c < json_array_size(cases); c++)
        if (place_of(results, text_in(cases, c)) == json_array_size(results))
            note_missing(missing, result, c, json_string(text_in(cases, c)));
    const json_t *study = json_object_get(result, "survey"), *runs = json_object_get(study, "runs");
    for (size_t index = 0, next = 0; study && index < results_size(study) && index < MOST_NAMED;
         index++) {
        if (number_at(json_array_get(runs, next), "index") == (double)index)
            next++;
        else
            note_missing(missing, result, index, json_sprintf("run %zu", index + 1));
    }
}

static void name_missing(const char *part, json_t *names) {
    char list[256] = "";
    const char *name;
    const json_t *unused;
    json_object_foreach(names, name, unused) {
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", *list ? ", " : "", name);
    }
    complain("%s is missing, or was not finished: there is no %s", part, list);
}

bool merge_finish(json_t *results) {
    json_t *missing = json_object(), *result, *names;
    size_t r, flat = 0;
    json_array_foreach(results, r, result) {
        find_missing(missing, results, result);
        if (json_object_get(result, "survey")) {
            results_present(result);
            if (flag_at(result, "mixed"))
                result_finding(result, "The study's parts come from different builds.");
        }
        flat += flag_at(result, "flat");
    }
    json_array_foreach(results, r, result) { /* only one can lie in the folder itself */
        if (flat > 1)
            json_object_del(result, "flat");
    }
    const char *part;
    json_object_foreach(missing, part, names) {
        name_missing(part, names);
    }
    const bool whole = json_object_size(missing) == 0;
    json_decref(missing);
    return whole;
}
