/* From a file's groups to the library's regions. */
#include "cases/input/mesh/storage.h"

#include <stdlib.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_run(const void *a, const void *b) {
    const group_run *p = a, *q = b;
    return p->dim != q->dim         ? COMPARE(p->dim, q->dim)
           : p->number != q->number ? COMPARE(p->number, q->number)
           : p->list != q->list     ? COMPARE(p->list, q->list)
                                    : COMPARE(p->first, q->first);
}

static int by_group(const void *a, const void *b) {
    const group_name *p = a, *q = b;
    return p->dim != q->dim ? COMPARE(p->dim, q->dim) : COMPARE(p->number, q->number);
}

static const char *name_of(const raw_mesh *raw, const group_run *run) {
    const group_name *found = raw->names.count
                                  ? bsearch(&(group_name){run->dim, run->number}, raw->names.items,
                                            raw->names.count, sizeof *found, by_group)
                                  : NULL;
    return found ? found->name : NULL;
}

/* `last_region` has, for each element, one more than the last region that took it. */
static bool add_members(struct mesh_storage *store, const group_run *run, const size_t *element_of,
                        size_t *last_region) {
    const cell_list *list = &store->raw.lists[run->list];
    const size_t each = element_of ? 1 : cell_corners(list->kind.shape);
    size_t *member = raw_extend(&store->raw, &store->members, run->count * each, sizeof *member);
    if (!member)
        return false;
    size_t added = 0;
    for (size_t cell = run->first; cell < run->first + run->count; cell++) {
        if (!element_of) {
            memcpy(member + each * added++, (size_t *)list->nodes.items + cell * list->width,
                   each * sizeof *member);
        } else if (element_of[cell] != NO_ELEMENT &&
                   last_region[element_of[cell]] != store->regions.count) {
            last_region[element_of[cell]] = store->regions.count;
            member[added++] = element_of[cell];
        }
    }
    store->members.count -= (run->count - added) * each;
    ((flexy_region *)store->regions.items)[store->regions.count - 1].items.count += added;
    return true;
}

/* An entry for each group and list. */
static bool add_regions(struct mesh_storage *store, const vector *sorted, size_t *const *element_of,
                        size_t *last_region) {
    const raw_mesh *raw = &store->raw;
    const group_run *runs = sorted->items;
    for (size_t r = 0; r < sorted->count; r++) {
        const group_run *run = &runs[r];
        if (r == 0 || run->number != run[-1].number || run->list != run[-1].list) {
            flexy_region *region = raw_extend(raw, &store->regions, 1, sizeof *region);
            if (!region)
                return false;
            *region = (flexy_region){.name = name_of(raw, run),
                                     .number = run->number > 0 ? run->number : 0,
                                     .items = {raw->lists[run->list].kind.shape, 1}};
        }
        if (!add_members(store, run, element_of[run->list], last_region))
            return false;
    }
    return true;
}

bool build_regions(mesh_file *mesh, size_t *const *element_of) {
    struct mesh_storage *store = mesh->storage;
    raw_mesh *raw = &store->raw;
    const vector *runs = raw->groups.count || raw->names.count ? &raw->groups : &raw->entities;
    if (runs->count == 0)
        return true;
    qsort(runs->items, runs->count, sizeof(group_run), by_run);
    if (raw->names.count)
        qsort(raw->names.items, raw->names.count, sizeof(group_name), by_group);
    size_t *last_region = calloc(raw->cell_count, sizeof *last_region);
    const bool added = last_region ? add_regions(store, runs, element_of, last_region)
                                   : raw_fault(raw, "not enough memory to read the mesh");
    free(last_region);
    /* The members have stopped moving, so they can be pointed at. */
    flexy_region *regions = store->regions.items;
    const size_t *member = store->members.items;
    for (size_t r = 0; added && r < store->regions.count; r++) {
        flexy_block *items = &regions[r].items;
        const bool is_of_elements = flexy_shape_dim(items->shape) == mesh->dim;
        *(is_of_elements ? &regions[r].elements : &items->nodes) = member;
        member += items->count * (is_of_elements ? 1 : cell_corners(items->shape));
        if (items->count > 0)
            regions[mesh->arrays.region_count++] = regions[r];
    }
    mesh->arrays.regions = regions;
    return added;
}
