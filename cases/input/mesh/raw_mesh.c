#include "cases/input/mesh/raw_mesh.h"

#include "reports/file.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void raw_mesh_free(raw_mesh *raw) {
    for (size_t k = 0; k < raw->list_count; k++) {
        free(raw->lists[k].nodes.items);
        free(raw->lists[k].origins.items);
    }
    for (size_t k = 0; k < raw->names.count; k++)
        free(((group_name *)raw->names.items)[k].name);
    free(raw->x.items);
    free(raw->groups.items);
    free(raw->names.items);
    free(raw->entities.items);
    free(raw->field.values.items);
    *raw = (raw_mesh){0};
}

bool raw_fault(const raw_mesh *raw, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return complain("%s: %s", raw->name, message);
}

void *in_large_pages(void *memory, size_t bytes) {
    const size_t before = (uintptr_t)memory % 4096;
    if (memory && bytes > 4 << 20)
        madvise((char *)memory - before, before + bytes, MADV_HUGEPAGE);
    return memory;
}

void *raw_extend(const raw_mesh *raw, vector *of, size_t count, size_t size) {
    if (count > of->room - of->count || !of->items) {
        const size_t room = of->count + count + of->count / 2 + 8;
        void *items = count < SIZE_MAX / 4 / size ? realloc(of->items, room * size) : NULL;
        if (!items) {
            raw_fault(raw, "not enough memory to read the mesh");
            return NULL;
        }
        *of = (vector){in_large_pages(items, room * size), of->count, room};
    }
    of->count += count;
    return (char *)of->items + (of->count - count) * size;
}

/* There are fewer kinds than MOST_LISTS. */
cell_list *raw_list(raw_mesh *raw, cell_kind kind) {
    cell_list *list = raw->lists;
    for (; list < raw->lists + raw->list_count; list++)
        if (list->kind.shape == kind.shape && list->kind.degree == kind.degree &&
            list->kind.order == kind.order && list->kind.is_incomplete == kind.is_incomplete)
            return list;
    raw->list_count++;
    *list = (cell_list){kind, cell_places(kind, NULL)};
    return list;
}

size_t *raw_add_cell(raw_mesh *raw, cell_list *list, cell_origin origin) {
    cell_origin *kept = raw_extend(raw, &list->origins, 1, sizeof origin);
    if (!kept)
        return NULL;
    *kept = origin;
    raw->cell_count++;
    return raw_extend(raw, &list->nodes, list->width, sizeof(size_t));
}

bool raw_add_run(raw_mesh *raw, vector *runs, int number, const cell_list *list, size_t first,
                 size_t count) {
    raw->member_count += count;
    if (raw->member_count > MOST_GROUPS_A_CELL * (raw->cell_count + 1000))
        return raw_fault(raw, "its elements are in more than %d groups each", MOST_GROUPS_A_CELL);
    const size_t index = (size_t)(list - raw->lists);
    group_run *run = runs->count ? (group_run *)runs->items + runs->count - 1 : NULL;
    if (run && run->number == number && run->list == index && run->first + run->count == first) {
        run->count += count;
        return true;
    }
    if ((run = raw_extend(raw, runs, 1, sizeof *run)))
        *run = (group_run){flexy_shape_dim(list->kind.shape), number, index, first, count};
    return run;
}

bool raw_add_name(raw_mesh *raw, int dim, int number, const char *name, size_t length) {
    group_name *entry = raw_extend(raw, &raw->names, 1, sizeof *entry);
    if (entry)
        *entry = (group_name){dim, number, strndup(name, length)};
    return entry && (entry->name || raw_fault(raw, "not enough memory to read the mesh"));
}

static int rank_of(const char *wanted, const char *name, int components) {
    if (wanted)
        return strcmp(wanted, name) == 0;
    char lower[128] = "";
    for (size_t k = 0; name[k] && k + 1 < sizeof lower; k++)
        lower[k] = (char)tolower((unsigned char)name[k]);
    if (components != 2 && components != 3)
        return 0;
    return strcmp(lower, "displacement") == 0 ? 3
           : strcmp(lower, "u") == 0          ? 2
                                              : strncmp(lower, "disp", 4) == 0;
}

bool raw_offer_field(raw_mesh *raw, const char *name, int components, bool continues) {
    const phrase quoted = phrase_of("'%.127s'", name);
    if (!strstr(raw->field.all.text, quoted.text))
        raw->field.all =
            phrase_of("%s%s%s", raw->field.all.text, *raw->field.all.text ? ", " : "", quoted.text);
    const int rank = rank_of(raw->request.field, name, components);
    const bool is_again = strncmp(name, raw->field.name, sizeof raw->field.name - 1) == 0;
    if (rank == 0 || (rank <= raw->field.rank && !is_again))
        return false;
    snprintf(raw->field.name, sizeof raw->field.name, "%s", name);
    raw->field.rank = rank;
    raw->field.components = components;
    if (!is_again || !continues || raw->field.values.count != raw->x.count) {
        raw->field.values.count = 0;
        double *values = raw_extend(raw, &raw->field.values, raw->x.count, sizeof(double[3]));
        for (size_t k = 0; values && k < 3 * raw->x.count; k++)
            values[k] = NAN;
    }
    return raw->field.values.count == raw->x.count;
}
