/* The order in which a mesh of arrays takes its elements, whatever the one that they came in. */
#ifndef FX_ORDERING_H
#define FX_ORDERING_H

#include "mesh/mesh.h"

typedef struct {
    int element, block; /* as given, with the first counted through the blocks */
    int piece, cell;
    bool is_mirrored;
} fx_ordered_element;

/* Piece by piece, and each in slabs across the body's longest axis, so that neighbours lie near in
 * memory and threads can share the slabs. Check the pool after. */
const fx_ordered_element *fx_order_elements(fx_pool *pool, int dim, const flexy_arrays *arrays,
                                            size_t count, size_t *pieces);

/* In a forest of disjoint sets. */
static inline int fx_root_of(int *parent, int item) {
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

static inline void fx_unite(int *parent, int a, int b) {
    a = fx_root_of(parent, a);
    b = fx_root_of(parent, b);
    parent[a > b ? a : b] = a > b ? b : a;
}

#endif
