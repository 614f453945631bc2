/* What a mesh_file owns, and the steps that make it from a raw mesh. */
#ifndef CASES_MESH_STORAGE_H
#define CASES_MESH_STORAGE_H

#include "cases/input/mesh/raw_mesh.h"

#define NO_ELEMENT ((size_t)-1)

struct mesh_storage {
    raw_mesh raw; /* whose lists of the highest dimension have become the blocks */
    flexy_block blocks[MOST_LISTS];
    const cell_origin *origins[MOST_LISTS]; /* of each block */
    vector regions, members;
};

/* `element_of` gives, for each list of the body, each cell's element or NO_ELEMENT. */
bool build_regions(mesh_file *mesh, size_t *const *element_of);

#endif
