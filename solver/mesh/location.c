#include "mesh/location.h"

#include "math/array.h"
#include "mesh/lattice.h"

#include <float.h>
#include <stdio.h>

/* A reference coordinate this near to an element's side lies on it; or as near as a position's last
 * digits allow. */
static const double ON_SIDE = 1e-9;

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

flexy_point fx_point_within(const fx_mesh *mesh, const fx_part *part, const double at[3],
                            tensor *jacobian) {
    const fx_block *block = part->block;
    double N[3][FX_MAX_POINTS] = {{1}, {1}, {1}}, dN[3][FX_MAX_POINTS] = {{0}};
    for (int a = 0; a < 3 && a < mesh->dim; a++)
        fx_lagrange(&block->line, at[a], N[a], dN[a]);
    /* Differences from the first node keep their digits far from the origin. */
    const vector first = vector_at(mesh->rest, mesh->dim, fx_block_node(block, part->element, 0));
    vector X = {{0}};
    tensor G = ZERO_TENSOR;
    size_t n = 0;
    FX_EACH_INDEX(local, FX_ORIGIN, block->local) {
        const vector node = vector_sub(
            vector_at(mesh->rest, mesh->dim, fx_block_node(block, part->element, n++)), first);
        const int i = local.i[0], j = local.i[1], k = local.i[2];
        X = vector_axpy(X, N[0][i] * N[1][j] * N[2][k], node);
        if (jacobian)
            G = tensor_add(G, tensor_outer(node, (vector){{dN[0][i] * N[1][j] * N[2][k],
                                                           N[0][i] * dN[1][j] * N[2][k],
                                                           N[0][i] * N[1][j] * dN[2][k]}}));
    }
    G.m[2][2] += mesh->dim == 2;
    if (jacobian)
        *jacobian = G;
    flexy_point point = fx_point_of(mesh, vector_add(first, X), 0);
    const fx_index cell = mesh->lattice ? fx_element_cell(mesh->lattice, part->element) : FX_ORIGIN;
    for (int a = 0; mesh->lattice && a < mesh->dim; a++)
        point.box[a] = (cell.i[a] + at[a]) / mesh->lattice->cells.i[a];
    return point;
}

/* A curved side may bulge past its nodes, though not by half the element. */
static bool is_near(const fx_mesh *mesh, const fx_part *part, vector X) {
    for (int i = 0; i < mesh->dim; i++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t n = 0; n < part->block->nodes; n++) {
            const double x = mesh->rest[*fx_block_entry(part->block, part->element, n) + i];
            low = x < low ? x : low;
            high = x > high ? x : high;
        }
        if (!(fabs(X.v[i] - (low + high) / 2) <= high - low))
            return false;
    }
    return true;
}

bool fx_locate(const fx_mesh *mesh, vector X, fx_part *part) {
    enum { MOST_ITERATIONS = 40 };
    if (!is_near(mesh, part, X))
        return false;
    vector at = {{0.5, 0.5, 0.5}};
    double step = INFINITY, near = ON_SIDE;
    for (int iteration = 0; iteration < MOST_ITERATIONS && !(step < 1e-13); iteration++) {
        tensor G;
        const flexy_point point = fx_point_within(mesh, part, at.v, &G);
        const tensor inverse = tensor_inverse(G);
        const vector change = tensor_apply(inverse, vector_sub(X, vector_at(point.rest, 3, 0)));
        near = ON_SIDE +
               fmin(1e-4, 8 * DBL_EPSILON * vector_norm(X) * sqrt(tensor_dot(inverse, inverse)));
        step = array_largest(3, change.v);
        for (int a = 0; a < 3 && a < mesh->dim;
             a++) /* the map means nothing far outside the element */
            at.v[a] = fmin(fmax(at.v[a] + change.v[a], -0.25), 1.25);
    }
    if (!(step < near))
        return false;
    for (int a = 0; a < 3 && a < mesh->dim; a++) {
        if (fabs(at.v[a] - 0.5) > 0.5 + near)
            return false;
        part->at[a] = at.v[a] < near ? 0 : at.v[a] > 1 - near ? 1 : at.v[a];
    }
    return true;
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
