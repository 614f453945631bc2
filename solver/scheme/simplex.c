/* Linear triangles or tetrahedra, with F = (current edges)(rest edges)^-1. The edges are those of
 * the path through each simplex's nodes, in order. */
#include "base/fail.h"
#include "scheme/stress.h"
#include "scheme/variational/element.h"

typedef struct {
    size_t node[4];
} simplex;

typedef struct {
    fx_elements blocks[2]; /* for the fused SIMD kernels: one, and the end of their list */
    fx_block block;
    tensor *duals;
} simplex_data;

static const tensor *duals_of(const fx_discretisation *discrete) {
    return ((const simplex_data *)discrete->data)->duals;
}

static double per_cell(int dim, int degree) {
    (void)degree;
    return dim == 2 ? 2 : 6;
}

static simplex simplex_at(const fx_mesh *mesh, size_t number) {
    simplex one = {{0}};
    for (int n = 0; n <= mesh->dim; n++)
        one.node[n] = fx_block_node(mesh->simplices, number, (size_t)n);
    return one;
}

/* Column n is the field's change over step n of the path. */
static tensor edges(int dim, const simplex *one, const double *field) {
    vector edge[3] = {{{0}}};
    for (int n = 0; n < dim; n++)
        edge[n] = vector_sub(vector_at(field, dim, one->node[n + 1]),
                             vector_at(field, dim, one->node[n]));
    return tensor_transpose(tensor_of_rows(edge[0], edge[1], edge[2]));
}

/* The gradient of corner n's shape function: it rises on the step before, and falls on the next. */
static vector slope(int dim, tensor duals, int n) {
    const vector none = {{0}};
    return vector_sub(n > 0 ? tensor_row(duals, n - 1) : none,
                      n < dim ? tensor_row(duals, n) : none);
}

static void gradient(const fx_discretisation *discrete, const double *field, tensor *gradients) {
    const tensor *duals = duals_of(discrete);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const simplex one = simplex_at(&discrete->mesh, p);
        *gradients++ = tensor_mul(edges(discrete->mesh.dim, &one, field), *duals++);
    }
}

static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    const int dim = discrete->mesh.dim;
    const tensor *duals = duals_of(discrete);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const simplex one = simplex_at(&discrete->mesh, p);
        const tensor P =
            tensor_scale(-discrete->point_volume[p], fx_point_stress(discrete, now, dR, p));
        for (int n = 0; n <= dim; n++)
            vector_deposit(f, dim, one.node[n], tensor_apply(P, slope(dim, duals[p], n)));
    }
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    __attribute__((unused)) double *scratch, const fx_matrix *K) {
    const int dim = discrete->mesh.dim;
    const tensor *duals = duals_of(discrete);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const simplex one = simplex_at(&discrete->mesh, p);
        tensor change[3][3];
        fx_point_tangent(discrete, now, p, by, duals[p], change);
        for (int n = 0; n <= dim; n++) {
            const vector area = vector_scale(discrete->point_volume[p], slope(dim, duals[p], n));
            tensor before = ZERO_TENSOR;
            for (int m = 0; m <= dim; m++) {
                vector column[3] = {{{0}}};
                for (int k = 0; m < dim && k < dim; k++)
                    column[k] = tensor_apply(change[k][m], area);
                const tensor after =
                    tensor_transpose(tensor_of_rows(column[0], column[1], column[2]));
                fx_matrix_add_tensor(K, one.node[n], one.node[m], tensor_sub(before, after));
                before = after;
            }
        }
    }
}

