/* The energies of a state. */
#include "math/array.h"
#include "mesh/nodal_rule.h"
#include "model/state.h"
#include "scheme/variational/volumetric.h"

#include <float.h>

static void note_nodes(const flexy_state *state, fx_strain *found) {
    const fx_mesh *mesh = fx_state_mesh(state);
    for (fx_nodal_point point = {0}; fx_next_point(mesh, &point);) {
        const tensor G = fx_point_jacobian(mesh, &point);
        if (fx_point_is_regular(mesh, &point, G))
            fx_strain_note(found, point.node,
                           tensor_det(tensor_add(G, fx_point_slopes(mesh, &point, state->u))) /
                               tensor_det(G));
    }
}

fx_strain fx_measure_strain(flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    if (state->passes.fused_strain)
        return state->passes.fused_strain(discrete, fx_begin_evaluation(state));
    const fx_kinematics *now = &state->scratch.now;
    const struct flexy_scheme_kernels *kernels = discrete->method.scheme->kernels;
    fx_update_kinematics(state);
    fx_strain found = {.least_volume = INFINITY};
    for (size_t p = 0; p < discrete->points.count; p++) {
        fx_strain_note(&found, p, tensor_det(tensor_shift(now->H[p], 1)));
        const size_t m = fx_point_material(discrete, p);
        const fx_material *own = &discrete->materials[m];
        const flexy_moduli moduli = fx_pointwise_moduli(own);
        if (!kernels->energy)
            found.energy +=
                now->young_factors[m] * discrete->point_volume[p] *
                own->law->energy(&moduli, (const double *)&now->H[p], (const double *)&now->R[p]);
    }
    if (!isinf(found.energy)) /* as it is where theta has no value */
        found.energy += fx_pressure_energy(discrete, now);
    if (discrete->points.count == 0) /* springs and force routines have no points of their own */
        note_nodes(state, &found);
    found.energy = kernels->energy ? kernels->energy(discrete, now) : found.energy;
    return found;
}

double fx_kinetic_energy(const flexy_state *state, const bool *among) {
    const fx_mesh *mesh = fx_state_mesh(state);
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector whole = vector_at(state->v, mesh->dim, node),
                     v = among ? fx_held_part(&state->model->supports, state->instant.epoch, among,
                                              node, whole)
                               : whole;
        sum += mesh->mass[node] * vector_dot(v, v);
    }
    return sum / 2;
}

fx_location fx_name_scheme_point(const fx_discretisation *discrete, size_t point) {
    const flexy_lattice *points = &discrete->points;
    const fx_mesh *mesh = &discrete->mesh;
    if (points->count == 0)
        return fx_name_node(mesh, point);
    flexy_point where = {{0}};
    if (!mesh->lattice) {
        const fx_part element = fx_element_part(mesh, (size_t)points->element[point]);
        return fx_name_point(mesh, fx_centre_point(mesh, &element));
    }
    for (int a = 0; a < mesh->dim; a++) {
        where.box[a] = points->coordinate[a][point % (size_t)points->shape[a]];
        point /= (size_t)points->shape[a];
    }
    return fx_name_point(mesh, where);
}

double fx_strain_noise(const flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    return 2 * DBL_EPSILON * array_largest(mesh->dofs, state->u) / mesh->spacing +
           state->model->noise;
}
