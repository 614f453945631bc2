#include "linear/blocks.h"

#include "linear/vectors.h"
#include "math/inline.h"

#include <gsl/gsl_sort_int.h>
#include <string.h>

fx_blocks fx_blocks_begin(fx_pool *pool, size_t rows, size_t columns, int height, int width) {
    return (fx_blocks){rows, columns, height, width, FX_TAKE(pool, rows + 1, size_t)};
}

void fx_blocks_reserve(fx_pool *pool, fx_blocks *A) {
    if (pool->failed)
        return;
    for (size_t row = 0; row < A->rows; row++)
        A->start[row + 1] += A->start[row];
    A->column = FX_TAKE(pool, A->start[A->rows], int);
    A->value = FX_TAKE(pool, A->start[A->rows] * (size_t)(A->height * A->width), double);
}

fx_blocks fx_blocks_transpose(fx_pool *pool, const fx_blocks *A) {
    fx_blocks T = fx_blocks_begin(pool, A->columns, A->rows, A->width, A->height);
    for (size_t k = 0; !pool->failed && k < A->start[A->rows]; k++)
        T.start[A->column[k] + 1]++;
    fx_blocks_reserve(pool, &T);
    size_t *next = pool->failed ? NULL : fx_pool_copy(pool, T.start, T.rows, sizeof *next);
    for (size_t row = 0; next && row < A->rows; row++) {
        FX_EACH_IN_ROW(k, A, row) {
            const size_t at = next[A->column[k]]++;
            const double *from = fx_block_value(A, k);
            double *to = fx_block_value(&T, at);
            T.column[at] = (int)row;
            for (int i = 0; i < A->height; i++)
                for (int j = 0; j < A->width; j++)
                    to[j * A->height + i] = *from++;
        }
    }
    return T;
}

/* Calls a kernel with a block's shape as constants. */
#define SHAPE(height, width) (8 * (height) + (width))
#define FOR_SHAPE(A, kernel, ...)                                                                  \
    (SHAPE((A)->height, (A)->width) == SHAPE(3, 3)   ? kernel(3, 3, __VA_ARGS__)                   \
     : SHAPE((A)->height, (A)->width) == SHAPE(6, 6) ? kernel(6, 6, __VA_ARGS__)                   \
     : SHAPE((A)->height, (A)->width) == SHAPE(3, 6) ? kernel(3, 6, __VA_ARGS__)                   \
     : SHAPE((A)->height, (A)->width) == SHAPE(6, 3) ? kernel(6, 3, __VA_ARGS__)                   \
     : SHAPE((A)->height, (A)->width) == SHAPE(2, 2) ? kernel(2, 2, __VA_ARGS__)                   \
     : SHAPE((A)->height, (A)->width) == SHAPE(2, 3) ? kernel(2, 3, __VA_ARGS__)                   \
                                                     : kernel(3, 2, __VA_ARGS__))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the index */
#define EACH(i, count) FX_UNROLL for (int i = 0; i < (count); i++)

typedef struct {
    const fx_blocks *A, *B, *C;
    size_t *places; /* for each part of the rows, a number for each column of C */
} product;

/* Counts the row's columns, and lists them if there is room. */
static void find_columns(fx_range range, const void *context) {
    const product *of = context;
    const fx_blocks *C = of->C;
    size_t *met_in = memset(of->places + range.part * C->columns, 0, C->columns * sizeof *met_in);
    for (size_t row = range.first; row < range.end; row++) {
        size_t count = 0;
        FX_EACH_IN_ROW(k, of->A, row) {
            FX_EACH_IN_ROW(l, of->B, of->A->column[k]) {
                const int column = of->B->column[l];
                if (met_in[column] == row + 1)
                    continue;
                met_in[column] = row + 1;
                if (C->column)
                    C->column[C->start[row] + count] = column;
                count++;
            }
        }
        if (C->column)
            gsl_sort_int(C->column + C->start[row], 1, count);
        else
            C->start[row + 1] = count;
    }
}

FX_INLINE void add_block_product(int height, int inner, int width, const double *restrict a,
                                 const double *restrict b, double *restrict c) {
    EACH(i, height) {
        double sum[FX_WIDEST_BLOCK];
        EACH(j, width)
        sum[j] = c[i * width + j];
        EACH(m, inner)
        EACH(j, width)
        sum[j] += a[i * inner + m] * b[m * width + j];
        EACH(j, width)
        c[i * width + j] = sum[j];
    }
}

FX_INLINE void multiply_rows(int height, int inner, int width, const product *of, fx_range range) {
    size_t *place = of->places + range.part * of->C->columns;
    const fx_blocks A = *of->A, B = *of->B, C = *of->C;
    for (size_t row = range.first; row < range.end; row++) {
        FX_EACH_IN_ROW(k, &C, row)
            place[C.column[k]] = k;
        FX_EACH_IN_ROW(k, &A, row)
            FX_EACH_IN_ROW(l, &B, A.column[k])
                add_block_product(height, inner, width, A.value + k * (size_t)(height * inner),
                                  B.value + l * (size_t)(inner * width),
                                  C.value + place[B.column[l]] * (size_t)(height * width));
    }
}

