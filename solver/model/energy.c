/* The energies of a state. */
#include "model/state.h"

static void note_samples(const flexy_state *state, fx_strain *found) {
    const fx_grid *grid = fx_state_grid(state);
    FX_EACH_INDEX(sample, FX_ORIGIN, grid->sample_shape) {
        const tensor G = fx_sample_basis(grid, sample);
        if (!fx_basis_is_degenerate(grid, G) && !fx_sample_is_stalled(grid, sample))
            fx_strain_note(found, fx_grid_node(grid, fx_sample_node(grid, sample)),
                           tensor_det(tensor_add(G, fx_sample_slopes(grid, sample, state->u))) /
                               tensor_det(G));
    }
}

fx_strain fx_measure_strain(flexy_state *state) {
    const fx_medium *medium = &state->model->medium;
    if (state->passes.fused_strain)
        return state->passes.fused_strain(medium, fx_begin_evaluation(state));
    const fx_kinematics *now = &state->scratch.now;
    const struct flexy_scheme_kernels *kernels = medium->method.scheme->kernels;
    fx_observe(state);
    fx_strain found = {.least_volume = INFINITY};
    for (size_t p = 0; p < medium->points.count; p++) {
        fx_strain_note(&found, p, tensor_det(tensor_shift(now->H[p], 1)));
        if (!kernels->energy)
            found.energy += medium->point_volume[p] *
                            medium->law->energy(&medium->moduli, (const double *)&now->H[p],
                                                (const double *)&now->R[p]);
    }
    if (medium->points.count == 0) /* springs and force routines have no points of their own */
        note_samples(state, &found);
    found.energy =
        kernels->energy ? kernels->energy(medium, now) : now->young_factor * found.energy;
    return found;
}

double fx_kinetic_energy(const flexy_state *state, const bool *among) {
    const fx_grid *grid = fx_state_grid(state);
    double sum = 0;
    for (size_t node = 0, dof = 0; node < grid->nodes; node++) {
        double square = 0;
        for (const size_t end = dof + (size_t)grid->dim; dof < end; dof++)
            square += !among || among[dof] ? state->v[dof] * state->v[dof] : 0;
        sum += grid->mass[node] * square;
    }
    return sum / 2;
}

fx_box_name fx_name_point(const fx_medium *medium, size_t point) {
    const flexy_lattice *points = &medium->points;
    if (points->count == 0)
        return fx_name_dof(&medium->grid, point * (size_t)medium->grid.dim);
    double box[3] = {0};
    for (int a = 0; a < medium->grid.dim; a++) {
        box[a] = points->coordinate[a][point % (size_t)points->shape[a]];
        point /= (size_t)points->shape[a];
    }
    return fx_name_box(medium->grid.dim, box);
}
