/* From the nodes of WIDTH elements to their Gauss points and back, by sum factorisation: one
 * direction at a time, which costs n a value where a table of shape functions costs n^dim. */
#ifndef FX_SIMD_ELEMENT_H
#define FX_SIMD_ELEMENT_H

#include "scheme/variational/element.h"
#include "simd/multilinear.h"
#include "simd/pass.h"
#include "simd/simplex.h"
#include "simd/tensor.h"

static void over_elements(pass job, pass_kernel *kernel) {
    FX_EACH_BLOCK(all, job.discrete) {
        job.all = all;
        share_out(&job, kernel, all->total, all->block->reach);
    }
}

/* A vector's derivatives along the reference axes at each point of the elements, or the fluxes
 * across those axes: [component][axis][point], packed. Values at the nodes stand in the first
 * axis's place. */
typedef struct {
    simd value[3 * 3 * FX_MAX_ELEMENT_NODES];
} element_slopes;

/* The last three are the transposes of the first two. */
typedef enum { INTERPOLATE, DIFFERENTIATE, LUMP, DIVERGENCE, ADD_DIVERGENCE } line_step;

KERNEL int power_of(int n, int exponent) {
    return exponent == 0 ? 1 : exponent == 1 ? n : exponent == 2 ? n * n : n * n * n;
}

/* Maps the n values that lie `stride` apart. */
KERNEL void map_line(int n, line_step step, const fx_line_map *restrict map, ptrdiff_t stride,
                     const simd *in, simd *out) {
    simd x[FX_MAX_POINTS];
    EACH(from, n)
        x[from] = simd_keep(in[from * stride]);
    EACH(to, n) {
        simd sum = step == ADD_DIVERGENCE ? out[to * stride] : -(simd){0}; /* -0 + x is x itself */
        EACH(from, n)
            sum += (step < LUMP ? map->m[to][from] : map->m[from][to]) * x[from];
        out[to * stride] = sum;
    }
}

/* Maps every line along an axis. `in` may be `out`. A small element stays in registers. */
KERNEL void map_lines(int n, int dim, int axis, line_step step, const fx_line_map *map,
                      const simd *in, simd *out) {
    const int stride = power_of(n, axis), lines = power_of(n, dim - 1);
    if (lines <= 4) {
        EACH(line, lines < 4 ? lines : 4) {
            const int at = line / stride * stride * n + line % stride;
            map_line(n, step, map, stride, in + at, out + at);
        }
        return;
    }
    for (int slab = 0; slab < lines * n; slab += stride * n)
        for (int at = slab; at < slab + stride; at++)
            map_line(n, step, map, stride, in + at, out + at);
}

/* Interpolates each component to the points, and differentiates it there. */
KERNEL void slopes_of(int n, int dim, const fx_elements *all, simd *restrict slopes) {
    const ptrdiff_t count = power_of(n, dim);
    for (int i = 0; i < dim; i++, slopes += dim * count) {
        simd u[FX_MAX_ELEMENT_NODES];
        EACH(a, dim)
            map_lines(n, dim, a, INTERPOLATE, &all->line.value, a ? u : slopes, u);
        EACH(a, dim)
            map_lines(n, dim, a, DIFFERENTIATE, &all->line.derivative, u, slopes + a * count);
    }
}

/* The transpose of that. */
KERNEL void weak_divergence(int n, int dim, const fx_elements *all, simd *restrict flux) {
    const ptrdiff_t count = power_of(n, dim);
    for (int i = 0; i < dim; i++, flux += dim * count) {
        simd f[FX_MAX_ELEMENT_NODES];
        EACH(a, dim)
            map_lines(n, dim, a, a ? ADD_DIVERGENCE : DIVERGENCE, &all->line.derivative,
                      flux + a * count, f);
        EACH(a, dim)
            map_lines(n, dim, a, LUMP, &all->line.value, f, a + 1 < dim ? f : flux);
    }
}

/* Less the value at the first node, which keeps the digits of differences. */
KERNEL void gather_nodes(int dim, const fx_elements *all, size_t first, const double *field,
                         simd *restrict u) {
    const int *dof = fx_block_entry(all->block, first, 0);
    const size_t count = all->count;
    const simd_vector origin = simd_vector_gather(dim, field, dof);
    for (size_t node = 0; node < count; node++, dof += FX_LANES) {
        const simd_vector value = simd_vector_gather(dim, field, dof);
        EACH(i, dim)
            u[(size_t)(i * dim) * count + node] = value.v[i] - origin.v[i];
    }
}

KERNEL void scatter_nodes(int dim, const fx_elements *all, size_t first, const simd *restrict f,
                          double *restrict field) {
    const int *dof = fx_block_entry(all->block, first, 0);
    const size_t count = all->count;
    for (size_t node = 0; node < count; node++, dof += FX_LANES) {
        VECTOR_OF(value, f[(size_t)(i * dim) * count + node]);
        simd_vector_scatter_add(dim, &value, field, dof);
    }
}

/* Calls a kernel with the number of nodes along a line as a constant. */
#define AT_DEGREE(degree, kernel, ...)                                                             \
    ((degree) == 1 ? kernel(2, __VA_ARGS__) : AT_HIGHER_DEGREE(degree, kernel, __VA_ARGS__))
