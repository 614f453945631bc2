#include "linear/matrix.h"

void fx_matrix_add_entries(const fx_matrix *A, size_t row, size_t column, const double *block,
                           bool transposed) {
    const size_t dim = (size_t)A->dim;
    if (A->kind == FX_DIAGONAL) {
        for (size_t i = 0; row == column && i < dim; i++)
            A->value[row + i] += block[i * dim + i];
        return;
    }
    const int *other = A->equation + column;
    const size_t down = transposed ? 1 : dim, across = transposed ? dim : 1;
    for (size_t i = 0; i < dim; i++, block += down) {
        const int own = A->equation[row + i], least = A->is_triangle ? own : 0;
        for (size_t k = 0; own >= 0 && k < dim; k++) {
            if (other[k] >= least)
                *fx_matrix_entry(A, own, other[k]) += block[k * across];
            else if (A->lifted && other[k] < 0)
                A->lifted[row + i] += block[k * across] * A->x[column + k];
        }
    }
}

FX_INLINE void add_between(int dim, const fx_matrix *A, size_t row, size_t column,
                           const double *block) {
    fx_matrix_add(dim, A, fx_matrix_node_at(dim, A, row * (size_t)dim),
                  fx_matrix_node_at(dim, A, column * (size_t)dim), block, false);
}

void fx_matrix_add_tensor(const fx_matrix *A, size_t row, size_t column, tensor block) {
    if (A->dim == 3)
        add_between(3, A, row, column, (const double *)&block);
    else
        add_between(2, A, row, column,
                    (const double[]){block.m[0][0], block.m[0][1], block.m[1][0], block.m[1][1]});
}

void fx_matrix_add_diagonal(const fx_matrix *A, size_t dof, double value) {
    if (!A->equation)
        A->value[dof] += A->kind == FX_PRODUCT ? value * A->x[dof] : value;
    else if (A->equation[dof] >= 0)
        *fx_matrix_entry(A, A->equation[dof], A->equation[dof]) += value;
}
