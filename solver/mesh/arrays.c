#include "mesh/arrays.h"

#include "base/fail.h"
#include "mesh/incidence.h"
#include "mesh/nodal_rule.h"

#include <stdint.h>

#define REFUSE(...) FX_INVALID(error, "body.mesh", __VA_ARGS__)

static flexy_status copy_block(fx_mesh *mesh, fx_pool *pool, const flexy_block *given,
                               size_t number, int degree, flexy_error *error) {
    const flexy_shape shape = mesh->dim == 2 ? FLEXY_QUADRILATERAL : FLEXY_HEXAHEDRON;
    FX_TRY(FX_REQUIRE_UNUSED(given, "body.mesh", error));
    if (given->shape != shape || given->count == 0 || !given->nodes)
        return REFUSE("block %zu must hold %s", number,
                      mesh->dim == 2 ? "quadrilaterals" : "hexahedra");
    if (given->degree != degree)
        return REFUSE("block %zu is of degree %d, but the method is of degree %d", number,
                      given->degree, degree);
    if (given->count > FX_MOST_NODES - mesh->elements)
        return REFUSE("there may be at most %d elements", FX_MOST_NODES);
    fx_block *block = &mesh->blocks[number];
    *block = fx_block_make(pool, shape, degree, given->count);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the mesh");
    block->first = mesh->elements;
    mesh->elements += block->count;
    const size_t *node = given->nodes;
    for (size_t element = 0; element < block->count; element++) {
        for (size_t n = 0; n < block->nodes; n++, node++) {
            if (*node >= mesh->nodes)
                return REFUSE("element %zu has node %zu, but there are only %zu nodes",
                              block->first + element, *node, mesh->nodes);
            *fx_block_entry(block, element, n) = (int)*node * mesh->dim;
        }
    }
    return FLEXY_OK;
}

static flexy_status check_nodes(const fx_mesh *mesh, const fx_adjacency *elements,
                                flexy_error *error) {
    for (size_t node = 0; node < mesh->nodes; node++) {
        if (elements->start[node] == elements->start[node + 1])
            return REFUSE("node %zu is in no element", node);
        for (size_t e = elements->start[node] + 1; e < elements->start[node + 1]; e++)
            if (elements->item[e] == elements->item[e - 1])
                return REFUSE("element %d has node %zu twice", elements->item[e], node);
    }
    return FLEXY_OK;
}

static size_t root_of(size_t *parent, size_t element) {
    while (parent[element] != element)
        element = parent[element] = parent[parent[element]];
    return element;
}

/* The rigid motions of statics are those of one body, so its elements must hang together by facets.
 */
static flexy_status mark_boundary(const fx_mesh *mesh, const fx_adjacency *elements, size_t *parent,
                                  flexy_error *error) {
    for (size_t number = 0; number < mesh->elements; number++) {
        parent[number] = number;
        for (int face = 0; face < 2 * mesh->dim; face++) {
            fx_part facet = fx_element_part(mesh, number), sides[2];
            facet.at[face / 2] = face % 2;
            size_t corners[8];
            const int count = fx_part_corners(&facet, corners);
            const size_t found = fx_find_parts(mesh, elements, count, corners, 2, sides);
            if (found > 2)
                return REFUSE("%zu elements share a facet of element %zu", found, number);
            if (found == 1)
                facet.block->outer[facet.element] |= (unsigned char)(1 << face);
            parent[root_of(parent, sides[0].block->first + sides[0].element)] =
                root_of(parent, number);
        }
    }
    for (size_t number = 1; number < mesh->elements; number++)
        if (root_of(parent, number) != root_of(parent, 0))
            return REFUSE(
                "the mesh must be in one piece, but no facets join element %zu to element 0",
                number);
    return FLEXY_OK;
}

