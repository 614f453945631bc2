#include "tests/support/irregular.h"

#include "flexy/element.h"
#include "tests/support/shell.h"

#include <stdio.h>

static void block_map(const flexy_point *point, const void *is_curved, double X[3]) {
    const double *s = point->box, bend = is_curved ? 0.15 : 0;
    X[0] = 2.1 * s[0] + bend * s[1] * s[1];
    X[1] = 0.9 * s[1] + bend * sin(2 * s[0]);
    X[2] = 0.7 * s[2] + bend * s[0] * s[1];
}

const flexy_arrays *irregular_block(int family, bool is_curved) {
    static document store;
    return irregular_mesh(&store,
                          (mesh_plan){&FAMILY[family],
                                      {4, 2, 2},
                                      {.function = block_map, .context = is_curved ? &store : NULL},
                                      1 + is_curved});
}

static void write_element(FILE *out, const flexy_block *block, size_t item, size_t tag,
                          size_t group, size_t first_node) {
    static const int TYPE[] = {15, 1, 2, 3, 4, 5}, AROUND[] = {0, 1, 3, 2, 4, 5, 7, 6};
    const size_t count = flexy_shape_nodes(block->shape, 1);
    fprintf(out, "%zu %d 2 %zu 1", tag, TYPE[block->shape], group);
    for (size_t n = 0; n < count; n++)
        fprintf(out, " %zu",
                first_node +
                    block->nodes[item * count +
                                 (flexy_is_simplex(block->shape) ? n : (size_t)AROUND[n])]);
    fputc('\n', out);
}

static void write_region(FILE *out, const flexy_arrays *mesh, const flexy_region *region,
                         size_t *tag, size_t group, size_t first_node) {
    for (size_t k = 0; k < region->items.count; k++) {
        const size_t first = mesh->blocks->count,
                     element = region->elements ? region->elements[k] : 0;
        if (region->elements)
            write_element(out, &mesh->blocks[element >= first],
                          element < first ? element : element - first, ++*tag, group, first_node);
        else
            write_element(out, &region->items, k, ++*tag, group, first_node);
    }
}

void write_mesh(const char *name, const flexy_arrays *mesh, int copies, double shift,
                double angle) {
    write_text(name, "");
    FILE *out = fopen(name, "w");
    if (!out)
        ck_abort_msg("cannot write %s", name);
    const size_t dim = (size_t)flexy_shape_dim(mesh->blocks->shape),
                 groups = (size_t)copies * mesh->region_count;
    size_t items = 0, tag = 0;
    fprintf(out, "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n%zu\n", groups);
    for (size_t g = 0; g < groups; g++) {
        const flexy_region *region = &mesh->regions[g % mesh->region_count];
        fprintf(out, "%zu %zu \"%s%s\"\n", dim - !region->elements, g + 1, region->name,
                g < mesh->region_count ? "" : formatted("-%zu", 1 + g / mesh->region_count));
        items += region->items.count;
    }
    fprintf(out, "$EndPhysicalNames\n$Nodes\n%zu\n", (size_t)copies * mesh->node_count);
    for (size_t node = 0; node < (size_t)copies * mesh->node_count; node++) {
        const size_t copy = node / mesh->node_count;
        const double *X = mesh->rest + node % mesh->node_count * dim,
                     y = X[1] + shift * (double)copy;
        fprintf(out, "%zu %.17g %.17g %.17g\n", node + 1, X[0] * cos(angle) - y * sin(angle),
                X[0] * sin(angle) + y * cos(angle), dim == 3 ? X[2] : 0);
    }
    fprintf(out, "$EndNodes\n$Elements\n%zu\n", items);
    for (size_t g = 0; g < groups; g++)
        write_region(out, mesh, &mesh->regions[g % mesh->region_count], &tag, g + 1,
                     1 + g / mesh->region_count * mesh->node_count);
    fputs("$EndElements\n", out);
    fclose(out);
}
