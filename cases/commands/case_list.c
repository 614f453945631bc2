#include "cases/commands/case_list.h"

#include "cases/catalogue/catalogue.h"
#include "cases/commands/plugins.h"
#include "cases/harness/plugin_runs.h"
#include "cases/harness/scene_case.h"
#include "cases/input/suggest.h"
#include "cases/output/run_figures.h"
#include "reports/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Scenes follow the cases in C, and users' scenes follow those. */
enum { FIRST_SCENE_RANK = 1000, USERS_RANK = 100000 };

static const case_list_entry *find(const case_list *chosen, const char *name) {
    for (size_t i = 0; i < chosen->count; i++)
        if (strcmp(chosen->entries[i].name, name) == 0)
            return &chosen->entries[i];
    return NULL;
}

static const char *source_of(const case_list_entry *entry) {
    return entry->case_scene ? entry->case_scene->root->at.source : "";
}

/* Two different cases of one name would share a folder, so the later gets a number. */
static bool add(case_list *chosen, const char *name, case_list_entry entry) {
    snprintf(entry.name, sizeof entry.name, "%s", name);
    for (int copy = 2; find(chosen, entry.name); copy++) {
        if (strcmp(source_of(find(chosen, entry.name)), source_of(&entry)) == 0) {
            scene_free(entry.case_scene);
            return true;
        }
        snprintf(entry.name, sizeof entry.name, "%s-%d", name, copy);
    }
    case_list_entry *grown = realloc(chosen->entries, (chosen->count + 1) * sizeof entry);
    if (!grown)
        return complain("not enough memory");
    chosen->entries = grown;
    grown[chosen->count++] = entry;
    return true;
}

static bool add_scene(case_list *chosen, scene *case_scene, int rank) {
    if (!case_scene)
        return false;
    const bool good = case_scene->expectation_count > 0
                          ? scene_check_apart(case_scene) != FLEXY_INVALID
                          : fault(case_scene->root->at,
                                  "the scene has no 'expect' block, so there is nothing to verify");
    if (!good)
        scene_free(case_scene);
    return good && add(chosen, case_scene->name,
                       (case_list_entry){
                           .rank = rank, .case_scene = case_scene, .is_users = rank == USERS_RANK});
}

bool case_list_add(case_list *chosen, const char *name) {
    suggestion best = {.typed = name};
    const verification_case *const *cases = catalogue_cases();
    for (int rank = 0; cases[rank]; rank++) {
        if (strcmp(cases[rank]->name, name) == 0)
            return add(chosen, name, (case_list_entry){.rank = rank, .written = cases[rank]});
        suggest(&best, cases[rank]->name);
    }
    for (int rank = 0; BUILT_IN_SCENES[rank].name; rank++) {
        if (strcmp(BUILT_IN_SCENES[rank].name, name) == 0)
            return add_scene(chosen, scene_built_in(name, NULL), FIRST_SCENE_RANK + rank);
        if (BUILT_IN_SCENES[rank].is_case)
            suggest(&best, BUILT_IN_SCENES[rank].name);
    }
    if (strpbrk(name, "/.") || access(name, F_OK) == 0)
        return add_scene(chosen, scene_open(name, NULL), USERS_RANK);
    return complain("there is no case '%s'; the nearest is '%s'", name, best.nearest);
}

bool case_list_add_catalogue(case_list *chosen) {
    bool good = true;
    for (const verification_case *const *each = catalogue_cases(); *each; each++)
        good &= case_list_add(chosen, (*each)->name);
    for (int rank = 0; BUILT_IN_SCENES[rank].name; rank++)
        if (BUILT_IN_SCENES[rank].is_case)
            good &= add_scene(chosen, scene_built_in(BUILT_IN_SCENES[rank].name, NULL),
                              FIRST_SCENE_RANK + rank);
    return good;
}

void case_list_free(case_list *chosen) {
    for (size_t i = 0; i < chosen->count; i++)
        scene_free(chosen->entries[i].case_scene);
    free(chosen->entries);
}

json_t *case_list_blank(const case_list_entry *entry) {
    if (entry->written)
        return result_new(entry->name, entry->written->question, entry->written->setup);
    json_t *result =
        result_new(entry->name, entry->case_scene->title, scene_setup(entry->case_scene).text);
    result_describe(result, entry->case_scene->description);
    return result;
}

json_t *case_list_run(const case_list_entry *entry, bool quick, int refine) {
    case_run t = {.result = case_list_blank(entry), .quick = quick, .refine = refine};
    if (entry->only_plugins)
        result_describe(
            t.result,
            "Only the plug-ins were run. Name this case to see them beside the built-in methods.");
    else if (entry->written)
        entry->written->run(&t);
    else
        scene_case_run(&t, entry->case_scene, "", NULL, NULL);
    if (!entry->only_plugins && tally_total(result_tally(t.result)) == 0)
        result_error(t.result, "the case checks nothing");
    if (entry->written)
        test_plugins(&t, entry->written);
    result_prune(t.result);
    return t.result;
}
