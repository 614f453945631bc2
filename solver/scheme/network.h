/* What the two networks of masses share: `springs` and `particles`. */
#ifndef FX_NETWORK_H
#define FX_NETWORK_H

#include "scheme/scheme.h"

/* Nodes that are not the image of another. */
static inline fx_index fx_own_nodes(const fx_mesh *mesh) {
    fx_index high = mesh->lattice->shape;
    for (int a = 0; a < 3; a++)
        high.i[a] -= mesh->lattice->periodic[a];
    return high;
}

/* A nodal vector's change from one node to another; zero if it is NULL. */
static inline vector fx_link_difference(const fx_mesh *mesh, const double *field, fx_index from,
                                        fx_index to) {
    if (!field)
        return (vector){{0}};
    return vector_sub(fx_lattice_value(mesh, field, to), fx_lattice_value(mesh, field, from));
}

/* A network measures lengths and angles, and has no points to align. */
static inline void fx_no_gradient(const fx_discretisation *discrete, const double *field,
                                  tensor *gradients) {
    (void)discrete, (void)field, (void)gradients;
}

#endif
