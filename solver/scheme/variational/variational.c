/* The force is minus the gradient of the integrated energy: f_n = -sum_q V_q P_q grad N_n.
 * This is the scalar back end: an element and a point at a time, written to be read. */
#include "base/fail.h"
#include "scheme/stress.h"
#include "scheme/variational/volumetric.h"

#include <cblas.h>

static void gradient(const fx_discretisation *discrete, const double *field, tensor *gradients) {
    vector values[FX_MAX_ELEMENT_NODES];
    FX_EACH_BLOCK(all, discrete) {
        for (size_t element = 0; element < all->total; element++) {
            fx_element_gather(all, element, field, values);
            for (size_t q = 0; q < all->count; q++) {
                tensor duals;
                fx_element_duals(all, element, q, &duals);
                gradients[fx_element_point(all, element, q)] =
                    tensor_mul(fx_element_slopes(all, q, values), duals);
            }
        }
    }
}

static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    vector sum[FX_MAX_ELEMENT_NODES];
    fx_find_pressure(discrete, now, dR, now->pressure);
    FX_EACH_BLOCK(all, discrete) {
        for (size_t element = 0; element < all->total; element++) {
            memset(sum, 0, all->nodes * sizeof *sum);
            for (size_t q = 0; q < all->count; q++) {
                tensor duals;
                const double volume = fx_element_duals(all, element, q, &duals);
                const tensor P =
                    fx_point_stress(discrete, now, dR, fx_element_point(all, element, q));
                for (int a = 0; a < all->dim; a++) {
                    const vector flux =
                        vector_scale(-volume, tensor_apply(P, tensor_row(duals, a)));
                    const double *slope = fx_element_slope(all, q, a);
                    for (size_t n = 0; n < all->nodes; n++)
                        sum[n] = vector_axpy(sum[n], slope[n], flux);
                }
            }
            for (size_t n = 0; n < all->nodes; n++)
                vector_deposit(f, all->dim, fx_block_node(all->block, element, n), sum[n]);
        }
    }
}

/* The tangent's scratch space, for one element. */
typedef struct {
    tensor *moduli; /* [point][k][b], whose entry (i, a) couples slope a of i to slope b of k */
    double *flux;   /* [point][a][node], for one pair of components */
    double *blocks; /* [i][k][node][node] */
} element_scratch;

static size_t moduli_size(const fx_elements *all) {
    return all->count * 9 * 9;
}

static size_t flux_size(const fx_elements *all) {
    return all->count * (size_t)all->dim * all->nodes;
}

static void find_moduli(const fx_discretisation *discrete, const fx_elements *all,
                        const fx_kinematics *now, fx_coefficients by, size_t element,
                        tensor *moduli) {
    for (size_t q = 0; q < all->count; q++, moduli += 9) {
        tensor duals, change[3][3];
        const double volume = fx_element_duals(all, element, q, &duals);
        fx_point_tangent(discrete, now, fx_element_point(all, element, q), by, duals, change);
        for (int k = 0; k < all->dim; k++)
            for (int b = 0; b < all->dim; b++)
                moduli[3 * k + b] =
                    tensor_scale(volume, tensor_mul(change[k][b], tensor_transpose(duals)));
    }
}

/* K_ik = B^T A_ik B, with B the shape functions' slopes at all points. */
static void couple(const fx_elements *all, const element_scratch *scratch, int i, int k) {
    const int count = (int)all->nodes;
    double *flux = scratch->flux;
    memset(flux, 0, flux_size(all) * sizeof *flux);
    for (size_t q = 0; q < all->count; q++) {
        for (int a = 0; a < all->dim; a++, flux += count) {
            for (int b = 0; b < all->dim; b++) {
                const double modulus = scratch->moduli[9 * q + (size_t)(3 * k + b)].m[i][a];
                const double *slope = fx_element_slope(all, q, b);
                for (int m = 0; m < count; m++)
                    flux[m] += modulus * slope[m];
            }
        }
    }
    double *block = scratch->blocks + (size_t)(i * all->dim + k) * all->nodes * all->nodes;
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, count, count, (int)all->count * all->dim,
                1, all->slope, count, scratch->flux, count, 0, block, count);
}

static void assemble(const fx_elements *all, size_t element, const double *blocks,
                     const fx_matrix *K) {
    const size_t pairs = all->nodes * all->nodes;
    for (size_t pair = 0; pair < pairs; pair++) {
        tensor block = ZERO_TENSOR;
        for (int entry = 0; entry < all->dim * all->dim; entry++)
            block.m[entry / all->dim][entry % all->dim] = blocks[(size_t)entry * pairs + pair];
        fx_matrix_add_tensor(K, fx_block_node(all->block, element, pair / all->nodes),
                             fx_block_node(all->block, element, pair % all->nodes), block);
    }
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    double *space, const fx_matrix *K) {
    FX_EACH_BLOCK(all, discrete) {
        double *flux = space + moduli_size(all);
        const element_scratch scratch = {(tensor *)space, flux, flux + flux_size(all)};
        for (size_t element = 0; element < all->total; element++) {
            find_moduli(discrete, all, now, by, element, scratch.moduli);
            for (int i = 0; i < all->dim; i++)
                for (int k = 0; k < all->dim; k++)
                    couple(all, &scratch, i, k);
            assemble(all, element, scratch.blocks, K);
        }
    }
    fx_add_pressure_coupling(discrete, now, by.displacement, space, K);
}

static double points_a_cell(int dim, int degree) {
    return pow(degree + 1, dim);
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    for (size_t m = 0; fx_projects(&discrete->method) && m < discrete->material_count; m++)
        discrete->materials[m].projected = fx_dilatation_of(discrete->materials[m].given->law);
    FX_TRY(fx_elements_prepare(discrete, pool, error));
    FX_EACH_BLOCK(all, discrete) {
        const size_t unknowns = all->nodes * (size_t)all->dim,
                     own = moduli_size(all) + flux_size(all) + unknowns * unknowns,
                     size = own > fx_coupling_scratch(all) ? own : fx_coupling_scratch(all);
        discrete->scratch_size = size > discrete->scratch_size ? size : discrete->scratch_size;
    }
    return FLEXY_OK;
}

static const struct flexy_scheme_kernels kernels = {
    .has_energy = true,
    .integrates_stress = true,
    .needs_no_lattice = true,
    .can_project = true,
    .simd = FX_SIMD_ELEMENTS,
    .points_a_cell = points_a_cell,
    .doubles_a_point = {[2] = 7, 12},
    .prepare = prepare,
    .gradient = gradient,
    .force = force,
    .tangent = tangent,
};

const flexy_scheme fx_variational = {
    .name = "variational",
    .summary = "finite elements of degree 1 to 6, from the aligned energy",
    .order = 1,
    .has_degree = true,
    .kernels = &kernels,
};