/* The simplices of a cell share out its length along u, which is what a window sees of them. */
static void lay_out(fx_discretisation *discrete, fx_pool *pool) {
    const fx_mesh *mesh = &discrete->mesh;
    flexy_lattice *points = &discrete->points;
    *points = fx_lattice_points(mesh);
    points->count = mesh->simplices->count;
    points->element_count = mesh->elements;
    points->piece_count = 1;
    int *element = FX_TAKE(pool, points->count, int);
    for (size_t p = 0; element && p < points->count; p++)
        element[p] = (int)fx_cell_element(
            mesh->lattice, fx_index_of(p / (size_t)per_cell(mesh->dim, 1), mesh->lattice->cells));
    points->element = element;
    for (int a = 0; a < 3; a++) {
        const int count = points->shape[a] =
            points->cells[a] * (a == 0 ? (int)per_cell(mesh->dim, 1) : 1);
        double *coordinate = FX_TAKE(pool, (size_t)count, double);
        for (int k = 0; coordinate && k < count; k++)
            coordinate[k] = (k + 0.5) / count;
        points->coordinate[a] = coordinate;
    }
}

static double mean_density(const fx_mesh *mesh, const simplex *one) {
    double mass = 0, volume = 0;
    for (int n = 0; n <= mesh->dim; n++) {
        mass += mesh->mass[one->node[n]];
        volume += mesh->volume[one->node[n]];
    }
    return mass / volume;
}

/* The kernels take the edges from a simplex's first corner, whose duals are the other corners'
 * slopes. */
static void lay_out_lanes(const fx_discretisation *discrete, simplex_data *data, fx_pool *pool) {
    const fx_mesh *mesh = &discrete->mesh;
    const size_t total = discrete->points.count;
    fx_elements *all = data->blocks;
    data->block = *mesh->simplices;
    *all = (fx_elements){&data->block,
                         .dim = mesh->dim,
                         .degree = 1,
                         .is_simplex = true,
                         .nodes = data->block.nodes,
                         .count = 1,
                         .total = total,
                         .first_point = FX_TAKE(pool, total, size_t),
                         .point_offset = FX_TAKE(pool, 1, size_t)};
    all->geometry =
        fx_pool_take_aligned(pool, lanes_size(total, fx_geometry_values(all)), sizeof(double));
    size_t *room = FX_TAKE(pool, mesh->nodes, size_t);
    if (pool->failed)
        return;
    fx_fill_spare_lanes(&data->block);
    data->block.reach = fx_block_reach(mesh, &data->block, room);
    for (size_t p = 0; p < total; p++) {
        double *value = fx_element_geometry(all, p, 0);
        for (int n = 1; n <= mesh->dim; n++)
            for (int j = 0; j < mesh->dim; j++, value += FX_LANES)
                *value = slope(mesh->dim, data->duals[p], n).v[j];
        *value = discrete->point_volume[p];
        all->first_point[p] = p;
    }
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    lay_out(discrete, pool);
    simplex_data *data = FX_TAKE(pool, 1, simplex_data);
    tensor *duals = FX_TAKE(pool, discrete->points.count, tensor);
    double *volume = FX_TAKE(pool, discrete->points.count, double);
    double *mass = FX_TAKE(pool, discrete->points.count, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the simplices");
    for (size_t p = 0; p < discrete->points.count; p++) {
        const simplex one = simplex_at(mesh, p);
        tensor D = edges(mesh->dim, &one, mesh->rest);
        if (mesh->dim == 2)
            D.m[2][2] = 1;
        duals[p] = tensor_inverse(D);
        volume[p] = fabs(tensor_det(D)) / per_cell(mesh->dim, 1);
        mass[p] = volume[p] * mean_density(mesh, &one);
    }
    discrete->points.mass = mass;
    discrete->point_volume = volume;
    discrete->data = data;
    data->duals = duals;
    lay_out_lanes(discrete, data, pool);
    return pool->failed ? FX_NO_MEMORY(error, "the simplices") : FLEXY_OK;
}

static const struct flexy_scheme_kernels kernels = {
    .has_energy = true,
    .integrates_stress = true,
    .splits_cells = true,
    .points_a_cell = per_cell,
    .doubles_a_point = {[2] = 19, 24},
    .prepare = prepare,
    .gradient = gradient,
    .force = force,
    .tangent = tangent,
};

const flexy_scheme fx_simplex = {
    .name = "simplex",
    .summary = "linear triangles or tetrahedra that split the cells",
    .order = 2,
    .kernels = &kernels,
};
