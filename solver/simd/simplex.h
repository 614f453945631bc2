/* From the nodes of WIDTH simplices to their Gauss points and back, by tables of slopes. Slopes and
 * fluxes lie as [component][axis][point]. */
#ifndef FX_SIMD_SIMPLEX_H
#define FX_SIMD_SIMPLEX_H

#include "scheme/variational/element.h"
#include "simd/gather.h"

/* The slopes sum to zero, so the first node's value can be taken from the others'. */
KERNEL void simplex_slopes(int dim, const fx_elements *all, size_t first, const double *field,
                           simd *restrict slopes) {
    const int *dof = fx_block_entry(all->block, first, 0);
    simd_vector u[FX_MAX_SIMPLEX_NODES];
    const simd_vector origin = simd_vector_gather(dim, field, dof);
    for (size_t n = 1; n < all->nodes; n++)
        simd_vector_put(
            dim, &u[n],
            simd_vector_sub(dim, simd_vector_gather(dim, field, dof + n * FX_LANES), origin));
    const double *slope = all->slope;
    for (size_t q = 0; q < all->count; q++, slope += (size_t)dim * all->nodes) {
        simd_tensor sum = {0};
        for (size_t n = 1; n < all->nodes; n++)
            EACH(a, dim)
                EACH(i, dim)
                    sum.m[i][a] += slope[(size_t)a * all->nodes + n] * u[n].v[i];
        EACH(a, dim)
            EACH(i, dim)
                slopes[(size_t)(i * dim + a) * all->count + q] = sum.m[i][a];
    }
}

KERNEL void simplex_divergence(int dim, const fx_elements *all, size_t first,
                               const simd *restrict flux, double *restrict field) {
    const int *dof = fx_block_entry(all->block, first, 0);
    for (size_t n = 0; n < all->nodes; n++) {
        const double *slope = all->slope + n;
        simd_vector f = {0};
        for (size_t q = 0; q < all->count; q++, slope += (size_t)dim * all->nodes)
            EACH(a, dim)
                EACH(i, dim)
                    f.v[i] += slope[(size_t)a * all->nodes] *
                              flux[(size_t)(i * dim + a) * all->count + q];
        simd_vector_scatter_add(dim, &f, field, dof + n * FX_LANES);
    }
}

/* At degree 1 there is one point, and the slopes are the edges from the first corner. */
KERNEL void edge_slopes(int dim, const fx_elements *all, size_t first, const double *field,
                        simd *restrict slopes) {
    const int *dof = fx_block_entry(all->block, first, 0);
    const simd_vector origin = simd_vector_gather(dim, field, dof);
    EACH(a, dim) {
        const simd_vector end = simd_vector_gather(dim, field, dof += FX_LANES);
        EACH(i, dim)
            slopes[i * dim + a] = end.v[i] - origin.v[i];
    }
}

KERNEL void edge_divergence(int dim, const fx_elements *all, size_t first,
                            const simd *restrict flux, double *restrict field) {
    const int *dof = fx_block_entry(all->block, first, 0);
    simd_vector origin = {0};
    EACH(a, dim) {
        VECTOR_OF(end, flux[i * dim + a]);
        simd_vector_scatter_add(dim, &end, field, dof + (ptrdiff_t)(a + 1) * FX_LANES);
        origin = simd_vector_sub(dim, origin, end);
    }
    simd_vector_scatter_add(dim, &origin, field, dof);
}

#endif
