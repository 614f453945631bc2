/* Finite differences and their divergence, a node a lane: scheme/nodal/, widened. Where that
 * branches on a face, lanes differ, and a weight of 0 or 1 stands for the branch. */
#ifndef FX_SIMD_NODE_H
#define FX_SIMD_NODE_H

#include "scheme/nodal/stencil.h"
#include "simd/gather.h"
#include "simd/pass.h"
#include "simd/stress.h"

static void over_nodes(const pass *job, pass_kernel *kernel) {
    share_out(job, kernel, job->discrete->mesh.nodes, 0);
}

/* WIDTH nodes in a row. */
typedef struct {
    const fx_discretisation *discrete;
    const fx_node_block *block;
    size_t lane; /* the first, in the block */
    size_t node[WIDTH];
} node_batch;

KERNEL node_batch nodes_from(const fx_discretisation *discrete, size_t first) {
    const fx_nodes *all = discrete->data;
    node_batch at = {discrete, &all->block[first / FX_LANES], first % FX_LANES};
    lanes_from(first, discrete->mesh.nodes, 1, at.node);
    return at;
}

#define OF_NODES(at, member) simd_load((at)->block->member + (at)->lane)

KERNEL simd_vector node_vector(int dim, const node_batch *at, const double member[3][FX_LANES]) {
    VECTOR_OF(a, simd_load(member[i] + at->lane));
    return a;
}

KERNEL simd_tensor node_duals(int dim, const node_batch *at) {
    TENSOR_OF(duals, OF_NODES(at, duals[i][j]));
    return duals;
}

/* 1 where the node is on no face across that axis, and 0 where it is. */
KERNEL simd inside(const node_batch *at, int axis) {
    const simd side = OF_NODES(at, side[axis]);
    return 1 - side * side;
}

/* A neighbour's weight in the unmixed second difference, which a face leaves at zero. */
KERNEL simd second_weight(const node_batch *at, int axis) {
    const double cells = at->discrete->mesh.lattice->cells.i[axis];
    return cells * cells * inside(at, axis);
}

typedef struct {
    simd_vector first[3], second[6]; /* the second by fx_pair */
} jet;

/* A nodal vector at the places that one of the block's tables names. */
KERNEL simd_vector value_at(int dim, const node_batch *at, const double *field,
                            const int place[FX_LANES]) {
    return simd_vector_gather(dim, field, place + at->lane);
}

/* The same, less the node's own value, which keeps the digits of differences. */
KERNEL simd_vector rise(int dim, const node_batch *at, const double *field, simd_vector centre,
                        const int place[FX_LANES]) {
    return simd_vector_sub(dim, value_at(dim, at, field, place), centre);
}

/* The first differences and the unmixed second ones. */
KERNEL void straight_differences(int dim, const node_batch *at, const double *field,
                                 simd_vector centre, jet *u) {
    for (int a = 0; a < dim; a++) {
        const simd_vector before = rise(dim, at, field, centre, at->block->neighbour[a][0]);
        const simd_vector after = rise(dim, at, field, centre, at->block->neighbour[a][1]);
        u->first[a] =
            simd_vector_axpy(dim, simd_vector_scale(dim, OF_NODES(at, weight[a][0]), before),
                             OF_NODES(at, weight[a][1]), after);
        u->second[a] =
            simd_vector_scale(dim, second_weight(at, a), simd_vector_add(dim, before, after));
    }
}

/* The node's own weight in a first difference. */
KERNEL simd centre_weight(const node_batch *at, int axis) {
    return -(OF_NODES(at, weight[axis][0]) + OF_NODES(at, weight[axis][1]));
}

KERNEL void differences_in(int dim, const node_batch *at, const double *field, jet *u) {
    const simd_vector centre = value_at(dim, at, field, at->block->own);
    straight_differences(dim, at, field, centre, u);
    for (int a = 1; a < dim; a++) {
        for (int b = 0; b < a; b++) { /* one first difference of another */
            simd_vector mixed =
                simd_vector_axpy(dim, simd_vector_scale(dim, centre_weight(at, a), u->first[b]),
                                 centre_weight(at, b), u->first[a]);
            for (int corner = 0; corner < 4; corner++) {
                const int s = corner / 2, t = corner % 2;
                mixed = simd_vector_axpy(
                    dim, mixed, OF_NODES(at, weight[a][s]) * OF_NODES(at, weight[b][t]),
                    rise(dim, at, field, centre, at->block->corner[fx_pair(a, b) - 3][s][t]));
            }
            u->second[fx_pair(a, b)] = mixed;
        }
    }
}

static void differences(const node_batch *at, const double *field, jet *u) {
    IN_DIMENSION(at->discrete->mesh.dim, differences_in, at, field, u);
}

KERNEL simd_tensor jet_gradient(int dim, const node_batch *at, const jet *u) {
    TENSOR_OF(slopes, u->first[j].v[i]);
    return simd_tensor_mul(dim, slopes, node_duals(dim, at));
}

KERNEL int pairs_in(int dim) {
    return dim * (dim + 1) / 2;
}

