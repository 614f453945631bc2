#include "model/plugin_mesh.h"

#include "base/fail.h"
#include "flexy/element.h"

static flexy_shape shape_of(const flexy_model *model, size_t element) {
    flexy_shape shape;
    flexy_element_nodes(model, element, &shape, NULL);
    return shape;
}

static flexy_element_block gather(flexy_model *model, flexy_shape shape) {
    const int degree = model->discrete.method.degree;
    const size_t total = flexy_element_count(model), dim = (size_t)flexy_shape_dim(shape);
    size_t count = 0;
    for (size_t element = 0; element < total; element++)
        count += shape_of(model, element) == shape;
    if (count == 0)
        return (flexy_element_block){0};
    const size_t each = flexy_shape_nodes(shape, degree);
    size_t *nodes = FX_TAKE(&model->pool, count * each, size_t);
    double *reference =
        FX_TAKE(&model->pool, each * dim + 1, double); /* a node has three coordinates */
    double *lambda = FX_TAKE(&model->pool, count, double),
           *mu = FX_TAKE(&model->pool, count, double);
    for (size_t n = 0; n < each && !model->pool.failed; n++)
        flexy_node_at((flexy_element){shape, degree, FLEXY_LOBATTO}, n, reference + n * dim);
    for (size_t element = 0, k = 0; element < total && !model->pool.failed; element++) {
        if (shape_of(model, element) != shape)
            continue;
        flexy_element_nodes(model, element, NULL, nodes + k * each);
        const flexy_moduli *moduli =
            &model->discrete.materials[flexy_element_material(model, element)].moduli;
        lambda[k] = moduli->lambda;
        mu[k++] = moduli->mu;
    }
    return (flexy_element_block){shape, degree, count, each, nodes, reference, lambda, mu};
}

flexy_status fx_list_elements(flexy_model *model, flexy_mesh *view, flexy_error *error) {
    const flexy_scheme *own = model->problem.method.scheme;
    for (size_t element = 0; own->traits.needs_simplices && element < flexy_element_count(model);
         element++)
        if (!flexy_is_simplex(shape_of(model, element)))
            return FX_INVALID(error, "method.scheme",
                              "%s takes only triangles and tetrahedra, and the mesh has %s",
                              own->name, view->dim == 2 ? "quadrilaterals" : "hexahedra");
    flexy_element_block *blocks = FX_TAKE(&model->pool, FLEXY_HEXAHEDRON, flexy_element_block);
    for (int shape = FLEXY_TRIANGLE; blocks && shape <= FLEXY_HEXAHEDRON; shape++) {
        blocks[view->block_count] = gather(model, (flexy_shape)shape);
        view->block_count += blocks[view->block_count].count > 0;
    }
    view->blocks = blocks;
    return model->pool.failed ? FX_NO_MEMORY(error, "the elements") : FLEXY_OK;
}
