#include "cases/input/mesh/child.h"
#include "cases/input/mesh/storage.h"

#include <math.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_suffix(const char *file, const char *suffix) {
    const char *dot = strrchr(file, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

bool mesh_file_is_geo(const char *file) {
    return has_suffix(file, ".geo");
}

/* Ansys's meshes end in .msh too, and start with a bracket. */
static bool is_msh(const char *file, const char *bytes) {
    const char *first = bytes + strspn(bytes, "\xEF\xBB\xBF \t\r\n");
    return strncmp(first, "$MeshFormat", 11) == 0 || (has_suffix(file, ".msh") && *first != '(');
}

static mesh_file *finished(raw_mesh *raw, bool was_read, const char *bytes, size_t size) {
    if (!was_read) {
        raw_mesh_free(raw);
        return NULL;
    }
    mesh_file *mesh = raw_mesh_finish(raw);
    if (!mesh)
        return NULL;
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, size, (const uint8_t *)bytes);
    sha256_digest(&hash, sizeof digest, digest);
    for (size_t k = 0; k < sizeof digest; k++)
        snprintf(mesh->checksum + 2 * k, 3, "%02x", digest[k]);
    return mesh;
}

mesh_file *mesh_file_read(const char *file, mesh_request request) {
    size_t size;
    char *bytes = load_file(file, &size);
    if (!bytes)
        return NULL;
    raw_mesh raw = {file, request};
    const bool was_read = size == 0                ? raw_fault(&raw, "the file is empty")
                          : is_msh(file, bytes)    ? read_msh(&raw, bytes, size)
                          : mesh_file_is_geo(file) ? read_geo(&raw, bytes, true)
                                                   : read_by_meshio(&raw);
    mesh_file *mesh = finished(&raw, was_read, bytes, size);
    free(bytes);
    return mesh;
}

mesh_file *mesh_file_from_geo(const char *name, const char *text, mesh_request request) {
    raw_mesh raw = {name, request};
    return finished(&raw, read_geo(&raw, text, false), text, strlen(text));
}

phrase mesh_file_place(const mesh_file *mesh, size_t element) {
    size_t b = 0;
    for (; b < mesh->arrays.block_count && element >= mesh->arrays.blocks[b].count; b++)
        element -= mesh->arrays.blocks[b].count;
    if (b == mesh->arrays.block_count)
        return phrase_of("%s", mesh->name);
    const cell_origin origin = mesh->storage->origins[b][element];
    const place_style style = mesh->storage->raw.style;
    if (style == BY_TAG)
        return phrase_of("%s: element %zu", mesh->name, origin.tag);
    if (style != BY_POSITION)
        return phrase_of(style == BY_LINE ? "%s:%zu: element %zu" : "%s: byte %zu: element %zu",
                         mesh->name, origin.at, origin.tag);
    const flexy_block *block = &mesh->arrays.blocks[b];
    const size_t width = flexy_shape_nodes(block->shape, block->degree), dim = (size_t)mesh->dim;
    double centre[3] = {0};
    for (size_t k = 0; k < width * dim; k++)
        centre[k % dim] +=
            mesh->arrays.rest[dim * block->nodes[element * width + k / dim] + k % dim] /
            (double)width;
    return phrase_of("%s: the element at (%.4g, %.4g%s)", mesh->name, centre[0], centre[1],
                     dim == 3 ? TEXT(", %.4g", centre[2]) : "");
}

typedef struct {
    double rounded[3];
    size_t node;
} corner;

static int by_position(const void *a, const void *b) {
    const double *p = ((const corner *)a)->rounded, *q = ((const corner *)b)->rounded;
    const int i = p[0] != q[0] ? 0 : p[1] != q[1] ? 1 : 2;
    return (p[i] > q[i]) - (p[i] < q[i]);
}

/* Each once. */
static size_t list_corners(const flexy_arrays *arrays, corner *corners) {
    for (const flexy_block *b = arrays->blocks; b < arrays->blocks + arrays->block_count; b++) {
        size_t place[FLEXY_MAX_NODES];
        const size_t width = cell_places((cell_kind){b->shape, b->degree}, place);
        for (size_t element = 0; element < b->count; element++)
            for (size_t c = 0; c < cell_corners(b->shape); c++)
                corners[b->nodes[element * width + place[c]]].node = 1;
    }
    size_t count = 0;
    for (size_t node = 0; node < arrays->node_count; node++)
        if (corners[node].node)
            corners[count++].node = node;
    return count;
}

size_t mesh_file_unmerged(const mesh_file *mesh, double where[3]) {
    const size_t dim = (size_t)mesh->dim;
    const double *x = mesh->arrays.rest;
    corner *corners = calloc(mesh->arrays.node_count, sizeof *corners);
    if (!corners)
        return 0;
    const size_t count = list_corners(&mesh->arrays, corners);
    const double *first = x + dim * corners[0].node;
    double size = 0;
    for (size_t k = 0; k < count * dim; k++)
        size = fmax(size, fabs(x[dim * corners[k / dim].node + k % dim] - first[k % dim]));
    for (size_t k = 0; k < count * dim; k++)
        corners[k / dim].rounded[k % dim] =
            round(1e8 * (x[dim * corners[k / dim].node + k % dim] - first[k % dim]) / size);
    qsort(corners, count, sizeof *corners, by_position);
    size_t unmerged = 0;
    for (size_t n = 1; n < count; n++)
        if (by_position(&corners[n - 1], &corners[n]) == 0 && unmerged++ == 0)
            for (size_t i = 0; i < 3; i++)
                where[i] = i < dim ? x[dim * corners[n].node + i] : 0;
    free(corners);
    return unmerged;
}
