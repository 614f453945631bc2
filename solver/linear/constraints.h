/* Supports and periodic ties as projections of nodal vectors, for solvers that number no equations.
 * A force is zero where it is held and at periodic images; a motion is zero where it is held, and
 * gives each image its master's value. */
#ifndef FX_CONSTRAINTS_H
#define FX_CONSTRAINTS_H

#include "linear/blocks.h"
#include "linear/matrix.h"
#include "mesh/mesh.h"

typedef struct {
    size_t node;
    tensor projection; /* on the directions that are free */
} fx_held_node;

typedef struct {
    const fx_mesh *mesh; /* NULL if the nodes are not a mesh's, and so have no images */
    int dim;
    size_t count;
    fx_held_node *held; /* images included, which have no free direction */
    int *place;         /* of each node among those, counted from 1; or 0 */
} fx_constraints;

/* `constrained` and `axes` are as in fx_solver. Check the pool after. */
fx_constraints fx_constraints_make(fx_pool *pool, const fx_mesh *mesh, const bool *constrained,
                                   const tensor *const *axes);

/* Those of some of the nodes, none of which is an image. Check the pool after. */
fx_constraints fx_constraints_among(fx_pool *pool, const fx_constraints *all, size_t count,
                                    const int *nodes);

/* NULL if the node is free. */
static inline const tensor *fx_free_directions(const fx_constraints *all, size_t node) {
    return all->place[node] ? &all->held[all->place[node] - 1].projection : NULL;
}

void fx_constrain_force(const fx_constraints *all, double *f);
void fx_constrain_motion(const fx_constraints *all, double *x);

/* Clears the rows and columns of what is held. */
void fx_constrain_matrix(const fx_constraints *all, const fx_blocks *A);

/* Gives a node's diagonal block a stiffness of its own size along what is held, and nothing that
 * couples that to the rest. */
tensor fx_constrain_diagonal(const fx_constraints *all, size_t node, tensor block);

/* The way back from fx_block_tensor. */
static inline void fx_block_store(int dim, double *block, tensor A) {
    for (int i = 0; i < dim; i++)
        vector_store(block, dim, (size_t)i, tensor_row(A, i));
}

#endif
