/* Sparse matrices of small dense blocks, by compressed rows. */
#ifndef FX_BLOCKS_H
#define FX_BLOCKS_H

#include "base/pool.h"

/* A node has up to three unknowns, and an aggregate of nodes up to six. */
enum { FX_WIDEST_BLOCK = 6 };

typedef struct {
    size_t rows, columns; /* of blocks */
    int height, width;    /* of each; both 0 for a pattern, which has no values */
    size_t *start;
    int *column;   /* ascending within a row */
    double *value; /* a block after a block, each by rows */
} fx_blocks;

#define FX_EACH_IN_ROW(k, A, row)                                                                  \
    for (size_t k = (A)->start[row]; (k) < (A)->start[(row) + 1]; (k)++)

static inline double *fx_block_value(const fx_blocks *A, size_t k) {
    return A->value + k * (size_t)(A->height * A->width);
}

/* It must lie in the pattern. */
static inline double *fx_block_at(const fx_blocks *A, size_t row, size_t column) {
    size_t at = A->start[row];
    for (size_t count = A->start[row + 1] - at; count > 1; count -= count / 2)
        at += (size_t)A->column[at + count / 2] <= column ? count / 2 : 0;
    return fx_block_value(A, at);
}

/* Check the pool after each of these four. The first has no blocks yet: put the length of row i in
 * start[i + 1], and the second then makes room for them. */
fx_blocks fx_blocks_begin(fx_pool *pool, size_t rows, size_t columns, int height, int width);
void fx_blocks_reserve(fx_pool *pool, fx_blocks *A);
fx_blocks fx_blocks_transpose(fx_pool *pool, const fx_blocks *A);
fx_blocks fx_blocks_multiply(fx_pool *pool, const fx_blocks *A, const fx_blocks *B);

/* R A P, by a few rows at a time, since R A is far larger. Check the pool after. */
fx_blocks fx_blocks_triple_product(fx_pool *pool, const fx_blocks *R, const fx_blocks *A,
                                   const fx_blocks *P);

/* y += s A x. The vectors have `size` values for each column; a block of one entry stands for that
 * multiple of the identity. */
void fx_blocks_apply(const fx_blocks *A, int size, double s, const double *x, double *y);

#endif
