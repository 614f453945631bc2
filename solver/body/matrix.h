/* A matrix over all the grid's components, in blocks of dim x dim. A node's neighbours fill a box
 * of indices, so a block is found by arithmetic and no column numbers are stored. */
#ifndef FX_MATRIX_H
#define FX_MATRIX_H

#include "body/grid.h"

typedef struct {
    const fx_grid *grid;
    size_t *start; /* each node's first block, and one past the last */
    double *value;
} fx_matrix;

/* One node's blocks, for neighbours from low up to but not including high. */
typedef struct {
    fx_index low, high;
    int dim;
    double *value;
} fx_row;

/* Check the pool after. */
fx_matrix fx_matrix_make(fx_pool *pool, const fx_grid *grid);
void fx_matrix_clear(fx_matrix *matrix);
fx_row fx_matrix_row(const fx_matrix *matrix, fx_index node);

/* Row by row. The neighbour's index may lie past a periodic seam. */
static inline double *fx_row_block(const fx_row *row, fx_index neighbour) {
    int block = 0;
    for (int a = 2; a >= 0; a--)
        block = block * (row->high.i[a] - row->low.i[a]) + neighbour.i[a] - row->low.i[a];
    return row->value + (ptrdiff_t)block * row->dim * row->dim;
}

/* Adds to the column for the neighbour's component k. */
static inline void fx_row_add(const fx_row *row, fx_index neighbour, int k, vector column) {
    double *block = fx_row_block(row, neighbour);
    for (int i = 0; i < row->dim; i++)
        block[i * row->dim + k] += column.v[i];
}

/* y += s A x */
void fx_matrix_apply(const fx_matrix *matrix, double s, const double *x, double *y);

/* The sum of the diagonal's entries, each times the square of x's unless that is NULL. */
double fx_matrix_trace(const fx_matrix *matrix, const double *x);

void fx_matrix_scale_diagonal(fx_matrix *matrix, double factor);

#endif
