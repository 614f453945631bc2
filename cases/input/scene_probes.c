/* The blocks probes and expect. */
#include "cases/input/blocks.h"
#include "cases/input/suggest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 6, LONGEST_NAME = 200 };

typedef struct {
    const char *suffix;
    int component;
    bool in_plane;
} column_word;

static const column_word VECTOR[] = {{"x", 0, true}, {"y", 1, true}, {"z", 2}, {0}};
static const column_word AXIAL[] = {{"x", 0}, {"y", 1}, {"z", 2, true}, {0}};
static const column_word TENSOR[] = {{"xx", 0, true}, {"yy", 4, true}, {"zz", 8}, {"yz", 5},
                                     {"xz", 2},       {"xy", 1, true}, {0}};
static const column_word ENERGY[] = {{"kinetic", 0, true}, {"elastic", 1, true}, {0}};

static const column_word VALUE[] = {{"value", 0, true}, {0}};

static const char *const QUANTITY_NAMES[] = {
    "displacement", "position", "velocity",         "stress", "strain",    "reaction",
    "centre",       "momentum", "angular_momentum", "energy", "von_mises", NULL};

static const struct {
    flexy_quantity quantity;
    const column_word *columns;
    bool has_place;
} QUANTITIES[] = {{FLEXY_DISPLACEMENT, VECTOR, true},
                  {FLEXY_POSITION, VECTOR, true},
                  {FLEXY_VELOCITY, VECTOR, true},
                  {FLEXY_STRESS, TENSOR, true},
                  {FLEXY_STRAIN, TENSOR, true},
                  {FLEXY_REACTION, VECTOR, true},
                  {FLEXY_CENTRE, VECTOR},
                  {FLEXY_MOMENTUM, VECTOR},
                  {FLEXY_ANGULAR_MOMENTUM, AXIAL},
                  {FLEXY_ENERGY, ENERGY},
                  {FLEXY_VON_MISES, VALUE, true}};

static bool read_probe(scene *s, const datum *block, probe *p) {
    if (!*block->key || strlen(block->key) > LONGEST_NAME)
        return fault(block->key_at, "a probe's name must have 1 to %d bytes", LONGEST_NAME);
    if (!require_keys(block, "a probe", KEYS("quantity", "at")))
        return false;
    const datum *quantity = required(block, "a probe", "quantity"), *at = member(block, "at");
    const int q = quantity ? read_word(quantity, QUANTITY_NAMES) : -1;
    if (q < 0 || (QUANTITIES[q].has_place && !required(block, "this probe", "at")))
        return false;
    if (at && !QUANTITIES[q].has_place)
        return fault(at->key_at, "%s is the whole body's, and takes no 'at'", QUANTITY_NAMES[q]);
    *p = (probe){block->key, QUANTITY_NAMES[q], QUANTITIES[q].quantity,
                 .first_column = s->column_count, .written = block};
    for (const column_word *word = QUANTITIES[q].columns; word->suffix; word++) {
        if (s->problem.body.dim == 2 && !word->in_plane)
            continue;
        const size_t size = strlen(p->name) + strlen(word->suffix) + 2;
        char *name = document_take(&s->store, size, 1);
        snprintf(name, size, "%s.%s", p->name, word->suffix);
        s->columns[s->column_count++] = (probe_column){name, word->component};
        p->columns++;
    }
    return read_place(s, at, &p->place, &p->selection);
}

static bool require_named(const datum *block, const char *example) {
    if (!is_blank(block) && block->kind != BLOCK)
        return fault(block->at, "%s are given by name, as in '%s'", block->key, example);
    return !block || block->count <= MOST_ITEMS ||
           fault(block->at, "there are more than the limit of %d", MOST_ITEMS);
}

bool read_probes(scene *s) {
    const datum *block = member(s->root, "probes");
    if (!require_named(block, "tip: {at: {u: 1}, quantity: displacement}"))
        return false;
    s->probes = document_take(&s->store, block ? block->count : 0, sizeof *s->probes);
    s->columns =
        document_take(&s->store, block ? MOST_COLUMNS * block->count : 0, sizeof *s->columns);
    EACH_MEMBER(item, block) {
        if (!read_probe(s, item, &s->probes[s->probe_count++]))
            return false;
    }
    return true;
}

