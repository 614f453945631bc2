/* The variational scheme's tangent without a matrix, an element a lane: see fx_stored_moduli. A
 * point's moduli take its slopes to its fluxes, and entry (i, a) of either is number i dim + a. */
#ifndef FX_SIMD_ELEMENT_PRODUCT_H
#define FX_SIMD_ELEMENT_PRODUCT_H

#include "simd/element_moduli.h"
#include "simd/stored_moduli.h"

#include <float.h>

typedef float simd_float __attribute__((vector_size(WIDTH * sizeof(float))));
typedef uint64_t simd_bits __attribute__((vector_size(sizeof(simd))));
typedef int16_t simd_short __attribute__((vector_size(WIDTH * sizeof(int16_t))));

KERNEL simd simd_widen(simd_float x) {
#if WIDTH == 8 && defined __AVX512F__
    return _mm512_cvtps_pd(x);
#elif WIDTH == 4 && defined __AVX__
    return _mm256_cvtps_pd(x);
#else
    return __builtin_convertvector(x, simd);
#endif
}

/* A double has 29 bits more than a float. The trailing digits hold all but so many of them. */
enum { DROPPED_BITS = 14 };

KERNEL simd precise_entry(simd_float leading, simd_short trailing) {
#if WIDTH == 4 && defined __AVX2__
    const simd_mask bits = (simd_mask)_mm256_cvtepi16_epi64(_mm_cvtsi64_si128((int64_t)trailing));
#else
    const simd_mask bits = __builtin_convertvector(trailing, simd_mask);
#endif
    return (simd)((simd_mask)simd_widen(leading) + (simd_mask)((simd_bits)bits << DROPPED_BITS));
}

