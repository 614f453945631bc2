/* Vectors and tensors, one a lane. Only the first `dim` components are used: nothing is padded. */
#ifndef FX_SIMD_TENSOR_H
#define FX_SIMD_TENSOR_H

#include "math/tensor.h"
#include "simd/shuffle.h"

typedef struct {
    simd v[3];
} simd_vector;

typedef struct {
    simd m[3][3];
} simd_tensor;

/* `result` is the expression, in the index i or the indices i and j. */
#ifndef FX_SANITIZED
#define VECTOR_OF(result, expression)                                                              \
    simd_vector result = {0};                                                                      \
    EACH(i, dim)                                                                                   \
    (result).v[i] = (expression)
#define TENSOR_OF(result, expression)                                                              \
    simd_tensor result = {0};                                                                      \
    EACH(i, dim)                                                                                   \
        EACH(j, dim)                                                                               \
    (result).m[i][j] = (expression)
#else
/* The same, written out: a sanitizer keeps in memory whatever is indexed by a variable. */
#define SET_ENTRY(result, row, column, expression)                                                 \
    do {                                                                                           \
        enum { i = (row), j = (column) };                                                          \
        (result).m[i][j] = (expression);                                                           \
    } while (0)
#define SET_COMPONENT(result, row, expression)                                                     \
    do {                                                                                           \
        enum { i = (row) };                                                                        \
        (result).v[i] = (expression);                                                              \
    } while (0)
#define VECTOR_OF(result, expression)                                                              \
    simd_vector result = {0};                                                                      \
    SET_COMPONENT(result, 0, expression);                                                          \
    SET_COMPONENT(result, 1, expression);                                                          \
    if (dim == 3)                                                                                  \
    SET_COMPONENT(result, 2, expression)
#define SET_ROW(result, row, expression)                                                           \
    do {                                                                                           \
        SET_ENTRY(result, row, 0, expression);                                                     \
        SET_ENTRY(result, row, 1, expression);                                                     \
        if (dim == 3)                                                                              \
            SET_ENTRY(result, row, 2, expression);                                                 \
    } while (0)
#define TENSOR_OF(result, expression)                                                              \
    simd_tensor result = {0};                                                                      \
    SET_ROW(result, 0, expression);                                                                \
    SET_ROW(result, 1, expression);                                                                \
    if (dim == 3)                                                                                  \
    SET_ROW(result, 2, expression)
#endif

/* a + s b */
KERNEL simd_vector simd_vector_axpy(int dim, simd_vector a, simd s, simd_vector b) {
    VECTOR_OF(sum, a.v[i] + s * b.v[i]);
    return sum;
}

KERNEL simd_vector simd_vector_add(int dim, simd_vector a, simd_vector b) {
    VECTOR_OF(sum, a.v[i] + b.v[i]);
    return sum;
}

KERNEL simd_vector simd_vector_sub(int dim, simd_vector a, simd_vector b) {
    VECTOR_OF(difference, a.v[i] - b.v[i]);
    return difference;
}

KERNEL simd_vector simd_vector_scale(int dim, simd s, simd_vector a) {
    VECTOR_OF(scaled, s * a.v[i]);
    return scaled;
}

KERNEL simd simd_vector_dot(int dim, simd_vector a, simd_vector b) {
    const simd sum = a.v[0] * b.v[0] + a.v[1] * b.v[1];
    return dim == 2 ? sum : sum + a.v[2] * b.v[2];
}

/* An assignment that leaves the unused components alone. */
KERNEL void simd_vector_put(int dim, simd_vector *to, simd_vector a) {
    EACH(i, dim)
        to->v[i] = a.v[i];
}

KERNEL simd_vector simd_tensor_row(int dim, simd_tensor A, int row) {
    VECTOR_OF(a, A.m[row][i]);
    return a;
}

KERNEL simd_vector simd_tensor_column(int dim, simd_tensor A, int column) {
    VECTOR_OF(a, A.m[i][column]);
    return a;
}

KERNEL simd_tensor simd_tensor_identity(int dim) {
    TENSOR_OF(unit, simd_all(i == j));
    return unit;
}

KERNEL simd_tensor simd_tensor_transpose(int dim, simd_tensor A) {
    TENSOR_OF(T, A.m[j][i]);
    return T;
}

KERNEL simd_tensor simd_tensor_scale(int dim, simd s, simd_tensor A) {
    TENSOR_OF(scaled, s * A.m[i][j]);
    return scaled;
}

/* A + s B */
KERNEL simd_tensor simd_tensor_axpy(int dim, simd_tensor A, simd s, simd_tensor B) {
    TENSOR_OF(sum, A.m[i][j] + s * B.m[i][j]);
    return sum;
}

KERNEL simd_tensor simd_tensor_add(int dim, simd_tensor A, simd_tensor B) {
    TENSOR_OF(sum, A.m[i][j] + B.m[i][j]);
    return sum;
}

/* A + s I */
KERNEL simd_tensor simd_tensor_shift(int dim, simd_tensor A, simd s) {
    TENSOR_OF(sum, i == j ? A.m[i][j] + s : A.m[i][j]);
    return sum;
}

KERNEL simd_tensor simd_tensor_sym(int dim, simd_tensor A) {
    TENSOR_OF(S, i == j ? A.m[i][j] : 0.5 * (A.m[i][j] + A.m[j][i]));
    return S;
}

