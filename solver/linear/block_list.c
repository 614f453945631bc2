#include "linear/block_list.h"

#include "linear/vectors.h"

#include <stdlib.h>

static bool make_room(fx_block_list *list) {
    if (!list->first)
        list->first = calloc(list->mesh->nodes, sizeof *list->first);
    if (list->count == list->room) {
        const size_t room = list->room + list->mesh->nodes;
        fx_listed_block *blocks = realloc(list->blocks, room * sizeof *blocks);
        list->blocks = blocks ? blocks : list->blocks;
        list->room = blocks ? room : list->room;
    }
    list->is_out_of_memory |= !list->first || list->count == list->room;
    return !list->is_out_of_memory;
}

static void add(void *context, size_t row, size_t column, const tensor *block) {
    fx_block_list *list = context;
    if (!make_room(list))
        return;
    size_t at = list->first[row];
    while (at && list->blocks[at - 1].column != column)
        at = list->blocks[at - 1].next;
    if (at) {
        list->blocks[at - 1].value = tensor_add(list->blocks[at - 1].value, *block);
        return;
    }
    list->blocks[list->count++] = (fx_listed_block){column, list->first[row], *block};
    list->first[row] = list->count;
}

fx_matrix fx_block_list_matrix(fx_block_list *list, const fx_mesh *mesh) {
    list->mesh = mesh;
    if (list->count > 0)
        memset(list->first, 0, mesh->nodes * sizeof *list->first);
    list->count = 0;
    return fx_visited_matrix(mesh->dim, add, list);
}

void fx_block_list_free(fx_block_list *list) {
    free(list->first);
    free(list->blocks);
    *list = (fx_block_list){0};
}

typedef struct {
    const fx_block_list *list;
    double s;
    const double *x;
    double *y;
} application;

static void apply_range(fx_range range, const void *context) {
    const application *of = context;
    const fx_listed_block *blocks = of->list->blocks;
    const int dim = of->list->mesh->dim;
    for (size_t row = range.first; row < range.end; row++)
        for (size_t at = of->list->first[row]; at; at = blocks[at - 1].next)
            vector_deposit(
                of->y, dim, row,
                vector_scale(of->s, tensor_apply(blocks[at - 1].value,
                                                 vector_at(of->x, dim, blocks[at - 1].column))));
}

void fx_block_list_apply(const fx_block_list *list, double s, const double *x, double *y) {
    if (list->count > 0)
        fx_run_ranges(list->mesh->nodes, 9 * list->count, apply_range,
                      &(application){list, s, x, y});
}

void fx_block_list_assemble(const fx_block_list *list, const fx_matrix *into) {
    for (size_t row = 0; list->count > 0 && row < list->mesh->nodes; row++)
        for (size_t at = list->first[row]; at; at = list->blocks[at - 1].next)
            fx_matrix_add_tensor(into, row, list->blocks[at - 1].column,
                                 list->blocks[at - 1].value);
}
