/* From the nodes of WIDTH simplices to their Gauss points and back, by tables of slopes. Slopes and
 * fluxes lie as [component][axis][point]. */
#ifndef FX_SIMD_SIMPLEX_H
#define FX_SIMD_SIMPLEX_H

#include "scheme/variational/element.h"
#include "simd/tensor.h"

/* The slopes sum to zero, so the first node's value can be taken from the others'. */
KERNEL void simplex_slopes(int dim, const fx_elements *all, size_t first, const double *field,
                           simd *restrict slopes) {
    const int *dof = fx_block_entry(all->block, first, 0);
    simd_vector u[FX_MAX_SIMPLEX_NODES];
    for (size_t n = 0; n < all->nodes; n++)
        EACH(i, dim)
            u[n].v[i] =
                simd_gather_by_int(field + i, dof + n * FX_LANES) - (n > 0 ? u[0].v[i] : (simd){0});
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

KERNEL void scatter_node(int dim, const int *dof, simd_vector f, double *restrict field) {
    EACH(l, WIDTH) /* lanes may share a node */
        EACH(i, dim)
            (field + dof[l])[i] += f.v[i][l];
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
        scatter_node(dim, dof + n * FX_LANES, f, field);
    }
}

/* Out of line, so that the tensor products' kernels stay small. */
__attribute__((noinline)) static void differentiate_simplices(const fx_elements *all, size_t first,
                                                              const double *field, simd *slopes) {
    IN_DIMENSION(all->dim, simplex_slopes, all, first, field, slopes);
}

__attribute__((noinline)) static void integrate_simplices(const fx_elements *all, size_t first,
                                                          const simd *flux, double *f) {
    IN_DIMENSION(all->dim, simplex_divergence, all, first, flux, f);
}

#endif
