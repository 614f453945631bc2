#include "linear/corners.h"

enum { MOST_CORNERS = 8 };

#define EACH_BLOCK(block, mesh)                                                                    \
    for (const fx_block *(block) = (mesh)->blocks; (block) < (mesh)->blocks + (mesh)->block_count; \
         (block)++)

/* Each element's corners in their own order, by the numbers of their masters. */
static fx_blocks list_corners(fx_pool *pool, const fx_mesh *mesh) {
    fx_blocks corners = fx_blocks_begin(pool, mesh->elements, mesh->nodes, 0, 0);
    EACH_BLOCK(block, mesh) {
        for (size_t element = 0; !pool->failed && element < block->count; element++)
            corners.start[block->first + element + 1] = flexy_shape_nodes(block->shape, 1);
    }
    fx_blocks_reserve(pool, &corners);
    EACH_BLOCK(block, mesh) {
        for (size_t c = 0; !pool->failed && c < flexy_shape_nodes(block->shape, 1); c++) {
            const size_t local = flexy_shape_corner(block->shape, block->degree, (int)c);
            for (size_t element = 0; element < block->count; element++)
                corners.column[corners.start[block->first + element] + c] =
                    (int)fx_master(mesh, fx_block_node(block, element, local));
        }
    }
    return corners;
}

/* Numbers them in the order of the nodes. Returns each one's node. */
static int *renumber(fx_pool *pool, fx_blocks *corners, int *number) {
    const size_t nodes = corners->columns, listed = corners->start[corners->rows];
    for (size_t k = 0; k < listed; k++)
        number[corners->column[k]] = 1;
    corners->columns = 0;
    for (size_t node = 0; node < nodes; node++)
        number[node] = number[node] ? (int)corners->columns++ : -1;
    int *node_of = FX_TAKE(pool, corners->columns, int);
    for (size_t k = 0; node_of && k < listed; k++) {
        node_of[number[corners->column[k]]] = corners->column[k];
        corners->column[k] = number[corners->column[k]];
    }
    return node_of;
}

/* Counts each node's weights, and lists them if there is room. Any of its elements gives the same.
 */
static void find_weights(const fx_mesh *mesh, const fx_blocks *corners, bool *is_met,
                         const fx_blocks *P) {
    memset(is_met, 0, mesh->nodes * sizeof *is_met);
    EACH_BLOCK(block, mesh) {
        double N[FX_MAX_ELEMENT_NODES][MOST_CORNERS], at[3];
        for (size_t n = 0; n < block->nodes; n++) {
            flexy_node_at(fx_block_element(block), n, at);
            flexy_basis((flexy_element){block->shape, 1, FLEXY_LOBATTO}, at, N[n], NULL);
        }
        for (size_t element = 0; element < block->count; element++) {
            const size_t *own = corners->start + block->first + element;
            for (size_t n = 0; n < block->nodes; n++) {
                const size_t node = fx_block_node(block, element, n);
                size_t count = 0;
                for (size_t c = 0; !is_met[node] && c < own[1] - own[0]; c++) {
                    if (N[n][c] < 1e-12)
                        continue;
                    if (P->column) {
                        P->column[P->start[node] + count] = corners->column[own[0] + c];
                        P->value[P->start[node] + count] = N[n][c];
                    }
                    count++;
                }
                if (!P->column)
                    P->start[node + 1] += count;
                is_met[node] = true;
            }
        }
    }
}

fx_corners fx_corners_make(fx_pool *pool, const fx_mesh *mesh) {
    fx_pool temporary = {0};
    fx_corners made = {0};
    fx_blocks corners = list_corners(&temporary, mesh);
    int *number = FX_TAKE(&temporary, mesh->nodes, int);
    bool *is_met = FX_TAKE(&temporary, mesh->nodes, bool);
    if (!temporary.failed) {
        made.node = renumber(pool, &corners, number);
        made.prolongation = fx_blocks_begin(pool, mesh->nodes, corners.columns, 1, 1);
        const fx_blocks elements = fx_blocks_transpose(&temporary, &corners);
        pool->failed |= temporary.failed;
        made.pattern = fx_blocks_multiply(pool, &elements, &corners);
    }
    pool->failed |= temporary.failed;
    if (!pool->failed)
        find_weights(mesh, &corners, is_met, &made.prolongation);
    fx_blocks_reserve(pool, &made.prolongation);
    if (!pool->failed)
        find_weights(mesh, &corners, is_met, &made.prolongation);
    fx_pool_free(&temporary);
    return made;
}
