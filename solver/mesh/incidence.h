/* Which elements meet at each node, and so which nodes are coupled. Periodic images count as their
 * masters. `reach` is how many nodes past its own elements a node's force depends on. */
#ifndef FX_INCIDENCE_H
#define FX_INCIDENCE_H

#include "mesh/part.h"

enum {
    FX_COUPLED_ALONG = FX_MAX_POINTS + 2 * FLEXY_MAX_REACH,
    FX_MOST_COUPLED = FX_COUPLED_ALONG * FX_COUPLED_ALONG * FX_COUPLED_ALONG
};

/* An element's nodes, and those within reach of it on the lattice. Returns their number. Every pair
 * of coupled nodes is in one of these lists. */
size_t fx_coupled_nodes(const fx_mesh *mesh, int reach, size_t element, int *nodes);

/* The elements of each node; and its neighbours, itself included. Check the pool after each. */
fx_adjacency fx_node_elements(fx_pool *pool, const fx_mesh *mesh, int reach);
fx_adjacency fx_node_graph(fx_pool *pool, const fx_mesh *mesh, int reach);

/* Those that a mesh of arrays keeps, or else new ones. */
static inline fx_adjacency fx_elements_around(fx_pool *pool, const fx_mesh *mesh) {
    return mesh->lattice ? fx_node_elements(pool, mesh, 0) : mesh->around;
}

/* Counts the elements that have a part with just these corners, and lists up to `room` parts. */
size_t fx_find_parts(const fx_mesh *mesh, const fx_adjacency *elements, int count,
                     const size_t *corners, size_t room, fx_part *parts);

#endif
