#include "mesh/numbering.h"

#include <stdlib.h>

/* Past the least corner, the next two and the first three weights tell it from all others. */
typedef struct fx_shared_node {
    int corner[2], weights, previous;
} shared_node;

static fx_node_key key_of(const flexy_block *geometry, int degree, const int index[3]) {
    const flexy_shape shape = geometry->shape;
    const int dim = flexy_shape_dim(shape), corners = (int)flexy_shape_nodes(shape, 1);
    int weight[8] = {degree - index[0] - index[1] - index[2], index[0], index[1], index[2]},
        count = 0;
    for (int c = 0; c < corners && !flexy_is_simplex(shape); c++) {
        weight[c] = 1;
        for (int a = 0; a < dim; a++) {
            const int own = c >> a & 1 ? index[a] : degree - index[a];
            weight[c] *= own == degree ? 1 : own;
        }
    }
    for (int c = 0; c < corners; c++)
        count += weight[c] > 0;
    fx_node_key key = {0};
    for (int c = 0; c < corners && count < corners; c++) {
        if (weight[c] == 0)
            continue;
        key.corner[key.count] = (int)flexy_shape_corner(shape, geometry->degree, c);
        key.weight[key.count++] = weight[c];
    }
    return key;
}

fx_node_layout fx_layout_make(fx_pool *pool, const flexy_block *geometry, int degree,
                              flexy_spacing spacing) {
    const flexy_shape shape = geometry->shape;
    fx_node_layout layout = {flexy_shape_nodes(shape, geometry->degree),
                             flexy_shape_nodes(shape, degree)};
    layout.key = FX_TAKE(pool, layout.nodes, fx_node_key);
    layout.value = FX_TAKE(pool, layout.nodes * layout.given, double);
    for (size_t n = 0; !pool->failed && n < layout.nodes; n++) {
        int index[3];
        double at[3];
        flexy_node_indices(shape, degree, n, index);
        flexy_node_at((flexy_element){shape, degree, spacing}, n, at);
        layout.key[n] = key_of(geometry, degree, index);
        flexy_basis((flexy_element){shape, geometry->degree}, at, layout.value + n * layout.given,
                    NULL);
    }
    return layout;
}

fx_numbering fx_numbering_make(fx_pool *pool, int dim, const flexy_arrays *arrays) {
    fx_numbering numbering = {dim, arrays->rest, FX_TAKE(pool, arrays->node_count, int),
                              FX_TAKE(pool, arrays->node_count, int)};
    for (size_t node = 0; !pool->failed && node < arrays->node_count; node++)
        numbering.of_corner[node] = numbering.last[node] = -1;
    return numbering;
}

void fx_numbering_free(fx_numbering *numbering) {
    free(numbering->rest);
    free(numbering->shared);
    *numbering = (fx_numbering){0};
}

static bool make_room(fx_numbering *numbering, size_t more) {
    if (numbering->failed || numbering->count + more <= numbering->room)
        return !numbering->failed;
    const size_t room = numbering->room = 2 * (numbering->count + more);
    double *rest = realloc(numbering->rest, room * (size_t)numbering->dim * sizeof *rest);
    numbering->rest = rest ? rest : numbering->rest;
    shared_node *shared = realloc(numbering->shared, room * sizeof *shared);
    numbering->shared = shared ? shared : numbering->shared;
    numbering->failed = !rest || !shared || numbering->count > FX_MOST_NODES;
    return !numbering->failed;
}

/* Relative to a corner that it leans on, so that a node of a flat face lies exactly in it. */
static int add_node(fx_numbering *numbering, const fx_node_layout *layout, const size_t *given,
                    size_t n) {
    const int dim = numbering->dim;
    const vector origin = vector_at(numbering->given, dim, given[layout->key[n].corner[0]]);
    vector X = {{0}};
    for (size_t k = 0; layout->key[n].count != 1 && k < layout->given; k++)
        X = vector_axpy(X, layout->value[n * layout->given + k],
                        vector_sub(vector_at(numbering->given, dim, given[k]), origin));
    vector_store(numbering->rest, dim, numbering->count, vector_add(origin, X));
    return (int)numbering->count++;
}

/* Looks for it by a key whose corners are the arrays' nodes. It sorts those. */
static int find(const fx_numbering *numbering, fx_node_key *key, shared_node *wanted) {
    for (int k = 1; k < key->count; k++) {
        const int corner = key->corner[k], weight = key->weight[k];
        int j = k;
        for (; j > 0 && key->corner[j - 1] > corner; j--) {
            key->corner[j] = key->corner[j - 1];
            key->weight[j] = key->weight[j - 1];
        }
        key->corner[j] = corner;
        key->weight[j] = weight;
    }
    *wanted = (shared_node){{key->corner[1], key->count > 2 ? key->corner[2] : -1},
                            key->weight[0] | key->weight[1] << 8 | key->weight[2] << 16 |
                                key->count << 24,
                            numbering->last[key->corner[0]]};
    int node = wanted->previous;
    while (node >= 0 &&
           memcmp(&numbering->shared[node], wanted, offsetof(shared_node, previous)) != 0)
        node = numbering->shared[node].previous;
    return node;
}

void fx_number_element(fx_numbering *numbering, const fx_node_layout *layout, const size_t *given,
                       int *nodes) {
    if (!make_room(numbering, layout->nodes)) {
        memset(nodes, 0, layout->nodes * sizeof *nodes);
        return;
    }
    for (size_t n = 0; n < layout->nodes; n++) {
        fx_node_key key = layout->key[n];
        for (int k = 0; k < key.count; k++)
            key.corner[k] = (int)given[key.corner[k]];
        shared_node wanted = {0};
        nodes[n] = key.count == 0   ? -1
                   : key.count == 1 ? numbering->of_corner[key.corner[0]]
                                    : find(numbering, &key, &wanted);
        if (nodes[n] >= 0)
            continue;
        nodes[n] = add_node(numbering, layout, given, n);
        numbering->shared[nodes[n]] = wanted;
        if (key.count > 0)
            (key.count == 1 ? numbering->of_corner : numbering->last)[key.corner[0]] = nodes[n];
    }
}

int fx_middle_node(const fx_numbering *numbering, int count, const size_t *corners, int weight) {
    fx_node_key key = {count};
    for (int k = 0; k < count; k++) {
        key.corner[k] = (int)corners[k];
        key.weight[k] = weight;
    }
    return find(numbering, &key, &(shared_node){0});
}
