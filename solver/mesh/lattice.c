#include "mesh/lattice.h"

vector fx_lattice_rest(const fx_mesh *mesh, fx_index at) {
    vector X = vector_at(mesh->rest, mesh->dim, fx_lattice_node(mesh, at));
    for (int a = 0; a < mesh->dim; a++)
        if (at.i[a] < 0 || at.i[a] >= mesh->lattice->shape.i[a])
            X = vector_axpy(X, fx_lattice_laps(mesh->lattice, at, a), mesh->period[a]);
    return X;
}

fx_index fx_element_cell(const fx_lattice *lattice, size_t element) {
    fx_index cell;
    for (int a = 0; a < 3; a++)
        cell.i[a] = (int)(element / lattice->stride[a] % (size_t)lattice->cells.i[a]);
    return cell;
}

fx_difference fx_difference_at(const fx_lattice *lattice, int axis, int node) {
    const bool is_bounded = !lattice->periodic[axis];
    const double n = lattice->cells.i[axis];
    if (lattice->shape.i[axis] == 1)
        return (fx_difference){0};
    if (node == lattice->cells.i[axis] && is_bounded)
        return (fx_difference){-1, 2, {-n, n}};
    if (lattice->differencing == FX_FORWARD || (node == 0 && is_bounded))
        return (fx_difference){0, 2, {-n, n}};
    return (fx_difference){-1, 3, {-n / 2, 0, n / 2}};
}

tensor fx_lattice_slopes(const fx_mesh *mesh, fx_index at, const double *field) {
    /* Differences from the centre keep their digits far from the origin. */
    const vector centre = fx_lattice_value(mesh, field, at);
    vector slope[3] = {{{0}}};
    for (int a = 0; a < mesh->dim; a++) {
        const fx_difference stencil = fx_difference_at(mesh->lattice, a, at.i[a]);
        fx_index other = at;
        other.i[a] += stencil.first;
        for (int k = 0; k < stencil.count; k++, other.i[a]++)
            slope[a] = vector_axpy(slope[a], stencil.weight[k],
                                   vector_sub(fx_lattice_value(mesh, field, other), centre));
    }
    return tensor_transpose(tensor_of_rows(slope[0], slope[1], slope[2]));
}

static fx_index times_local(const fx_block *block, fx_index cells) {
    for (int a = 0; a < 3; a++)
        cells.i[a] *= block->local.i[a];
    return cells;
}

size_t fx_first_point(const fx_mesh *mesh, const fx_block *block, size_t element) {
    size_t first = element * block->nodes;
    for (const fx_block *before = mesh->blocks; before < block; before++)
        first += before->count * before->nodes;
    if (!mesh->lattice)
        return first;
    return fx_point_offset(mesh, block,
                           times_local(block, fx_element_cell(mesh->lattice, element)));
}

size_t fx_point_offset(const fx_mesh *mesh, const fx_block *block, fx_index local) {
    return fx_index_flat(local,
                         mesh->lattice ? times_local(block, mesh->lattice->cells) : block->local);
}

flexy_lattice fx_lattice_points(const fx_mesh *mesh) {
    flexy_lattice points = {.count = mesh->nodes};
    for (int a = 0; a < 3; a++) {
        points.shape[a] = mesh->lattice->shape.i[a];
        points.coordinate[a] = mesh->lattice->coordinate[a];
        points.periodic[a] = mesh->lattice->periodic[a];
        points.cells[a] = mesh->lattice->cells.i[a];
    }
    return points;
}

flexy_lattice fx_element_points(const fx_mesh *mesh, const fx_rule *rule, size_t count,
                                fx_pool *pool) {
    flexy_lattice points = mesh->lattice ? fx_lattice_points(mesh) : (flexy_lattice){0};
    points.count = count;
    points.element = FX_TAKE(pool, count, int);
    points.piece = mesh->piece_count > 1 ? FX_TAKE(pool, count, int) : NULL;
    points.element_count = mesh->elements;
    points.piece_count = mesh->piece_count;
    for (int a = 0; mesh->lattice && a < mesh->dim; a++) {
        points.shape[a] = points.cells[a] * rule->count;
        double *coordinate = FX_TAKE(pool, (size_t)points.shape[a], double);
        for (int cell = 0; coordinate && cell < points.cells[a]; cell++)
            for (int q = 0; q < rule->count; q++)
                coordinate[cell * rule->count + q] = (cell + rule->point[q]) / points.cells[a];
        points.coordinate[a] = coordinate;
    }
    return points;
}

void fx_label_point(const fx_mesh *mesh, const flexy_lattice *points, size_t point,
                    const fx_block *block, size_t element) {
    ((int *)points->element)[point] = (int)(block->first + element);
    if (points->piece)
        ((int *)points->piece)[point] = (int)fx_piece_of(mesh, fx_block_node(block, element, 0));
}
