/* From the cells that a file lists to the blocks of a body. */
#include "cases/input/mesh/storage.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static bool is_body(const mesh_file *mesh, const cell_list *list) {
    return list->origins.count > 0 && flexy_shape_dim(list->kind.shape) == mesh->dim;
}

static void *zeroed(const raw_mesh *raw, size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items)
        raw_fault(raw, "not enough memory to read the mesh");
    return in_large_pages(items, count * size);
}

static bool find_dimension(mesh_file *mesh, const raw_mesh *raw) {
    for (const cell_list *list = raw->lists; list < raw->lists + raw->list_count; list++)
        if (list->origins.count > 0 && flexy_shape_dim(list->kind.shape) > mesh->dim)
            mesh->dim = flexy_shape_dim(list->kind.shape);
    return mesh->dim >= 2 ||
           raw_fault(raw, "it has no triangles, quadrilaterals, tetrahedra or hexahedra. %s",
                     raw->style == BY_POSITION ? "Does it define a surface or a volume?"
                     : raw->style == BY_TAG
                         ? "Those make the body"
                         : "Gmsh saves only the physical groups, if there are any: give the body a "
                           "Physical Surface or Volume, and mesh with -2 or -3");
}

/* Gmsh would have saved only the cells that are in a group. */
static void drop_ungrouped(const mesh_file *mesh, const raw_mesh *raw, size_t *const *element_of) {
    const group_run *runs = raw->groups.items;
    bool has_begun = false;
    for (size_t r = 0; r < raw->groups.count; r++) {
        if (runs[r].dim != mesh->dim)
            continue;
        for (size_t k = 0; !has_begun && k < raw->list_count; k++)
            if (element_of[k])
                memset(element_of[k], 0xFF, raw->lists[k].origins.count * sizeof(size_t));
        has_begun = true;
        memset(element_of[runs[r].list] + runs[r].first, 0, runs[r].count * sizeof(size_t));
    }
}

/* The same in any order of the corners. */
static uint64_t hash_of(const size_t *nodes, size_t corners) {
    uint64_t sum = 0;
    for (size_t c = 0; c < corners; c++) {
        const uint64_t mixed = (nodes[c] + 1) * 0x9E3779B97F4A7C15U;
        sum += (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U;
    }
    return sum;
}

static bool holds_all(const size_t *one, const size_t *other, size_t count) {
    size_t found = 0;
    for (size_t a = 0; a < count; a++) {
        bool is_there = false;
        for (size_t b = 0; b < count; b++)
            is_there |= one[b] == other[a];
        found += is_there;
    }
    return found == count;
}

/* Numbers the list's cells from `first`, and keeps one of those that have the same nodes: MSH 2.2
 * repeats an element for each of its groups. */
static bool number_cells(const raw_mesh *raw, cell_list *list, size_t first, size_t *element_of) {
    const size_t width = list->width, count = list->origins.count, slots = 2 * count;
    if (slots > UINT32_MAX)
        return raw_fault(raw, "it has more than 2^31 elements");
    struct {
        uint32_t hash, after; /* one more than the cell kept */
    } *table = zeroed(raw, slots, sizeof *table);
    if (!table)
        return false;
    size_t *nodes = list->nodes.items, kept = 0;
    cell_origin *origins = list->origins.items;
    const size_t corners = cell_corners(list->kind.shape);
    for (size_t cell = 0; cell < count; cell++) {
        if (element_of[cell] == NO_ELEMENT)
            continue;
        const size_t *own = nodes + cell * width;
        if (cell + 16 < count)
            __builtin_prefetch(table + ((hash_of(own + 16 * width, corners) >> 32) * slots >> 32));
        const uint64_t hash = hash_of(own, corners);
        size_t slot = (hash >> 32) * slots >> 32;
        while (table[slot].after &&
               !(table[slot].hash == (uint32_t)hash &&
                 holds_all(nodes + (table[slot].after - 1) * width, own, width)))
            slot = (slot + 1) % slots;
        if (!table[slot].after) {
            memmove(nodes + kept * width, own, width * sizeof *nodes);
            origins[kept] = origins[cell];
            table[slot].hash = (uint32_t)hash;
            table[slot].after = (uint32_t)++kept;
        }
        element_of[cell] = first + table[slot].after - 1;
    }
    free(table);
    list->origins.count = kept;
    list->nodes.count = kept * width;
    return true;
}

static bool require_plane(const raw_mesh *raw, const bool *is_used) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    const double *x = raw->x.items;
    for (size_t k = 0; k < 3 * raw->x.count; k++)
        if (is_used[k / 3]) {
            low[k % 3] = fmin(low[k % 3], x[k]);
            high[k % 3] = fmax(high[k % 3], x[k]);
        }
    const double slack = 1e-8 * hypot(high[0] - low[0], high[1] - low[1]) + 1e-14 * fabs(high[2]);
    return high[2] - low[2] <= slack ||
           raw_fault(
               raw,
               "this is a surface mesh in space: z runs from %g to %g, and it has no "
               "tetrahedra or hexahedra. A 2D mesh must lie in a plane z = constant, and "
               "Flexy has no shells.%s",
               low[2], high[2],
               raw->style == BY_TAG ? "" : " For a solid, define a Physical Volume and mesh in 3D");
}

