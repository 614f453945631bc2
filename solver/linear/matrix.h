/* Where assembly puts its entries: straight into a solver's storage, or, without storing them, into
 * a product or a diagonal. */
#ifndef FX_MATRIX_H
#define FX_MATRIX_H

#include "math/inline.h"
#include "math/tensor.h"

#include <stdbool.h>

typedef enum {
    FX_STRIDED,    /* entry (i, j) is value[i stride + j]: a band, or a dense matrix */
    FX_COMPRESSED, /* by rows, whose columns ascend */
    FX_PRODUCT,    /* value += A x, on nodal vectors */
    FX_DIAGONAL,   /* value is a nodal vector */
    FX_VISITED     /* each block is handed to a function */
} fx_matrix_kind;

/* It is given the nodes' numbers. Threads may call it at once, for different rows. */
typedef void fx_block_visitor(void *context, size_t row, size_t column, const tensor *block);

typedef struct {
    fx_matrix_kind kind;
    int dim;
    double *value;
    const double *x;

    /* For the first two kinds: each degree of freedom's row and column, or -1 to drop it. */
    const int *equation;
    bool is_triangle; /* only the entries with j >= i are kept */
    ptrdiff_t stride;
    const long *start, *column;
    double *lifted; /* unless NULL, a nodal vector that gains the dropped columns times x */
    /* Unless NULL: for each node, NULL or the axes along which its equations lie. */
    const tensor *const *axes;

    fx_block_visitor *visit;
    void *context;
} fx_matrix;

static inline fx_matrix fx_visited_matrix(int dim, fx_block_visitor *visit, void *context) {
    return (fx_matrix){FX_VISITED, dim, .visit = visit, .context = context};
}

/* A block of dim x dim entries as a tensor. */
FX_INLINE tensor fx_block_tensor(int dim, const double *block) {
    return dim == 3 ? tensor_load(block) : (tensor){{{block[0], block[1]}, {block[2], block[3]}}};
}

typedef struct {
    size_t dof; /* its first */
    int first;  /* its first equation, if it has them all; or else -1 */
} fx_matrix_node;

FX_INLINE fx_matrix_node fx_matrix_node_at(int dim, const fx_matrix *A, size_t dof) {
    const int *own = A->equation ? A->equation + dof : NULL;
    return (fx_matrix_node){dof, own && !(A->axes && A->axes[dof / (size_t)dim]) &&
                                         own[1] == own[0] + 1 && own[dim - 1] == own[0] + dim - 1
                                     ? own[0]
                                     : -1};
}

/* It must lie in the pattern. */
FX_INLINE double *fx_matrix_entry(const fx_matrix *A, int i, int j) {
    if (A->kind == FX_STRIDED)
        return A->value + i * A->stride + j;
    long at = A->start[i];
    for (long count = A->start[i + 1] - at; count > 1; count -= count / 2)
        at += A->column[at + count / 2] <= j ? count / 2 : 0;
    return A->value + at;
}

/* The general case of the next. */
void fx_matrix_add_entries(const fx_matrix *A, size_t row, size_t column, const double *block,
                           bool transposed);

/* Adds the dim x dim block that couples two nodes. It is given row by row, or transposed. */
FX_INLINE void fx_matrix_add(int dim, const fx_matrix *A, fx_matrix_node row, fx_matrix_node column,
                             const double *block, bool transposed) {
    const int down = transposed ? 1 : dim, across = transposed ? dim : 1;
    if (A->kind == FX_PRODUCT) {
        FX_UNROLL for (int i = 0; i < dim; i++) {
            double sum = 0;
            FX_UNROLL for (int k = 0; k < dim; k++) sum +=
                block[i * down + k * across] * A->x[column.dof + (size_t)k];
            A->value[row.dof + (size_t)i] += sum;
        }
    } else if ((row.first | column.first) < 0 || row.first == column.first) {
        fx_matrix_add_entries(A, row.dof, column.dof, block, transposed);
    } else if (!A->is_triangle || row.first < column.first) {
        double *line = fx_matrix_entry(A, row.first, column.first);
        FX_UNROLL for (int i = 0; i < dim; i++) {
            /* A node's compressed rows all end in the same columns. */
            if (i > 0)
                line += A->kind == FX_STRIDED
                            ? A->stride
                            : A->start[row.first + i + 1] - A->start[row.first + i];
            FX_UNROLL for (int k = 0; k < dim; k++) line[k] += block[i * down + k * across];
        }
    }
}

/* The same for a tensor, with the nodes by their numbers. */
void fx_matrix_add_tensor(const fx_matrix *A, size_t row, size_t column, tensor block);

void fx_matrix_add_diagonal(const fx_matrix *A, size_t dof, double value);

#endif
