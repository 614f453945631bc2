#include "scheme/variational/projection.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/nodal_rule.h"

/* A cross term of the corners' map, over its linear ones. A convex quadrilateral's is under 1. */
static const double MOST_DISTORTION = 1.25;

size_t fx_polynomial_count(int dim, int total_degree) {
    const size_t n = (size_t)total_degree + 1;
    return dim == 2 ? n * (n + 1) / 2 : n * (n + 1) * (n + 2) / 6;
}

static int total_degree_of(const fx_elements *all) {
    return all->degree - (all->is_simplex ? 2 : 1);
}

/* The variables of the polynomials are a sum of terms, one for each set of axes: a vector times the
 * product of those reference coordinates, which here run from -1 to 1. */
typedef struct {
    vector term[8];
} variables;

static const variables REFERENCE = {{[1] = {{1, 0, 0}}, [2] = {{0, 1, 0}}, [4] = {{0, 0, 1}}}};

/* The map through a tensor product's corners, less its affine part. On a straight-sided element the
 * polynomials are then those in space, without which a trapezoid loses its order; and on a curved
 * one they follow the curve, as the pressure in a thin shell does. */
static variables variables_of(const fx_mesh *mesh, const fx_elements *all, size_t element) {
    if (all->is_simplex)
        return REFERENCE;
    const int corners = 1 << all->dim, p = all->degree;
    vector X[FX_MAX_ELEMENT_NODES];
    fx_element_gather(all, element, mesh->rest, X);
    variables own = {{{{0}}}};
    for (int c = 0; c < corners; c++) {
        const fx_index at = {{(c & 1) * p, (c >> 1 & 1) * p, (c >> 2) * p}};
        for (int axes = 1; axes < corners; axes++)
            own.term[axes] =
                vector_axpy(own.term[axes], __builtin_parity((unsigned)(axes & ~c)) ? -1 : 1,
                            X[fx_index_flat(at, all->block->local)]);
    }
    const tensor axes = tensor_transpose(
        tensor_of_rows(own.term[1], own.term[2], all->dim == 3 ? own.term[4] : vector_unit(2)));
    if (fx_is_degenerate(mesh, axes))
        return REFERENCE;
    const tensor inverse = tensor_inverse(axes);
    for (int k = 1; k < corners; k++)
        own.term[k] = tensor_apply(inverse, own.term[k]);
    return array_largest(sizeof own / sizeof(double), (const double *)&own) < MOST_DISTORTION
               ? own
               : REFERENCE;
}

/* Writes them `stride` apart, those of a lower degree first. */
static void find_monomials(const fx_elements *all, const variables *of, const double at[3],
                           size_t stride, double *value) {
    vector y = {{0}};
    for (int axes = 1; axes < 1 << all->dim; axes++) {
        double product = 1;
        for (int a = 0; a < all->dim; a++)
            product *= axes >> a & 1 ? 2 * at[a] - 1 : 1;
        y = vector_axpy(y, product, of->term[axes]);
    }
    double power[3][FX_MAX_POINTS] = {{1}, {1}, {1}};
    for (int total = 0; total <= total_degree_of(all); total++) {
        for (int a = 0; a < 3 && total > 0; a++)
            power[a][total] = power[a][total - 1] * y.v[a];
        for (int k = 0; k <= (all->dim == 3 ? total : 0); k++)
            for (int j = 0; j + k <= total; j++, value += stride)
                *value = power[0][total - j - k] * power[1][j] * power[2][k];
    }
}

static double inner_product(size_t count, const double *weight, const double *a, const double *b) {
    double sum = 0;
    for (size_t q = 0; q < count; q++)
        sum += weight[q] * a[q] * b[q];
    return sum;
}

/* Gram and Schmidt's method, twice over. Each row starts with its values at the element's points.
 */
static void orthonormalise(const fx_elements *all, const double *weight, size_t length,
                           double *rows) {
    for (double *row = rows; row < rows + all->polynomial_count * length; row += length) {
        for (int pass = 0; pass < 2; pass++)
            for (const double *earlier = rows; earlier < row; earlier += length)
                array_axpy(length, row, -inner_product(all->count, weight, row, earlier), earlier);
        array_scale(length, row, 1 / sqrt(inner_product(all->count, weight, row, row)));
    }
}

