#include "mesh/region.h"

#include "base/fail.h"
#include "mesh/incidence.h"

#include <stdio.h>
#include <stdlib.h>

void fx_list_add(fx_part_list *list, fx_part part) {
    if (list->count == list->room && !list->pool->failed) {
        fx_part *larger = FX_TAKE(list->pool, 4 * list->room + 16, fx_part);
        if (!larger)
            return;
        if (list->count > 0)
            memcpy(larger, list->parts, list->count * sizeof *larger);
        *list = (fx_part_list){list->pool, larger, list->count, 4 * list->room + 16};
    }
    if (list->count < list->room)
        list->parts[list->count++] = part;
}

static size_t key_of(const fx_part *part) {
    size_t key = fx_element_number(part) * 16 + part->corners;
    for (int a = 0; a < 3; a++)
        key = 3 * key + (isnan(part->at[a]) ? 2 : (size_t)part->at[a]);
    return key;
}

static int compare_parts(const void *a, const void *b) {
    return (key_of(a) > key_of(b)) - (key_of(a) < key_of(b));
}

static void add_elements(const fx_mesh *mesh, const fx_adjacency *around, const fx_part *side,
                         const bool *among, fx_part *room, fx_part_list *list) {
    size_t corners[8], kept = 0;
    const int count = fx_part_corners(side, corners);
    const size_t found = fx_find_parts(mesh, around, count, corners, SIZE_MAX, room);
    for (size_t k = 0; k < found; k++)
        if (!among || among[fx_element_number(&room[k])])
            room[kept++] = room[k];
    for (size_t k = 0; k < kept; k++) {
        room[k].share = 1.0 / (double)kept;
        fx_list_add(list, room[k]);
    }
}

fx_part_list fx_with_all_elements(const fx_mesh *mesh, fx_part_list sides, const bool *among) {
    fx_part_list all = {sides.pool};
    const fx_adjacency around = fx_elements_around(sides.pool, mesh);
    size_t most = 0;
    for (size_t node = 0; !sides.pool->failed && node < mesh->nodes; node++)
        most = around.start[node + 1] - around.start[node] > most
                   ? around.start[node + 1] - around.start[node]
                   : most;
    fx_part *room = FX_TAKE(sides.pool, most, fx_part);
    if (sides.pool->failed || sides.count == 0)
        return all;
    for (fx_part *side = sides.parts; side < sides.parts + sides.count; side++) {
        size_t corners[8];
        const int count = fx_part_corners(side, corners);
        fx_find_parts(mesh, &around, count, corners, 1, side); /* that of its first element */
    }
    qsort(sides.parts, sides.count, sizeof(fx_part), compare_parts);
    for (size_t k = 0; k < sides.count; k++)
        if (k == 0 || key_of(&sides.parts[k]) != key_of(&sides.parts[k - 1]))
            add_elements(mesh, &around, &sides.parts[k], among, room, &all);
    return all;
}

#define EACH_REGION(region, mesh)                                                                  \
    for (const fx_region *(region) = (mesh)->regions;                                              \
         (region) && (region) < (mesh)->regions + (mesh)->region_count; (region)++)

bool fx_has_region(const fx_mesh *mesh, const char *name) {
    bool any = false;
    EACH_REGION(region, mesh) {
        any |= region->name && strcmp(region->name, name) == 0;
    }
    return any;
}

/* A name comes before a number. */
typedef struct {
    const char *name;
    long number;
} label;

static label label_of(const fx_mesh *mesh, const char *text) {
    char *end;
    const long number = strtol(text, &end, 10);
    return *end || number == 0 || fx_has_region(mesh, text) ? (label){text} : (label){NULL, number};
}

static bool bears(const fx_region *region, label wanted) {
    return wanted.name ? region->name && strcmp(region->name, wanted.name) == 0
                       : region->number == wanted.number;
}

