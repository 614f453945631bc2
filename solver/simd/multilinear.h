/* From the corners of WIDTH quadrilaterals or hexahedra of degree 1 to their Gauss points and back.
 * The slope along an axis is the difference along each of its edges, interpolated across them. Bit
 * a of a corner's or a point's number is its side along axis a. */
#ifndef FX_SIMD_MULTILINEAR_H
#define FX_SIMD_MULTILINEAR_H

#include "scheme/variational/element.h"
#include "simd/gather.h"

/* The corner at which one of an axis's edges starts. */
KERNEL int edge_start(int axis, int edge) {
    return edge + (edge >> axis << axis);
}

/* The map is its own transpose. `weight` is the share of the farther edge. */
KERNEL void interpolate_edges(int dim, double weight, simd x[4]) {
    EACH(a, dim - 1) {
        EACH(line, dim - 1) {
            const int near = edge_start(a, line), far = near + (1 << a);
            const simd rise = x[far] - x[near];
            x[near] += weight * rise;
            x[far] -= weight * rise;
        }
    }
}

KERNEL bool is_row(int dim, const fx_elements *all, size_t first) {
    return dim == 3 && all->row_length[first] >= WIDTH;
}

/* Asks for the nodes of the third batch from this one, in the row that is met for the first time
 * and in the one that was last met a whole layer ago. */
KERNEL void prefetch_rows(const double *field, const int *dof) {
    EACH(line, (3 * WIDTH + 7) / 8) {
        const double *ahead = field + (ptrdiff_t)9 * WIDTH + (ptrdiff_t)8 * line;
        __builtin_prefetch(ahead + dof[(ptrdiff_t)7 * FX_LANES]);
        __builtin_prefetch(ahead + dof[(ptrdiff_t)3 * FX_LANES]);
    }
}

KERNEL void multilinear_slopes(int dim, const fx_elements *all, size_t first, const double *field,
                               simd *restrict slopes) {
    const int *dof = fx_block_entry(all->block, first, 0), corners = 1 << dim;
    const double weight = all->line.value.m[0][1];
    simd_vector u[8];
    if (is_row(dim, all, first)) {
        prefetch_rows(field, dof);
        EACH(node, 8)
            simd_load_triples(field + dof[(ptrdiff_t)node * FX_LANES], u[node].v);
    } else {
        for (ptrdiff_t node = 0; node < corners; node++)
            simd_vector_put(dim, &u[node], simd_vector_gather(dim, field, dof + node * FX_LANES));
    }
    for (int i = 0; i < dim; i++) {
        EACH(a, dim) {
            simd x[4];
            EACH(edge, corners / 2)
                x[edge] = u[edge_start(a, edge) + (1 << a)].v[i] - u[edge_start(a, edge)].v[i];
            interpolate_edges(dim, weight, x);
            EACH(edge, corners / 2)
                slopes[edge_start(a, edge)] = slopes[edge_start(a, edge) + (1 << a)] = x[edge];
            slopes += corners;
        }
    }
}

/* The transpose of that, added to the field. */
KERNEL void multilinear_divergence(int dim, const fx_elements *all, size_t first,
                                   const simd *restrict flux, double *restrict field) {
    const int *dof = fx_block_entry(all->block, first, 0), corners = 1 << dim;
    const double weight = all->line.value.m[0][1];
    simd_vector f[8];
    for (int i = 0; i < dim; i++) {
        simd sum[8];
        EACH(a, dim) {
            simd x[4];
            EACH(edge, corners / 2)
                x[edge] = flux[edge_start(a, edge)] + flux[edge_start(a, edge) + (1 << a)];
            interpolate_edges(dim, weight, x);
            EACH(edge, corners / 2) {
                const int near = edge_start(a, edge), far = near + (1 << a);
                sum[near] = a > 0 ? sum[near] - x[edge] : -x[edge];
                sum[far] = a > 0 ? sum[far] + x[edge] : x[edge];
            }
            flux += corners;
        }
        EACH(node, corners)
            f[node].v[i] = sum[node];
    }
    if (!is_row(dim, all, first)) {
        for (ptrdiff_t node = 0; node < corners; node++)
            simd_vector_scatter_add(dim, &f[node], field, dof + node * FX_LANES);
        return;
    }
    prefetch_rows(field, dof);
    /* Each lane's second node is the next one's first. They are summed here, since a load that
     * overlaps a recent store must wait. */
#define LANE_BEFORE(l, d) ((l) > 0 ? (l)-1 : WIDTH)
    EACH(row, 4) {
        const ptrdiff_t node = (ptrdiff_t)2 * row;
        double *to = field + dof[node * FX_LANES];
        EACH(i, 3) {
            f[node].v[i] += SHUFFLE(f[node + 1].v[i], (simd){0}, LANE_BEFORE, 0);
            to[3 * WIDTH + i] += f[node + 1].v[i][WIDTH - 1];
        }
        simd_add_triples(to, f[node].v[0], f[node].v[1], f[node].v[2]);
    }
}

#endif
