#include "mesh/arrays.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/facets.h"
#include "mesh/incidence.h"
#include "mesh/numbering.h"
#include "mesh/ordering.h"
#include "mesh/refinement.h"
#include "mesh/volumes.h"

#include <stdio.h>

#define REFUSE(...) FX_INVALID(error, "body.mesh", __VA_ARGS__)

static flexy_status check_element(int dim, const flexy_arrays *given, const flexy_block *block,
                                  const size_t *nodes, size_t number, flexy_error *error) {
    const size_t count = flexy_shape_nodes(block->shape, block->degree),
                 corners = flexy_shape_nodes(block->shape, 1);
    const char *cause = NULL;
    for (size_t n = 0; n < count && !cause; n++) {
        const double *X = given->rest + nodes[n] * (size_t)dim;
        cause = nodes[n] >= given->node_count         ? "a node that the mesh lacks"
                : !isfinite(X[0] + X[1] + X[dim - 1]) ? "a node that is not finite"
                                                      : NULL;
    }
    size_t corner[8];
    for (size_t c = 0; c < corners; c++) {
        corner[c] =
            nodes[block->degree == 1 ? c : flexy_shape_corner(block->shape, block->degree, (int)c)];
        for (size_t before = 0; before < c; before++)
            cause = corner[before] == corner[c]
                        ? "the same corner twice, so it is flat or collapsed"
                        : cause;
    }
    if (!cause)
        return FLEXY_OK;
    char subject[32];
    snprintf(subject, sizeof subject, "body.mesh.%zu", number);
    return FX_INVALID(error, subject, "the element has %s", cause);
}

static flexy_status check_block(int dim, int degree, const flexy_arrays *given, size_t b,
                                size_t *elements, flexy_error *error) {
    const flexy_block *block = &given->blocks[b];
    FX_TRY(FX_REQUIRE_UNUSED(block, "body.mesh", error));
    if ((unsigned)block->shape > FLEXY_HEXAHEDRON || flexy_shape_dim(block->shape) != dim ||
        block->count == 0 || !block->nodes)
        return REFUSE("block %zu must hold %s", b,
                      dim == 2 ? "triangles or quadrilaterals" : "tetrahedra or hexahedra");
    if (block->degree < 1 || block->degree > FLEXY_MAX_ORDER)
        return REFUSE("block %zu must be of degree 1 to %d, not %d", b, FLEXY_MAX_ORDER,
                      block->degree);
    if (flexy_is_simplex(block->shape) && degree > FLEXY_MAX_SIMPLEX_DEGREE)
        return FX_INVALID(error, "method.degree", "the degree of %s must be from 1 to %d, not %d",
                          dim == 2 ? "triangles" : "tetrahedra", FLEXY_MAX_SIMPLEX_DEGREE, degree);
    if (ldexp((double)*elements + (double)block->count, dim * given->refinements) > FX_MOST_NODES)
        return REFUSE("there may be at most %d elements, after any refinement", FX_MOST_NODES);
    const size_t each = flexy_shape_nodes(block->shape, block->degree);
    for (size_t element = 0; element < block->count; element++)
        FX_TRY(
            check_element(dim, given, block, block->nodes + element * each, (*elements)++, error));
    return FLEXY_OK;
}

static flexy_status check_region(int dim, const flexy_arrays *given, size_t r, size_t elements,
                                 flexy_error *error) {
    const flexy_region *region = &given->regions[r];
    const flexy_block *items = &region->items;
    FX_TRY(FX_REQUIRE_UNUSED(items, "body.mesh", error));
    if (!region->elements && items->count > 0 &&
        (!items->nodes || items->degree > 1 || (unsigned)items->shape > FLEXY_HEXAHEDRON ||
         flexy_shape_dim(items->shape) >= dim))
        return REFUSE("region %zu needs elements, or the corners of their sides", r);
    const size_t *index = region->elements ? region->elements : items->nodes;
    for (size_t k = region->elements ? items->count
                                     : items->count * flexy_shape_nodes(items->shape, 1);
         k-- > 0;)
        if (index[k] >= (region->elements ? elements : given->node_count))
            return REFUSE("region %zu has %s %zu, which the mesh lacks", r,
                          region->elements ? "element" : "node", index[k]);
    return FLEXY_OK;
}

