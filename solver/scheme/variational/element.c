#include "scheme/variational/element.h"

#include "base/fail.h"
#include "mesh/location.h"
#include "mesh/nodal_rule.h"

void fx_element_gather(const fx_elements *all, size_t element, const double *field,
                       vector *values) {
    const vector origin = vector_at(field + *fx_block_entry(all->block, element, 0), all->dim, 0);
    for (size_t n = 0; n < all->count; n++)
        values[n] = vector_sub(
            vector_at(field + *fx_block_entry(all->block, element, n), all->dim, 0), origin);
}

tensor fx_element_slopes(const fx_elements *all, size_t point, const vector *values) {
    vector along[3] = {{{0}}};
    for (int a = 0; a < all->dim; a++) {
        const double *slope = fx_element_slope(all, point, a);
        vector sum = {{0}};
        for (size_t n = 0; n < all->count; n++)
            sum = vector_axpy(sum, slope[n], values[n]);
        along[a] = sum;
    }
    return tensor_transpose(tensor_of_rows(along[0], along[1], along[2]));
}

static fx_line make_line(const fx_rule *nodes) {
    fx_line line = {.gauss = fx_gauss(nodes->count)};
    for (int q = 0; q < nodes->count; q++) {
        double value[FX_MAX_POINTS];
        fx_lagrange(nodes, line.gauss.point[q], line.value.m[q], line.slope.m[q]);
        fx_lagrange(&line.gauss, line.gauss.point[q], value, line.derivative.m[q]);
    }
    return line;
}

/* A shape function's value at a point, or its slope along one of the axes. */
enum { VALUE = -1 };

static double shape(const fx_elements *all, fx_index point, fx_index node, int along) {
    double product = 1;
    for (int a = 0; a < all->dim; a++)
        product *= (a == along ? &all->line.slope : &all->line.value)->m[point.i[a]][node.i[a]];
    return product;
}

static void tabulate(const fx_mesh *mesh, const fx_elements *all) {
    const fx_index local = all->block->local;
    double *slope = all->slope;
    FX_EACH_INDEX(point, FX_ORIGIN, local) {
        all->point_offset[fx_index_flat(point, local)] = fx_point_offset(mesh, all->block, point);
        for (int a = 0; a < all->dim; a++) {
            FX_EACH_INDEX(node, FX_ORIGIN, local) {
                *slope++ = shape(all, point, node, a);
            }
        }
    }
    for (size_t element = 0; element < lanes_size(all->total, 1); element++)
        all->first_point[element] =
            fx_first_point(mesh, all->block, element < all->total ? element : all->total - 1);
}

static void find_rows(const fx_elements *all) {
    for (size_t element = all->total; all->dim == 3 && all->degree == 1 && element-- > 0;) {
        bool adjoins = (element + 1) % FX_LANES != 0 && element + 1 < all->total;
        for (size_t n = 0; adjoins && n < all->count; n++)
            adjoins = *fx_block_entry(all->block, element + 1, n) ==
                      *fx_block_entry(all->block, element, n) + 3;
        all->row_length[element] =
            (unsigned char)(1 + (adjoins ? all->row_length[element + 1] : 0));
    }
}

/* An element's nodal densities: NaN where a node has no volume. */
typedef struct {
    double at[FX_MAX_ELEMENT_NODES], least, most;
} densities;

static void find_densities(const fx_mesh *mesh, const fx_elements *all, size_t element,
                           densities *rho) {
    rho->least = INFINITY;
    rho->most = 0;
    for (size_t n = 0; n < all->count; n++) {
        const size_t node = fx_block_node(all->block, element, n);
        const double density = rho->at[n] = mesh->mass[node] / mesh->volume[node];
        rho->least = density < rho->least ? density : rho->least;
        rho->most = density > rho->most ? density : rho->most;
    }
}

/* Interpolated from the nodes that have a volume. A steep density could overshoot, and a point's
 * mass only weighs it in a blend, so it is kept within the element's own range. */
static double point_density(const fx_elements *all, const densities *rho, fx_index point) {
    if (rho->most - rho->least <= 1e-15 * rho->most)
        return rho->most;
    double sum = 0, weight = 0;
    FX_EACH_INDEX(local, FX_ORIGIN, all->block->local) {
        const double density = rho->at[fx_index_flat(local, all->block->local)];
        if (isnan(density))
            continue;
        const double N = shape(all, point, local, VALUE);
        sum += N * density;
        weight += N;
    }
    return fmin(fmax(sum / weight, rho->least), rho->most);
}

static flexy_status measure(const fx_mesh *mesh, const fx_elements *all, size_t element,
                            double *volume, double *mass, flexy_error *error) {
    vector X[FX_MAX_ELEMENT_NODES];
    fx_element_gather(all, element, mesh->rest, X);
    densities rho;
    find_densities(mesh, all, element, &rho);
    FX_EACH_INDEX(point, FX_ORIGIN, all->block->local) {
        const size_t q = fx_index_flat(point, all->block->local);
        tensor G = fx_element_slopes(all, q, X);
        if (all->dim == 2)
            G.m[2][2] = 1;
        double at[3] = {0}, weight = fabs(tensor_det(G));
        for (int a = 0; a < all->dim; a++) {
            at[a] = all->line.gauss.point[point.i[a]];
            weight *= all->line.gauss.weight[point.i[a]];
        }
        if (!fx_is_unfolded(mesh, G))
            return fx_refuse_fold(
                mesh, G, fx_point_within(mesh, &(fx_part){all->block, element}, at, NULL), error);

        const tensor duals = tensor_inverse(G);
        double *value = fx_element_geometry(all, element, q);
        for (int a = 0; a < all->dim; a++)
            for (int j = 0; j < all->dim; j++, value += FX_LANES)
                *value = duals.m[a][j];
        *value = weight;
        const size_t p = all->first_point[element] + all->point_offset[q];
        volume[p] = weight;
        mass[p] = weight * point_density(all, &rho, point);
    }
    return FLEXY_OK;
}

static fx_elements lay_out(const fx_block *block, fx_pool *pool) {
    const size_t count = block->nodes, dim = (size_t)block->dim;
    fx_elements all = {block,
                       block->dim,
                       block->degree,
                       count,
                       block->count,
                       make_line(&block->line),
                       .slope = FX_TAKE(pool, count * dim * count, double),
                       .first_point = FX_TAKE(pool, lanes_size(block->count, 1), size_t),
                       .point_offset = FX_TAKE(pool, count, size_t),
                       .row_length = FX_TAKE(pool, block->count, unsigned char)};
    all.geometry = fx_pool_take_aligned(
        pool, lanes_size(all.total, count * fx_geometry_values(&all)), sizeof(double));
    return all;
}

flexy_status fx_elements_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    const fx_rule gauss = fx_gauss(mesh->blocks->degree + 1);
    discrete->points = fx_element_points(mesh, &gauss, pool);
    fx_elements *blocks = FX_TAKE(pool, mesh->block_count, fx_elements);
    double *volume = FX_TAKE(pool, discrete->points.count, double);
    double *mass = FX_TAKE(pool, discrete->points.count, double);
    for (size_t b = 0; blocks && b < mesh->block_count; b++)
        blocks[b] = lay_out(&mesh->blocks[b], pool);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the elements");
    discrete->points.mass = mass;
    discrete->point_volume = volume;
    discrete->data = blocks;
    FX_EACH_BLOCK(all, discrete) {
        tabulate(mesh, all);
        find_rows(all);
        for (size_t element = 0; element < all->total; element++)
            FX_TRY(measure(mesh, all, element, volume, mass, error));
    }
    return FLEXY_OK;
}
