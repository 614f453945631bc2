#include "tests/meshes/measures.h"

#include "flexy/element.h"
#include "tests/support/capture.h"

#include <string.h>

mesh_file *mesh_from(const char *file, mesh_request request) {
    const int kept = begin_capture();
    mesh_file *mesh = mesh_file_read(file, request);
    const char *said = end_capture(kept);
    ck_assert_msg(mesh && !*said, "%s", said);
    return mesh;
}

const char *refusal_of(const char *file, mesh_request request) {
    const int kept = begin_capture();
    const mesh_file *mesh = mesh_file_read(file, request);
    const char *said = end_capture(kept);
    ck_assert_msg(!mesh, "%s was read", file);
    return said;
}

size_t elements_of(const mesh_file *mesh) {
    size_t count = 0;
    for (size_t b = 0; b < mesh->arrays.block_count; b++)
        count += mesh->arrays.blocks[b].count;
    return count;
}

static double spanned(double e[3][3], int count) {
    double cross[3], volume = 0;
    for (int i = 0; i < 3; i++) {
        cross[i] = e[0][(i + 1) % 3] * e[1][(i + 2) % 3] - e[0][(i + 2) % 3] * e[1][(i + 1) % 3];
        volume += cross[i] * e[2][i];
    }
    const double *v = count == 1 ? e[0] : cross;
    return count == 3 ? fabs(volume) : count == 0 ? 1 : hypot(hypot(v[0], v[1]), v[2]);
}

static double element_measure(const mesh_file *mesh, size_t element) {
    const flexy_block *b = mesh->arrays.blocks;
    for (; element >= b->count; b++)
        element -= b->count;
    static double at[FLEXY_MAX_RULE_POINTS][3], weight[FLEXY_MAX_RULE_POINTS];
    const size_t points = flexy_rule(b->shape, 3 * b->degree - 1, at, weight),
                 width = flexy_shape_nodes(b->shape, b->degree), dim = (size_t)mesh->dim;
    double sum = 0;
    for (size_t q = 0; q < points; q++) {
        double value[FLEXY_MAX_NODES], slope[FLEXY_MAX_NODES][3], e[3][3] = {{0}};
        flexy_basis((flexy_element){b->shape, b->degree}, at[q], value, slope);
        for (size_t n = 0; n < width; n++)
            for (size_t k = 0; k < dim * dim; k++)
                e[k / dim][k % dim] +=
                    slope[n][k / dim] *
                    mesh->arrays.rest[dim * b->nodes[element * width + n] + k % dim];
        sum += weight[q] * spanned(e, mesh->dim);
    }
    return sum;
}

double measure_of(const mesh_file *mesh) {
    double sum = 0;
    for (size_t element = 0; element < elements_of(mesh); element++)
        sum += element_measure(mesh, element);
    return sum;
}

/* A flat quadrilateral is half the four triangles on its corners, in whatever order they come. */
static double item_measure(const mesh_file *mesh, const flexy_block *items, size_t item) {
    const size_t corners = flexy_shape_nodes(items->shape, 1), dim = (size_t)mesh->dim,
                 *node = items->nodes + item * corners;
    const int span = flexy_shape_dim(items->shape);
    double sum = 0;
    for (size_t first = 0; first < (corners == 4 ? 4 : 1); first++) {
        double e[3][3] = {{0}};
        for (size_t k = 0; k < (size_t)span * dim; k++)
            e[k / dim][k % dim] =
                mesh->arrays.rest[dim * node[(first + 1 + k / dim) % corners] + k % dim] -
                mesh->arrays.rest[dim * node[first] + k % dim];
        sum += spanned(e, span) / (corners == 4 ? 4 : corners == 3 ? 2 : 1);
    }
    return sum;
}

double region_measure(const mesh_file *mesh, const char *name, int number, int dim) {
    double sum = 0;
    for (size_t r = 0; r < mesh->arrays.region_count; r++) {
        const flexy_region *one = &mesh->arrays.regions[r];
        if ((name ? !one->name || strcmp(name, one->name) != 0 : one->number != number) ||
            dim != (one->elements ? mesh->dim : flexy_shape_dim(one->items.shape)))
            continue;
        for (size_t k = 0; k < one->items.count; k++)
            sum += one->elements ? element_measure(mesh, one->elements[k])
                                 : item_measure(mesh, &one->items, k);
    }
    return sum;
}

double misplacement(const mesh_file *mesh, const flexy_block *b) {
    const size_t width = flexy_shape_nodes(b->shape, b->degree), dim = (size_t)mesh->dim;
    double sum = 0;
    for (size_t k = 0; k < b->count * width * dim; k++) {
        const size_t *nodes = b->nodes + k / dim / width * width, n = k / dim % width;
        double at[3], weight[8], x = mesh->arrays.rest[dim * nodes[n] + k % dim];
        flexy_node_at((flexy_element){b->shape, b->degree}, n, at);
        flexy_basis((flexy_element){b->shape, 1}, at, weight, NULL);
        for (size_t c = 0; c < flexy_shape_nodes(b->shape, 1); c++)
            x -= weight[c] *
                 mesh->arrays
                     .rest[dim * nodes[flexy_shape_corner(b->shape, b->degree, (int)c)] + k % dim];
        sum = hypot(sum, x);
    }
    return sum;
}