#define AT_HIGHER_DEGREE(degree, kernel, ...)                                                      \
    ((degree) == 2   ? kernel(3, __VA_ARGS__)                                                      \
     : (degree) == 3 ? kernel(4, __VA_ARGS__)                                                      \
     : (degree) == 4 ? kernel(5, __VA_ARGS__)                                                      \
     : (degree) == 5 ? kernel(6, __VA_ARGS__)                                                      \
                     : kernel(7, __VA_ARGS__))
_Static_assert(FLEXY_MAX_DEGREE == 6, "AT_HIGHER_DEGREE lists every degree");

#define FOR_ELEMENTS(all, kernel, ...)                                                             \
    ((all)->dim == 2 ? AT_HIGHER_DEGREE((all)->degree, kernel, 2, all, __VA_ARGS__)                \
                     : AT_HIGHER_DEGREE((all)->degree, kernel, 3, all, __VA_ARGS__))

/* Out of line, so that the kernels of degree 1 stay small. */
__attribute__((noinline)) static void find_higher_slopes(const fx_elements *all, size_t first,
                                                         const double *field, simd *slopes) {
    if (all->is_simplex) {
        IN_DIMENSION(all->dim, simplex_slopes, all, first, field, slopes);
        return;
    }
    IN_DIMENSION(all->dim, gather_nodes, all, first, field, slopes);
    FOR_ELEMENTS(all, slopes_of, slopes);
}

__attribute__((noinline)) static void add_higher_fluxes(const fx_elements *all, size_t first,
                                                        simd *flux, double *f) {
    if (all->is_simplex) {
        IN_DIMENSION(all->dim, simplex_divergence, all, first, flux, f);
        return;
    }
    FOR_ELEMENTS(all, weak_divergence, flux);
    IN_DIMENSION(all->dim, scatter_nodes, all, first, flux, f);
}

/* A nodal vector's slopes at the points of the elements from `first` on. */
static void find_slopes(const fx_elements *all, size_t first, const double *field, simd *slopes) {
    if (all->degree > 1)
        find_higher_slopes(all, first, field, slopes);
    else if (all->is_simplex)
        IN_DIMENSION(all->dim, edge_slopes, all, first, field, slopes);
    else
        IN_DIMENSION(all->dim, multilinear_slopes, all, first, field, slopes);
}

/* f_n += the sum over points and axes of the flux times the slope of N_n. Spoils the fluxes. */
static void add_fluxes(const fx_elements *all, size_t first, simd *flux, double *f) {
    if (all->degree > 1)
        add_higher_fluxes(all, first, flux, f);
    else if (all->is_simplex)
        IN_DIMENSION(all->dim, edge_divergence, all, first, flux, f);
    else
        IN_DIMENSION(all->dim, multilinear_divergence, all, first, flux, f);
}

/* The same, for one batch of elements that has the room to itself. */
KERNEL void differentiate(const fx_elements *all, size_t first, const double *field,
                          element_slopes *slopes) {
    find_slopes(all, first, field, slopes->value);
}

KERNEL void integrate(const fx_elements *all, size_t first, element_slopes *flux, double *f) {
    add_fluxes(all, first, flux->value, f);
}

/* One point of WIDTH elements. Lanes past the last element have no volume and no gradient. */
typedef struct {
    const double *geometry;
    size_t q, count;
} gauss_point;

KERNEL gauss_point gauss_point_at(int dim, const fx_elements *all, size_t first, size_t q) {
    const size_t each = (size_t)dim * (size_t)dim + 1;
    return (gauss_point){all->geometry + lanes_index(first, all->count * each, q * each), q,
                         all->count};
}

/* Geometry is read once, in bursts, so that of the next block is asked for in good time. The
 * batches of a block share its cache lines, so each asks for some; here, for one part of those. */
KERNEL void prefetch_part(int dim, gauss_point point, int part, int parts) {
    const int each = dim * dim + 1, lines = (each * WIDTH + FX_LANES - 1) / FX_LANES;
    const int from = lines * part / parts, to = lines * (part + 1) / parts;
    const size_t batch = (uintptr_t)point.geometry / sizeof(simd) % (FX_LANES / WIDTH);
    const double *next =
        point.geometry + (point.count * (size_t)each + batch * (size_t)lines) * FX_LANES;
    EACH(line, to - from)
        __builtin_prefetch(next + (ptrdiff_t)(from + line) * FX_LANES);
}

KERNEL void prefetch_next(int dim, gauss_point point) {
    prefetch_part(dim, point, 0, 1);
}

/* Row a is G^a. */
KERNEL simd_tensor duals_at(int dim, gauss_point point) {
    TENSOR_OF(duals, simd_load(point.geometry + (ptrdiff_t)(i * dim + j) * FX_LANES));
    return simd_tensor_keep(dim, duals);
}

KERNEL simd_tensor gradient_at(int dim, gauss_point point, const element_slopes *slopes) {
    TENSOR_OF(along_axes, slopes->value[(size_t)(i * dim + j) * point.count + point.q]);
    return simd_tensor_mul(dim, simd_tensor_keep(dim, along_axes), duals_at(dim, point));
}

KERNEL simd volume_at(int dim, gauss_point point) {
    return simd_load(point.geometry + (ptrdiff_t)dim * dim * FX_LANES);
}

/* The flux across axis a is -V P G^a. It is given -V P. */
KERNEL void set_flux(int dim, gauss_point point, simd_tensor weighted, element_slopes *flux) {
    const simd_tensor across = simd_tensor_mult(dim, weighted, duals_at(dim, point));
    EACH(a, dim)
        EACH(i, dim)
            flux->value[(size_t)(i * dim + a) * point.count + point.q] = across.m[i][a];
}

#endif
