#ifndef FX_GROUPS_H
#define FX_GROUPS_H

#include "mesh/mesh.h"

/* The elements of a block that have one material, and are all straight or all curved. */
typedef struct {
    const fx_block *block; /* only its description, table of nodes and reach are theirs */
    const size_t *element; /* the mesh's number for each; NULL where they are the whole block */
    size_t material;
    bool is_curved;
} fx_group;

/* Check the pool after. */
const fx_group *fx_group_elements(const fx_mesh *mesh, size_t materials, fx_pool *pool,
                                  size_t *count);

#endif
