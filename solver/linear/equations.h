/* Numbers the free degrees of freedom, in an order that keeps their factors small. */
#ifndef FX_EQUATIONS_H
#define FX_EQUATIONS_H

#include "mesh/incidence.h"

typedef struct {
    const fx_mesh *mesh;
    int reach; /* see incidence.h */
    const bool *constrained;
    int count;
    int *number;        /* of each; -1 if it is constrained. Periodic images share one */
    fx_adjacency graph; /* of the nodes, once it has been needed */
} fx_equations;

/* Leaves them unnumbered. Check the pool after this, and after each of the rest. */
fx_equations fx_equations_make(fx_pool *pool, const fx_mesh *mesh, int reach,
                               const bool *constrained);

const fx_adjacency *fx_equations_graph(fx_equations *equations, fx_pool *pool);

/* On a lattice the longest axis varies slowest. Any other mesh is swept from one end. */
void fx_number_for_band(fx_equations *equations, fx_pool *pool);

/* An order of the nodes that limits fill, and roughly the flops of Cholesky's method in it. */
typedef struct {
    const int *order; /* NULL on a lattice, which is dissected as it is numbered */
    double flops;
} fx_ordering;

fx_ordering fx_order_for_sparse(fx_equations *equations, fx_pool *pool);
void fx_number_for_sparse(fx_equations *equations, fx_ordering ordering);

#endif
