#include "scheme/variational/element.h"

#include "base/fail.h"
#include "mesh/groups.h"
#include "mesh/nodal_rule.h"
#include "scheme/variational/projection.h"

void fx_element_gather(const fx_elements *all, size_t element, const double *field,
                       vector *values) {
    const vector origin = vector_at(field + *fx_block_entry(all->block, element, 0), all->dim, 0);
    for (size_t n = 0; n < all->nodes; n++)
        values[n] = vector_sub(
            vector_at(field + *fx_block_entry(all->block, element, n), all->dim, 0), origin);
}

tensor fx_element_slopes(const fx_elements *all, size_t point, const vector *values) {
    vector along[3] = {{{0}}};
    for (int a = 0; a < all->dim; a++) {
        const double *slope = fx_element_slope(all, point, a);
        vector sum = {{0}};
        for (size_t n = 0; n < all->nodes; n++)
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

/* Off the lattice, points are numbered from `first` on. */
static void tabulate(const fx_mesh *mesh, const fx_elements *all, size_t first) {
    double *slope = all->slope, N[FX_MAX_ELEMENT_NODES], dN[FX_MAX_ELEMENT_NODES][3];
    for (size_t q = 0; q < all->count; q++) {
        all->point_offset[q] =
            mesh->lattice ? fx_point_offset(mesh, mesh->blocks, fx_index_of(q, all->block->local))
                          : q;
        flexy_basis(fx_block_element(all->block), all->at[q], N, dN);
        for (int a = 0; a < all->dim; a++)
            for (size_t n = 0; n < all->nodes; n++)
                *slope++ = dN[n][a];
    }
    for (size_t lane = 0; lane < lanes_size(all->total, 1); lane++) {
        const size_t element = lane < all->total ? lane : all->total - 1;
        all->first_point[lane] =
            mesh->lattice ? fx_first_point(mesh, mesh->blocks, fx_mesh_element(all, element))
                          : first + element * all->count;
    }
}

static void find_rows(const fx_elements *all) {
    for (size_t element = all->total;
         all->block->shape == FLEXY_HEXAHEDRON && all->degree == 1 && element-- > 0;) {
        bool adjoins = (element + 1) % FX_LANES != 0 && element + 1 < all->total;
        for (size_t n = 0; adjoins && n < all->nodes; n++)
            adjoins = *fx_block_entry(all->block, element + 1, n) ==
                      *fx_block_entry(all->block, element, n) + 3;
        all->row_length[element] =
            (unsigned char)(1 + (adjoins ? all->row_length[element + 1] : 0));
    }
}

/* An element's nodal densities: NaN where a node has no volume. */
typedef struct {
    double at[FX_MAX_ELEMENT_NODES], least, most;
    size_t count; /* none if the material is uniform */
} densities;

static void find_densities(const fx_discretisation *discrete, const fx_elements *all,
                           size_t element, densities *rho) {
    const fx_mesh *mesh = &discrete->mesh;
    const flexy_material *given = discrete->materials[all->material].given;
    rho->least = rho->most = given->density * given->density_factor.constant[0];
    rho->count = given->density_factor.function ? all->nodes : 0;
    if (rho->count == 0)
        return;
    rho->least = INFINITY;
    rho->most = 0;
    for (size_t n = 0; n < rho->count; n++) {
        const size_t node = fx_block_node(all->block, element, n);
        const double density = rho->at[n] = mesh->mass[node] / mesh->volume[node];
        rho->least = density < rho->least ? density : rho->least;
        rho->most = density > rho->most ? density : rho->most;
    }
}

/* Interpolated from the nodes that have a volume. A steep density could overshoot, and a point's
 * mass only weighs it in a blend, so it is kept within the element's own range. */
static double point_density(const fx_elements *all, const densities *rho, size_t point) {
    if (rho->most - rho->least <= 1e-15 * rho->most)
        return rho->most;
    double N[FX_MAX_ELEMENT_NODES], sum = 0, weight = 0;
    flexy_basis(fx_block_element(all->block), all->at[point], N, NULL);
    for (size_t n = 0; n < rho->count; n++) {
        sum += isnan(rho->at[n]) ? 0 : N[n] * rho->at[n];
        weight += isnan(rho->at[n]) ? 0 : N[n];
    }
    return fmin(fmax(sum / weight, rho->least), rho->most);
}

static flexy_status measure(const fx_discretisation *discrete, const fx_elements *all,
                            size_t element, double *volume, double *mass, flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    const fx_part whole = fx_element_part(mesh, fx_mesh_element(all, element));
    vector X[FX_MAX_ELEMENT_NODES];
    fx_element_gather(all, element, mesh->rest, X);
    densities rho;
    find_densities(discrete, all, element, &rho);
    for (size_t q = 0; q < all->count; q++) {
        tensor G = fx_element_slopes(all, q, X);
        if (all->dim == 2)
            G.m[2][2] = 1;
        if (!fx_is_unfolded(mesh, G))
            return fx_refuse_fold(mesh, fx_element_number(&whole), G,
                                  fx_point_within(mesh, &whole, all->at[q], NULL), error);

        const tensor duals = tensor_inverse(G);
        const double weight = all->weight[q] * fabs(tensor_det(G));
        double *value = fx_element_geometry(all, element, q);
        for (int a = 0; a < all->dim; a++)
            for (int j = 0; j < all->dim; j++, value += FX_LANES)
                *value = duals.m[a][j];
        *value = weight;
        const size_t p = fx_element_point(all, element, q);
        volume[p] = weight;
        mass[p] = weight * point_density(all, &rho, q);
        fx_label_point(mesh, &discrete->points, p, whole.block, whole.element);
    }
    return FLEXY_OK;
}

static fx_elements lay_out(const fx_group *group, fx_pool *pool) {
    const fx_block *block = group->block;
    const bool is_simplex = flexy_is_simplex(block->shape);
    double at[FX_MAX_ELEMENT_NODES][3], weight[FX_MAX_ELEMENT_NODES];
    const size_t count = flexy_rule(
        block->shape, 2 * (block->degree - (is_simplex && !group->is_curved)), at, weight);
    fx_elements all = {block,
                       group->element,
                       group->material,
                       block->dim,
                       block->degree,
                       is_simplex,
                       block->nodes,
                       count,
                       block->count,
                       make_line(&block->line),
                       fx_pool_copy(pool, at, count, sizeof *at),
                       fx_pool_copy(pool, weight, count, sizeof *weight),
                       .slope = FX_TAKE(pool, count * (size_t)block->dim * block->nodes, double),
                       .first_point = FX_TAKE(pool, lanes_size(block->count, 1), size_t),
                       .point_offset = FX_TAKE(pool, count, size_t),
                       .row_length = FX_TAKE(pool, block->count, unsigned char)};
    all.geometry = fx_pool_take_aligned(
        pool, lanes_size(all.total, count * fx_geometry_values(&all)), sizeof(double));
    return all;
}

flexy_status fx_elements_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    size_t count = 0, points = 0;
    const fx_group *groups = fx_group_elements(mesh, discrete->material_count, pool, &count);
    fx_elements *blocks = FX_TAKE(pool, count + 1, fx_elements);
    for (size_t b = 0; !pool->failed && b < count; b++) {
        blocks[b] = lay_out(&groups[b], pool);
        points += blocks[b].total * blocks[b].count;
    }
    const fx_rule gauss = fx_gauss(mesh->blocks->degree + 1);
    discrete->points = fx_element_points(mesh, &gauss, points, pool);
    double *volume = FX_TAKE(pool, points, double), *mass = FX_TAKE(pool, points, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the elements");
    discrete->points.mass = mass;
    discrete->point_volume = volume;
    discrete->data = blocks;
    points = 0;
    for (fx_elements *all = blocks; all->block; all++) {
        tabulate(mesh, all, points);
        points += all->total * all->count;
        find_rows(all);
        for (size_t element = 0; element < all->total; element++)
            FX_TRY(measure(discrete, all, element, volume, mass, error));
        if (fx_projects(&discrete->method))
            FX_TRY(fx_projection_prepare(mesh, all, pool, error));
    }
    return FLEXY_OK;
}
