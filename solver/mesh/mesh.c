#include "mesh/mesh.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/location.h"

fx_block fx_block_make(fx_pool *pool, flexy_shape shape, int degree, size_t count) {
    const int dim = shape >= FLEXY_TETRAHEDRON ? 3 : 2, n = degree + 1;
    const bool is_simplex = shape == FLEXY_TRIANGLE || shape == FLEXY_TETRAHEDRON;
    fx_block block = {
        shape,         dim, degree, .local = {{n, n, dim == 3 ? n : 1}}, .line = fx_lobatto(n),
        .count = count};
    block.nodes = is_simplex ? (size_t)dim + 1 : fx_index_count(block.local);
    double value[FX_MAX_POINTS];
    for (int k = 0; k < n; k++)
        fx_lagrange(&block.line, block.line.point[k], value, block.slope.m[k]);
    block.dof = fx_pool_take_aligned(pool, lanes_size(count, block.nodes), sizeof(int));
    block.outer = FX_TAKE(pool, count, unsigned char);
    return block;
}

fx_mesh fx_mesh_make(fx_pool *pool, int dim, size_t nodes, size_t blocks) {
    return (fx_mesh){.dim = dim,
                     .nodes = nodes,
                     .dofs = nodes * (size_t)dim,
                     .rest = FX_TAKE(pool, nodes * (size_t)dim, double),
                     .volume = FX_TAKE(pool, nodes, double),
                     .mass = FX_TAKE(pool, nodes, double),
                     .blocks = FX_TAKE(pool, blocks, fx_block),
                     .block_count = blocks};
}

flexy_status fx_mesh_bound(fx_mesh *mesh, flexy_error *error) {
    mesh->low = mesh->high = vector_at(mesh->rest, mesh->dim, 0);
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector X = vector_at(mesh->rest, mesh->dim, node);
        if (!isfinite(array_largest(3, X.v)))
            return mesh->lattice ? FX_INVALID(error, "body.map", "the map is not finite at %s",
                                              fx_name_node(mesh, node).text)
                                 : FX_INVALID(error, "body.mesh", "node %zu is not finite", node);
        for (int i = 0; i < 3; i++) {
            mesh->low.v[i] = X.v[i] < mesh->low.v[i] ? X.v[i] : mesh->low.v[i];
            mesh->high.v[i] = X.v[i] > mesh->high.v[i] ? X.v[i] : mesh->high.v[i];
        }
    }
    mesh->size = vector_norm(vector_sub(mesh->high, mesh->low));
    if (!(mesh->size > 1e-50 && mesh->size < 1e50))
        return FX_INVALID(error, fx_mesh_subject(mesh),
                          "the body's size is %g, outside 1e-50 to 1e50", mesh->size);
    return FLEXY_OK;
}

static double find_spacing(const fx_mesh *mesh, const fx_block *block) {
    const double least = pow(1e-12 * mesh->size, 2);
    double square = mesh->size * mesh->size;
    vector X[FX_MAX_ELEMENT_NODES];
    for (size_t element = 0; element < block->count; element++) {
        size_t n = 0;
        FX_EACH_INDEX(at, FX_ORIGIN, block->local) {
            X[n] = vector_at(mesh->rest, mesh->dim, fx_block_node(block, element, n));
            for (size_t a = 0, stride = 1; a < 3; stride *= (size_t)block->local.i[a++]) {
                const vector gap = vector_sub(X[n], X[at.i[a] > 0 ? n - stride : n]);
                const double own = vector_dot(gap, gap);
                square = own > least && own < square ? own : square;
            }
            n++;
        }
    }
    return sqrt(square);
}

/* `first` is room for a number at each node. */
static size_t find_reach(const fx_mesh *mesh, const fx_block *block, size_t *first) {
    memset(first, 0xff, mesh->nodes * sizeof *first);
    size_t reach = 0;
    for (size_t element = 0; element < block->count; element++) {
        for (size_t n = 0; n < block->nodes; n++) {
            size_t *met = &first[fx_block_node(block, element, n)];
            *met = element < *met ? element : *met;
            reach = element - *met > reach ? element - *met : reach;
        }
    }
    return reach;
}

static void fill_spare_lanes(const fx_block *block) {
    for (size_t spare = block->count; spare < lanes_size(block->count, 1); spare++)
        for (size_t n = 0; n < block->nodes; n++)
            *fx_block_entry(block, spare, n) = *fx_block_entry(block, block->count - 1, n);
}

/* Counts them, and lists them if there is room. */
static void list_facets(fx_mesh *mesh) {
    mesh->facets.count = 0;
    for (size_t number = 0; number < mesh->elements; number++) {
        const fx_part whole = fx_element_part(mesh, number);
        const unsigned outer = whole.block->outer[whole.element];
        for (int face = 0; outer >> face; face++) {
            fx_part facet = whole;
            facet.at[face / 2] = face % 2;
            if (outer >> face & 1 && mesh->facets.parts)
                mesh->facets.parts[mesh->facets.count] = facet;
            mesh->facets.count += outer >> face & 1;
        }
    }
}

flexy_status fx_mesh_finish(fx_mesh *mesh, fx_pool *pool, flexy_error *error) {
    fx_pool temporary = {0};
    size_t *first = FX_TAKE(&temporary, mesh->nodes, size_t);
    mesh->spacing = mesh->size;
    for (fx_block *block = mesh->blocks; first && block < mesh->blocks + mesh->block_count;
         block++) {
        fill_spare_lanes(block);
        block->reach = find_reach(mesh, block, first);
        mesh->spacing = fmin(mesh->spacing, find_spacing(mesh, block));
    }
    fx_pool_free(&temporary);
    list_facets(mesh);
    mesh->facets.parts = FX_TAKE(pool, mesh->facets.count, fx_part);
    list_facets(mesh);
    return first && !pool->failed ? FLEXY_OK : FX_NO_MEMORY(error, "the mesh");
}

fx_part fx_element_part(const fx_mesh *mesh, size_t number) {
    const fx_block *block = mesh->blocks;
    while (number >= block->first + block->count)
        block++;
    return (fx_part){block, number - block->first, {NAN, NAN, NAN}, 1};
}

void fx_part_range(const fx_part *part, fx_index *low, fx_index *high) {
    *low = FX_ORIGIN;
    *high = part->block->local;
    for (int a = 0; a < part->block->dim; a++) {
        if (fx_is_free(part, a))
            continue;
        low->i[a] = part->at[a] == 1 ? part->block->degree : 0;
        high->i[a] = low->i[a] + 1;
    }
}

void fx_periodic_copy(const fx_mesh *mesh, int width, double *field) {
    const size_t size = (size_t)width;
    for (size_t node = 0; mesh->master && node < mesh->nodes; node++)
        memmove(field + node * size, field + mesh->master[node] * size, size * sizeof *field);
}

void fx_periodic_sum(const fx_mesh *mesh, int width, double *field) {
    const size_t size = (size_t)width;
    for (size_t node = 0; mesh->master && node < mesh->nodes; node++)
        if (mesh->master[node] != node)
            array_axpy(size, field + mesh->master[node] * size, 1, field + node * size);
    fx_periodic_copy(mesh, width, field);
}
