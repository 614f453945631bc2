#include "scheme/variational/volumetric.h"

#include "scheme/stress.h"
#include "scheme/variational/projection.h"

#include <cblas.h>

void fx_find_pressure(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                      double *pressure) {
    if (!fx_projects(&discrete->method))
        return;
    for (size_t p = 0; p < discrete->points.count; p++)
        pressure[p] = fx_projected_lambda(discrete, now, fx_point_material(discrete, p)) *
                      fx_point_dilatation(discrete, now, dR, p);
    fx_project(discrete, pressure);
}

double fx_pressure_energy(const fx_discretisation *discrete, const fx_kinematics *now) {
    if (!fx_projects(&discrete->method))
        return 0;
    fx_find_pressure(discrete, now, NULL, now->pressure);
    double sum = 0;
    for (size_t p = 0; p < discrete->points.count; p++) {
        const double lambda = fx_projected_lambda(discrete, now, fx_point_material(discrete, p));
        if (lambda != 0)
            sum += discrete->point_volume[p] * now->pressure[p] * (now->pressure[p] / lambda);
    }
    return sum / 2;
}

/* An element's block is lambda B^T C. Row k of each is the integral, against polynomial k, of the
 * change of theta with each unknown: in B with R held. */
typedef struct {
    double *flux;  /* [polynomial][component][point][axis] */
    double *B, *C; /* [polynomial][component][node] */
    double *block; /* [component][node][component][node] */
} coupling_scratch;

static size_t flux_size(const fx_elements *all) {
    return all->polynomial_count * all->count * (size_t)all->dim * (size_t)all->dim;
}

static size_t unknowns_of(const fx_elements *all) {
    return all->nodes * (size_t)all->dim;
}

size_t fx_coupling_scratch(const fx_elements *all) {
    return flux_size(all) + (2 * all->polynomial_count + unknowns_of(all)) * unknowns_of(all);
}

typedef tensor point_gradient(const fx_discretisation *discrete, const fx_kinematics *now,
                              size_t point);

static void integrate(const fx_discretisation *discrete, const fx_kinematics *now,
                      const fx_elements *all, size_t element, point_gradient *gradient,
                      double *flux, double *rows) {
    const size_t dim = (size_t)all->dim, length = all->count * dim;
    for (size_t q = 0; q < all->count; q++) {
        tensor duals;
        const double volume = fx_element_duals(all, element, q, &duals);
        const tensor across = tensor_mul(gradient(discrete, now, fx_element_point(all, element, q)),
                                         tensor_transpose(duals));
        for (size_t k = 0; k < all->polynomial_count; k++) {
            const double weight = volume * fx_polynomials_at(all, element, q)[k * FX_LANES];
            for (size_t i = 0; i < dim; i++)
                for (size_t a = 0; a < dim; a++)
                    flux[(k * dim + i) * length + q * dim + a] = weight * across.m[i][a];
        }
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)(all->polynomial_count * dim),
                (int)all->nodes, (int)length, 1, flux, (int)length, all->slope, (int)all->nodes, 0,
                rows, (int)all->nodes);
}

FX_INLINE void assemble(int dim, const fx_elements *all, size_t element, const double *entries,
                        const fx_matrix *K) {
    const size_t nodes = all->nodes, unknowns = unknowns_of(all);
    fx_matrix_node node[FX_MAX_ELEMENT_NODES];
    for (size_t n = 0; n < nodes; n++)
        node[n] = fx_matrix_node_at(dim, K, (size_t)*fx_block_entry(all->block, element, n));
    for (size_t n = 0; n < nodes; n++) {
        for (size_t m = 0; m < nodes; m++) {
            double block[9];
            for (int i = 0; i < dim; i++)
                for (int k = 0; k < dim; k++)
                    block[i * dim + k] =
                        entries[((size_t)i * nodes + n) * unknowns + (size_t)k * nodes + m];
            fx_matrix_add(dim, K, node[n], node[m], block, false);
        }
    }
}

void fx_add_pressure_coupling(const fx_discretisation *discrete, const fx_kinematics *now,
                              double by, double *scratch, const fx_matrix *K) {
    if (!fx_projects(&discrete->method) || now->prestress)
        return;
    /* The polar rotation makes theta stationary, but another need not. */
    const bool is_stationary =
        discrete->follows_polar || !fx_turns_pointwise(&discrete->method) || now->is_warped;
    FX_EACH_BLOCK(all, discrete) {
        const int unknowns = (int)unknowns_of(all);
        const size_t size = all->polynomial_count * unknowns_of(all);
        double *B = scratch + flux_size(all);
        const coupling_scratch own = {scratch, B, is_stationary ? B : B + size, B + 2 * size};
        for (size_t element = 0; element < all->total; element++) {
            integrate(discrete, now, all, element, fx_pressure_direction, own.flux, own.B);
            if (!is_stationary)
                integrate(discrete, now, all, element, fx_dilatation_gradient, own.flux, own.C);
            cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, unknowns, unknowns,
                        (int)all->polynomial_count,
                        by * fx_projected_lambda(discrete, now, all->material), own.B, unknowns,
                        own.C, unknowns, 0, own.block, unknowns);
            if (all->dim == 2)
                assemble(2, all, element, own.block, K);
            else
                assemble(3, all, element, own.block, K);
        }
    }
}
