#include "cases/input/blocks.h"
#include "cases/input/machine.h"
#include "cases/input/mesh/mesh_file.h"
#include "cases/input/stages.h"
#include "cases/input/suggest.h"
#include "flexy/internal.h"
#include "reports/file.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const datum *required(const datum *block, const char *what, const char *key) {
    const datum *found = member(block, key);
    if (is_blank(found))
        fault(found        ? found->key_at
              : block->key ? block->key_at
                           : block->at,
              "%s needs '%s'%s", what, key, found ? " to have a value" : "");
    return is_blank(found) ? NULL : found;
}

static bool read_text(const scene *s, const char *key, const char **text) {
    const datum *v = member(s->root, key);
    if (!is_blank(v) && v->kind != SCALAR)
        return fault(v->at, "the %s must be text: put it in quotes", key);
    *text = is_blank(v) ? *text : v->text;
    return true;
}

static bool read_parameters(scene *s) {
    const datum *block = member(s->root, "parameters");
    if (!is_blank(block) && block->kind != BLOCK)
        return fault(block->at, "parameters takes names and values, such as 'L: 10'");
    EACH_MEMBER(definition, block) {
        if (!define_parameter(s->algebra, definition))
            return false;
    }
    return true;
}

static bool fits_in_memory(const scene *s) {
    const int *cells = s->problem.body.cells;
    bool solves = false;
    for (size_t k = 0; k < scene_stage_count(s); k++)
        solves |= scene_stage(s, k)->type != DYNAMIC ||
                  flexy_is_implicit(scene_stage(s, k)->dynamics.integrator);
    const double needed = flexy_memory_needed(&s->problem, solves), at_hand = memory_at_hand();
    if (needed > at_hand && s->mesh)
        return fault(member(member(s->root, "body"), "mesh")->at,
                     "at degree %d, and refined %d times, this mesh would not fit in memory: it "
                     "needs %.3g GB or more, and there are %.3g",
                     s->problem.method.degree, s->mesh->arrays.refinements, needed / 1e9,
                     at_hand / 1e9);
    return !(needed > at_hand) ||
           fault(member(member(s->root, "body"), "cells")->at,
                 "a grid of %.3g cells would not fit in memory: it needs %.3g GB or more, and "
                 "there are %.3g",
                 (double)cells[0] * cells[1] * cells[2], needed / 1e9, at_hand / 1e9);
}

static bool read_scene(scene *s, const scene_changes *changes) {
    if (s->root->kind != BLOCK)
        return fault(s->root->at, "%s; a scene has blocks such as 'body:' and 'material:'",
                     is_blank(s->root) ? "the file is empty" : "this is not a scene");
    for (size_t i = 0; i < changes->set_count; i++)
        if (!apply_setting(s, changes->set[i], FROM_SET))
            return false;
    for (size_t i = 0; i < changes->varied_count; i++)
        if (!apply_setting(s, changes->varied[i], FROM_VARY))
            return false;
    const bool drops_expectations =
        changes->is_unjudged && changes->set_count + changes->varied_count > 0;
    return require_keys(s->root, "a scene",
                        KEYS("title", "description", "parameters", "body", "material", "method",
                             "supports", "loads", "initial", "analysis", "probes", "exact", "view",
                             "expect")) &&
           read_text(s, "title", &s->title) && read_text(s, "description", &s->description) &&
           read_parameters(s) && read_body(s, changes->level) && read_method(s) &&
           read_supports(s) && read_loads(s) && read_initial(s) && read_probes(s) &&
           read_analysis(s, changes->level) && read_material(s) && read_exact(s) && read_view(s) &&
           complete_stages(s) && (drops_expectations || read_expectations(s)) && fits_in_memory(s);
}

/* The file's name without its folder and suffix, in characters that are safe everywhere. */
static const char *folder_name(document *owner, const char *file) {
    enum { LONGEST = 80 };
    const char *start = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    const char *end = strrchr(start, '.') ? strrchr(start, '.') : start + strlen(start);
    char *name = document_take(owner, LONGEST + 1, 1);
    for (size_t length = 0; start < end && length < LONGEST; start++) {
        if (isalnum((unsigned char)*start) || (length > 0 && strchr("-_.", *start)))
            name[length++] = *start;
        else if (length > 0 && name[length - 1] != '-')
            name[length++] = '-';
    }
    return *name ? name : "scene";
}

