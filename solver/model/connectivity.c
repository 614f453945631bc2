/* A model's mesh, as the library's users see it. */
#include "model/model.h"

size_t flexy_node_count(const flexy_model *model, int shape[3]) {
    const fx_mesh *mesh = &model->discrete.mesh;
    for (int a = 0; shape && a < 3; a++)
        shape[a] = mesh->lattice ? mesh->lattice->shape.i[a] : 0;
    return mesh->nodes;
}

flexy_point flexy_node_point(const flexy_model *model, size_t node) {
    return fx_node_point(&model->discrete.mesh, node, 0);
}

double flexy_node_mass(const flexy_model *model, size_t node) {
    return model->discrete.mesh.mass[node];
}

size_t flexy_element_count(const flexy_model *model) {
    const fx_mesh *mesh = &model->discrete.mesh;
    return mesh->simplices ? mesh->simplices->count : mesh->elements;
}

size_t flexy_element_nodes(const flexy_model *model, size_t element, flexy_shape *shape,
                           size_t *nodes) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const fx_part whole =
        mesh->simplices ? (fx_part){mesh->simplices, element} : fx_element_part(mesh, element);
    if (shape)
        *shape = whole.block->shape;
    for (size_t n = 0; nodes && n < whole.block->nodes; n++)
        nodes[n] = fx_block_node(whole.block, whole.element, n);
    return whole.block->nodes;
}

double flexy_rest_volume(const flexy_model *model) {
    return model->discrete.mesh.total_volume;
}

bool flexy_is_left_handed(const flexy_model *model) {
    return model->discrete.mesh.handedness < 0;
}

size_t flexy_facet_count(const flexy_model *model) {
    const fx_mesh *mesh = &model->discrete.mesh;
    return mesh->dim == 2 ? mesh->elements : mesh->facets.count;
}

void flexy_facet_nodes(const flexy_model *model, size_t facet, size_t *nodes) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const fx_part part = mesh->dim == 2 ? fx_element_part(mesh, facet) : mesh->facets.parts[facet];
    const int across = fx_is_free(&part, 0) + (fx_is_free(&part, 0) && fx_is_free(&part, 1));
    const bool is_reversed = (part.at[across] == 0) != (mesh->handedness < 0);
    fx_index at, high;
    fx_part_range(&part, &at, &high);
    int *fast = &at.i[(across + 1 + is_reversed) % 3],
        *slow = &at.i[(across + 2 - is_reversed) % 3];
    for (*slow = 0; *slow <= part.block->degree; ++*slow)
        for (*fast = 0; *fast <= part.block->degree; ++*fast)
            *nodes++ =
                fx_block_node(part.block, part.element, fx_index_flat(at, part.block->local));
}