KERNEL simd_vector simd_tensor_apply(int dim, simd_tensor A, simd_vector a) {
    VECTOR_OF(image, simd_vector_dot(dim, simd_tensor_row(dim, A, i), a));
    return image;
}

/* The sum of term(k) over the dimensions. Unlike a dot product of rows, it copies nothing in a
 * build that does not inline, such as the sanitizers'. */
#define SUM_OF(term) (dim == 2 ? term(0) + term(1) : term(0) + term(1) + term(2))
#define TERM_OF_MUL(k) (A.m[i][k] * B.m[k][j])
#define TERM_OF_TMUL(k) (A.m[k][i] * B.m[k][j])
#define TERM_OF_MULT(k) (A.m[i][k] * B.m[j][k])

KERNEL simd_tensor simd_tensor_mul(int dim, simd_tensor A, simd_tensor B) {
    TENSOR_OF(product, SUM_OF(TERM_OF_MUL));
    return product;
}

/* A^T B */
KERNEL simd_tensor simd_tensor_tmul(int dim, simd_tensor A, simd_tensor B) {
    TENSOR_OF(product, SUM_OF(TERM_OF_TMUL));
    return product;
}

/* A B^T */
KERNEL simd_tensor simd_tensor_mult(int dim, simd_tensor A, simd_tensor B) {
    TENSOR_OF(product, SUM_OF(TERM_OF_MULT));
    return product;
}

KERNEL simd simd_tensor_trace(int dim, simd_tensor A) {
    return dim == 2 ? A.m[0][0] + A.m[1][1] : A.m[0][0] + A.m[1][1] + A.m[2][2];
}

KERNEL simd simd_tensor_dot(int dim, simd_tensor A, simd_tensor B) {
    return simd_tensor_trace(dim, simd_tensor_mult(dim, A, B));
}

/* det(A) A^-T, in 3D. */
KERNEL simd_tensor simd_tensor_cofactor(simd_tensor A) {
    const int dim = 3;
    TENSOR_OF(C, A.m[(i + 1) % 3][(j + 1) % 3] * A.m[(i + 2) % 3][(j + 2) % 3] -
                     A.m[(i + 1) % 3][(j + 2) % 3] * A.m[(i + 2) % 3][(j + 1) % 3]);
    return C;
}

KERNEL simd simd_tensor_det(simd_tensor A) {
    return simd_vector_dot(3, simd_tensor_row(3, A, 0),
                           simd_tensor_row(3, simd_tensor_cofactor(A), 0));
}

KERNEL simd_tensor simd_tensor_keep(int dim, simd_tensor A) {
    TENSOR_OF(kept, simd_keep(A.m[i][j]));
    return kept;
}

KERNEL void simd_tensor_put(int dim, simd_tensor *to, simd_tensor A) {
    EACH(i, dim)
        EACH(j, dim)
            to->m[i][j] = A.m[i][j];
}

/* One lane as a plain tensor, which in 2D is padded with `corner`; and the way back. */
KERNEL void simd_tensor_get(int dim, const simd_tensor *A, int lane, double corner, tensor *plain) {
    EACH(i, 3)
        EACH(j, 3)
            plain->m[i][j] = i < dim && j < dim ? A->m[i][j][lane] : i == j ? corner : 0;
}

KERNEL void simd_tensor_set(int dim, simd_tensor *A, int lane, const tensor *plain) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            A->m[i][j][lane] = plain->m[i][j];
}

/* Lane l is plain[index[l]]. The first eight entries are transposed in whole vectors. */
KERNEL simd_tensor simd_tensor_gather(int dim, const tensor *plain, const size_t *index) {
    simd entry[9] = {0};
    EACH(part, 8 / WIDTH) {
        simd *rows = entry + (ptrdiff_t)part * WIDTH;
        EACH(l, WIDTH)
            rows[l] = simd_load((const double *)&plain[index[l]] + (ptrdiff_t)part * WIDTH);
        simd_transpose(rows);
    }
#define LAST_ENTRY(l, index) plain[(index)[l]].m[2][2]
    entry[8] = (simd){LANES(WIDTH, LAST_ENTRY, index)};
    TENSOR_OF(A, entry[3 * i + j]);
    return A;
}

/* The way back; in 2D, padded with `corner`. Of lanes that share an index, the first counts. */
KERNEL void simd_tensor_scatter(int dim, const simd_tensor *A, double corner, tensor *plain,
                                const size_t *index) {
    EACH(part, 8 / WIDTH) {
        simd rows[WIDTH];
        EACH(l, WIDTH) {
            const int i = (part * WIDTH + l) / 3, j = (part * WIDTH + l) % 3;
            rows[l] = i < dim && j < dim ? A->m[i][j] : (simd){0};
        }
        simd_transpose(rows);
        EACH(back, WIDTH) {
            const int l = WIDTH - 1 - back;
            simd_store((double *)&plain[index[l]] + (ptrdiff_t)part * WIDTH, rows[l]);
        }
    }
    EACH(back, WIDTH) {
        const int l = WIDTH - 1 - back;
        plain[index[l]].m[2][2] = dim == 3 ? A->m[2][2][l] : corner;
    }
}

#endif
