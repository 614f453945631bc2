#include "scheme/nodal/stencil.h"

#include "base/fail.h"
#include "mesh/nodal_rule.h"

fx_jet fx_differences(const fx_mesh *mesh, const fx_stencil *stencil, fx_index at,
                      const double *field) {
    const vector centre = fx_lattice_value(mesh, field, at);
    fx_jet jet = {0};
    for (int t = 0; t < stencil->taps; t++) {
        const fx_tap *tap = &stencil->tap[t];
        const vector value = fx_lattice_value(mesh, field, fx_index_add(at, tap->offset));
        fx_jet_add(mesh->dim, &jet, tap, vector_sub(value, centre));
    }
    return jet;
}

static int side_of(const fx_mesh *mesh, int axis, int node) {
    if (mesh->lattice->periodic[axis] || axis >= mesh->dim)
        return 0;
    return (node == mesh->lattice->cells.i[axis]) - (node == 0);
}

static double first_weight(const fx_mesh *mesh, int axis, int node, int offset) {
    const fx_difference difference = fx_difference_at(mesh->lattice, axis, node);
    const int k = offset - difference.first;
    return k >= 0 && k < difference.count ? difference.weight[k] : 0;
}

/* A mixed difference is one first difference of another; an unmixed one has three points. */
static fx_tap make_tap(const fx_mesh *mesh, const int side[3], fx_index at, fx_index offset) {
    double first[3], second[3], here[3];
    for (int a = 0; a < 3; a++) {
        const double n = mesh->lattice->shape.i[a] - 1;
        first[a] = first_weight(mesh, a, at.i[a], offset.i[a]);
        second[a] = side[a] ? 0 : n * n * (offset.i[a] ? 1 : -2);
        here[a] = offset.i[a] == 0;
    }
    fx_tap tap = {.offset = offset};
    for (int a = 0; a < 3; a++) {
        const int b = (a + 1) % 3, c = (a + 2) % 3;
        tap.first[a] = first[a] * here[b] * here[c];
        tap.second[a][a] = second[a] * here[b] * here[c];
        tap.second[a][b] = tap.second[b][a] = first[a] * first[b] * here[c];
    }
    return tap;
}

/* Nodes on the same faces share a stencil, which the first of them builds. */
static const fx_stencil *find_stencil(const fx_mesh *mesh, fx_stencil stencils[27], fx_index at) {
    int side[3], kind = 0;
    fx_index low, high;
    for (int a = 0; a < 3; a++) {
        side[a] = side_of(mesh, a, at.i[a]);
        kind = 3 * kind + side[a] + 1;
        low.i[a] = a < mesh->dim && side[a] >= 0 ? -1 : 0;
        high.i[a] = a < mesh->dim && side[a] <= 0 ? 2 : 1;
    }
    fx_stencil *stencil = &stencils[kind];
    if (stencil->taps > 0)
        return stencil;
    memcpy(stencil->side, side, sizeof side);
    FX_EACH_INDEX(offset, low, high) {
        stencil->tap[stencil->taps++] = make_tap(mesh, side, at, offset);
    }
    return stencil;
}

/* The printed derivative needs X,bb on a face too: the three points nearest to it. */
static void extend_to_faces(const fx_mesh *mesh, fx_node *nodes) {
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        fx_node *node = &nodes[fx_lattice_node(mesh, at)];
        for (int b = 0; b < mesh->dim; b++) {
            fx_index inward = at;
            inward.i[b] -= node->stencil->side[b];
            node->X.second[b][b] = nodes[fx_lattice_node(mesh, inward)].X.second[b][b];
        }
    }
}

static fx_index stepped(const fx_node *node, fx_index at, int axis, bool onward) {
    const int step = onward ? 1 : -1;
    at.i[axis] += node->stencil->side[axis] == step ? 0 : step;
    return at;
}

static void fill_lane(const fx_mesh *mesh, const fx_node *nodes, size_t n, fx_node_block *block,
                      size_t lane) {
    const fx_node *node = &nodes[n];
    const fx_index at = fx_lattice_index(mesh, n);
    block->own[lane] = (int)n * mesh->dim;
    block->volume[lane] = mesh->volume[n];
    for (int a = 0; a < mesh->dim; a++) {
        block->side[a][lane] = node->stencil->side[a];
        for (int i = 0; i < mesh->dim; i++) {
            block->duals[a][i][lane] = node->duals.m[a][i];
            block->X_first[a][i][lane] = node->X.first[a].v[i];
            for (int b = 0; b <= a; b++)
                block->X_second[fx_pair(a, b)][i][lane] = node->X.second[a][b].v[i];
        }
        for (int s = 0; s < 2; s++) {
            const fx_index next = stepped(node, at, a, s);
            block->weight[a][s][lane] = first_weight(mesh, a, at.i[a], 2 * s - 1);
            block->neighbour[a][s][lane] = (int)fx_lattice_node(mesh, next) * mesh->dim;
            for (int b = 0; b < a; b++)
                for (int t = 0; t < 2; t++)
                    block->corner[fx_pair(a, b) - 3][s][t][lane] =
                        (int)fx_lattice_node(mesh, stepped(node, next, b, t)) * mesh->dim;
        }
    }
}

flexy_status fx_nodes_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    FX_TRY(fx_require_unfolded_nodes(mesh, error));
    fx_stencil *stencils = FX_TAKE(pool, 27, fx_stencil);
    fx_node *nodes = FX_TAKE(pool, mesh->nodes, fx_node);
    const size_t lanes = lanes_size(mesh->nodes, 1);
    fx_node_block *blocks = fx_pool_take_aligned(pool, lanes / FX_LANES, sizeof *blocks);
    fx_nodes *all = FX_TAKE(pool, 1, fx_nodes);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the nodes' geometry");

    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        const size_t n = fx_lattice_node(mesh, at);
        tensor G = fx_lattice_slopes(mesh, at, mesh->rest);
        G.m[2][2] += mesh->dim == 2;
        nodes[n].stencil = find_stencil(mesh, stencils, at);
        nodes[n].X = fx_differences(mesh, nodes[n].stencil, at, mesh->rest);
        nodes[n].duals = tensor_inverse(G);
    }
    extend_to_faces(mesh, nodes);
    for (size_t n = 0; n < lanes; n++)
        fill_lane(mesh, nodes, n < mesh->nodes ? n : mesh->nodes - 1, &blocks[n / FX_LANES],
                  n % FX_LANES);
    *all = (fx_nodes){nodes, blocks};

    discrete->points = fx_lattice_points(mesh);
    discrete->points.mass = mesh->mass;
    discrete->point_volume = mesh->volume;
    discrete->data = all;
    return FLEXY_OK;
}
