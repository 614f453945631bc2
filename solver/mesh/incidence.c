#include "mesh/incidence.h"

#include "mesh/lattice.h"

size_t fx_coupled_nodes(const fx_mesh *mesh, int reach, size_t element, int *nodes) {
    size_t count = 0;
    if (reach == 0) {
        const fx_part whole = fx_element_part(mesh, element);
        for (; count < whole.block->nodes; count++)
            nodes[count] = (int)fx_master(mesh, fx_block_node(whole.block, whole.element, count));
        return count;
    }
    const fx_lattice *lattice = mesh->lattice;
    fx_index low = fx_element_cell(lattice, element), high = {{1, 1, 1}};
    for (int a = 0; a < mesh->dim; a++) {
        /* At degree 1 the lists of the cells before cover what lies behind. */
        const int p = lattice->degree, last = lattice->shape.i[a];
        const int from = low.i[a] * p - (p > 1 ? reach : 0), to = (low.i[a] + 1) * p + 1 + reach;
        low.i[a] = from < 0 ? 0 : from;
        high.i[a] = to > last && !lattice->periodic[a] ? last : to;
    }
    FX_EACH_INDEX(at, low, high) {
        nodes[count++] = (int)fx_master(mesh, fx_lattice_node(mesh, at));
    }
    return count;
}

fx_adjacency fx_node_elements(fx_pool *pool, const fx_mesh *mesh, int reach) {
    fx_adjacency of = {FX_TAKE(pool, mesh->nodes + 1, size_t)};
    if (!of.start)
        return of;
    int nodes[FX_MOST_COUPLED];
    for (size_t element = 0; element < mesh->elements; element++)
        for (size_t n = fx_coupled_nodes(mesh, reach, element, nodes); n-- > 0;)
            of.start[nodes[n]]++;
    for (size_t node = 0; node < mesh->nodes; node++)
        of.start[node + 1] += of.start[node];
    of.item = FX_TAKE(pool, of.start[mesh->nodes], int);
    for (size_t element = mesh->elements; of.item && element-- > 0;) /* each list, from its end */
        for (size_t n = fx_coupled_nodes(mesh, reach, element, nodes); n-- > 0;)
            of.item[--of.start[nodes[n]]] = (int)element;
    return of;
}

/* Counts them, and lists them if the graph has room. `seen` is room for a number at each node. */
static void list_neighbours(const fx_mesh *mesh, int reach, const fx_adjacency *elements,
                            size_t *seen, const fx_adjacency *graph) {
    memset(seen, 0xff, mesh->nodes * sizeof *seen);
    int nodes[FX_MOST_COUPLED];
    for (size_t node = 0, count = 0; node < mesh->nodes; graph->start[++node] = count) {
        for (size_t e = elements->start[node]; e < elements->start[node + 1]; e++) {
            for (size_t n = fx_coupled_nodes(mesh, reach, (size_t)elements->item[e], nodes);
                 n-- > 0;) {
                if (seen[nodes[n]] == node)
                    continue;
                seen[nodes[n]] = node;
                if (graph->item)
                    graph->item[count] = nodes[n];
                count++;
            }
        }
    }
}

fx_adjacency fx_node_graph(fx_pool *pool, const fx_mesh *mesh, int reach) {
    fx_pool temporary = {0};
    const fx_adjacency elements = fx_node_elements(&temporary, mesh, reach);
    size_t *seen = FX_TAKE(&temporary, mesh->nodes, size_t);
    fx_adjacency graph = {FX_TAKE(pool, mesh->nodes + 1, size_t)};
    pool->failed |= temporary.failed;
    if (!pool->failed) {
        list_neighbours(mesh, reach, &elements, seen, &graph);
        graph.item = FX_TAKE(pool, graph.start[mesh->nodes], int);
        list_neighbours(mesh, reach, &elements, seen, &graph);
    }
    fx_pool_free(&temporary);
    return graph;
}

/* Narrows an element to the given corners. False unless they are all of one of its parts'. */
static bool match(fx_part *part, int count, const size_t *corners) {
    size_t own[8];
    unsigned any = 0, all = 7, matched = 0;
    for (int corner = fx_part_corners(part, own); corner-- > 0;) {
        int k = 0;
        while (k < count && corners[k] != own[corner])
            k++;
        matched |= (unsigned)(k < count) << corner;
        any |= k < count ? (unsigned)corner : 0;
        all &= k < count ? (unsigned)corner : 7;
    }
    if (__builtin_popcount(matched) != count)
        return false;
    if (flexy_is_simplex(part->block->shape)) {
        part->corners = matched;
        return true;
    }
    /* Bit a of a tensor product's corner is its side along axis a. */
    for (int a = 0; a < part->block->dim; a++)
        part->at[a] = (any ^ all) >> a & 1 ? NAN : (double)(all >> a & 1);
    return count == 1 << fx_part_dim(part);
}

size_t fx_find_parts(const fx_mesh *mesh, const fx_adjacency *elements, int count,
                     const size_t *corners, size_t room, fx_part *parts) {
    const size_t node = fx_master(mesh, corners[0]), first = elements->start[node];
    size_t found = 0;
    for (size_t e = first; e < elements->start[node + 1]; e++) {
        fx_part part = fx_element_part(mesh, (size_t)elements->item[e]);
        const bool is_repeated = e > first && elements->item[e] == elements->item[e - 1];
        if (is_repeated || !match(&part, count, corners))
            continue;
        if (found < room)
            parts[found] = part;
        found++;
    }
    return found;
}
