/* A few blocks between nodes, whose pattern is not known beforehand. Start from a zeroed list. */
#ifndef FX_BLOCK_LIST_H
#define FX_BLOCK_LIST_H

#include "linear/matrix.h"
#include "mesh/mesh.h"

typedef struct {
    size_t column, next; /* the next in its row, counted from 1; or 0 */
    tensor value;
} fx_listed_block;

typedef struct {
    const fx_mesh *mesh;
    size_t *first; /* of each row, counted from 1; or 0 */
    fx_listed_block *blocks;
    size_t count, room;
    bool is_out_of_memory;
} fx_block_list;

/* Empties it, and returns the matrix that fills it, from one thread. */
fx_matrix fx_block_list_matrix(fx_block_list *list, const fx_mesh *mesh);
void fx_block_list_free(fx_block_list *list);

/* y += s A x */
void fx_block_list_apply(const fx_block_list *list, double s, const double *x, double *y);

void fx_block_list_assemble(const fx_block_list *list, const fx_matrix *into);

#endif