/* Pairs that 2D uses are 0, 1 and 3. */
KERNEL int nth_pair(int dim, int n) {
    return dim == 2 && n == 2 ? fx_pair(0, 1) : n;
}

/* U = A u, difference by difference. */
KERNEL void jet_map(int dim, simd_tensor A, const jet *u, jet *U) {
    for (int a = 0; a < dim; a++)
        simd_vector_put(dim, &U->first[a], simd_tensor_apply(dim, A, u->first[a]));
    for (int n = 0; n < pairs_in(dim); n++)
        simd_vector_put(dim, &U->second[nth_pair(dim, n)],
                        simd_tensor_apply(dim, A, u->second[nth_pair(dim, n)]));
}

KERNEL void add_image(int dim, simd_tensor A, simd_vector a, simd_vector *sum) {
    simd_vector_put(dim, sum, simd_vector_add(dim, *sum, simd_tensor_apply(dim, A, a)));
}

/* U += A u */
KERNEL void jet_add_map(int dim, simd_tensor A, const jet *u, jet *U) {
    for (int a = 0; a < dim; a++)
        add_image(dim, A, u->first[a], &U->first[a]);
    for (int n = 0; n < pairs_in(dim); n++)
        add_image(dim, A, u->second[nth_pair(dim, n)], &U->second[nth_pair(dim, n)]);
}

/* U += A X, with the rest shape's differences. */
KERNEL void jet_add_rest(int dim, simd_tensor A, const node_batch *at, jet *U) {
    for (int a = 0; a < dim; a++)
        add_image(dim, A, node_vector(dim, at, at->block->X_first[a]), &U->first[a]);
    for (int n = 0; n < pairs_in(dim); n++)
        add_image(dim, A, node_vector(dim, at, at->block->X_second[nth_pair(dim, n)]),
                  &U->second[nth_pair(dim, n)]);
}

/* U_ab, from the differences in the node's frame. Gamma^c_ab U_c is grad U applied to X,ab. */
KERNEL simd_vector second_derivative(int dim, const node_batch *at, const jet *U,
                                     simd_tensor grad_U, int a, int b) {
    const flexy_derivative kind = at->discrete->method.second_derivative;
    const fx_node_block *block = at->block;
    simd_vector U_ab = U->second[fx_pair(a, b)];
    if (kind != FLEXY_PARTIAL)
        U_ab = simd_vector_sub(
            dim, U_ab,
            simd_tensor_apply(dim, grad_U, node_vector(dim, at, block->X_second[fx_pair(a, b)])));
    if (kind == FLEXY_PRINTED) /* (6.30) */
        EACH(c, dim)
            U_ab = simd_vector_axpy(
                dim, U_ab, simd_vector_dot(dim, node_vector(dim, at, block->duals[c]), U->first[a]),
                node_vector(dim, at, block->X_second[fx_pair(c, b)]));
    return U_ab;
}

KERNEL void divergence_in(int dim, const node_batch *at, lame moduli, const jet *U,
                          simd_vector *sum) {
    const flexy_method *method = &at->discrete->method;
    simd simplified = simd_all(method->interior == FLEXY_SIMPLIFIED);
    EACH(a, dim)
        simplified *= inside(at, a);
    /* Simplified (5.30), all the stiffness goes to the Laplacian. */
    const simd lambda = (1 - simplified) * moduli.lambda, mu = (1 - simplified) * moduli.mu;
    const simd laplacian = moduli.mu + simplified * (moduli.lambda + moduli.mu);
    const simd_tensor grad_U = jet_gradient(dim, at, U), stress = isotropic(dim, moduli, grad_U);
    simd_vector T = *sum;
    EACH(b, dim) {
        const simd_vector Gb = node_vector(dim, at, at->block->duals[b]);
        const simd half_cell =
            -2.0 * at->discrete->mesh.lattice->cells.i[b] * OF_NODES(at, side[b]);
        T = simd_vector_axpy(dim, T, half_cell, simd_tensor_apply(dim, stress, Gb)); /* (6.54) */
        EACH(a, dim) { /* [C:(U_ab (x) G^a)] . G^b */
            const simd_vector Ga = node_vector(dim, at, at->block->duals[a]);
            simd_vector U_ab = second_derivative(dim, at, U, grad_U, a, b);
            if (a == b || method->boundary == FLEXY_PLAIN)
                U_ab = simd_vector_scale(dim, inside(at, b), U_ab);
            T = simd_vector_axpy(dim, T, lambda * simd_vector_dot(dim, U_ab, Ga), Gb);
            T = simd_vector_axpy(dim, T, laplacian * simd_vector_dot(dim, Ga, Gb), U_ab);
            T = simd_vector_axpy(dim, T, mu * simd_vector_dot(dim, U_ab, Gb), Ga);
        }
    }
    *sum = T;
}

/* Adds the force per volume in the node's frame, less the traction: the sum of the T_b. */
static void add_divergence(const node_batch *at, lame moduli, const jet *U, simd_vector *T) {
    IN_DIMENSION(at->discrete->mesh.dim, divergence_in, at, moduli, U, T);
}

#endif