/* A double that is too small for a float keeps none. */
KERNEL simd_short trailing_digits(simd entry, simd_float leading) {
    const simd rounded = simd_widen(leading);
    const simd_mask is_normal = (rounded > FLT_MIN) | (rounded < -FLT_MIN);
    const simd_mask rest = ((simd_mask)entry & is_normal) - ((simd_mask)rounded & is_normal);
    return __builtin_convertvector((rest + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS, simd_short);
}

typedef struct {
    pass base;
    const fx_stored_moduli *moduli;
    size_t first_point; /* of the block in hand, among the stored ones */
    bool is_precise;
    double scale;
} moduli_pass;

static void over_moduli(moduli_pass job, pass_kernel *kernel) {
    job.base.discrete = job.moduli->discrete;
    FX_EACH_BLOCK(all, job.base.discrete) {
        job.base.all = all;
        share_out(&job.base, kernel, all->total, all->block->reach);
        job.first_point += lanes_size(all->total, all->count);
    }
}

/* Each has the entries (e, f) with f <= e, row by row. */
typedef struct {
    simd_float *leading, *skew;
    simd_short *trailing;
} point_moduli;

KERNEL point_moduli moduli_at(int dim, const moduli_pass *job, size_t first, size_t q) {
    const size_t point = job->first_point + first * job->base.all->count + q * WIDTH,
                 at = point * fx_stored_entries(dim);
    return (point_moduli){(simd_float *)(job->moduli->leading + at),
                          (simd_float *)(job->moduli->skew + at),
                          (simd_short *)(job->moduli->trailing + at)};
}

KERNEL void store_point(int dim, const moduli_pass *job, size_t first, size_t end, size_t q) {
    const fx_elements *all = job->base.all;
    const fx_stored_moduli *moduli = job->moduli;
    const gauss_point at = gauss_point_at(dim, all, first, q);
    const simd_tensor duals = duals_at(dim, at);
    size_t point[WIDTH];
    EACH(l, WIDTH)
        point[l] = all->first_point[first + (size_t)l] + all->point_offset[q];
    simd_tensor change[3][3];
    find_changes(&job->base, point, (int)least_of(WIDTH, end - first), &duals, change);
    const simd_tensor areas =
        simd_tensor_scale(dim, 0.5 / moduli->unit * volume_at(dim, at), duals);
    simd half[9][9];
    for (int f = 0; f < dim * dim; f++) {
        const simd_tensor flux = simd_tensor_mult(dim, change[f / dim][f % dim], areas);
        EACH(e, dim * dim)
            half[e][f] = flux.m[e / dim][e % dim];
    }
    point_moduli to = moduli_at(dim, job, first, q);
    for (int e = 0; e < dim * dim; e++) {
        for (int f = 0; f <= e; f++) {
            const simd mean = half[e][f] + half[f][e];
            *to.leading = __builtin_convertvector(mean, simd_float);
            *to.trailing++ = trailing_digits(mean, *to.leading++);
            if (!moduli->is_symmetric)
                *to.skew++ = __builtin_convertvector(half[e][f] - half[f][e], simd_float);
        }
    }
}

static void store_elements(const pass *job, size_t first, size_t end) {
    for (; first < end; first += WIDTH)
        for (size_t q = 0; q < job->all->count; q++)
            IN_DIMENSION(job->all->dim, store_point, (const moduli_pass *)job, first, end, q);
}

static void store_moduli(const fx_stored_moduli *moduli, const fx_kinematics *now,
                         fx_coefficients by) {
    over_moduli((moduli_pass){{.now = now, .by = by}, moduli}, store_elements);
}

/* y += a part times x. Its entries over the diagonal are `sign` times those under it. */
KERNEL void add_part(int dim, int sign, const simd_float *part, const simd_short *trailing,
                     const simd *x, simd *y) {
    const size_t count = fx_stored_entries(dim), ahead = 8 * count;
    prefetch(part + ahead, (int)(count * sizeof *part / 64) + 1);
    if (trailing)
        prefetch(trailing + ahead, (int)(count * sizeof *trailing / 64) + 1);
    EACH(e, dim * dim) {
        EACH(f, dim * dim) {
            if (f > e)
                continue;
            const int k = e * (e + 1) / 2 + f;
            const simd entry = trailing ? precise_entry(part[k], trailing[k]) : simd_widen(part[k]);
            y[e] += entry * x[f];
            if (f < e)
                y[f] += sign > 0 ? entry * x[e] : -entry * x[e];
        }
    }
}

/* Replaces the slopes by the fluxes. */
KERNEL void apply_points(int dim, const moduli_pass *job, size_t first, simd *restrict slopes) {
    const size_t count = job->base.all->count;
    for (size_t q = 0; q < count; q++) {
        const point_moduli at = moduli_at(dim, job, first, q);
        simd x[9], y[9];
        EACH(e, dim * dim) {
            x[e] = job->scale * slopes[(size_t)e * count + q];
            y[e] = -(simd){0};
        }
        if (job->is_precise && at.trailing)
            add_part(dim, 1, at.leading, at.trailing, x, y);
        else
            add_part(dim, 1, at.leading, NULL, x, y);
        if (job->is_precise && !job->moduli->is_symmetric)
            add_part(dim, -1, at.skew, NULL, x, y);
        EACH(e, dim * dim)
            slopes[(size_t)e * count + q] = y[e];
    }
}

static void apply_elements(const pass *job, size_t first, size_t end) {
    element_slopes slopes;
    for (; first < end; first += WIDTH) {
        differentiate(job->all, first, job->field, &slopes);
        IN_DIMENSION(job->all->dim, apply_points, (const moduli_pass *)job, first, slopes.value);
        integrate(job->all, first, &slopes, job->f);
    }
}

static void apply_moduli(const fx_stored_moduli *moduli, bool is_precise, double s, const double *x,
                         double *y) {
    over_moduli((moduli_pass){{.field = x, .f = y}, moduli, 0, is_precise, s * moduli->unit},
                apply_elements);
}

/* Their symmetric part, in full. */
KERNEL void load_moduli(int dim, const moduli_pass *job, size_t first, size_t q, simd A[9][9]) {
    point_moduli from = moduli_at(dim, job, first, q);
    for (int e = 0; e < dim * dim; e++)
        for (int f = 0; f <= e; f++)
            A[e][f] = A[f][e] =
                job->moduli->unit * precise_entry(*from.leading++, *from.trailing++);
}

/* Adds each element's block between two of its nodes; and its transpose, if they differ. */
static void add_lanes(const pass *job, size_t first, size_t end, size_t p, size_t m,
                      const simd_tensor *blocks) {
    const fx_block *block = job->all->block;
    for (size_t l = 0; l < least_of(WIDTH, end - first); l++) {
        tensor own;
        IN_DIMENSION(block->dim, simd_tensor_get, blocks, (int)l, 0, &own);
        const size_t row = fx_block_node(block, first + l, p),
                     column = fx_block_node(block, first + l, m);
        job->K->visit(job->K->context, row, column, &own);
        own = tensor_transpose(own);
        if (p != m)
            job->K->visit(job->K->context, column, row, &own);
    }
}

/* D_n is the sum over points and over axes b <= a of N_n,a N_n,b times a symmetric tensor. */
KERNEL void add_diagonals(int dim, const moduli_pass *job, size_t first, size_t end) {
    const fx_elements *all = job->base.all;
    simd sum[FX_MAX_ELEMENT_NODES][6];
    memset(sum, 0, all->nodes * sizeof *sum);
    for (size_t q = 0; q < all->count; q++) {
        simd A[9][9], pair[6][6];
        load_moduli(dim, job, first, q, A);
        for (int a = 0, ab = 0; a < dim; a++)
            for (int b = 0; b <= a; b++, ab++)
                for (int i = 0, ik = 0; i < dim; i++)
                    for (int k = 0; k <= i; k++, ik++)
                        pair[ab][ik] = (a == b ? 0.5 : 1) *
                                       (A[i * dim + a][k * dim + b] + A[i * dim + b][k * dim + a]);
        const double *slope = fx_element_slope(all, q, 0);
        for (size_t n = 0; n < all->nodes; n++, slope++) {
            simd own[6];
            EACH(ik, dim * (dim + 1) / 2)
                own[ik] = sum[n][ik];
            EACH(a, dim)
                EACH(b, a + 1)
                    EACH(ik, dim * (dim + 1) / 2)
                        own[ik] += slope[(size_t)a * all->nodes] * slope[(size_t)b * all->nodes] *
                                   pair[a * (a + 1) / 2 + b][ik];
            EACH(ik, dim * (dim + 1) / 2)
                sum[n][ik] = own[ik];
        }
    }
    for (size_t n = 0; n < all->nodes; n++) {
        TENSOR_OF(D, sum[n][i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j]);
        add_lanes(&job->base, first, end, n, n, &D);
    }
}

static void diagonal_elements(const pass *job, size_t first, size_t end) {
    for (; first < end; first += WIDTH)
        IN_DIMENSION(job->all->dim, add_diagonals, (const moduli_pass *)job, first, end);
}

static void assemble_diagonal(const fx_stored_moduli *moduli, const fx_matrix *K) {
    over_moduli((moduli_pass){{.K = K}, moduli}, diagonal_elements);
}

enum { MOST_CORNERS = 8 };

/* The shape functions of degree 1. */
typedef struct {
    size_t count;
    double slope[FX_MAX_ELEMENT_NODES][MOST_CORNERS][3]; /* at each point */
} corner_basis;

KERNEL void add_corners(int dim, const moduli_pass *job, const corner_basis *basis, size_t first,
                        size_t end) {
    const fx_elements *all = job->base.all;
    simd_tensor K[MOST_CORNERS][MOST_CORNERS];
    for (size_t m = 0; m < basis->count; m++)
        memset(K[m], 0, (m + 1) * sizeof **K);
    for (size_t q = 0; q < all->count; q++) {
        simd A[9][9];
        load_moduli(dim, job, first, q, A);
        const double(*B)[3] = basis->slope[q];
        for (size_t m = 0; m < basis->count; m++) {
            for (int i = 0; i < dim; i++) {
                simd flux[3][3] = {0}; /* [k][a] */
                EACH(k, dim)
                    EACH(a, dim)
                        EACH(b, dim)
                            flux[k][a] += A[i * dim + a][k * dim + b] * B[m][b];
                for (size_t p = m; p < basis->count; p++) {
                    EACH(k, dim) {
                        simd sum = K[p][m].m[i][k];
                        EACH(a, dim)
                            sum += B[p][a] * flux[k][a];
                        K[p][m].m[i][k] = sum;
                    }
                }
            }
        }
    }
    size_t node[MOST_CORNERS];
    for (size_t p = 0; p < basis->count; p++) {
        node[p] = flexy_shape_corner(all->block->shape, all->degree, (int)p);
        for (size_t m = 0; m <= p; m++)
            add_lanes(&job->base, first, end, node[p], node[m], &K[p][m]);
    }
}

static void corner_elements(const pass *job, size_t first, size_t end) {
    const fx_elements *all = job->all;
    const flexy_element linear = {all->block->shape, 1, FLEXY_LOBATTO};
    corner_basis basis;
    basis.count = flexy_shape_nodes(linear.shape, 1);
    for (size_t q = 0; q < all->count; q++)
        flexy_basis(linear, all->at[q], (double[MOST_CORNERS]){0}, basis.slope[q]);
    for (; first < end; first += WIDTH)
        IN_DIMENSION(all->dim, add_corners, (const moduli_pass *)job, &basis, first, end);
}

static void assemble_corners(const fx_stored_moduli *moduli, const fx_matrix *K) {
    over_moduli((moduli_pass){{.K = K}, moduli}, corner_elements);
}

static const fx_moduli_kernels moduli_kernels = {store_moduli, apply_moduli, assemble_diagonal,
                                                 assemble_corners};

#endif
