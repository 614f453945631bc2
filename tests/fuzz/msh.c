/* libFuzzer's way into the MSH reader, for `make fuzz`. The seeded test takes it too. */
#include "tests/fuzz/msh.h"

#include "cases/input/mesh/raw_mesh.h"

#include <stdlib.h>
#include <string.h>

static void require_below(const size_t *indices, size_t count, size_t limit) {
    for (size_t k = 0; k < count; k++)
        if (indices[k] >= limit)
            abort();
}

static void require_sound(const flexy_arrays *mesh) {
    size_t elements = 0;
    for (const flexy_block *b = mesh->blocks; b < mesh->blocks + mesh->block_count; b++) {
        require_below(b->nodes, b->count * cell_places((cell_kind){b->shape, b->degree}, NULL),
                      mesh->node_count);
        elements += b->count;
    }
    for (size_t r = 0; r < mesh->region_count; r++) {
        const flexy_block *items = &mesh->regions[r].items;
        if (mesh->regions[r].elements)
            require_below(mesh->regions[r].elements, items->count, elements);
        else
            require_below(items->nodes, items->count * cell_corners(items->shape),
                          mesh->node_count);
    }
}

bool msh_is_read(const void *data, size_t size, bool wants_field) {
    char *bytes = calloc(size + 1, 1);
    if (!bytes)
        abort();
    memcpy(bytes, data, size);
    raw_mesh raw = {"m.msh", {.wants_field = wants_field}};
    mesh_file *mesh = read_msh(&raw, bytes, size) ? raw_mesh_finish(&raw) : NULL;
    const bool is_read = mesh;
    if (is_read)
        require_sound(&mesh->arrays);
    mesh_file_free(mesh);
    raw_mesh_free(&raw);
    free(bytes);
    return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (msh_is_read(data, size, false))
        msh_is_read(data, size, true);
    return 0;
}
