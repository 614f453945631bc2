/* The nodal schemes' gradient and force, a node a lane. */
#ifndef FX_SIMD_NODE_FORCE_H
#define FX_SIMD_NODE_FORCE_H

#include "simd/node.h"

/* WIDTH nodes at one instant. */
typedef struct {
    node_batch at;
    lame elastic, viscous;
    simd_tensor R;
    jet u, v;
    simd_vector T;
} node_motion;

/* Of a block that is soon to come. The processor would drop some of a whole block's requests. */
KERNEL void prefetch_third(const node_batch *at, int which) {
    enum { LINES = sizeof(fx_node_block) / 64 / 3 + 1 };
    prefetch((const char *)(at->block + 2) + (ptrdiff_t)which * LINES * 64, LINES);
}

/* The rotations are the lattice's if `now` has them, and are otherwise found here. */
KERNEL void observe_in(int dim, const pass *job, size_t first, node_motion *m) {
    const fx_kinematics *now = job->now;
    const point_material material = material_at(job->discrete, now, 0);
    m->at = nodes_from(job->discrete, first);
    m->elastic = material.elastic;
    m->viscous = (lame){.mu = material.damping / 2};
    prefetch_third(&m->at, 0);
    differences(&m->at, now->u, &m->u);
    prefetch_third(&m->at, 1);
    if (now->R) {
        simd_tensor_put(dim, &m->R, simd_tensor_gather(dim, now->R, m->at.node));
    } else if (material.turns) {
        simd_tensor_put(dim, &m->R,
                        rotation_of(dim, deformation(dim, jet_gradient(dim, &m->at, &m->u))));
    } else {
        simd_tensor_put(dim, &m->R, simd_tensor_identity(dim));
    }
    jet U;
    jet_map(dim, simd_tensor_transpose(dim, m->R), &m->u, &U);
    jet_add_rest(dim, simd_rotation_undone(dim, m->R), &m->at, &U);
    prefetch_third(&m->at, 2);
    m->T = (simd_vector){0};
    add_divergence(&m->at, m->elastic, &U, &m->T);
    if (m->viscous.mu > 0) {
        differences(&m->at, now->v, &m->v);
        jet_map(dim, simd_tensor_transpose(dim, m->R), &m->v, &U);
        add_divergence(&m->at, m->viscous, &U, &m->T);
    }
}

static void observe(const pass *job, size_t first, node_motion *m) {
    IN_DIMENSION(job->discrete->mesh.dim, observe_in, job, first, m);
}

/* The change of R T when R changes by dR, and u and v by their shares of `change`, unless NULL. */
KERNEL simd_vector force_variation(int dim, const node_motion *m, simd_tensor dR,
                                   fx_coefficients by, const jet *change) {
    const simd_tensor Rt = simd_tensor_transpose(dim, m->R), dRt = simd_tensor_transpose(dim, dR);
    simd_vector dT = {0};
    jet dU;
    jet_map(dim, dRt, &m->u, &dU);
    jet_add_rest(dim, dRt, &m->at, &dU);
    if (change)
        jet_add_map(dim, simd_tensor_scale(dim, simd_all(by.displacement), Rt), change, &dU);
    add_divergence(&m->at, m->elastic, &dU, &dT);
    if (m->viscous.mu > 0) {
        jet_map(dim, dRt, &m->v, &dU);
        if (change)
            jet_add_map(dim, simd_tensor_scale(dim, simd_all(by.velocity), Rt), change, &dU);
        add_divergence(&m->at, m->viscous, &dU, &dT);
    }
    return simd_vector_add(dim, simd_tensor_apply(dim, dR, m->T), simd_tensor_apply(dim, m->R, dT));
}

KERNEL void add_node_forces(int dim, const pass *job, size_t first, size_t end) {
    for (; first < end; first += WIDTH) {
        node_motion m;
        observe(job, first, &m);
        const simd_vector density =
            job->dR ? force_variation(dim, &m, simd_tensor_gather(dim, job->dR, m.at.node),
                                      (fx_coefficients){0}, NULL)
                    : simd_tensor_apply(dim, m.R, m.T);
        const simd_vector force = simd_vector_scale(dim, OF_NODES(&m.at, volume), density);
        for (size_t l = 0; l < least_of(WIDTH, end - first); l++)
            EACH(i, dim)
                job->f[(first + l) * (size_t)dim + (size_t)i] += force.v[i][l];
    }
}

static void force_nodes(const pass *job, size_t first, size_t end) {
    IN_DIMENSION(job->discrete->mesh.dim, add_node_forces, job, first, end);
}

static void node_force(const fx_discretisation *discrete, const fx_kinematics *now,
                       const tensor *dR, double *f) {
    over_nodes(&(pass){discrete, now, .dR = dR, .f = f}, force_nodes);
}

static void node_fused_force(const fx_discretisation *discrete, const fx_kinematics *now,
                             double *f) {
    node_force(discrete, &(fx_kinematics){now->u, now->v, .young_factors = now->young_factors},
               NULL, f);
}

KERNEL void store_node_gradients(int dim, const pass *job, size_t first, size_t end) {
    for (; first < end; first += WIDTH) {
        const node_batch at = nodes_from(job->discrete, first);
        jet u;
        straight_differences(dim, &at, job->field, value_at(dim, &at, job->field, at.block->own),
                             &u);
        const simd_tensor H = jet_gradient(dim, &at, &u);
        simd_tensor_scatter(dim, &H, 0, job->gradient, at.node);
    }
}

static void gradient_nodes(const pass *job, size_t first, size_t end) {
    IN_DIMENSION(job->discrete->mesh.dim, store_node_gradients, job, first, end);
}

static void node_gradient(const fx_discretisation *discrete, const double *field,
                          tensor *gradient) {
    over_nodes(&(pass){discrete, .field = field, .gradient = gradient}, gradient_nodes);
}

#endif
