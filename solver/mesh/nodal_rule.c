#include "mesh/nodal_rule.h"

#include "base/fail.h"
#include "mesh/lattice.h"

#include <stdio.h>

/* A face's slope, over that at the next node inward. */
static const double STALLED_SLOPE = 0.05;

static double weight_of(const fx_mesh *mesh, const fx_part *part, fx_index local) {
    double weight = part->share;
    int ends[2] = {0, 0};
    for (int a = 0; a < mesh->dim; a++) {
        if (!fx_is_free(part, a))
            continue;
        weight *= part->block->line.weight[local.i[a]];
        /* A corner at the low end of l axes and the high end of h lies in l! h! of the (l + h)!
         * simplices, so that its share of the cell is l! h! / (l + h + 1)!, not 2^-(l + h). */
        if (mesh->simplices) {
            const int alike = ++ends[local.i[a] % 2];
            weight *= 2.0 * alike / (ends[0] + ends[1] + 1);
        }
    }
    return weight;
}

/* `n` is its number within the part. */
static fx_nodal_point point_of(const fx_mesh *mesh, const fx_part *part, fx_index local, size_t n) {
    const fx_block *block = part->block;
    const int dim = __builtin_popcount(part->corners) - 1;
    const double weight = !flexy_is_simplex(block->shape)
                              ? weight_of(mesh, part, local)
                              : part->share * (dim == 0   ? 1
                                               : dim == 1 ? block->line.weight[n]
                                                          : block->lumped[dim - 2][n]);
    return fx_point_moved((fx_nodal_point){block, part->element, .weight = weight}, local);
}

size_t fx_part_points(const fx_mesh *mesh, const fx_part *part, fx_nodal_point *points) {
    int locals[FX_MAX_ELEMENT_NODES];
    const size_t count = fx_part_locals(part, locals);
    for (size_t n = 0; n < count; n++)
        points[n] = point_of(mesh, part, fx_index_of((size_t)locals[n], part->block->local), n);
    return count;
}

static bool next_node(const fx_mesh *mesh, fx_nodal_point *point) {
    const size_t node = point->block ? point->node + 1 : 0;
    *point = (fx_nodal_point){mesh->blocks, .node = node, .weight = 1};
    fx_index cell = fx_lattice_index(mesh, node);
    for (int a = 0; a < mesh->dim; a++) {
        point->local.i[a] = cell.i[a] == mesh->lattice->cells.i[a];
        point->weight /= cell.i[a] == 0 || point->local.i[a] ? 2 : 1;
        cell.i[a] -= point->local.i[a];
    }
    point->element = fx_cell_element(mesh->lattice, cell);
    return node < mesh->nodes;
}

bool fx_next_point(const fx_mesh *mesh, fx_nodal_point *point) {
    if (fx_takes_differences(mesh))
        return next_node(mesh, point);
    size_t number = 0;
    fx_index local = point->local;
    if (point->block) {
        fx_index_advance(&local, FX_ORIGIN, point->block->local);
        const bool has_ended = local.i[2] == point->block->local.i[2];
        number = point->block->first + point->element + has_ended;
        local = has_ended ? FX_ORIGIN : local;
    }
    if (number == mesh->elements)
        return false;
    const fx_part element = fx_element_part(mesh, number);
    *point = point_of(mesh, &element, local, (size_t)local.i[0]);
    return true;
}

size_t fx_nodal_point_count(const fx_mesh *mesh) {
    const fx_block *last = &mesh->blocks[mesh->block_count - 1];
    return fx_takes_differences(mesh) ? mesh->nodes
                                      : fx_first_point(mesh, last, 0) + last->count * last->nodes;
}

flexy_lattice fx_nodal_points(const fx_mesh *mesh, fx_pool *pool) {
    flexy_lattice points =
        fx_takes_differences(mesh)
            ? fx_lattice_points(mesh)
            : fx_element_points(mesh, &mesh->blocks->line, fx_nodal_point_count(mesh), pool);
    if (fx_takes_differences(mesh))
        return points;
    for (fx_nodal_point point = {0}; !pool->failed && fx_next_point(mesh, &point);)
        fx_label_point(mesh, &points, fx_point_number(mesh, &point), point.block, point.element);
    return points;
}

