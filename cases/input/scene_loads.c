/* The blocks supports and loads. */
#include "cases/input/blocks.h"

#include <string.h>

static bool require_list(const datum *list) {
    if (!is_blank(list) && list->kind != LIST)
        return fault(list->at, "%s is a list: start each item with '- '", list->key);
    return !list || list->count <= MOST_ITEMS ||
           fault(list->at, "there are more %s than the limit of %d", list->key, MOST_ITEMS);
}

static bool is_normal(const datum *fix) {
    const datum *word = fix && fix->kind == LIST && fix->count == 1 ? fix->first : fix;
    return word && strcmp(word->text, "normal") == 0;
}

static bool read_support(scene *s, const datum *block, flexy_support *support) {
    if (!require_keys(block, "a support", KEYS("at", "fix", "move", "until", "during")))
        return false;
    const datum *at = required(block, "a support", "at"), *fix = member(block, "fix"),
                *until = member(block, "until");
    const bool is_roller = is_normal(fix), holds_all = !fix || is_roller;
    bool fixed[3] = {holds_all, holds_all, holds_all};
    if (!at || !read_place(s, at, &support->place, &support->selection) ||
        (!holds_all && !read_axes(s, fix, KEYS("x", "y", "z", "normal"), fixed)) ||
        !read_vector(s->algebra, member(block, "move"), SEES_ALL, &support->move) ||
        !read_constant(s->algebra, until, &support->until))
        return false;
    if (until && support->until < 0)
        return fault(until->at, "a support cannot be released at time %g", support->until);
    /* Released at the very start, it holds nothing; to the library, 0 would mean never. */
    const datum *stages = member(s->root, "analysis");
    const bool is_idle = until && support->until == 0 && !(stages && stages->kind == LIST);
    for (int i = 0; i < 3; i++)
        support->slides[i] = !fixed[i] || is_idle;
    if (is_roller && !support->slides[0])
        own_selection(s, &support->selection)->is_roller = true;
    return true;
}

bool read_supports(scene *s) {
    const datum *list = member(s->root, "supports");
    if (!require_list(list))
        return false;
    flexy_support *supports = document_take(&s->store, list ? list->count : 0, sizeof *supports);
    s->problem.supports = supports;
    EACH_MEMBER(item, list) {
        if (!read_support(s, item, &supports[s->problem.support_count++]))
            return false;
    }
    return true;
}

typedef struct {
    const char *key;
    flexy_load_kind kind;
    bool needs_place;
} load_word;

static const load_word LOADS[] = {{"gravity", FLEXY_GRAVITY},
                                  {"body_force", FLEXY_BODY_FORCE},
                                  {"force", FLEXY_FORCE, true},
                                  {"traction", FLEXY_TRACTION, true},
                                  {"pressure", FLEXY_PRESSURE, true},
                                  {"wind", FLEXY_WIND},
                                  {"floor", FLEXY_FLOOR},
                                  {"spin", FLEXY_SPIN},
                                  {0}};

static const load_word *kind_of_load(const datum *block) {
    const load_word *found = NULL;
    for (const load_word *each = LOADS; each->key; each++) {
        const datum *v = member(block, each->key);
        if (v && found) {
            fault(v->key_at, "a load is of one kind: give '%s' and '%s' an item each", found->key,
                  each->key);
            return NULL;
        }
        found = v ? each : found;
    }
    if (!found)
        fault(block->at, "a load needs one of gravity, body_force, force, traction, pressure, "
                         "wind, floor and spin");
    return found;
}

static bool read_follow(const datum *follow, flexy_load *load) {
    static const char *const answers[] = {"false", "true", "False", "True", "FALSE",
                                          "TRUE",  "no",   "yes",   NULL};
    if (!follow)
        return true;
    if (load->kind != FLEXY_PRESSURE)
        return fault(follow->key_at, "'follow' goes only with a pressure");
    for (int i = 0; answers[i]; i++) {
        if (strcmp(follow->text, answers[i]) == 0) {
            load->kind = i % 2 ? FLEXY_FOLLOWING_PRESSURE : FLEXY_PRESSURE;
            return true;
        }
    }
    return fault(follow->at, "'follow' must be true or false");
}