static flexy_status check_arrays(int dim, int degree, const flexy_arrays *given,
                                 flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(given, "body.mesh", error));
    if (given->node_count == 0 || !given->rest || given->block_count == 0 || !given->blocks ||
        (given->region_count > 0 && !given->regions))
        return REFUSE(
            "a mesh needs its nodes, a block of elements, and any regions that it counts");
    if (given->node_count > FX_MOST_NODES)
        return REFUSE("the mesh has %zu nodes, and the limit is %d", given->node_count,
                      FX_MOST_NODES);
    if (given->refinements < 0 || given->refinements > 30)
        return FX_INVALID(error, "body.refine", "a mesh cannot be refined %d times",
                          given->refinements);
    size_t elements = 0;
    for (size_t b = 0; b < given->block_count; b++)
        FX_TRY(check_block(dim, degree, given, b, &elements, error));
    for (size_t r = 0; r < given->region_count; r++)
        FX_TRY(check_region(dim, given, r, elements, error));
    return FLEXY_OK;
}

/* How a block of the arrays goes into the mesh's block of its shape. */
typedef struct {
    size_t first; /* of its elements */
    fx_node_layout layout;
    size_t *mirror; /* its nodes, with the first two axes swapped */
} intake;

typedef struct {
    const flexy_arrays *given;
    fx_pool *pool, temporary;
    int dim, degree, refinements;
    fx_numbering numbering;
    int *number; /* of each given element, in the mesh */
} builder;

static intake intake_of(builder *made, const flexy_block *block, size_t first) {
    intake one = {first, fx_layout_make(&made->temporary, block, made->degree, FLEXY_LOBATTO)};
    one.mirror = FX_TAKE(&made->temporary, one.layout.given, size_t);
    for (size_t n = 0; one.mirror && n < one.layout.given; n++) {
        int i[3];
        flexy_node_indices(block->shape, block->degree, n, i);
        one.mirror[n] =
            flexy_indexed_node(block->shape, block->degree, (const int[3]){i[1], i[0], i[2]});
    }
    return one;
}

static const size_t *nodes_of(const builder *made, const intake *from,
                              const fx_ordered_element *one) {
    return made->given->blocks[one->block].nodes +
           ((size_t)one->element - from->first) * from->layout.given;
}

static void add_element(builder *made, const intake *from, const fx_ordered_element *one,
                        const fx_block *block, size_t element) {
    const size_t *own = nodes_of(made, from, one);
    size_t given[FLEXY_MAX_NODES];
    int nodes[FLEXY_MAX_NODES];
    for (size_t n = 0; n < from->layout.given; n++)
        given[n] = own[one->is_mirrored ? from->mirror[n] : n];
    fx_number_element(&made->numbering, &from->layout, given, nodes);
    for (size_t n = 0; n < block->nodes; n++)
        *fx_block_entry(block, element, n) = nodes[n] * made->dim;
    made->number[one->element] = (int)(block->first + element);
}

