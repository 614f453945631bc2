/* The variational scheme's tangent, an element at a time. The block that couples nodes p and m is
 *
 *     K_pm = the sum over points q and axes a, b of  N_p,a(q) A_ab(q) N_m,b(q).
 *
 * The sum is taken over one axis of q at a time, with a block's entries across the lanes. */
#ifndef FX_SIMD_ELEMENT_TANGENT_H
#define FX_SIMD_ELEMENT_TANGENT_H

#include "simd/element_moduli.h"

typedef struct {
    /* [p][m][whether p's is a slope][whether m's is][q]: products of shape functions on a line */
    double pair[FX_MAX_POINTS][FX_MAX_POINTS][2][2][FX_MAX_POINTS];
    const fx_line_map *shape[2]; /* their values and their slopes */
    /* [a][b][point][slice]: the moduli; those summed over z; and those summed over y too */
    slice moduli[9 * FX_MAX_ELEMENT_NODES * MOST_SLICES];
    slice plane[9 * FX_MAX_POINTS * FX_MAX_POINTS * MOST_SLICES];
    slice line[4 * FX_MAX_POINTS * MOST_SLICES];
    fx_matrix_node node[FX_MAX_ELEMENT_NODES];
    bool is_dropped[FX_MAX_ELEMENT_NODES]; /* it has no equations */
} tangent_space;

static void tabulate_pairs(const fx_elements *all, tangent_space *space) {
    const fx_line_map **shape = space->shape;
    shape[0] = &all->line.value;
    shape[1] = &all->line.slope;
    for (int p = 0; p <= all->degree; p++)
        for (int m = 0; m <= all->degree; m++)
            for (int kind = 0; kind < 4; kind++)
                for (int q = 0; q <= all->degree; q++)
                    space->pair[p][m][kind / 2][kind % 2][q] =
                        shape[kind / 2]->m[q][p] * shape[kind % 2]->m[q][m];
}

/* Sums over y or z, for one pair of nodes along it, and leaves `size` slices for each a and b. Past
 * this axis a slope along it counts as no slope, and the index `axis` then stands for that; so of
 * the dim indices that come in, axis + 1 go out. A line of points is summed side by side, so that
 * no sum waits for its last term. */
KERNEL void contract(int dim, int n, int axis, const double pair[2][2][FX_MAX_POINTS], int size,
                     const slice *restrict in, slice *restrict out) {
    const int slices = slices_in(dim);
    EACH(a, axis + 1) {
        EACH(b, axis + 1) {
            for (int at = 0; at < size; at += n * slices, out += (ptrdiff_t)n * slices) {
                slice sum[FX_MAX_POINTS][MOST_SLICES];
                EACH(x, n)
                    EACH(s, slices)
                        sum[x][s] = (slice){0};
                for (int q = 0; q < n; q++)
                    EACH(c, a < axis ? 1 : dim - axis)
                        EACH(d, b < axis ? 1 : dim - axis)
                            EACH(x, n)
                                EACH(s, slices)
                                    sum[x][s] += pair[a + c == axis][b + d == axis][q] *
                                                 in[(((a + c) * dim + b + d) * n + q) * size + at +
                                                    x * slices + s];
                EACH(x, n)
                    EACH(s, slices)
                        out[x * slices + s] = sum[x][s];
            }
        }
    }
}

/* The sum over x, for node px with every node of the other line. They share its half of each term.
 */
KERNEL void contract_line(int dim, int n, int px, const tangent_space *space,
                          slice block[FX_MAX_POINTS][MOST_SLICES]) {
    const int slices = slices_in(dim);
    slice sum[FX_MAX_POINTS][MOST_SLICES];
    EACH(mx, n)
        EACH(s, slices)
            sum[mx][s] = (slice){0};
    EACH(b, 2) {
        for (int q = 0; q < n; q++) {
            slice half[MOST_SLICES];
            EACH(s, slices)
                half[s] = space->shape[1]->m[q][px] * space->line[(b * n + q) * slices + s];
            EACH(s, slices)
                half[s] += space->shape[0]->m[q][px] * space->line[((2 + b) * n + q) * slices + s];
            EACH(mx, n)
                EACH(s, slices)
                    sum[mx][s] += space->shape[b == 0]->m[q][mx] * half[s];
        }
    }
    EACH(mx, n)
        EACH(s, slices)
            block[mx][s] = sum[mx][s];
}

/* A band that keeps one triangle takes a block or its transpose, with no search. */
KERNEL void add_to_band(int dim, double *value, ptrdiff_t stride, int p, int m,
                        const double *block) {
    if (p < m)
        EACH(i, dim)
            EACH(k, dim)
                value[(p + i) * stride + m + k] += block[i * dim + k];
    else
        EACH(k, dim)
            EACH(i, dim)
                value[(m + k) * stride + p + i] += block[i * dim + k];
}

/* Adds the blocks of the nodes on the line (py, pz) with those on (my, mz); and, if they are
 * `mirrored`, those the other way round. */
