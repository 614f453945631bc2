#include "mesh/volumes.h"

#include "base/fail.h"
#include "math/array.h"
#include "mesh/nodal_rule.h"

static bool is_affine(const fx_part *element) {
    const fx_block *block = element->block;
    return flexy_is_simplex(block->shape) &&
           !(block->is_curved && block->is_curved[element->element]);
}

static tensor jacobian_at_node(const fx_mesh *mesh, const fx_part *element, size_t n) {
    return fx_point_jacobian(mesh,
                             &(fx_nodal_point){element->block, element->element,
                                               .local = fx_index_of(n, element->block->local)});
}

/* The integrals of its shape functions. Returns their sum. */
static double integrate_shapes(const fx_mesh *mesh, const fx_part *element, double *volume) {
    const fx_shape_rule *rule = &mesh->rule[element->block->shape];
    double whole = 0;
    memset(volume, 0, element->block->nodes * sizeof *volume);
    for (const fx_sample *point = rule->point; point < rule->point + rule->count; point++) {
        fx_shapes shapes;
        fx_shapes_at(mesh, element, point->at, &shapes);
        const double own = point->measure * tensor_det(shapes.G);
        array_axpy(element->block->nodes, volume, own, shapes.N);
        whole += own;
    }
    return whole;
}

static void scale_lumped(const fx_block *block, double determinant, double *volume) {
    for (size_t n = 0; n < block->nodes; n++)
        volume[n] = determinant * block->lumped[block->dim - 2][n];
}

void fx_element_volumes(const fx_mesh *mesh, const fx_part *element, double *volume) {
    const fx_block *block = element->block;
    if (flexy_is_simplex(block->shape)) {
        scale_lumped(block,
                     is_affine(element)
                         ? tensor_det(jacobian_at_node(mesh, element, 0))
                         : integrate_shapes(mesh, element, volume) * (block->dim == 2 ? 2 : 6),
                     volume);
        return;
    }
    const double whole = mesh->lattice ? 0 : integrate_shapes(mesh, element, volume);
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    const size_t count = fx_part_points(mesh, element, points);
    bool is_starved = false; /* as a node is at a corner of 180 degrees */
    for (size_t n = 0; n < count; n++) {
        volume[n] = mesh->lattice ? fx_point_volume(mesh, &points[n]) : volume[n];
        is_starved |= volume[n] < 1e-3 * points[n].weight * whole;
    }
    for (size_t n = 0; is_starved && !mesh->lattice && n < count; n++)
        volume[n] = 0.99 * volume[n] + 0.01 * points[n].weight * whole;
}

/* A Jacobian may vanish at a node, as at the tip of a crack, but not at all of them. */
static flexy_status check_element(fx_mesh *mesh, const fx_part *element, flexy_error *error) {
    const fx_block *block = element->block;
    const size_t number = fx_element_number(element),
                 count = is_affine(element) && !block->is_curved ? 1 : block->nodes;
    tensor first = ZERO_TENSOR;
    bool is_flat = true;
    for (size_t n = 0; n < count; n++) {
        const tensor G = jacobian_at_node(mesh, element, n);
        first = n == 0 ? G : first;
        const bool is_degenerate = fx_is_degenerate(mesh, G);
        is_flat &= is_degenerate;
        if (!is_degenerate && !(tensor_det(G) > 0))
            return fx_refuse_fold(mesh, number, G,
                                  fx_node_point(mesh, fx_block_node(block, element->element, n), 0),
                                  error);
        const tensor change = tensor_sub(G, first);
        if (block->is_curved &&
            tensor_dot(change, change) > 1e-18 * (tensor_dot(G, G) - (mesh->dim == 2)))
            block->is_curved[element->element] = true;
    }
    return is_flat ? fx_refuse_fold(mesh, number, first, fx_centre_point(mesh, element), error)
                   : FLEXY_OK;
}

/* Its least height, as far as it lies between two layers of nodes. */
static double spacing_of(const fx_mesh *mesh, const fx_part *simplex) {
    const vector centre = is_affine(simplex) ? (vector){{0}} : fx_part_centre(simplex);
    tensor G = jacobian_at_node(mesh, simplex, 0);
    if (!is_affine(simplex))
        fx_point_within(mesh, simplex, centre.v, &G);
    const tensor duals = tensor_inverse(G);
    vector last = {{0}};
    double steepest = 0;
    for (int a = 0; a <= mesh->dim; a++) {
        const vector slope = a < mesh->dim ? tensor_row(duals, a) : last;
        steepest = vector_dot(slope, slope) > steepest ? vector_dot(slope, slope) : steepest;
        last = vector_add(last, slope);
    }
    return simplex->block->line.point[1] / sqrt(steepest);
}

static void make_rules(fx_mesh *mesh, fx_pool *pool) {
    enum { MOST = FX_MAX_ELEMENT_NODES };
    double at[MOST][3], weight[MOST];
    for (int shape = 0; shape <= FLEXY_HEXAHEDRON; shape++) {
        const int p = mesh->blocks->degree;
        if (flexy_shape_dim((flexy_shape)shape) > mesh->dim ||
            (flexy_is_simplex((flexy_shape)shape) && p > FLEXY_MAX_SIMPLEX_DEGREE))
            continue;
        fx_shape_rule *rule = &mesh->rule[shape];
        rule->count = flexy_rule((flexy_shape)shape, 2 * p, at, weight);
        rule->point = FX_TAKE(pool, rule->count, fx_sample);
        for (size_t q = 0; rule->point && q < rule->count; q++)
            rule->point[q] = (fx_sample){{at[q][0], at[q][1], at[q][2]}, weight[q]};
    }
}

flexy_status fx_integrate_volumes(fx_mesh *mesh, fx_pool *pool, flexy_error *error) {
    make_rules(mesh, pool);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the mesh");
    mesh->spacing = mesh->size;
    double volume[FX_MAX_ELEMENT_NODES] = {0};
    for (size_t number = 0; number < mesh->elements; number++) {
        const fx_part element = fx_element_part(mesh, number);
        FX_TRY(check_element(mesh, &element, error));
        fx_element_volumes(mesh, &element, volume);
        for (size_t n = 0; n < element.block->nodes; n++) {
            if (!(volume[n] > 0))
                return FX_INVALID(error, fx_element_subject(mesh, number).text,
                                  "the element at %s is tangled, or all but so",
                                  fx_name_point(mesh, fx_centre_point(mesh, &element)).text);
            mesh->volume[fx_block_node(element.block, element.element, n)] += volume[n];
            mesh->total_volume += volume[n];
        }
        if (flexy_is_simplex(element.block->shape))
            mesh->spacing = fmin(mesh->spacing, spacing_of(mesh, &element));
    }
    return FLEXY_OK;
}