size_t fx_point_number(const fx_mesh *mesh, const fx_nodal_point *point) {
    if (fx_takes_differences(mesh))
        return point->node;
    return fx_first_point(mesh, point->block, point->element) +
           fx_point_offset(mesh, point->block, point->local);
}

fx_line_stencil fx_point_stencil(const fx_mesh *mesh, const fx_nodal_point *point, int axis) {
    fx_line_stencil line = {point->block->degree + 1};
    if (fx_takes_differences(mesh)) {
        fx_index at = fx_lattice_index(mesh, point->node);
        const fx_difference difference = fx_difference_at(mesh->lattice, axis, at.i[axis]);
        line.count = difference.count;
        at.i[axis] += difference.first;
        for (int k = 0; k < line.count; k++, at.i[axis]++) {
            line.node[k] = fx_lattice_node(mesh, at);
            line.weight[k] = difference.weight[k] / mesh->lattice->cells.i[axis];
        }
        return line;
    }
    fx_index local = point->local;
    for (int k = 0; k < line.count; k++) {
        local.i[axis] = k;
        line.node[k] = fx_point_moved(*point, local).node;
        line.weight[k] = point->block->slope.m[point->local.i[axis]][k];
    }
    return line;
}

tensor fx_point_slopes(const fx_mesh *mesh, const fx_nodal_point *point, const double *field) {
    const int dim = mesh->dim;
    tensor slopes = ZERO_TENSOR;
    if (fx_takes_differences(mesh)) {
        slopes = fx_lattice_slopes(mesh, fx_lattice_index(mesh, point->node), field);
        for (int a = 0; a < dim; a++)
            for (int i = 0; i < dim; i++)
                slopes.m[i][a] /= mesh->lattice->cells.i[a];
        return slopes;
    }
    const fx_block *block = point->block;
    const int *own =
        fx_block_entry(block, point->element, fx_index_flat(point->local, block->local));
    /* Differences from the point's own value keep their digits far from the origin. */
    const vector centre = vector_at(field + *own, dim, 0);
    if (block->node_slope) {
        for (size_t n = 0, first = (size_t)point->local.i[0] * block->nodes; n < block->nodes; n++)
            slopes = tensor_add(
                slopes,
                tensor_outer(
                    vector_sub(vector_at(field + *fx_block_entry(block, point->element, n), dim, 0),
                               centre),
                    vector_at(block->node_slope[first + n], 3, 0)));
        return slopes;
    }
    ptrdiff_t stride = FX_LANES;
    for (int a = 0; a < dim; a++, stride *= block->degree + 1) {
        const int at = point->local.i[a];
        vector sum = {{0}};
        for (int k = 0; k <= block->degree; k++)
            sum =
                vector_axpy(sum, block->slope.m[at][k],
                            vector_sub(vector_at(field + own[(k - at) * stride], dim, 0), centre));
        for (int i = 0; i < 3; i++)
            slopes.m[i][a] = sum.v[i];
    }
    return slopes;
}

tensor fx_point_jacobian(const fx_mesh *mesh, const fx_nodal_point *point) {
    tensor G = fx_point_slopes(mesh, point, mesh->rest);
    if (mesh->dim == 2)
        G.m[2][2] = 1;
    return G;
}

/* On a mapped box, lengths count per unit of the box, so that the cells do not matter. */
bool fx_is_degenerate(const fx_mesh *mesh, tensor G) {
    double longest = mesh->size, shortest = INFINITY, product = 1;
    for (int a = 0; a < mesh->dim; a++) {
        const double length = vector_norm(tensor_column(G, a));
        const double whole = length * (mesh->lattice ? mesh->lattice->cells.i[a] : 1);
        longest = whole > longest ? whole : longest;
        shortest = whole < shortest ? whole : shortest;
        product *= length;
    }
    return shortest <= 1e-10 * longest || fabs(tensor_det(G)) <= 1e-10 * product;
}

