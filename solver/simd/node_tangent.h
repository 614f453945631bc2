/* The nodal schemes' tangent, a node a lane: one neighbour and one of its components at a time. */
#ifndef FX_SIMD_NODE_TANGENT_H
#define FX_SIMD_NODE_TANGENT_H

#include "simd/node_force.h"

/* The differences of a field that is e_k at the neighbour, and zero at every other node. */
KERNEL void unit_jet(int dim, const node_batch *at, fx_index offset, int k, jet *change) {
    simd first[3], second[3];
    EACH(a, dim) {
        first[a] = offset.i[a] ? OF_NODES(at, weight[a][offset.i[a] > 0]) : centre_weight(at, a);
        second[a] = (offset.i[a] ? 1.0 : -2.0) * second_weight(at, a);
    }
    VECTOR_OF(unit, simd_all(i == k));
    EACH(a, dim) {
        const double in_line = !offset.i[(a + 1) % 3] && !offset.i[(a + 2) % 3];
        change->first[a] = simd_vector_scale(dim, in_line * first[a], unit);
        change->second[a] = simd_vector_scale(dim, in_line * second[a], unit);
        EACH(b, a) {
            const double in_plane = !offset.i[3 - a - b];
            change->second[fx_pair(a, b)] =
                simd_vector_scale(dim, in_plane * first[a] * first[b], unit);
        }
    }
}

/* Minus the change of each node's force with its neighbour's displacement. */
KERNEL void couple(int dim, const node_motion *m, const simd_tensor *compliance, fx_coefficients by,
                   fx_index offset, simd_tensor *block) {
    for (int k = 0; k < dim; k++) {
        jet change;
        unit_jet(dim, &m->at, offset, k, &change);
        const simd_tensor dF =
            simd_tensor_scale(dim, simd_all(by.displacement), jet_gradient(dim, &m->at, &change));
        const simd_vector df = force_variation(
            dim, m, simd_rotation_variation(dim, m->R, *compliance, dF), by, &change);
        EACH(i, dim)
            block->m[i][k] = -OF_NODES(&m->at, volume) * df.v[i];
    }
}

/* Where the neighbour starts in a nodal vector; -1 if it would lie outside the body. */
KERNEL int neighbour_of(const node_batch *at, size_t l, fx_index offset) {
    const fx_node_block *block = at->block;
    const size_t lane = at->lane + l;
    int dof = block->own[lane];
    for (int a = 0, earlier = -1; a < 3; a++) {
        if (!offset.i[a])
            continue;
        if (block->side[a][lane] == offset.i[a])
            return -1;
        dof = earlier < 0 ? block->neighbour[a][offset.i[a] > 0][lane]
                          : block->corner[fx_pair(a, earlier) - 3][offset.i[a] > 0]
                                         [offset.i[earlier] > 0][lane];
        earlier = a;
    }
    return dof;
}

KERNEL void add_node_rows(int dim, const pass *job, size_t first, int count) {
    node_motion m;
    observe(job, first, &m);
    simd_tensor compliance = {0};
    if (fx_turns_pointwise(&job->discrete->method) && !job->now->is_warped)
        compliance = simd_rotation_compliance(
            dim, simd_tensor_tmul(dim, m.R, simd_tensor_gather(dim, job->now->blend, m.at.node)));
    fx_matrix_node row[WIDTH];
    for (int l = 0; l < count; l++)
        row[l] = fx_matrix_node_at(dim, job->K, m.at.node[l] * (size_t)dim);
    const fx_index low = {{-1, -1, 2 - dim}}, high = {{2, 2, dim - 1}};
    FX_EACH_INDEX(offset, low, high) {
        if (offset.i[0] && offset.i[1] && offset.i[2])
            continue; /* no difference reaches a corner of the cube */
        simd_tensor block;
        couple(dim, &m, &compliance, job->by, offset, &block);
        for (int l = 0; l < count; l++) {
            const int neighbour = neighbour_of(&m.at, (size_t)l, offset);
            if (neighbour < 0)
                continue;
            double entries[9];
            EACH(e, dim * dim)
                entries[e] = block.m[e / dim][e % dim][l];
            fx_matrix_add(dim, job->K, row[l], fx_matrix_node_at(dim, job->K, (size_t)neighbour),
                          entries, false);
        }
    }
}

static void tangent_nodes(const pass *job, size_t first, size_t end) {
    for (; first < end; first += WIDTH)
        IN_DIMENSION(job->discrete->mesh.dim, add_node_rows, job, first,
                     (int)least_of(WIDTH, end - first));
}

static void node_tangent(const fx_discretisation *discrete, const fx_kinematics *now,
                         fx_coefficients by, __attribute__((unused)) double *scratch,
                         const fx_matrix *K) {
    over_nodes(&(pass){discrete, now, .by = by, .K = K}, tangent_nodes);
}

#endif
