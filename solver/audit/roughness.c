/* Locking shows in the stress: as jumps from element to element, and as a large highest term within
 * each. */
#include "mesh/incidence.h"
#include "model/fields.h"

#include <gsl/gsl_sf_legendre.h>

/* The square of that term along an axis, summed over the lines of nodes. At degree 1 the term is
 * the stress's whole slope, which bending has by right. */
static double highest_terms(const fx_mesh *mesh, fx_part face, int axis, const tensor *stress) {
    const fx_block *block = face.block;
    const int p = block->degree;
    double weight[FX_MAX_POINTS], sum = 0;
    for (int k = 0; k <= p; k++)
        weight[k] = p * block->line.weight[k] * gsl_sf_legendre_Pl(p, 2 * block->line.point[k] - 1);
    fx_nodal_point starts[FX_MAX_POINTS * FX_MAX_POINTS];
    face.at[axis] = 0;
    for (size_t n = p > 1 ? fx_part_points(mesh, &face, starts) : 0; n-- > 0;) {
        tensor highest = ZERO_TENSOR;
        for (fx_nodal_point *point = &starts[n]; point->local.i[axis] <= p; point->local.i[axis]++)
            highest = tensor_axpy(highest, weight[point->local.i[axis]],
                                  stress[fx_point_number(mesh, point)]);
        sum += starts[n].weight * tensor_dot(highest, highest);
    }
    return sum;
}

/* The square of half the jump across a facet, summed over its nodes. */
static double jumps(const fx_mesh *mesh, const fx_part sides[2], const tensor *stress) {
    fx_nodal_point own[FX_MAX_POINTS * FX_MAX_POINTS], other[FX_MAX_POINTS * FX_MAX_POINTS];
    const size_t count = fx_part_points(mesh, &sides[0], own);
    fx_part_points(mesh, &sides[1], other);
    double sum = 0;
    for (size_t n = 0; n < count; n++) {
        for (size_t m = 0; m < count; m++) {
            if (own[n].node != other[m].node)
                continue;
            const tensor jump = tensor_sub(stress[fx_point_number(mesh, &own[n])],
                                           stress[fx_point_number(mesh, &other[m])]);
            sum += own[n].weight * tensor_dot(jump, jump) / 4;
        }
    }
    return sum;
}

static double roughness_of(const fx_mesh *mesh, const fx_adjacency *elements, size_t number,
                           const tensor *stress) {
    double sum = 0;
    const fx_part whole = fx_element_part(mesh, number);
    for (int a = 0; a < mesh->dim && !flexy_is_simplex(whole.block->shape); a++)
        sum += highest_terms(mesh, whole, a, stress);
    for (int face = 0; face < fx_face_count(whole.block); face++) {
        fx_part facet = fx_facet_of(whole, face), sides[2];
        size_t corners[8];
        const int count = fx_part_corners(&facet, corners);
        if (fx_find_parts(mesh, elements, count, corners, 2, sides) == 2 &&
            fx_element_number(&sides[0]) == number &&
            fx_material_number(mesh, number) ==
                fx_material_number(mesh, fx_element_number(&sides[1])))
            sum += jumps(mesh, sides, stress);
    }
    return sum;
}

double flexy_stress_roughness(const flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    if (fx_takes_differences(mesh))
        return NAN;
    fx_pool pool = {0};
    const fx_tensor_field field = fx_tensor_field_of(state, FLEXY_STRESS, &pool);
    const fx_adjacency elements = fx_elements_around(&pool, mesh);
    tensor *stress = FX_TAKE(&pool, fx_nodal_point_count(mesh), tensor);
    double rough = 0, whole = 0;
    for (fx_nodal_point point = {0}; !pool.failed && fx_next_point(mesh, &point);) {
        const tensor own = stress[fx_point_number(mesh, &point)] = fx_tensor_at(&field, &point);
        whole += point.weight * tensor_dot(own, own);
    }
    for (size_t number = 0; !pool.failed && number < mesh->elements; number++)
        rough += roughness_of(mesh, &elements, number, stress);
    fx_pool_free(&pool);
    return whole > 0 ? sqrt(rough / whole) : 0;
}