static void find_values(fx_range range, const void *context) {
    const product *of = context;
    if (of->C->width == 2)
        multiply_rows(3, 2, 2, of, range);
    else if (of->C->width == 3)
        FOR_SHAPE(of->A, multiply_rows, 3, of, range);
    else
        FOR_SHAPE(of->A, multiply_rows, FX_WIDEST_BLOCK, of, range);
}

fx_blocks fx_blocks_multiply(fx_pool *pool, const fx_blocks *A, const fx_blocks *B) {
    fx_pool temporary = {0};
    fx_blocks C = fx_blocks_begin(pool, A->rows, B->columns, A->height, B->width);
    const product of = {A, B, &C, FX_TAKE(&temporary, FX_PARTS * C.columns, size_t)};
    pool->failed |= temporary.failed;
    const size_t work = pool->failed ? 0 : 64 * (A->start[A->rows] - A->start[0]);
    if (!pool->failed)
        fx_run_ranges(C.rows, work, find_columns, &of);
    fx_blocks_reserve(pool, &C);
    if (!pool->failed)
        fx_run_ranges(C.rows, work, find_columns, &of);
    if (!pool->failed && C.height > 0)
        fx_run_ranges(C.rows, work, find_values, &of);
    fx_pool_free(&temporary);
    return C;
}

fx_blocks fx_blocks_triple_product(fx_pool *pool, const fx_blocks *R, const fx_blocks *A,
                                   const fx_blocks *P) {
    enum { SLABS = 8 };
    fx_pool temporary = {0};
    fx_blocks C = fx_blocks_begin(pool, R->rows, P->columns, R->height, P->width), slab[SLABS];
    for (size_t s = 0; !pool->failed && s < SLABS; s++) {
        const size_t first = R->rows * s / SLABS;
        fx_blocks rows = *R;
        rows.start += first;
        rows.rows = R->rows * (s + 1) / SLABS - first;
        fx_pool own = {0};
        const fx_blocks RA = fx_blocks_multiply(&own, &rows, A);
        temporary.failed = own.failed;
        slab[s] = fx_blocks_multiply(&temporary, &RA, P);
        fx_pool_free(&own);
        pool->failed = temporary.failed;
        for (size_t row = 0; !pool->failed && row < rows.rows; row++)
            C.start[first + row + 1] = slab[s].start[row + 1] - slab[s].start[row];
    }
    const bool has_slabs = !pool->failed;
    fx_blocks_reserve(pool, &C);
    for (size_t s = 0; has_slabs && !pool->failed && s < SLABS; s++) {
        const size_t at = C.start[R->rows * s / SLABS], count = slab[s].start[slab[s].rows];
        memcpy(C.column + at, slab[s].column, count * sizeof *C.column);
        memcpy(fx_block_value(&C, at), slab[s].value,
               count * (size_t)(C.height * C.width) * sizeof *C.value);
    }
    fx_pool_free(&temporary);
    return C;
}

typedef struct {
    const fx_blocks *A;
    int size;
    double s;
    const double *x;
    double *y;
} application;

FX_INLINE void apply_rows(int height, int width, const application *of, fx_range range) {
    const fx_blocks A = *of->A;
    for (size_t row = range.first; row < range.end; row++) {
        double sum[FX_WIDEST_BLOCK] = {0};
        FX_EACH_IN_ROW(k, &A, row) {
            const double *a = A.value + k * (size_t)(height * width),
                         *x = of->x + (ptrdiff_t)A.column[k] * width;
            EACH(i, height) {
                double own = a[(ptrdiff_t)i * width] * x[0];
                EACH(j, width - 1)
                own += a[i * width + j + 1] * x[j + 1];
                sum[i] += own;
            }
        }
        EACH(i, height)
        of->y[row * (size_t)height + (size_t)i] += of->s * sum[i];
    }
}

FX_INLINE void apply_weights(int size, const application *of, fx_range range) {
    const fx_blocks A = *of->A;
    for (size_t row = range.first; row < range.end; row++) {
        double sum[3] = {0};
        FX_EACH_IN_ROW(k, &A, row)
            EACH(i, size)
        sum[i] += A.value[k] * of->x[(ptrdiff_t)A.column[k] * size + i];
        EACH(i, size)
        of->y[row * (size_t)size + (size_t)i] += of->s * sum[i];
    }
}

static void apply_range(fx_range range, const void *context) {
    const application *of = context;
    if (of->A->height > 1)
        FOR_SHAPE(of->A, apply_rows, of, range);
    else if (of->size == 2)
        apply_weights(2, of, range);
    else
        apply_weights(3, of, range);
}

void fx_blocks_apply(const fx_blocks *A, int size, double s, const double *x, double *y) {
    fx_run_ranges(A->rows, A->start[A->rows] * (size_t)(A->height * size), apply_range,
                  &(application){A, size, s, x, y});
}
