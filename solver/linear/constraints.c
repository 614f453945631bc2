#include "linear/constraints.h"

static bool is_held(const fx_mesh *mesh, const bool *constrained, size_t node) {
    const bool *own = constrained + node * (size_t)mesh->dim;
    return own[0] || own[1] || own[mesh->dim - 1] || fx_master(mesh, node) != node;
}

fx_constraints fx_constraints_make(fx_pool *pool, const fx_mesh *mesh, const bool *constrained,
                                   const tensor *const *axes) {
    size_t count = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        count += is_held(mesh, constrained, node);
    fx_constraints all = {mesh, mesh->dim, .held = FX_TAKE(pool, count, fx_held_node),
                          .place = FX_TAKE(pool, mesh->nodes, int)};
    for (size_t node = 0; !pool->failed && node < mesh->nodes; node++) {
        if (!is_held(mesh, constrained, node))
            continue;
        fx_held_node *one = &all.held[all.count++];
        one->node = node;
        all.place[node] = (int)all.count;
        for (int i = 0; fx_master(mesh, node) == node && i < mesh->dim; i++) {
            const vector axis = axes && axes[node] ? tensor_row(*axes[node], i) : vector_unit(i);
            if (!constrained[node * (size_t)mesh->dim + (size_t)i])
                one->projection = tensor_add(one->projection, tensor_outer(axis, axis));
        }
    }
    return all;
}

fx_constraints fx_constraints_among(fx_pool *pool, const fx_constraints *all, size_t count,
                                    const int *nodes) {
    fx_constraints some = {NULL, all->dim, .held = FX_TAKE(pool, all->count, fx_held_node),
                           .place = FX_TAKE(pool, count, int)};
    for (size_t k = 0; !pool->failed && k < count; k++) {
        const tensor *projection = fx_free_directions(all, (size_t)nodes[k]);
        if (!projection)
            continue;
        some.held[some.count++] = (fx_held_node){k, *projection};
        some.place[k] = (int)some.count;
    }
    return some;
}

static void project(const fx_constraints *all, double *x) {
    for (const fx_held_node *one = all->held; one < all->held + all->count; one++)
        vector_store(x, all->dim, one->node,
                     tensor_apply(one->projection, vector_at(x, all->dim, one->node)));
}

void fx_constrain_force(const fx_constraints *all, double *f) {
    if (all->mesh)
        fx_periodic_sum(all->mesh, all->dim, f);
    project(all, f);
}

void fx_constrain_motion(const fx_constraints *all, double *x) {
    project(all, x);
    if (all->mesh)
        fx_periodic_copy(all->mesh, all->dim, x);
}

tensor fx_constrain_diagonal(const fx_constraints *all, size_t node, tensor block) {
    const tensor *projection = fx_free_directions(all, node);
    if (!projection)
        return block;
    const double stiffness = fabs(tensor_trace(block)) / all->dim;
    return tensor_axpy(tensor_mul(*projection, tensor_mul(block, *projection)), stiffness,
                       tensor_sub(IDENTITY, *projection));
}

void fx_constrain_matrix(const fx_constraints *all, const fx_blocks *A) {
    for (size_t row = 0; row < A->rows; row++) {
        const tensor *own = fx_free_directions(all, row);
        FX_EACH_IN_ROW(k, A, row) {
            const tensor *other = fx_free_directions(all, (size_t)A->column[k]);
            if (!own && !other)
                continue;
            const tensor block = fx_block_tensor(all->dim, fx_block_value(A, k));
            fx_block_store(all->dim, fx_block_value(A, k),
                           (size_t)A->column[k] == row
                               ? fx_constrain_diagonal(all, row, block)
                               : tensor_mul(own ? *own : IDENTITY,
                                            tensor_mul(block, other ? *other : IDENTITY)));
        }
    }
}