/* By the number of directions that the load is spread along. */
static const int USUAL_RESOLUTION[] = {1, 10000, 250, 40},
                 MOST_RESOLUTION[] = {1, 10000000, 5000, 300};

/* A region or a formula may have any dimension, and then counts as having the most. */
static int directions_of(const flexy_load *load, int dim) {
    if (load->kind != FLEXY_FORCE)
        return load->kind == FLEXY_GRAVITY || load->kind == FLEXY_BODY_FORCE ? dim : dim - 1;
    const flexy_selection *selection = load->selection;
    for (int a = 0; a < 3; a++) {
        dim -= load->place.pinned[a];
        for (int k = 0; selection && k < 2; k++) {
            const flexy_range range = k ? selection->box[a] : selection->rest[a];
            dim -= range.is_set && range.low == range.high;
        }
    }
    return dim > 0 ? dim : 0;
}

static bool read_resolution(scene *s, const datum *v, flexy_load *load) {
    const int directions = directions_of(load, s->problem.body.dim);
    int resolution = USUAL_RESOLUTION[directions];
    if (!read_whole(s->algebra, v, &resolution))
        return false;
    if (resolution < 1 || resolution > MOST_RESOLUTION[directions])
        return fault(v->at, "the resolution of this load must be from 1 to %d, not %d",
                     MOST_RESOLUTION[directions], resolution);
    own_selection(s, &load->selection)->resolution = varies_in_space(&load->value) ? resolution : 0;
    return true;
}

/* In 2D it is one number, about z. */
static bool read_spin(scene *s, const datum *v, flexy_field *spin) {
    if (s->problem.body.dim == 3)
        return read_vector(s->algebra, v, SEES_ALL, spin);
    return read_components(s->algebra, (const datum *const[3]){NULL, NULL, v}, SEES_ALL, spin);
}

static bool read_load(scene *s, const datum *block, flexy_load *load) {
    if (!require_keys(block, "a load",
                      KEYS("at", "gravity", "body_force", "force", "traction", "pressure", "follow",
                           "wind", "floor", "spin", "resolution", "during")))
        return false;
    const load_word *word = kind_of_load(block);
    if (!word || (word->needs_place && !required(block, "this load", "at")))
        return false;
    load->kind = word->kind;
    const datum *v = member(block, word->key);
    if (!read_place(s, member(block, "at"), &load->place, &load->selection) ||
        !read_follow(member(block, "follow"), load))
        return false;
    const datum *resolution = member(block, "resolution");
    if (word->kind == FLEXY_SPIN)
        return resolution ? fault(resolution->key_at, "a spin takes no 'resolution'")
                          : read_spin(s, v, &load->value) &&
                                (!varies_in_space(&load->value) ||
                                 fault(v->at, "a spin must be the same everywhere"));
    if (word->kind != FLEXY_FLOOR)
        return (word->kind == FLEXY_PRESSURE ? read_scalar : read_vector)(s->algebra, v, SEES_ALL,
                                                                          &load->value) &&
               read_resolution(s, resolution, load);
    if (resolution)
        return fault(resolution->key_at, "a floor acts at the nodes, and takes no 'resolution'");
    const datum *const parts[3] = {member(v, "height"), member(v, "friction")};
    return require_keys(v, "floor", KEYS("height", "friction")) &&
           read_components(s->algebra, parts, SEES_ALL, &load->value);
}

bool read_loads(scene *s) {
    const datum *list = member(s->root, "loads");
    if (!require_list(list))
        return false;
    flexy_load *loads = document_take(&s->store, list ? list->count : 0, sizeof *loads);
    s->problem.loads = loads;
    EACH_MEMBER(item, list) {
        if (!read_load(s, item, &loads[s->problem.load_count++]))
            return false;
    }
    return true;
}
