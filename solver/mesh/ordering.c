#include "mesh/ordering.h"

/* The nodes may lie anywhere in memory, so those of an element ahead are asked for early. */
enum { ELEMENTS_A_CELL = 12, AHEAD = 8 };

/* Cubes over the bounding box, numbered with its longest axis slowest. */
typedef struct {
    vector low, high;
    double per_length;
    int cells[3], stride[3];
} grid;

static void bound_block(grid *cubes, int dim, const double *rest, const flexy_block *block) {
    const size_t each = flexy_shape_nodes(block->shape, block->degree);
    for (size_t element = 0; element < block->count; element++) {
        const vector X = vector_at(rest, dim, block->nodes[element * each]);
        for (int i = 0; i < 3; i++) {
            cubes->low.v[i] = X.v[i] < cubes->low.v[i] ? X.v[i] : cubes->low.v[i];
            cubes->high.v[i] = X.v[i] > cubes->high.v[i] ? X.v[i] : cubes->high.v[i];
        }
    }
}

static grid make_grid(int dim, const flexy_arrays *arrays, size_t count) {
    grid cubes = {{{INFINITY, INFINITY, INFINITY}},
                  {{-INFINITY, -INFINITY, -INFINITY}},
                  .cells = {1, 1, 1},
                  .stride = {1, 1, 1}};
    for (size_t b = 0; b < arrays->block_count; b++)
        bound_block(&cubes, dim, arrays->rest, &arrays->blocks[b]);
    const vector extent = vector_sub(cubes.high, cubes.low);
    const double size = vector_norm(extent);
    cubes.per_length = size > 1e-100 && size < 1e100 ? 1 / size : 0;
    while (cubes.per_length > 0 &&
           (double)cubes.cells[0] * cubes.cells[1] * cubes.cells[2] * ELEMENTS_A_CELL <
               (double)count) {
        cubes.per_length *= 1.1;
        for (int a = 0; a < 3; a++)
            cubes.cells[a] = 1 + (int)(extent.v[a] * cubes.per_length);
    }
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            if (cubes.cells[b] < cubes.cells[a] || (cubes.cells[b] == cubes.cells[a] && b < a))
                cubes.stride[a] *= cubes.cells[b];
    return cubes;
}

static int cell_at(const grid *cubes, vector X) {
    int cell = 0;
    for (int a = 0; a < 3; a++) {
        const double along = (X.v[a] - cubes->low.v[a]) * cubes->per_length;
        cell += cubes->stride[a] * (!(along > 0)              ? 0
                                    : along < cubes->cells[a] ? (int)along
                                                              : cubes->cells[a] - 1);
    }
    return cell;
}

/* Each is judged at its centre. Its piece is, for now, its first node. */
static void describe_block(const grid *cubes, int dim, const double *rest, const flexy_block *block,
                           int *parent, fx_ordered_element *elements) {
    const size_t each = flexy_shape_nodes(block->shape, block->degree);
    const double middle = flexy_is_simplex(block->shape) ? 1.0 / (dim + 1) : 0.5;
    double N[FLEXY_MAX_NODES], slope[FLEXY_MAX_NODES][3];
    flexy_basis((flexy_element){block->shape, block->degree},
                (const double[3]){middle, middle, middle}, N, slope);
    size_t corner[8];
    const int corners = (int)flexy_shape_nodes(block->shape, 1);
    for (int c = 0; c < corners; c++)
        corner[c] = flexy_shape_corner(block->shape, block->degree, c);
    for (size_t element = 0; element < block->count; element++) {
        const size_t *nodes = block->nodes + element * each;
        for (size_t n = AHEAD * each; element + AHEAD < block->count && n < (AHEAD + 1) * each;
             n++) {
            __builtin_prefetch(rest + nodes[n] * (size_t)dim);
            __builtin_prefetch(parent + nodes[n]);
        }
        const vector first = vector_at(rest, dim, nodes[0]);
        vector X = first;
        tensor G = ZERO_TENSOR;
        G.m[2][2] = dim == 2;
        for (size_t n = 1; n < each; n++) {
            const vector node = vector_sub(vector_at(rest, dim, nodes[n]), first);
            X = vector_axpy(X, N[n], node);
            G = tensor_add(G, tensor_outer(node, vector_at(slope[n], 3, 0)));
        }
        for (int c = 1; c < corners; c++)
            fx_unite(parent, (int)nodes[0], (int)nodes[corner[c]]);
        elements[element].piece = (int)nodes[0];
        elements[element].cell = cell_at(cubes, X);
        elements[element].is_mirrored = tensor_det(G) < 0;
    }
}

/* A stable counting sort. */
static fx_ordered_element *sort_by(fx_pool *pool, const fx_ordered_element *elements, size_t count,
                                   bool by_piece, size_t keys) {
    fx_ordered_element *sorted = FX_TAKE(pool, count, fx_ordered_element);
    size_t *start = FX_TAKE(pool, keys + 1, size_t);
    if (pool->failed)
        return NULL;
    for (size_t e = 0; e < count; e++)
        start[1 + (by_piece ? elements[e].piece : elements[e].cell)]++;
    for (size_t key = 0; key < keys; key++)
        start[key + 1] += start[key];
    for (size_t e = 0; e < count; e++)
        sorted[start[by_piece ? elements[e].piece : elements[e].cell]++] = elements[e];
    return sorted;
}

const fx_ordered_element *fx_order_elements(fx_pool *pool, int dim, const flexy_arrays *arrays,
                                            size_t count, size_t *pieces) {
    fx_ordered_element *elements = FX_TAKE(pool, count, fx_ordered_element);
    int *parent = FX_TAKE(pool, arrays->node_count, int),
        *piece = FX_TAKE(pool, arrays->node_count, int);
    if (pool->failed)
        return NULL;
    for (size_t node = 0; node < arrays->node_count; node++)
        parent[node] = (int)node;
    const grid cubes = make_grid(dim, arrays, count);
    for (size_t b = 0, e = 0; b < arrays->block_count; b++) {
        describe_block(&cubes, dim, arrays->rest, &arrays->blocks[b], parent, elements + e);
        for (const size_t end = e + arrays->blocks[b].count; e < end; e++) {
            elements[e].element = (int)e;
            elements[e].block = (int)b;
        }
    }
    *pieces = 0;
    for (size_t e = 0; e < count; e++) {
        int *own = &piece[fx_root_of(parent, elements[e].piece)];
        *own = *own ? *own : (int)++*pieces;
        elements[e].piece = *own - 1;
    }
    elements = sort_by(pool, elements, count, false,
                       (size_t)cubes.cells[0] * (size_t)cubes.cells[1] * (size_t)cubes.cells[2]);
    return *pieces > 1 && elements ? sort_by(pool, elements, count, true, *pieces) : elements;
}
