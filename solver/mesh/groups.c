#include "mesh/groups.h"

static size_t kind_of(const fx_mesh *mesh, const fx_block *block, size_t element) {
    return 2 * fx_material_number(mesh, block->first + element) +
           (block->is_curved && block->is_curved[element]);
}

/* `room` has a number for each node. */
static void take_part(const fx_mesh *mesh, size_t kind, size_t count, fx_pool *pool, size_t *room,
                      fx_group *group) {
    const fx_block *whole = group->block;
    fx_block *part = fx_pool_copy(pool, whole, 1, sizeof *whole);
    size_t *number = FX_TAKE(pool, count, size_t);
    int *dof = fx_pool_take_aligned(pool, lanes_size(count, whole->nodes), sizeof(int));
    if (pool->failed)
        return;
    part->dof = dof;
    part->count = 0;
    for (size_t element = 0; element < whole->count; element++) {
        if (kind_of(mesh, whole, element) != kind)
            continue;
        for (size_t n = 0; n < whole->nodes; n++)
            *fx_block_entry(part, part->count, n) = *fx_block_entry(whole, element, n);
        number[part->count++] = whole->first + element;
    }
    fx_fill_spare_lanes(part);
    part->reach = fx_block_reach(mesh, part, room);
    group->block = part;
    group->element = number;
}

const fx_group *fx_group_elements(const fx_mesh *mesh, size_t materials, fx_pool *pool,
                                  size_t *count) {
    fx_pool temporary = {0};
    fx_group *groups = FX_TAKE(pool, 2 * materials * mesh->block_count, fx_group);
    size_t *room = FX_TAKE(&temporary, mesh->nodes, size_t);
    for (const fx_block *block = mesh->blocks; block < mesh->blocks + mesh->block_count; block++) {
        size_t *of_kind = FX_TAKE(&temporary, 2 * materials, size_t);
        pool->failed |= temporary.failed;
        for (size_t element = 0; !pool->failed && element < block->count; element++)
            of_kind[kind_of(mesh, block, element)]++;
        for (size_t kind = 0; !pool->failed && kind < 2 * materials; kind++) {
            if (of_kind[kind] == 0)
                continue;
            groups[*count] = (fx_group){block, NULL, kind / 2, kind % 2};
            if (of_kind[kind] < block->count)
                take_part(mesh, kind, of_kind[kind], pool, room, &groups[*count]);
            ++*count;
        }
    }
    fx_pool_free(&temporary);
    return groups;
}