/* Counts the region's parts, and lists them if it has room. */
static flexy_status find_region(const fx_mesh *mesh, const fx_adjacency *elements,
                                const flexy_region *given, fx_region *region, flexy_error *error) {
    const flexy_block *items = &given->items;
    const int count = items->shape == FLEXY_VERTEX          ? 1
                      : items->shape == FLEXY_LINE          ? 2
                      : items->shape == FLEXY_QUADRILATERAL ? 4
                                                            : 8;
    region->count = 0;
    for (size_t item = 0; item < items->count; item++) {
        const size_t *corners = items->nodes + item * (size_t)count;
        fx_part *parts = region->parts ? region->parts + region->count : NULL;
        const size_t found =
            corners[0] < mesh->nodes
                ? fx_find_parts(mesh, elements, count, corners, parts ? SIZE_MAX : 0, parts)
                : 0;
        if (found == 0)
            return REFUSE("the nodes of item %zu of the region '%.60s' are not the corners of an "
                          "element, nor of one of its sides",
                          item, given->name);
        for (size_t k = 0; parts && k < found; k++)
            parts[k].share = 1.0 / (double)found;
        region->count += found;
    }
    return FLEXY_OK;
}

static flexy_status add_region(fx_mesh *mesh, fx_pool *pool, const fx_adjacency *elements,
                               const flexy_region *given, flexy_error *error) {
    const flexy_block *items = &given->items;
    FX_TRY(FX_REQUIRE_UNUSED(items, "body.mesh", error));
    if (!given->name || items->count == 0 || !items->nodes || items->degree > 1 ||
        items->shape == FLEXY_TRIANGLE || items->shape == FLEXY_TETRAHEDRON)
        return REFUSE("region %zu needs a name, and the corners of vertices, lines, quadrilaterals "
                      "or hexahedra",
                      mesh->region_count);
    for (size_t r = 0; r < mesh->region_count; r++)
        if (strcmp(mesh->regions[r].name, given->name) == 0)
            return REFUSE("two regions are named '%.60s'", given->name);
    fx_region *region = &mesh->regions[mesh->region_count++];
    FX_TRY(find_region(mesh, elements, given, region, error));
    region->name = fx_pool_copy(pool, given->name, strlen(given->name) + 1, 1);
    region->parts = FX_TAKE(pool, region->count, fx_part);
    return pool->failed ? FX_NO_MEMORY(error, "the regions")
                        : find_region(mesh, elements, given, region, error);
}

static flexy_status connect(fx_mesh *mesh, fx_pool *pool, fx_pool *temporary,
                            const flexy_arrays *given, flexy_error *error) {
    const fx_adjacency elements = fx_node_elements(temporary, mesh, 0);
    size_t *parent = FX_TAKE(temporary, mesh->elements, size_t);
    mesh->regions = FX_TAKE(pool, given->region_count, fx_region);
    if (temporary->failed || pool->failed)
        return FX_NO_MEMORY(error, "the mesh");
    FX_TRY(check_nodes(mesh, &elements, error));
    FX_TRY(mark_boundary(mesh, &elements, parent, error));
    for (size_t r = 0; r < given->region_count; r++)
        FX_TRY(add_region(mesh, pool, &elements, &given->regions[r], error));
    return FLEXY_OK;
}

flexy_status fx_array_mesh(fx_mesh *mesh, fx_pool *pool, const flexy_body *body, int degree,
                           flexy_error *error) {
    const flexy_arrays *given = body->mesh;
    FX_TRY(FX_REQUIRE_UNUSED(given, "body.mesh", error));
    if (given->node_count == 0 || !given->rest || given->block_count == 0 || !given->blocks ||
        (given->region_count > 0 && !given->regions))
        return REFUSE(
            "a mesh needs its nodes, a block of elements, and any regions that it counts");
    if (given->node_count > FX_MOST_NODES)
        return REFUSE("the mesh has %zu nodes, and the limit is %d", given->node_count,
                      FX_MOST_NODES);
    *mesh = fx_mesh_make(pool, body->dim, given->node_count, given->block_count);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the mesh");
    memcpy(mesh->rest, given->rest, mesh->dofs * sizeof(double));
    for (size_t b = 0; b < given->block_count; b++)
        FX_TRY(copy_block(mesh, pool, &given->blocks[b], b, degree, error));
    FX_TRY(fx_mesh_bound(mesh, error));
    fx_pool temporary = {0};
    const flexy_status status = connect(mesh, pool, &temporary, given, error);
    fx_pool_free(&temporary);
    FX_TRY(status);
    FX_TRY(fx_mesh_finish(mesh, pool, error));
    return fx_find_volumes(mesh, error);
}