KERNEL void add_line(int dim, int n, int py, int pz, int my, int mz, bool mirrored,
                     const tangent_space *space, const fx_matrix *K) {
    slice blocks[FX_MAX_POINTS][FX_MAX_POINTS][MOST_SLICES];
    for (int px = 0; px < n; px++)
        contract_line(dim, n, px, space, blocks[px]);
    const bool is_band = mirrored && K->kind == FX_STRIDED && K->is_triangle;
    const int row = (pz * n + py) * n, column = (mz * n + my) * n;
    for (int px = 0; px < n; px++) {
        const fx_matrix_node p = space->node[row + px];
        for (int mx = 0; mx < n; mx++) {
            const fx_matrix_node m = space->node[column + mx];
            const double *block = (const double *)blocks[px][mx];
            if (is_band && (p.first | m.first) >= 0 && p.first != m.first) {
                add_to_band(dim, K->value, K->stride, p.first, m.first, block);
                continue;
            }
            const bool p_is_dropped = space->is_dropped[row + px],
                       m_is_dropped = space->is_dropped[column + mx];
            if (!p_is_dropped && (!m_is_dropped || K->lifted))
                fx_matrix_add(dim, K, p, m, block, false);
            if (mirrored && !m_is_dropped && (!p_is_dropped || K->lifted))
                fx_matrix_add(dim, K, m, p, block, true);
        }
    }
}

KERNEL void add_element(int n, int dim, bool symmetric, tangent_space *space, const fx_matrix *K) {
    const tangent_space *table = space;
    const slice *plane = dim == 3 ? space->plane : space->moduli;
    const int layers = dim == 3 ? n : 1;
    for (int pz = 0; pz < layers; pz++) {
        for (int mz = symmetric ? pz : 0; mz < layers; mz++) {
            if (dim == 3)
                contract(dim, n, 2, table->pair[pz][mz], n * n * slices_in(dim), space->moduli,
                         space->plane);
            for (int py = 0; py < n; py++) {
                for (int my = symmetric && pz == mz ? py : 0; my < n; my++) {
                    contract(dim, n, 1, table->pair[py][my], n * slices_in(dim), plane,
                             space->line);
                    add_line(dim, n, py, pz, my, mz, symmetric && (py != my || pz != mz), space, K);
                }
            }
        }
    }
}

/* A simplex's sum has no axes to be taken one at a time. Node m's fluxes serve every node p. */
KERNEL void add_simplex(int dim, const fx_elements *all, bool symmetric, tangent_space *space,
                        const fx_matrix *K) {
    const size_t slices = (size_t)slices_in(dim), rows = all->count * (size_t)dim;
    for (size_t m = 0; m < all->nodes; m++) {
        slice *flux = space->plane;
        for (size_t q = 0; q < all->count; q++) {
            for (int a = 0; a < dim; a++, flux += slices) {
                slice sum[MOST_SLICES] = {0};
                EACH(b, dim)
                    EACH(s, slices_in(dim))
                        sum[s] += fx_element_slope(all, q, b)[m] *
                                  space->moduli[((size_t)(a * dim + b) * all->count + q) * slices +
                                                (size_t)s];
                EACH(s, slices_in(dim))
                    flux[s] = sum[s];
            }
        }
        for (size_t p = symmetric ? m : 0; p < all->nodes; p++) {
            slice block[MOST_SLICES] = {0};
            for (size_t row = 0; row < rows; row++)
                EACH(s, slices_in(dim))
                    block[s] +=
                        all->slope[row * all->nodes + p] * space->plane[row * slices + (size_t)s];
            fx_matrix_add(dim, K, space->node[p], space->node[m], (const double *)block, false);
            if (symmetric && p != m)
                fx_matrix_add(dim, K, space->node[m], space->node[p], (const double *)block, true);
        }
    }
}

/* It is if the stress is the gradient of an energy, at rotations that are exact or held. */
static bool is_symmetric(const pass *job) {
    const point_material m = material_at(job->discrete, job->now, job->all->material);
    const bool is_exact = !is_corotated(&m) || !m.follows || job->discrete->has_simd_polar;
    return m.law != FX_OTHER_LAW && is_exact && !(m.damping > 0 && m.turns);
}

KERNEL void assemble(int dim, const pass *job, size_t element, tangent_space *space) {
    const fx_elements *all = job->all;
    for (size_t q = 0; q < all->count; q += WIDTH)
        find_moduli(dim, job, element, q, space->moduli);
    for (size_t n = 0; n < all->nodes; n++) {
        const size_t dof = (size_t)*fx_block_entry(all->block, element, n);
        const int *own = job->K->equation ? job->K->equation + dof : NULL;
        space->node[n] = fx_matrix_node_at(dim, job->K, dof);
        space->is_dropped[n] = own && own[0] < 0 && own[1] < 0 && own[dim - 1] < 0;
    }
    if (all->is_simplex)
        add_simplex(dim, all, is_symmetric(job), space, job->K);
    else
        AT_DEGREE(all->degree, add_element, dim, is_symmetric(job), space, job->K);
}

static void tangent_elements(const pass *job, size_t first, size_t end) {
    tangent_space space;
    tabulate_pairs(job->all, &space);
    for (size_t element = first; element < end; element++)
        IN_DIMENSION(job->discrete->mesh.dim, assemble, job, element, &space);
}

static void element_tangent(const fx_discretisation *discrete, const fx_kinematics *now,
                            fx_coefficients by, __attribute__((unused)) double *scratch,
                            const fx_matrix *K) {
    over_elements((pass){discrete, now, .by = by, .K = K}, tangent_elements);
}

#endif
