/* A model's mesh, as the library's users see it. */
#include "mesh/sampling.h"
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

size_t flexy_corner_node(const flexy_model *model, size_t given) {
    const fx_mesh *mesh = &model->discrete.mesh;
    return mesh->node_of && mesh->node_of[given] >= 0 ? (size_t)mesh->node_of[given] : SIZE_MAX;
}

size_t flexy_piece_count(const flexy_model *model) {
    return model->discrete.mesh.piece_count;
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

flexy_element flexy_element_kind(const flexy_model *model, size_t element) {
    const fx_mesh *mesh = &model->discrete.mesh;
    return fx_block_element(mesh->simplices ? mesh->simplices
                                            : fx_element_part(mesh, element).block);
}

/* A force routine has no points, so a simplex is traced to its cell. */
size_t flexy_element_material(const flexy_model *model, size_t element) {
    const fx_mesh *mesh = &model->discrete.mesh;
    if (mesh->simplices) {
        const size_t cell = element / (mesh->simplices->count / mesh->elements);
        element = fx_cell_element(mesh->lattice, fx_index_of(cell, mesh->lattice->cells));
    }
    return fx_material_number(mesh, element);
}

double flexy_boundary_area(const flexy_model *model) {
    const fx_mesh *mesh = &model->discrete.mesh;
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    double area = 0;
    for (size_t f = 0; f < mesh->facet_count; f++)
        for (size_t n = fx_weighted_points(mesh, &mesh->facets[f], points); n-- > 0;)
            area += points[n].weight;
    return area;
}

double flexy_rest_volume(const flexy_model *model) {
    return model->discrete.mesh.total_volume;
}

bool flexy_is_left_handed(const flexy_model *model) {
    return model->discrete.mesh.handedness < 0;
}

size_t flexy_facet_count(const flexy_model *model) {
    const fx_mesh *mesh = &model->discrete.mesh;
    return mesh->dim == 2 ? mesh->elements : mesh->facet_count;
}

static fx_part facet_at(const fx_mesh *mesh, size_t facet) {
    return mesh->dim == 2 ? fx_element_part(mesh, facet) : mesh->facets[facet];
}

flexy_shape flexy_facet_shape(const flexy_model *model, size_t facet) {
    const fx_part part = facet_at(&model->discrete.mesh, facet);
    return fx_part_shape(&part);
}

size_t flexy_facet_element(const flexy_model *model, size_t facet) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const fx_part part = facet_at(mesh, facet);
    if (!mesh->simplices)
        return fx_element_number(&part);
    return fx_index_flat(fx_element_cell(mesh->lattice, part.element), mesh->lattice->cells) *
           (mesh->simplices->count / mesh->elements);
}

size_t flexy_facet_nodes(const flexy_model *model, size_t facet, size_t *nodes) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const fx_part part = facet_at(mesh, facet);
    const tensor axes = fx_map_of(&part).axes;
    const vector outward =
        mesh->dim == 2 ? (vector){{0, 0, mesh->handedness}} : fx_facet_area(mesh, &part, IDENTITY);
    const bool is_reversed =
        vector_dot(vector_cross(tensor_column(axes, 0), tensor_column(axes, 1)), outward) < 0;
    const flexy_shape shape = fx_part_shape(&part);
    int locals[FX_MAX_ELEMENT_NODES], i[3];
    const size_t count = fx_part_locals(&part, locals);
    for (size_t n = 0; n < count; n++) {
        flexy_node_indices(shape, part.block->degree, n, i);
        const size_t own =
            is_reversed ? flexy_indexed_node(shape, part.block->degree, (const int[3]){i[1], i[0]})
                        : n;
        nodes[n] = fx_block_node(part.block, part.element, (size_t)locals[own]);
    }
    return count;
}