static bool require_field(const mesh_file *mesh, const raw_mesh *raw, const bool *is_used) {
    const char *all = raw->field.all.text, *wanted = raw->request.field;
    if (raw->field.rank == 0)
        return raw_fault(raw, "it has no field '%s' at its points; it has %s%s",
                         wanted ? wanted : "displacement", *all ? all : "none",
                         *all ? ". Name the displacement with --field" : "");
    if (raw->field.components < mesh->dim || raw->field.components > 3)
        return raw_fault(raw, "the field '%s' has %d component%s, so it is no displacement in %dD",
                         raw->field.name, raw->field.components,
                         raw->field.components == 1 ? "" : "s", mesh->dim);
    if (raw->field.values.count != raw->x.count)
        return false;
    const double *values = raw->field.values.items, *x = raw->x.items;
    for (size_t n = 0; n < raw->x.count; n++)
        for (size_t i = 0; is_used[n] && i < (size_t)mesh->dim; i++)
            if (!isfinite(values[3 * n + i]))
                return raw_fault(raw, "the field '%s' is missing or not finite at (%g, %g, %g)",
                                 raw->field.name, x[3 * n], x[3 * n + 1], x[3 * n + 2]);
    return true;
}

static bool check_nodes(mesh_file *mesh, const raw_mesh *raw) {
    bool *is_used = zeroed(raw, raw->x.count, sizeof *is_used);
    if (!is_used)
        return false;
    for (const cell_list *list = raw->lists; list < raw->lists + raw->list_count; list++)
        for (size_t k = 0, end = is_body(mesh, list) ? list->nodes.count : 0; k < end; k++)
            is_used[((size_t *)list->nodes.items)[k]] = true;
    for (size_t n = 0; n < raw->x.count; n++)
        mesh->given_nodes += is_used[n];
    const bool good = (mesh->dim == 3 || require_plane(raw, is_used)) &&
                      (!raw->request.wants_field || require_field(mesh, raw, is_used));
    free(is_used);
    return good;
}

/* Appends, for each cell, a weighted sum of its nodes' triples. */
static bool interpolate(const raw_mesh *raw, const cell_list *list, const double *weight,
                        vector *triples) {
    double *made = raw_extend(raw, triples, list->origins.count, sizeof(double[3]));
    const double *given = triples->items;
    const size_t *nodes = list->nodes.items;
    for (size_t k = 0; made && k < 3 * list->origins.count; k++) {
        const size_t *own = nodes + k / 3 * list->width;
        const double base = given[3 * own[0] + k % 3];
        double sum = 0;
        for (size_t n = 1; n < list->width; n++)
            sum += weight[n] * (given[3 * own[n] + k % 3] - base);
        made[k] = base + sum;
    }
    return made;
}