/* The simplices make one block, and the tensor products another. */
static bool take_elements(builder *made, fx_mesh *mesh) {
    static const flexy_shape SHAPES[2][2] = {{FLEXY_QUADRILATERAL, FLEXY_TRIANGLE},
                                             {FLEXY_HEXAHEDRON, FLEXY_TETRAHEDRON}};
    enum { AHEAD = 16 };
    const flexy_arrays *given = made->given;
    intake *intakes = FX_TAKE(&made->temporary, given->block_count, intake);
    size_t count[2] = {0}, pieces = 0;
    for (size_t b = 0; intakes && b < given->block_count; b++) {
        intakes[b] = intake_of(made, &given->blocks[b], count[0] + count[1]);
        count[flexy_is_simplex(given->blocks[b].shape)] += given->blocks[b].count;
    }
    const size_t elements = count[0] + count[1];
    const fx_ordered_element *order =
        fx_order_elements(&made->temporary, made->dim, given, elements, &pieces);
    made->numbering = fx_numbering_make(&made->temporary, made->dim, given);
    made->number = FX_TAKE(&made->temporary, elements, int);
    int *given_element = FX_TAKE(made->pool, elements, int);
    size_t *end = FX_TAKE(&made->temporary, pieces, size_t), filled[2] = {0};
    fx_block blocks[2] = {{0}};
    for (int k = 0; k < 2; k++)
        if (count[k] > 0)
            blocks[k] = fx_block_make(made->pool, SHAPES[made->dim - 2][k], made->degree, count[k]);
    blocks[1].first = count[0];
    if (made->temporary.failed || made->pool->failed)
        return false;
    for (const fx_ordered_element *one = order; one < order + elements; one++) {
        if (order + elements - one > AHEAD) { /* the file's order may be any */
            __builtin_prefetch(nodes_of(made, &intakes[one[AHEAD].block], one + AHEAD));
            __builtin_prefetch(&made->number[one[AHEAD].element], 1);
        }
        const int k = flexy_is_simplex(given->blocks[one->block].shape);
        add_element(made, &intakes[one->block], one, &blocks[k], filled[k]++);
        given_element[made->number[one->element]] = one->element >> made->dim * made->refinements;
        end[one->piece] = made->numbering.count;
    }
    *mesh = fx_mesh_make(made->pool, made->dim, made->numbering.count,
                         (size_t)(count[0] > 0) + (count[1] > 0), pieces);
    if (made->numbering.failed || made->pool->failed)
        return false;
    memcpy(mesh->rest, made->numbering.rest, mesh->dofs * sizeof(double));
    memcpy(mesh->blocks, blocks + (count[0] == 0), mesh->block_count * sizeof *blocks);
    for (size_t piece = 0; piece < pieces; piece++)
        mesh->pieces[piece] = (fx_piece){piece > 0 ? end[piece - 1] : 0, end[piece]};
    mesh->elements = elements;
    mesh->given_element = given_element;
    mesh->handedness = 1;
    return true;
}

static fx_region take_region(builder *made, const flexy_region *given) {
    const size_t width = given->elements ? 1 : flexy_shape_nodes(given->items.shape, 1);
    fx_region region = {
        given->name ? fx_pool_copy(made->pool, given->name, strlen(given->name) + 1, 1) : NULL,
        given->number, given->elements ? made->dim : flexy_shape_dim(given->items.shape),
        .width = width, FX_TAKE(made->pool, given->items.count * width, int)};
    for (size_t item = 0; region.items && item < given->items.count; item++) {
        int *own = region.items + region.count * width, least = 0;
        for (size_t n = 0; n < width; n++) {
            own[n] = given->elements
                         ? made->number[given->elements[item]]
                         : made->numbering.of_corner[given->items.nodes[item * width + n]];
            least = own[n] < least ? own[n] : least;
        }
        region.count += least == 0;
    }
    return region;
}

static flexy_status build(builder *made, fx_mesh *mesh, flexy_error *error) {
    if (!take_elements(made, mesh))
        return made->numbering.count > FX_MOST_NODES
                   ? REFUSE("there may be at most %d nodes", FX_MOST_NODES)
                   : FX_NO_MEMORY(error, "the mesh");
    mesh->regions = FX_TAKE(made->pool, made->given->region_count, fx_region);
    for (; mesh->regions && mesh->region_count < made->given->region_count; mesh->region_count++)
        mesh->regions[mesh->region_count] =
            take_region(made, &made->given->regions[mesh->region_count]);
    mesh->node_of = made->refinements > 0 ? NULL
                                          : fx_pool_copy(made->pool, made->numbering.of_corner,
                                                         made->given->node_count, sizeof(int));
    mesh->around = fx_node_elements(made->pool, mesh, 0);
    if (made->pool->failed)
        return FX_NO_MEMORY(error, "the mesh");
    FX_TRY(fx_mesh_bound(mesh, error));
    FX_TRY(fx_integrate_volumes(mesh, made->pool, error));
    FX_TRY(fx_match_facets(mesh, error));
    return fx_mesh_finish(mesh, made->pool, error);
}

flexy_status fx_array_mesh(fx_mesh *mesh, fx_pool *pool, const flexy_body *body, int degree,
                           flexy_error *error) {
    flexy_arrays given = *body->mesh;
    FX_TRY(check_arrays(body->dim, degree, &given, error));
    builder made = {&given, pool, .dim = body->dim, degree, given.refinements};
    for (int k = 0; k < made.refinements && !made.temporary.failed; k++)
        given = fx_refine(&made.temporary, body->dim, &given);
    const flexy_status status =
        made.temporary.failed ? FX_NO_MEMORY(error, "the refined mesh") : build(&made, mesh, error);
    fx_numbering_free(&made.numbering);
    fx_pool_free(&made.temporary);
    return status;
}
