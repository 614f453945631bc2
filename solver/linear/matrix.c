#include "linear/matrix.h"

/* The same for nodes with axes of their own. What is lifted stays in the body's axes. */
static void add_turned(const fx_matrix *A, size_t row, size_t column, const double *block,
                       bool transposed) {
    const int dim = A->dim;
    const tensor *own = A->axes[row / (size_t)dim], *other = A->axes[column / (size_t)dim];
    const tensor Q = own ? *own : IDENTITY, P = other ? *other : IDENTITY;
    tensor B = ZERO_TENSOR;
    for (int i = 0; i < dim; i++)
        for (int k = 0; k < dim; k++)
            B.m[i][k] = transposed ? block[k * dim + i] : block[i * dim + k];
    B = tensor_mul(Q, tensor_mul(B, tensor_transpose(P)));
    const vector x = A->lifted ? tensor_apply(P, vector_at(A->x + column, dim, 0)) : (vector){{0}};
    vector lifted = {{0}};
    for (int i = 0; i < dim; i++) {
        const int equation = A->equation[row + (size_t)i];
        for (int k = 0; equation >= 0 && k < dim; k++) {
            const int unknown = A->equation[column + (size_t)k];
            if (unknown >= (A->is_triangle ? equation : 0))
                *fx_matrix_entry(A, equation, unknown) += B.m[i][k];
            lifted.v[i] += unknown < 0 ? B.m[i][k] * x.v[k] : 0;
        }
    }
    if (A->lifted)
        vector_deposit(A->lifted + row, dim, 0, tensor_tapply(Q, lifted));
}

void fx_matrix_add_entries(const fx_matrix *A, size_t row, size_t column, const double *block,
                           bool transposed) {
    const size_t dim = (size_t)A->dim;
    if (A->kind == FX_VISITED) {
        const tensor given = fx_block_tensor(A->dim, block),
                     own = transposed ? tensor_transpose(given) : given;
        A->visit(A->context, dim == 2 ? row / 2 : row / 3, dim == 2 ? column / 2 : column / 3,
                 &own);
        return;
    }
    if (A->kind == FX_DIAGONAL) {
        for (size_t i = 0; row == column && i < dim; i++)
            A->value[row + i] += block[i * dim + i];
        return;
    }
    if (A->axes && (A->axes[row / dim] || A->axes[column / dim])) {
        add_turned(A, row, column, block, transposed);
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
    const size_t dim = (size_t)A->dim;
    if (A->kind == FX_VISITED || (A->axes && A->axes[dof / dim])) {
        const vector axis = vector_unit((int)(dof % dim));
        fx_matrix_add_tensor(A, dof / dim, dof / dim,
                             tensor_outer(vector_scale(value, axis), axis));
        return;
    }
    if (!A->equation)
        A->value[dof] += A->kind == FX_PRODUCT ? value * A->x[dof] : value;
    else if (A->equation[dof] >= 0)
        *fx_matrix_entry(A, A->equation[dof], A->equation[dof]) += value;
}
