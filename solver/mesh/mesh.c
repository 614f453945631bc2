#include "mesh/mesh.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/location.h"
#include "mesh/part.h"

/* Hinton, Rock and Zienkiewicz's: the diagonal of the consistent mass, scaled to the whole. */
static void scale_diagonal(flexy_element element, double *lumped) {
    double at[32][3], weight[32], N[FX_MAX_SIMPLEX_NODES], sum = 0;
    const size_t nodes = flexy_shape_nodes(element.shape, element.degree);
    for (size_t q = flexy_rule(element.shape, 2 * element.degree, at, weight); q-- > 0;) {
        flexy_basis(element, at[q], N, NULL);
        for (size_t n = 0; n < nodes; n++) {
            lumped[n] += weight[q] * N[n] * N[n];
            sum += weight[q] * N[n] * N[n];
        }
    }
    array_scale(nodes, lumped, 1 / (sum * (element.shape == FLEXY_TRIANGLE ? 2 : 6)));
}

static void tabulate_simplex(fx_block *block, fx_pool *pool) {
    block->local = (fx_index){{(int)block->nodes, 1, 1}};
    block->node_slope = fx_pool_take(pool, block->nodes * block->nodes, sizeof *block->node_slope);
    block->is_curved = block->degree > 1 ? FX_TAKE(pool, block->count, bool) : NULL;
    for (size_t n = 0; block->node_slope && n < block->nodes; n++) {
        double at[3], N[FX_MAX_SIMPLEX_NODES];
        flexy_node_at(fx_block_element(block), n, at);
        flexy_basis(fx_block_element(block), at, N, block->node_slope + n * block->nodes);
    }
    scale_diagonal((flexy_element){FLEXY_TRIANGLE, block->degree, FLEXY_LOBATTO}, block->lumped[0]);
    scale_diagonal((flexy_element){FLEXY_TETRAHEDRON, block->degree, FLEXY_LOBATTO},
                   block->lumped[1]);
}

fx_block fx_block_make(fx_pool *pool, flexy_shape shape, int degree, size_t count) {
    const int dim = flexy_shape_dim(shape), n = degree + 1;
    fx_block block = {shape,
                      dim,
                      degree,
                      flexy_shape_nodes(shape, degree),
                      {{n, n, dim == 3 ? n : 1}},
                      fx_lobatto(n),
                      .count = count};
    double value[FX_MAX_POINTS];
    for (int k = 0; k < n; k++)
        fx_lagrange(&block.line, block.line.point[k], value, block.slope.m[k]);
    if (flexy_is_simplex(shape))
        tabulate_simplex(&block, pool);
    block.dof = fx_pool_take_aligned(pool, lanes_size(count, block.nodes), sizeof(int));
    block.outer = FX_TAKE(pool, count, unsigned char);
    return block;
}

fx_mesh fx_mesh_make(fx_pool *pool, int dim, size_t nodes, size_t blocks, size_t pieces) {
    return (fx_mesh){.dim = dim,
                     .nodes = nodes,
                     .dofs = nodes * (size_t)dim,
                     .rest = FX_TAKE(pool, nodes * (size_t)dim, double),
                     .volume = FX_TAKE(pool, nodes, double),
                     .mass = FX_TAKE(pool, nodes, double),
                     .blocks = FX_TAKE(pool, blocks, fx_block),
                     .block_count = blocks,
                     .pieces = FX_TAKE(pool, pieces, fx_piece),
                     .piece_count = pieces};
}

static double bound_nodes(const fx_mesh *mesh, size_t first, size_t end, vector *low,
                          vector *high) {
    *low = *high = vector_at(mesh->rest, mesh->dim, first);
    for (size_t node = first; node < end; node++) {
        const vector X = vector_at(mesh->rest, mesh->dim, node);
        for (int i = 0; i < 3; i++) {
            low->v[i] = X.v[i] < low->v[i] ? X.v[i] : low->v[i];
            high->v[i] = X.v[i] > high->v[i] ? X.v[i] : high->v[i];
        }
    }
    return vector_norm(vector_sub(*high, *low));
}

flexy_status fx_mesh_bound(fx_mesh *mesh, flexy_error *error) {
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        if (!isfinite(mesh->rest[dof]))
            return FX_INVALID(error, fx_mesh_subject(mesh), "the %s is not finite at %s",
                              mesh->lattice ? "map" : "mesh", fx_name_dof(mesh, dof).text);
    mesh->size = bound_nodes(mesh, 0, mesh->nodes, &mesh->low, &mesh->high);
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

size_t fx_block_reach(const fx_mesh *mesh, const fx_block *block, size_t *first) {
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

void fx_fill_spare_lanes(const fx_block *block) {
    for (size_t spare = block->count; spare < lanes_size(block->count, 1); spare++)
        for (size_t n = 0; n < block->nodes; n++)
            *fx_block_entry(block, spare, n) = *fx_block_entry(block, block->count - 1, n);
}

/* Counts them, and lists them if there is room. */
static void list_facets(fx_mesh *mesh) {
    mesh->facet_count = 0;
    for (const fx_block *block = mesh->blocks; block < mesh->blocks + mesh->block_count; block++) {
        for (size_t element = 0; element < block->count; element++) {
            for (int face = 0; block->outer[element] >> face; face++) {
                if (block->outer[element] >> face & 1 && mesh->facets)
                    mesh->facets[mesh->facet_count] =
                        fx_facet_of(fx_whole_element(block, element), face);
                mesh->facet_count += block->outer[element] >> face & 1;
            }
        }
    }
}

flexy_status fx_mesh_finish(fx_mesh *mesh, fx_pool *pool, flexy_error *error) {
    fx_pool temporary = {0};
    size_t *first = FX_TAKE(&temporary, mesh->nodes, size_t);
    mesh->spacing = mesh->lattice ? mesh->size : mesh->spacing;
    for (fx_block *block = mesh->blocks; first && block < mesh->blocks + mesh->block_count;
         block++) {
        fx_fill_spare_lanes(block);
        block->reach = fx_block_reach(mesh, block, first);
        if (!flexy_is_simplex(block->shape)) /* theirs came with their volumes */
            mesh->spacing = fmin(mesh->spacing, find_spacing(mesh, block));
    }
    fx_pool_free(&temporary);
    list_facets(mesh);
    mesh->facets = FX_TAKE(pool, mesh->facet_count, fx_part);
    list_facets(mesh);
    for (fx_piece *piece = mesh->pieces; piece < mesh->pieces + mesh->piece_count; piece++)
        piece->size = bound_nodes(mesh, piece->first, piece->end, &(vector){{0}}, &(vector){{0}});
    return first && !pool->failed ? FLEXY_OK : FX_NO_MEMORY(error, "the mesh");
}

size_t fx_piece_of(const fx_mesh *mesh, size_t node) {
    size_t piece = 0;
    for (size_t count = mesh->piece_count; count > 1; count -= count / 2)
        piece += mesh->pieces[piece + count / 2].first <= node ? count / 2 : 0;
    return piece;
}

bool fx_lumps_by_rows(const fx_mesh *mesh) {
    bool all = true;
    for (size_t b = 0; b < mesh->block_count; b++)
        all &= !flexy_is_simplex(mesh->blocks[b].shape) || mesh->blocks[b].degree == 1;
    return all;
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