static flexy_status refuse_unknown(const fx_mesh *mesh, fx_place_request asked,
                                   flexy_error *error) {
    char known[200] = "";
    EACH_REGION(region, mesh) {
        char own[72];
        if (region->name)
            snprintf(own, sizeof own, ", %.60s,", region->name);
        else
            snprintf(own, sizeof own, ", %d,", region->number);
        const size_t used = strlen(known) - (*known != 0);
        if (!strstr(known, own) && !strstr(known, "...") && (region->name || region->number))
            snprintf(known + used, sizeof known - used, "%s",
                     used + strlen(own) + 8 < sizeof known ? own : ", ...,");
    }
    known[strlen(known) - (*known != 0)] = 0;
    return FX_INVALID(error, asked.subject, "there is no region '%.60s'; %s boundary%s",
                      asked.selection->region,
                      mesh->lattice                     ? "a mapped box has only"
                      : fx_has_region(mesh, "boundary") ? "the mesh has its own"
                                                        : "the mesh has",
                      known);
}

/* Gmsh numbers the groups of each dimension apart. Nobody holds or loads all the cells by number
 * when a face has that number too. */
static flexy_status choose_dim(const fx_mesh *mesh, fx_place_request asked, label wanted, int *dim,
                               flexy_error *error) {
    static const char *const KINDS[] = {"points", "curves", "surfaces", "volumes"};
    unsigned dims = 0;
    bool is_known = false;
    EACH_REGION(region, mesh) {
        is_known |= bears(region, wanted);
        dims |= bears(region, wanted) && region->count > 0 ? 1U << region->dim : 0;
    }
    if (!is_known)
        return refuse_unknown(mesh, asked, error);
    if (!dims)
        return FX_INVALID(error, asked.subject,
                          "the region '%.60s' holds nothing of the body: its nodes are not the "
                          "corners of any element's side",
                          asked.selection->region);
    const unsigned preferred =
        asked.wanted == FX_ANY_PARTS ? 0 : 1U << (mesh->dim - (asked.wanted == FX_FACETS));
    if (dims & preferred)
        dims = preferred;
    else if (!wanted.name && dims != 1U << mesh->dim && asked.use < FX_PROBED)
        dims &= ~(1U << mesh->dim);
    *dim = 31 - __builtin_clz(dims);
    if (!wanted.name && dims != 1U << *dim)
        return FX_INVALID(error, asked.subject,
                          "the number %ld is that of a group of %s and of a group of %s: give them "
                          "names, or different numbers",
                          wanted.number, KINDS[__builtin_ctz(dims)], KINDS[*dim]);
    return FLEXY_OK;
}

static void find_cells(const fx_mesh *mesh, fx_pool *pool, label wanted, fx_place *place) {
    bool *is_in = FX_TAKE(pool, mesh->elements, bool);
    size_t count = 0;
    EACH_REGION(region, mesh) {
        for (size_t k = is_in && region->dim == mesh->dim && bears(region, wanted) ? region->count
                                                                                   : 0;
             k-- > 0;) {
            count += !is_in[region->items[k]];
            is_in[region->items[k]] = true;
        }
    }
    *place = fx_whole_body(mesh);
    fx_part *parts = count < mesh->elements ? FX_TAKE(pool, count, fx_part) : NULL;
    if (!parts || !is_in)
        return;
    *place = (fx_place){mesh, mesh->dim, count, .parts = parts};
    for (size_t element = 0; element < mesh->elements; element++)
        if (is_in[element])
            *parts++ = fx_element_part(mesh, element);
}

flexy_status fx_find_region(const fx_mesh *mesh, fx_pool *pool, fx_place_request asked, int dim,
                            fx_place *place, flexy_error *error) {
    const label wanted = label_of(mesh, asked.selection->region);
    if (dim < 0)
        FX_TRY(choose_dim(mesh, asked, wanted, &dim, error));
    if (dim == mesh->dim) {
        find_cells(mesh, pool, wanted, place);
        return FLEXY_OK;
    }
    fx_part_list sides = {pool};
    EACH_REGION(region, mesh) {
        for (size_t item = region->dim == dim && bears(region, wanted) ? region->count : 0;
             item-- > 0;) {
            size_t corners[4] = {0};
            for (size_t c = 0; c < region->width; c++)
                corners[c] = (size_t)region->items[item * region->width + c];
            fx_part side;
            if (fx_find_parts(mesh, &mesh->around, (int)region->width, corners, 1, &side) > 0 &&
                fx_part_dim(&side) == dim)
                fx_list_add(&sides, side);
        }
    }
    const fx_part_list all = fx_with_all_elements(mesh, sides, NULL);
    *place = (fx_place){mesh, dim, all.count,
                        .parts = all.parts ? all.parts : FX_TAKE(pool, 1, fx_part)};
    return FLEXY_OK;
}
