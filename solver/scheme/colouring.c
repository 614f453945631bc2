#include "scheme/colouring.h"

#include "mesh/lattice.h"

/* The nodes of the cells round a node, and those within reach of them. */
static size_t list_coupled(const fx_mesh *mesh, int reach, fx_index at, int *nodes) {
    const fx_lattice *lattice = mesh->lattice;
    fx_index low = FX_ORIGIN, high = lattice->shape;
    for (int a = 0; a < mesh->dim; a++) {
        const int p = lattice->degree, within = at.i[a] % p;
        const int from = at.i[a] - (within ? within : p) - reach,
                  to = at.i[a] - within + p + reach + 1;
        low.i[a] = from < 0 ? 0 : from;
        high.i[a] = to < high.i[a] ? to : high.i[a];
    }
    size_t count = 0;
    FX_EACH_INDEX(near, low, high) {
        if (nodes)
            nodes[count] = (int)fx_index_flat(near, lattice->shape);
        count++;
    }
    return count;
}

/* Nodes whose indices are equal modulo the width of the widest row share a colour. */
static fx_colouring colour_lattice(fx_pool *pool, const fx_mesh *mesh, int reach) {
    const fx_index shape = mesh->lattice->shape;
    const int period = 2 * (mesh->lattice->degree + reach) + 1;
    fx_index colours = shape;
    for (int a = 0; a < 3; a++)
        colours.i[a] = shape.i[a] < period ? shape.i[a] : period;
    fx_colouring found = {(int)fx_index_count(colours),
                          FX_TAKE(pool, mesh->nodes, int),
                          {FX_TAKE(pool, mesh->nodes + 1, size_t)}};
    size_t *start = found.coupled.start;
    for (int pass = 0; pass < 2 && !pool->failed; pass++) { /* the first only counts */
        FX_EACH_INDEX(at, FX_ORIGIN, shape) {
            const size_t node = fx_index_flat(at, shape);
            found.colour[node] = (int)fx_index_flat(
                (fx_index){{at.i[0] % period, at.i[1] % period, at.i[2] % period}}, colours);
            start[node + 1] =
                start[node] +
                list_coupled(mesh, reach, at, pass ? found.coupled.item + start[node] : NULL);
        }
        if (pass == 0)
            found.coupled.item = FX_TAKE(pool, start[mesh->nodes], int);
    }
    return found;
}

/* Each node takes the first colour that no earlier neighbour of a neighbour has. */
static fx_colouring colour_greedily(fx_pool *pool, const fx_mesh *mesh) {
    fx_colouring found = {0, FX_TAKE(pool, mesh->nodes, int), fx_node_graph(pool, mesh, 0)};
    size_t *barred_for =
        FX_TAKE(pool, mesh->nodes + 1, size_t); /* by colour: a node's number plus 1 */
    const fx_adjacency *graph = &found.coupled;
    for (size_t node = 0; node < mesh->nodes && !pool->failed; node++) {
        for (size_t i = graph->start[node]; i < graph->start[node + 1]; i++)
            for (size_t j = graph->start[graph->item[i]]; j < graph->start[graph->item[i] + 1]; j++)
                if ((size_t)graph->item[j] < node)
                    barred_for[found.colour[graph->item[j]]] = node + 1;
        while (barred_for[found.colour[node]] == node + 1)
            found.colour[node]++;
        found.count += found.colour[node] == found.count;
    }
    return found;
}

fx_colouring fx_colour_nodes(fx_pool *pool, const fx_mesh *mesh, int reach) {
    return mesh->lattice ? colour_lattice(pool, mesh, reach) : colour_greedily(pool, mesh);
}