static bool find_column(const scene *s, const datum *entry, expectation *e) {
    static const char FREQUENCY[] = "frequency.";
    e->name = entry->key;
    suggestion best = {.typed = e->name};
    for (e->column = 0; e->column < s->column_count; e->column++)
        if (strcmp(s->columns[e->column].name, e->name) == 0)
            return true;
    if (strncmp(e->name, FREQUENCY, strlen(FREQUENCY)) == 0) {
        char *end;
        const long mode = strtol(e->name + strlen(FREQUENCY), &end, 10);
        e->column += (size_t)mode - 1;
        if (s->type != MODES)
            return fault(entry->key_at, "a frequency needs an analysis of type: modes");
        return (!*end && mode >= 1 && mode <= s->mode_count) ||
               fault(entry->key_at, "the modes are frequency.1 to frequency.%d", s->mode_count);
    }
    for (size_t c = 0; c < s->column_count; c++)
        suggest(&best, s->columns[c].name);
    if (s->type == MODES)
        suggest(&best, "frequency.1");
    return best.nearest ? fault(entry->key_at, "there is no column '%.60s'; the nearest is '%s'",
                                e->name, best.nearest)
                        : fault(entry->key_at,
                                "there is no column '%.60s': the scene has no probes", e->name);
}

/* Six digits are enough to name a time such as a third. */
static bool read_time(scene *s, const datum *time, expectation *e) {
    const int last = scene_rows(s) - 1;
    const double end = e->time = scene_time(s, last);
    if (!read_constant(s->algebra, time, &e->time))
        return false;
    e->row = last == 0 ? 0 : (int)fmin(fmax(round(e->time / end * last), 0), last);
    const double reported = scene_time(s, e->row);
    if (time && fabs(e->time - reported) > 1e-6 * end)
        return fault(time->at, "time %g is not one that is reported; the nearest is %.15g", e->time,
                     reported);
    e->time = reported;
    return true;
}

static bool read_expectation(scene *s, const datum *block, expectation *e) {
    if (!require_keys(block, "an expectation", KEYS("value", "rtol", "atol", "source", "time")))
        return false;
    const datum *number = required(block, "an expectation", "value"),
                *source = member(block, "source");
    const datum *rtol = member(block, "rtol"), *atol = member(block, "atol");
    double relative = 0, absolute = 0;
    if (!number || !read_constant(s->algebra, number, &e->value) ||
        !read_constant(s->algebra, rtol, &relative) || !read_constant(s->algebra, atol, &absolute))
        return false;
    if (!rtol && !atol)
        return fault(block->at, "an expectation needs 'rtol' or 'atol'");
    if (relative < 0 || absolute < 0)
        return fault(block->at, "a tolerance cannot be negative");
    if (source && source->kind != SCALAR)
        return fault(source->at, "the source must be text: put it in quotes");
    e->margin = fmax(relative * fabs(e->value), absolute);
    e->source = is_blank(source) ? "no source is given" : source->text;
    return read_time(s, member(block, "time"), e);
}

bool read_expectations(scene *s) {
    const datum *block = member(s->root, "expect");
    if (!require_named(block, "tip.y: {value: 1, rtol: 1e-3}"))
        return false;
    s->expectations = document_take(&s->store, MOST_ITEMS, sizeof *s->expectations);
    EACH_MEMBER(entry, block) {
        /* A list holds a column's values at several times. */
        for (const datum *item = entry->kind == LIST ? entry->first : entry; item;
             item = entry->kind == LIST ? item->next : NULL) {
            if (s->expectation_count == MOST_ITEMS)
                return fault(item->at, "there are more than the limit of %d", MOST_ITEMS);
            expectation *e = &s->expectations[s->expectation_count++];
            if (!find_column(s, entry, e) || !read_expectation(s, item, e))
                return false;
        }
    }
    return true;
}
