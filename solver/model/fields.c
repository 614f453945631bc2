#include "model/fields.h"

#include "align/align.h"
#include "base/fail.h"
#include "mesh/mass.h"
#include "model/plugin.h"
#include "model/pressure.h"

/* Where a point has no gradient, the nearest in its element that has one stands in. */
static tensor gradient_at(const flexy_state *state, const fx_nodal_point *point) {
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_nodal_point regular = *point;
    tensor G = fx_point_jacobian(mesh, point);
    for (int n = 0; flexy_is_simplex(point->block->shape); n++) {
        if (n == (int)point->block->nodes || fx_point_is_regular(mesh, &regular, G))
            return tensor_mul(fx_point_slopes(mesh, &regular, state->u), tensor_inverse(G));
        regular = fx_point_moved(*point, (fx_index){{n}});
        G = fx_point_jacobian(mesh, &regular);
    }
    for (int axes = 1; axes < 1 << mesh->dim && !fx_point_is_regular(mesh, &regular, G); axes++) {
        fx_index local = point->local;
        for (int a = 0; a < mesh->dim; a++)
            local.i[a] += !(axes >> a & 1) ? 0 : local.i[a] == 0 ? 1 : -1;
        regular = fx_point_moved(*point, local);
        G = fx_point_jacobian(mesh, &regular);
    }
    return tensor_mul(fx_point_slopes(mesh, &regular, state->u), tensor_inverse(G));
}

fx_sheet fx_sheet_of(const flexy_model *model, const fx_material *material, tensor H, tensor R) {
    if (!model->problem.body.plane_stress || material->moduli.stiffness)
        return (fx_sheet){.thickness = 1};
    /* A law of the user's own may not be defined in 3D. */
    return fx_sheet_at(fx_built_in_law(material->law) ? material->law : &fx_hooke.descriptor,
                       &material->moduli, H, R);
}

static tensor cauchy_stress(const fx_tensor_field *field, const fx_nodal_point *point, tensor H,
                            tensor R) {
    const flexy_state *state = field->state;
    const fx_discretisation *discrete = &state->model->discrete;
    const size_t m = fx_material_number(&discrete->mesh, point->block->first + point->element);
    const fx_material *material = &discrete->materials[m];
    const double young_factor = field->young_factors[m];
    const flexy_moduli moduli = fx_pointwise_moduli(material);
    tensor P;
    if (discrete->method.scheme->kernels->nodal_stress)
        P = discrete->method.scheme->kernels->nodal_stress(discrete, state->u, point->node);
    else
        material->law->stress(&moduli, (const double *)&H, (const double *)&R, (double *)&P);
    if (field->pressure)
        P = tensor_axpy(P, field->pressure[fx_point_number(&discrete->mesh, point)] / young_factor,
                        material->projected->gradient(H, R));
    if (state->model->problem.body.plane_stress)
        P.m[2][2] = 0;
    if (!discrete->method.alignment->turns)
        return tensor_scale(young_factor, P);
    const tensor F = tensor_shift(H, 1);
    const double volume = tensor_det(F) * fx_sheet_of(state->model, material, H, R).thickness;
    return tensor_scale(young_factor / volume, tensor_mul(P, tensor_transpose(F)));
}

/* Remembered frames live at the scheme's points, not here. */
static void align(const flexy_state *state, const flexy_lattice *points, const tensor *H,
                  tensor *blend, tensor *R) {
    const flexy_method *method = &state->model->discrete.method;
    fx_align((fx_nodal_motion){fx_state_mesh(state), state->u}, method,
             method->rotation->remembers ? state->backend->polar : state->extract, points, H, blend,
             R);
}

static double mass_at(const flexy_model *model, const fx_nodal_point *point) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const flexy_material *material =
        &model->problem.materials[fx_material_number(mesh, point->block->first + point->element)];
    const double volume = fx_point_volume(mesh, point);
    return !(volume > 0) ? 0
                         : volume * (material->density_factor.function
                                         ? mesh->mass[point->node] / mesh->volume[point->node]
                                         : fx_density_at(material, NULL));
}

