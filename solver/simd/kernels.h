/* All the SIMD kernels. A source file defines WIDTH, includes this, and so builds one back end. */
#ifndef FX_SIMD_KERNELS_H
#define FX_SIMD_KERNELS_H

#include "simd/cholesky.h"
#include "simd/element_force.h"
#include "simd/element_product.h"
#include "simd/element_strain.h"
#include "simd/element_tangent.h"
#include "simd/node_force.h"
#include "simd/node_tangent.h"
#include "simd/projected.h"

/* Enough independent chains of multiply-adds to hide their latency. */
static double burst(size_t rounds) {
    enum { CHAINS = 12 };
    simd x[CHAINS], sum = {0};
    EACH(k, CHAINS)
        x[k] = simd_all(k + 2);
    for (size_t round = 0; round < rounds; round++)
        EACH(k, CHAINS)
            x[k] = 0.75 * x[k] + 0.25;
    EACH(k, CHAINS)
        sum += x[k];
    return simd_any(sum > 0) ? 2.0 * WIDTH * CHAINS * (double)rounds : 0;
}

#define BACKEND_NAMED(text)                                                                        \
    {                                                                                              \
        .name = (text), .polar = polar_of_arrays, .cholesky = cholesky, .burst = burst,            \
        .moduli = &moduli_kernels,                                                                 \
        .variational = {element_gradient, element_force, element_tangent, element_fused_force,     \
                        element_strain},                                                           \
        .projected = {element_gradient, projected_force, projected_tangent, projected_fused_force, \
                      projected_strain},                                                           \
        .nodal = {node_gradient, node_force, node_tangent, node_fused_force},                      \
    }

#endif