/* `text` is NULL where the file must be read. */
static scene *scene_new(const char *file, const char *text, const scene_changes *changes) {
    document owner = {0};
    scene *s = document_take(&owner, 1, sizeof *s);
    *s = (scene){.name = folder_name(&owner, file),
                 .description = "",
                 .is_built_in = text != NULL,
                 .problem = flexy_problem_defaults(),
                 .statics = flexy_static_defaults(),
                 .dynamics = flexy_dynamic_defaults(),
                 .algebra = document_take(&owner, 1, sizeof(algebra))};
    s->title = s->name;
    s->store = owner;
    s->algebra->owner = &s->store;
    size_t size = text ? strlen(text) : 0;
    s->text = text ? text : document_bytes(&s->store, file, &size);
    s->root = s->text ? document_parse(&s->store, file, s->text, size, FROM_FILE) : NULL;
    if (s->root && read_scene(s, changes ? changes : &(scene_changes){0}))
        return s;
    scene_free(s);
    return NULL;
}

scene *scene_built_in(const char *name, const scene_changes *changes) {
    suggestion best = {.typed = name};
    for (const built_in_scene *each = BUILT_IN_SCENES; each->name; each++) {
        if (strcmp(each->name, name) == 0)
            return scene_new(each->file, each->text, changes);
        suggest(&best, each->name);
    }
    complain("there is no file or built-in scene '%s'; the nearest built-in one is '%s', and the "
             "catalogue's cases are for `flexy verify`",
             name, best.nearest);
    return NULL;
}

scene *scene_open(const char *name, const scene_changes *changes) {
    struct stat file;
    const bool is_file = strpbrk(name, "/.") || (stat(name, &file) == 0 && !S_ISDIR(file.st_mode));
    return is_file ? scene_new(name, NULL, changes) : scene_built_in(name, changes);
}

void scene_free(scene *opened) {
    if (!opened)
        return;
    algebra_free(opened->algebra);
    if (opened->mesh)
        mesh_file_free(opened->mesh);
    document owner = opened->store; /* which holds the scene itself */
    document_free(&owner);
}

static const datum *part_of(const datum *whole, const char *key) {
    if (whole->kind != LIST)
        return member(whole, key);
    const datum *item = isdigit((unsigned char)*key) ? whole->first : NULL;
    for (long skipped = strtol(key, NULL, 10); item && skipped > 0; skipped--)
        item = item->next;
    return item;
}

bool scene_blame(const scene *opened, const flexy_error *error) {
    static const char ELEMENT[] = "body.mesh.";
    if (opened->mesh && strncmp(error->subject, ELEMENT, strlen(ELEMENT)) == 0)
        return fault((position){mesh_file_place(opened->mesh,
                                                strtoul(error->subject + strlen(ELEMENT), NULL, 10))
                                    .text},
                     "%s", error->message);
    flexy_error copy = *error;
    const datum *at = opened->root;
    char *rest = NULL;
    for (const char *key = strtok_r(copy.subject, ".", &rest); key && part_of(at, key);
         key = strtok_r(NULL, ".", &rest))
        at = part_of(at, key);
    return fault(at->at, "%s", error->message);
}

size_t scene_numbered_count(const scene *of) {
    size_t kinds = 0;
    while (kinds < MOST_NUMBERED && scene_analysis(of)->numbered[kinds].name)
        kinds++;
    return kinds * (size_t)of->mode_count;
}

const numbered_result *scene_numbered(const scene *of, size_t column, size_t *number) {
    const size_t place = column - of->column_count, each = (size_t)of->mode_count;
    *number = place % each + 1;
    return &scene_analysis(of)->numbered[place / each];
}

int scene_rows(const scene *opened) {
    return 1 + (opened->type == DYNAMIC  ? opened->dynamics.frames
                : opened->type == STATIC ? opened->statics.steps
                                         : 0);
}

double scene_time(const scene *opened, int row) {
    const double end = opened->type == DYNAMIC ? opened->dynamics.end : 1;
    return row == 0 ? 0 : end * row / (scene_rows(opened) - 1);
}
