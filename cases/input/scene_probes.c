/* The block probes. */
#include "cases/input/blocks.h"
#include "cases/input/quantity.h"

#include <stdio.h>
#include <string.h>

/* The spare columns are for the errors against an exact field. */
enum { MOST_COLUMNS = 6, SPARE_COLUMNS = 8, LONGEST_NAME = 200 };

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
static const column_word ENERGY_SUMS[] = {{"potential", 3, true}, {"total", 4, true}, {0}};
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

static void add_columns(scene *s, probe *p, const column_word *words) {
    p->first_column = s->column_count;
    p->columns = 0;
    for (const column_word *word = words; word->suffix; word++) {
        if (s->problem.body.dim == 2 && !word->in_plane)
            continue;
        const size_t size = strlen(p->name) + strlen(word->suffix) + 2;
        char *name = document_take(&s->store, size, 1);
        snprintf(name, size, "%s.%s", p->name, word->suffix);
        s->columns[s->column_count++] = (probe_column){name, word->component};
        p->columns++;
    }
}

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
    *p = (probe){block->key, QUANTITY_NAMES[q], QUANTITIES[q].quantity, .written = block};
    add_columns(s, p, QUANTITIES[q].columns);
    return read_place(s, at, &p->place, &p->selection);
}

bool require_named(const datum *block, const char *example) {
    if (!is_blank(block) && block->kind != BLOCK)
        return fault(block->at, "%s are given by name, as in '%s'", block->key, example);
    return !block || block->count <= MOST_ITEMS ||
           fault(block->at, "there are more than the limit of %d", MOST_ITEMS);
}

bool read_probes(scene *s) {
    const datum *block = member(s->root, "probes");
    if (!require_named(block, "tip: {at: {u: 1}, quantity: displacement}"))
        return false;
    const size_t count = block ? block->count : 0;
    s->probes = document_take(&s->store, 2 * count, sizeof *s->probes);
    s->columns = document_take(&s->store, MOST_COLUMNS * count + SPARE_COLUMNS, sizeof *s->columns);
    EACH_MEMBER(item, block) {
        if (!read_probe(s, item, &s->probes[s->probe_count++]))
            return false;
    }
    /* These came after release 0.1.0, whose columns keep their places. */
    for (size_t p = 0; p < count; p++) {
        if (s->probes[p].quantity == FLEXY_ENERGY) {
            s->probes[s->probe_count] = s->probes[p];
            add_columns(s, &s->probes[s->probe_count++], ENERGY_SUMS);
        }
    }
    return true;
}

const probe *probe_of_column(const scene *of, size_t column) {
    for (const probe *p = of->probes; p < of->probes + of->probe_count; p++)
        if (column >= p->first_column && column < p->first_column + p->columns)
            return p;
    return NULL;
}

bool is_continuation(const scene *of, const probe *p) {
    return p->quantity == FLEXY_ENERGY && of->columns[p->first_column].component > 0;
}
