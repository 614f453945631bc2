#include "mesh/location.h"

#include "math/array.h"
#include "mesh/lattice.h"

#include <stdio.h>

flexy_point fx_point_of(const fx_mesh *mesh, vector rest, double time) {
    flexy_point point = {.rest = {rest.v[0], rest.v[1], rest.v[2]}, .time = time};
    for (int i = 0; i < mesh->dim; i++)
        point.box[i] = (rest.v[i] - mesh->low.v[i]) / (mesh->high.v[i] - mesh->low.v[i]);
    return point;
}

flexy_point fx_node_point(const fx_mesh *mesh, size_t node, double time) {
    const vector X = vector_at(mesh->rest, mesh->dim, node);
    if (!mesh->lattice)
        return fx_point_of(mesh, X, time);
    const fx_index at = fx_lattice_index(mesh, node);
    double *const *coordinate = mesh->lattice->coordinate;
    return (flexy_point){{coordinate[0][at.i[0]], coordinate[1][at.i[1]], coordinate[2][at.i[2]]},
                         {X.v[0], X.v[1], X.v[2]},
                         time};
}

void fx_shapes_at(const fx_mesh *mesh, const fx_part *part, const double at[3], fx_shapes *found) {
    const fx_block *block = part->block;
    flexy_basis(fx_block_element(block), at, found->N, found->slope);
    /* Differences from the first node keep their digits far from the origin. */
    const vector first = vector_at(mesh->rest, mesh->dim, fx_block_node(block, part->element, 0));
    vector X = {{0}};
    tensor G = ZERO_TENSOR;
    for (size_t n = 1; n < block->nodes; n++) {
        const vector node = vector_sub(
            vector_at(mesh->rest + *fx_block_entry(block, part->element, n), mesh->dim, 0), first);
        X = vector_axpy(X, found->N[n], node);
        G = tensor_add(G, tensor_outer(node, vector_at(found->slope[n], 3, 0)));
    }
    G.m[2][2] += mesh->dim == 2;
    found->G = G;
    found->point = fx_point_of(mesh, vector_add(first, X), 0);
    const fx_index cell = mesh->lattice ? fx_element_cell(mesh->lattice, part->element) : FX_ORIGIN;
    for (int a = 0; mesh->lattice && a < 3 && a < mesh->dim; a++)
        found->point.box[a] = (cell.i[a] + at[a]) / mesh->lattice->cells.i[a];
}

flexy_point fx_point_within(const fx_mesh *mesh, const fx_part *part, const double at[3],
                            tensor *jacobian) {
    fx_shapes found;
    fx_shapes_at(mesh, part, at, &found);
    if (jacobian)
        *jacobian = found.G;
    return found.point;
}

double fx_rough_measure(const fx_mesh *mesh, const fx_part *part) {
    const vector centre = fx_part_centre(part);
    const int dim = fx_part_dim(part);
    tensor G;
    fx_point_within(mesh, part, centre.v, &G);
    return fx_part_measure(part, G) / (flexy_is_simplex(fx_part_shape(part)) ? dim * (dim - 1) : 1);
}

void fx_part_bounds(const fx_mesh *mesh, const fx_part *part, vector *low, vector *high) {
    const fx_block *block = part->block;
    *low = *high = vector_at(mesh->rest + *fx_block_entry(block, part->element, 0), mesh->dim, 0);
    for (size_t n = 1; n < block->nodes; n++) {
        const vector X =
            vector_at(mesh->rest + *fx_block_entry(block, part->element, n), mesh->dim, 0);
        for (int i = 0; i < 3; i++) {
            low->v[i] = X.v[i] < low->v[i] ? X.v[i] : low->v[i];
            high->v[i] = X.v[i] > high->v[i] ? X.v[i] : high->v[i];
        }
    }
    const vector extent = vector_sub(*high, *low);
    *low = vector_axpy(*low, -0.3, extent);
    *high = vector_axpy(*high, 0.3, extent);
}

bool fx_is_near(const fx_mesh *mesh, const fx_part *part, vector X, double margin) {
    vector low, high;
    fx_part_bounds(mesh, part, &low, &high);
    bool all = true;
    for (int i = 0; i < mesh->dim; i++)
        all &= X.v[i] >= low.v[i] - margin && X.v[i] <= high.v[i] + margin;
    return all;
}

/* Brings a part's own coordinates to within a margin of it. */
static vector clamp(const fx_part *part, vector own, double margin) {
    double sum = 0;
    for (int a = 0; a < 3; a++)
        sum += own.v[a] = fmin(fmax(own.v[a], -margin), 1 + margin);
    return flexy_is_simplex(part->block->shape) && sum > 1 + margin
               ? vector_scale((1 + margin) / sum, own)
               : own;
}

/* By Gauss and Newton's method, which may stray a little: the map means nothing far outside. */
double fx_nearest(const fx_mesh *mesh, const fx_part *part, vector X, double at[3]) {
    enum { MOST_ITERATIONS = 40 };
    const fx_part_map map = fx_map_of(part);
    const int dim = fx_part_dim(part);
    const double middle = flexy_is_simplex(part->block->shape) ? 0.3 : 0.5;
    vector own = {{middle * (dim > 0), middle * (dim > 1), middle * (dim > 2)}};
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        tensor G;
        vector_store(at, 3, 0, fx_mapped(&map, own.v));
        const flexy_point point = fx_point_within(mesh, part, at, &G);
        const tensor T = tensor_mul(G, map.axes);
        tensor metric = tensor_tmul(T, T);
        for (int a = dim; a < 3; a++)
            metric.m[a][a] = 1;
        const vector change = tensor_apply(
            tensor_inverse(metric), tensor_tapply(T, vector_sub(X, vector_at(point.rest, 3, 0))));
        if (!isfinite(array_largest(3, change.v)))
            break;
        const vector last = own;
        own = clamp(part, vector_add(own, change), 0.25);
        if (vector_norm(vector_sub(own, last)) < 1e-13)
            break;
    }
    own = clamp(part, own, 0);
    vector_store(at, 3, 0, fx_mapped(&map, own.v));
    const flexy_point point = fx_point_within(mesh, part, at, NULL);
    return vector_norm(vector_sub(X, vector_at(point.rest, 3, 0)));
}

fx_location fx_name_point(const fx_mesh *mesh, flexy_point point) {
    const char *axis = mesh->lattice ? "uvw" : "xyz";
    const double *at = mesh->lattice ? point.box : point.rest;
    fx_location name;
    for (int a = 0, used = 0; a < mesh->dim; a++)
        used += snprintf(name.text + used, sizeof name.text - (size_t)used, "%s%c = %.4g",
                         a ? ", " : "", axis[a], at[a]);
    return name;
}

fx_location fx_name_node(const fx_mesh *mesh, size_t node) {
    return fx_name_point(mesh, fx_node_point(mesh, node, 0));
}

fx_location fx_name_dof(const fx_mesh *mesh, size_t dof) {
    return fx_name_node(mesh, dof / (size_t)mesh->dim);
}

fx_extent fx_name_extent(const fx_mesh *mesh) {
    fx_extent name;
    for (int a = 0, used = 0; a < mesh->dim; a++)
        used +=
            snprintf(name.text + used, sizeof name.text - (size_t)used, "%s%c from %.7g to %.7g",
                     a ? ", " : "", "xyz"[a], mesh -> low.v[a], mesh->high.v[a]);
    return name;
}