static const tensor *blended_rotations(const flexy_state *state, fx_pool *pool) {
    const fx_mesh *mesh = fx_state_mesh(state);
    flexy_lattice points = fx_nodal_points(mesh, pool);
    double *mass = FX_TAKE(pool, points.count, double);
    tensor *H = FX_TAKE(pool, points.count, tensor), *R = FX_TAKE(pool, points.count, tensor);
    tensor *blend =
        FX_TAKE(pool, fx_blend_room(&state->model->discrete.method, points.count), tensor);
    if (pool->failed)
        return NULL;
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);) {
        const size_t p = fx_point_number(mesh, &point);
        H[p] = gradient_at(state, &point);
        mass[p] = mass_at(state->model, &point);
    }
    points.mass = mass;
    align(state, &points, H, blend, R);
    flexy_expect_points(state->model, points.count, (const double *)H, (const double *)R);
    return R;
}

fx_tensor_field fx_tensor_field_of(const flexy_state *state, flexy_quantity quantity,
                                   fx_pool *pool) {
    const bool blends =
        (state->model->discrete.method.alignment->blend || fx_plugins_take_arrays(state->model)) &&
        quantity != FLEXY_STRAIN;
    double *young_factors = FX_TAKE(pool, state->model->discrete.material_count, double);
    if (young_factors)
        fx_find_young_factors(state, young_factors);
    const double *pressure =
        quantity == FLEXY_STRESS ? fx_nodal_pressure(state, young_factors, pool) : NULL;
    return (fx_tensor_field){state, quantity, young_factors,
                             blends ? blended_rotations(state, pool) : NULL, pressure};
}

tensor fx_tensor_at(const fx_tensor_field *field, const fx_nodal_point *point) {
    const flexy_state *state = field->state;
    const tensor H = gradient_at(state, point);
    if (field->quantity == FLEXY_STRAIN)
        return tensor_green(H);
    tensor F, R = ZERO_TENSOR;
    if (field->R)
        R = field->R[fx_point_number(fx_state_mesh(state), point)];
    else
        align(state, &(flexy_lattice){.count = 1}, &H, &F, &R);
    return field->quantity == FLEXY_ROTATION ? R : cauchy_stress(field, point, H, R);
}

/* Each node takes the first of its materials that lies from `least` to `most`. */
static flexy_status average(const flexy_state *state, flexy_quantity quantity, size_t least,
                            size_t most, double *values, flexy_error *error) {
    if (quantity != FLEXY_STRESS && quantity != FLEXY_STRAIN && quantity != FLEXY_ROTATION)
        return FX_INVALID(error, "quantity", "a nodal field is of stress, strain or rotation");
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_pool pool = {0};
    const fx_tensor_field field = fx_tensor_field_of(state, quantity, &pool);
    double *sides = FX_TAKE(&pool, mesh->nodes, double);
    size_t *material = FX_TAKE(&pool, mesh->nodes, size_t);
    if (!field.young_factors || pool.failed) {
        fx_pool_free(&pool);
        return FX_NO_MEMORY(error, "a field");
    }
    memset(values, 0, 9 * mesh->nodes * sizeof *values);
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);) {
        const size_t m = fx_material_number(mesh, point.block->first + point.element),
                     node = point.node;
        if (m < least || m > most || (sides[node] > 0 && m > material[node]))
            continue;
        const bool is_first = m < material[node];
        const tensor value = fx_tensor_at(&field, &point);
        tensor_store(values + 9 * node,
                     is_first ? value : tensor_add(tensor_load(values + 9 * node), value));
        sides[node] = is_first ? 1 : sides[node] + 1;
        material[node] = m;
    }
    for (size_t node = 0; node < mesh->nodes; node++) {
        double *value = values + 9 * node;
        const tensor mean = tensor_scale(1 / sides[node], tensor_load(value));
        if (quantity == FLEXY_ROTATION && sides[node] > 0) /* a mean of rotations is not one */
            state->backend->polar(mesh->dim, 1, (const double *)&mean, value, NULL);
        else
            tensor_store(value, mean);
    }
    fx_pool_free(&pool);
    return FLEXY_OK;
}

flexy_status flexy_nodal_field(const flexy_state *state, flexy_quantity quantity, double *values,
                               flexy_error *error) {
    return average(state, quantity, 0, SIZE_MAX, values, error);
}

flexy_status flexy_material_field(const flexy_state *state, flexy_quantity quantity,
                                  size_t material, double *values, flexy_error *error) {
    return average(state, quantity, material, material, values, error);
}