/* A map that is graded towards an outer face may all but stand still across it. The interpolant's
 * slope is then mostly its own error, and may have either sign. */
static bool is_stalled(const fx_mesh *mesh, const fx_nodal_point *point, tensor G) {
    const unsigned outer = point->block->node_slope ? 0 : point->block->outer[point->element];
    for (int face = 0; outer >> face; face++) {
        const int a = face / 2, side = face % 2;
        if (!(outer >> face & 1) || point->local.i[a] != side * point->block->degree)
            continue;
        fx_index local = point->local;
        local.i[a] += side ? -1 : 1;
        const fx_nodal_point inward = fx_point_moved(*point, local);
        if (vector_norm(tensor_column(G, a)) <
            STALLED_SLOPE * vector_norm(tensor_column(fx_point_jacobian(mesh, &inward), a)))
            return true;
    }
    return false;
}

bool fx_point_is_regular(const fx_mesh *mesh, const fx_nodal_point *point, tensor G) {
    return !fx_is_degenerate(mesh, G) && !is_stalled(mesh, point, G);
}

bool fx_is_unfolded(const fx_mesh *mesh, tensor G) {
    return !fx_is_degenerate(mesh, G) && tensor_det(G) * mesh->handedness > 0;
}

fx_location fx_element_subject(const fx_mesh *mesh, size_t element) {
    fx_location subject;
    snprintf(subject.text, sizeof subject.text, "body.mesh.%d", mesh->given_element[element]);
    return subject;
}

flexy_status fx_refuse_fold(const fx_mesh *mesh, size_t element, tensor G, flexy_point where,
                            flexy_error *error) {
    const fx_location at = fx_name_point(mesh, where);
    if (!mesh->lattice)
        return FX_INVALID(error, fx_element_subject(mesh, element).text, "the element is %s at %s",
                          fx_is_degenerate(mesh, G) ? "flat" : "tangled: it is turned inside out",
                          at.text);
    if (fx_is_degenerate(mesh, G))
        return FX_INVALID(error, "body.map", "the map flattens the body to nothing at %s", at.text);
    return FX_INVALID(error, "body.map",
                      "the map folds at %s, or bends too sharply there for these cells", at.text);
}

flexy_status fx_require_unfolded_nodes(const fx_mesh *mesh, flexy_error *error) {
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);) {
        const tensor G = fx_point_jacobian(mesh, &point);
        if (!fx_is_unfolded(mesh, G))
            return fx_refuse_fold(mesh, point.block->first + point.element, G,
                                  fx_node_point(mesh, point.node, 0), error);
    }
    return FLEXY_OK;
}

/* A degenerate point has no volume, nor has a stalled one that points the wrong way. At a fold the
 * volume is negative. */
static double volume_of(const fx_mesh *mesh, const fx_nodal_point *point, tensor G) {
    const double volume = mesh->handedness * tensor_det(G) * point->weight;
    return fx_is_degenerate(mesh, G) || (!(volume > 0) && is_stalled(mesh, point, G)) ? 0 : volume;
}

double fx_point_volume(const fx_mesh *mesh, const fx_nodal_point *point) {
    return volume_of(mesh, point, fx_point_jacobian(mesh, point));
}

flexy_status fx_find_volumes(fx_mesh *mesh, flexy_error *error) {
    double signed_volume = 0;
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);)
        signed_volume += tensor_det(fx_point_jacobian(mesh, &point)) * point.weight;
    mesh->handedness = copysign(1, signed_volume);
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);) {
        const tensor G = fx_point_jacobian(mesh, &point);
        const double volume = volume_of(mesh, &point, G);
        if (!(volume >= 0))
            return fx_refuse_fold(mesh, point.block->first + point.element, G,
                                  fx_node_point(mesh, point.node, 0), error);
        mesh->volume[point.node] += volume;
        mesh->total_volume += volume;
    }
    if (mesh->total_volume == 0)
        return FX_INVALID(error, "body.map", "the map flattens the body to nothing at every node");
    return FLEXY_OK;
}
