#include "body/matrix.h"

static fx_row neighbourhood(const fx_grid *grid, fx_index node) {
    fx_row row = {.dim = grid->dim};
    for (int a = 0; a < 3; a++) {
        const fx_axis *axis = &grid->axis[a];
        const int i = node.i[a], within = i % axis->degree;
        const int low = i - (within ? within : axis->degree) - grid->extra_reach;
        const int high = i - within + axis->degree + 1 + grid->extra_reach;
        const bool wraps = axis->periodic && axis->slopes != FX_WITHIN_CELLS;
        row.low.i[a] = low < 0 && !wraps ? 0 : low;
        row.high.i[a] = high > axis->nodes && !wraps ? axis->nodes : high;
    }
    return row;
}

static size_t value_count(const fx_matrix *matrix) {
    const size_t dim = (size_t)matrix->grid->dim;
    return matrix->start[matrix->grid->nodes] * dim * dim;
}

fx_matrix fx_matrix_make(fx_pool *pool, const fx_grid *grid) {
    fx_matrix matrix = {.grid = grid, .start = FX_TAKE(pool, grid->nodes + 1, size_t)};
    if (!matrix.start)
        return matrix;
    for (size_t node = 0; node < grid->nodes; node++) {
        const fx_row row = neighbourhood(grid, fx_grid_index(grid, node));
        size_t blocks = 1;
        for (int a = 0; a < 3; a++)
            blocks *= (size_t)(row.high.i[a] - row.low.i[a]);
        matrix.start[node + 1] = matrix.start[node] + blocks;
    }
    matrix.value = FX_TAKE(pool, value_count(&matrix), double);
    return matrix;
}

void fx_matrix_clear(fx_matrix *matrix) {
    memset(matrix->value, 0, value_count(matrix) * sizeof(double));
}

fx_row fx_matrix_row(const fx_matrix *matrix, fx_index node) {
    fx_row row = neighbourhood(matrix->grid, node);
    const size_t first = matrix->start[fx_index_flat(node, matrix->grid->shape)];
    row.value = matrix->value + first * (size_t)row.dim * (size_t)row.dim;
    return row;
}

void fx_matrix_apply(const fx_matrix *matrix, double s, const double *x, double *y) {
    const fx_grid *grid = matrix->grid;
    const int dim = grid->dim;
    FX_EACH_INDEX(node, FX_ORIGIN, grid->shape) {
        const fx_row row = fx_matrix_row(matrix, node);
        const double *entry = row.value;
        vector sum = {{0}};
        FX_EACH_INDEX(neighbour, row.low, row.high) {
            const vector along = vector_at(x, dim, fx_grid_node(grid, neighbour));
            for (int i = 0; i < dim; i++, entry += dim)
                sum.v[i] += vector_dot(vector_at(entry, dim, 0), along);
        }
        vector_deposit(y, dim, fx_grid_node(grid, node), vector_scale(s, sum));
    }
}

double fx_matrix_trace(const fx_matrix *matrix, const double *x) {
    double trace = 0;
    size_t dof = 0;
    FX_EACH_INDEX(node, FX_ORIGIN, matrix->grid->shape) {
        const fx_row row = fx_matrix_row(matrix, node);
        for (int i = 0; i < row.dim; i++, dof++)
            trace += fx_row_block(&row, node)[i * row.dim + i] * (x ? x[dof] * x[dof] : 1);
    }
    return trace;
}

void fx_matrix_scale_diagonal(fx_matrix *matrix, double factor) {
    FX_EACH_INDEX(node, FX_ORIGIN, matrix->grid->shape) {
        const fx_row row = fx_matrix_row(matrix, node);
        for (int i = 0; i < row.dim; i++)
            fx_row_block(&row, node)[i * row.dim + i] *= factor;
    }
}