flexy_status fx_projection_prepare(const fx_mesh *mesh, fx_elements *all, fx_pool *pool,
                                   flexy_error *error) {
    if (total_degree_of(all) < 0)
        return FX_INVALID(error, "method.volumetric",
                          "a linear %s has only one change of volume, so projecting that cannot "
                          "cure its locking: raise method.degree to 2 or 3",
                          all->dim == 2 ? "triangle" : "tetrahedron");
    const size_t count = all->polynomial_count =
        fx_polynomial_count(all->dim, total_degree_of(all));
    all->polynomials =
        fx_pool_take_aligned(pool, lanes_size(all->total, all->count * count), sizeof(double));
    if (!all->polynomials)
        return FX_NO_MEMORY(error, "the projection");
    double rows[FX_MOST_POLYNOMIALS * FX_MAX_ELEMENT_NODES], volume[FX_MAX_ELEMENT_NODES];
    for (size_t element = 0; element < all->total; element++) {
        const variables own = variables_of(mesh, all, element);
        for (size_t q = 0; q < all->count; q++) {
            tensor duals;
            volume[q] = fx_element_duals(all, element, q, &duals);
            find_monomials(all, &own, all->at[q], all->count, rows + q);
        }
        orthonormalise(all, volume, all->count, rows);
        for (size_t q = 0; q < all->count; q++)
            for (size_t k = 0; k < count; k++)
                fx_polynomials_at(all, element, q)[k * FX_LANES] = rows[k * all->count + q];
    }
    return FLEXY_OK;
}

void fx_project_in_element(const fx_discretisation *discrete, const fx_elements *all,
                           size_t element, double *values) {
    double moment[FX_MOST_POLYNOMIALS] = {0};
    for (size_t q = 0; q < all->count; q++) {
        const double *polynomial = fx_polynomials_at(all, element, q);
        const double weighted =
            values[q] * discrete->point_volume[fx_element_point(all, element, q)];
        for (size_t k = 0; k < all->polynomial_count; k++)
            moment[k] += weighted * polynomial[k * FX_LANES];
    }
    for (size_t q = 0; q < all->count; q++) {
        const double *polynomial = fx_polynomials_at(all, element, q);
        double sum = 0;
        for (size_t k = 0; k < all->polynomial_count; k++)
            sum += moment[k] * polynomial[k * FX_LANES];
        values[q] = sum;
    }
}

void fx_project(const fx_discretisation *discrete, double *values) {
    double own[FX_MAX_ELEMENT_NODES];
    FX_EACH_BLOCK(all, discrete) {
        for (size_t element = 0; element < all->total; element++) {
            for (size_t q = 0; q < all->count; q++)
                own[q] = values[fx_element_point(all, element, q)];
            fx_project_in_element(discrete, all, element, own);
            for (size_t q = 0; q < all->count; q++)
                values[fx_element_point(all, element, q)] = own[q];
        }
    }
}

/* The weights on the points that give a projection's value at a node. On a tensor product it is a
 * polynomial that Gauss's points interpolate; on a simplex, one that they fit. */
static void find_extrapolation(const fx_elements *all, size_t node, double *weight) {
    double at[3];
    flexy_node_at(fx_block_element(all->block), node, at);
    if (!all->is_simplex) {
        double line[3][FX_MAX_POINTS] = {[2] = {1}}, slope[FX_MAX_POINTS];
        for (int a = 0; a < all->dim; a++)
            fx_lagrange(&all->line.gauss, at[a], line[a], slope);
        for (size_t q = 0; q < all->count; q++) {
            const fx_index point = fx_index_of(q, all->block->local);
            weight[q] = line[0][point.i[0]] * line[1][point.i[1]] * line[2][point.i[2]];
        }
        return;
    }
    _Static_assert(FLEXY_MAX_SIMPLEX_DEGREE == 3, "which has four polynomials");
    double rows[4 * FX_MAX_ELEMENT_NODES] = {0};
    const size_t length = all->count + 1;
    for (size_t q = 0; q < length; q++)
        find_monomials(all, &REFERENCE, q < all->count ? all->at[q] : at, length, rows + q);
    orthonormalise(all, all->weight, length, rows);
    for (size_t q = 0; q < all->count; q++) {
        weight[q] = 0;
        for (const double *row = rows; row < rows + all->polynomial_count * length; row += length)
            weight[q] += all->weight[q] * row[q] * row[all->count];
    }
}

void fx_projection_at_nodes(const fx_discretisation *discrete, const double *projected,
                            double *nodal) {
    double weight[FX_MAX_ELEMENT_NODES];
    FX_EACH_BLOCK(all, discrete) {
        for (size_t node = 0; node < all->nodes; node++) {
            find_extrapolation(all, node, weight);
            const fx_index local = fx_index_of(node, all->block->local);
            for (size_t element = 0; element < all->total; element++) {
                double sum = 0;
                for (size_t q = 0; q < all->count; q++)
                    sum += weight[q] * projected[fx_element_point(all, element, q)];
                const fx_part whole =
                    fx_element_part(&discrete->mesh, fx_mesh_element(all, element));
                const fx_nodal_point point = {whole.block, whole.element, .local = local};
                nodal[fx_point_number(&discrete->mesh, &point)] = sum;
            }
        }
    }
}