/* Puts the nodes in a block's order, and makes those that an incomplete element lacks. */
static bool reorder(raw_mesh *raw, cell_list *list) {
    const cell_kind kind = list->kind;
    const size_t width = cell_places((cell_kind){kind.shape, kind.degree}, NULL),
                 count = list->origins.count;
    size_t place[FLEXY_MAX_NODES], made[FLEXY_MAX_NODES] = {0}, row[FLEXY_MAX_NODES];
    bool is_given[FLEXY_MAX_NODES] = {0};
    cell_places(kind, place);
    for (size_t n = 0; n < list->width; n++)
        is_given[place[n]] = true;
    for (size_t k = 0; k < width; k++) {
        if (is_given[k])
            continue;
        double weight[FLEXY_MAX_NODES];
        cell_completion(kind, k, weight);
        made[k] = raw->x.count;
        if (!interpolate(raw, list, weight, &raw->x) ||
            (raw->request.wants_field && !interpolate(raw, list, weight, &raw->field.values)))
            return false;
    }
    if (!raw_extend(raw, &list->nodes, count * (width - list->width), sizeof(size_t)))
        return false;
    size_t *nodes = list->nodes.items;
    for (size_t cell = count; cell-- > 0;) {
        for (size_t k = 0; kind.is_incomplete && k < width; k++)
            row[k] = made[k] + cell;
        for (size_t n = 0; n < list->width; n++)
            row[place[n]] = nodes[cell * list->width + n];
        memcpy(nodes + cell * width, row, width * sizeof *row);
    }
    list->width = width;
    return true;
}

static bool build_blocks(mesh_file *mesh, raw_mesh *raw) {
    for (cell_list *list = raw->lists; list < raw->lists + raw->list_count; list++) {
        if (!is_body(mesh, list))
            continue;
        if (!reorder(raw, list))
            return false;
        mesh->storage->origins[mesh->arrays.block_count] = list->origins.items;
        mesh->storage->blocks[mesh->arrays.block_count++] = (flexy_block){
            list->kind.shape, list->kind.degree, list->origins.count, list->nodes.items};
    }
    mesh->arrays.blocks = mesh->storage->blocks;
    return true;
}

/* Leaves dim values a node. */
static const double *packed(vector *triples, int dim, double scale) {
    double *values = triples->items;
    for (size_t n = 0; n < triples->count; n++)
        for (size_t i = 0; i < (size_t)dim; i++)
            values[(size_t)dim * n + i] = scale * values[3 * n + i];
    return values;
}

static bool build(mesh_file *mesh, raw_mesh *raw, size_t **element_of) {
    if (!find_dimension(mesh, raw))
        return false;
    for (size_t k = 0; k < raw->list_count; k++)
        if (is_body(mesh, &raw->lists[k]) &&
            !(element_of[k] = zeroed(raw, raw->lists[k].origins.count, sizeof(size_t))))
            return false;
    if (raw->drops_ungrouped)
        drop_ungrouped(mesh, raw, element_of);
    for (size_t k = 0, first = 0; k < raw->list_count; k++) {
        if (element_of[k] && !number_cells(raw, &raw->lists[k], first, element_of[k]))
            return false;
        first += element_of[k] ? raw->lists[k].origins.count : 0;
    }
    if (!check_nodes(mesh, raw) || !build_blocks(mesh, raw) || !build_regions(mesh, element_of))
        return false;
    const double scale = raw->request.scale != 0 ? raw->request.scale : 1;
    mesh->arrays.node_count = raw->x.count;
    mesh->arrays.rest = packed(&raw->x, mesh->dim, scale);
    mesh->field = packed(&raw->field.values, mesh->dim, scale);
    mesh->field_name = raw->request.wants_field ? raw->field.name : NULL;
    return true;
}

mesh_file *raw_mesh_finish(raw_mesh *raw) {
    mesh_file *mesh = calloc(1, sizeof *mesh);
    if (!mesh || !(mesh->storage = calloc(1, sizeof *mesh->storage)) ||
        !(mesh->name = strdup(raw->name))) {
        raw_fault(raw, "not enough memory to read the mesh");
        raw_mesh_free(raw);
        mesh_file_free(mesh);
        return NULL;
    }
    mesh->storage->raw = *raw;
    *raw = (raw_mesh){0};
    size_t *element_of[MOST_LISTS] = {0};
    const bool built = build(mesh, &mesh->storage->raw, element_of);
    for (size_t k = 0; k < MOST_LISTS; k++)
        free(element_of[k]);
    if (built)
        return mesh;
    mesh_file_free(mesh);
    return NULL;
}

void mesh_file_free(mesh_file *mesh) {
    if (!mesh)
        return;
    if (mesh->storage) {
        raw_mesh_free(&mesh->storage->raw);
        free(mesh->storage->regions.items);
        free(mesh->storage->members.items);
    }
    free(mesh->storage);
    free((char *)mesh->name);
    free(mesh);
}
