#include "model/fields.h"

#include "align/align.h"
#include "base/fail.h"
#include "math/array.h"
#include "scheme/springs.h"

static bool is_regular(const fx_grid *grid, fx_index sample) {
    return !fx_basis_is_degenerate(grid, fx_sample_basis(grid, sample)) &&
           !fx_sample_is_stalled(grid, sample);
}

/* Where the map is degenerate or stalled there is no gradient; the next sample in the cell stands
 * in. */
static fx_index regular_sample(const fx_grid *grid, fx_index sample) {
    if (is_regular(grid, sample))
        return sample;
    fx_index inward = sample;
    for (int axes = 1; axes < 1 << grid->dim; axes++) {
        inward = sample;
        for (int a = 0; a < grid->dim; a++)
            if (axes >> a & 1)
                inward.i[a] += grid->axis[a].sample[sample.i[a]].first == 0 ? 1 : -1;
        if (is_regular(grid, inward))
            break;
    }
    return inward;
}

static flexy_lattice sample_lattice(const fx_grid *grid, fx_pool *pool) {
    flexy_lattice lattice = {.count = fx_index_count(grid->sample_shape)};
    for (int a = 0; a < 3; a++) {
        const fx_axis *axis = &grid->axis[a];
        double *coordinate = FX_TAKE(pool, (size_t)axis->samples, double);
        for (int s = 0; coordinate && s < axis->samples; s++)
            coordinate[s] = axis->coordinate[axis->sample[s].node];
        lattice.shape[a] = axis->samples;
        lattice.coordinate[a] = coordinate;
        lattice.periodic[a] = axis->periodic;
        lattice.cells[a] = a < grid->dim ? axis->cells : 1;
    }
    return lattice;
}

fx_sheet fx_sheet_of(const flexy_model *model, tensor H, tensor R) {
    const fx_medium *medium = &model->medium;
    if (!model->problem.body.plane_stress || medium->moduli.stiffness)
        return (fx_sheet){.thickness = 1};
    /* A law of the user's own may not be defined in 3D. */
    return fx_sheet_at(fx_law_is_built_in(model) ? medium->law : &fx_hooke, &medium->moduli, H, R);
}

static tensor cauchy_stress(const flexy_state *state, double young_factor, size_t sample, tensor H,
                            tensor R) {
    const fx_medium *medium = &state->model->medium;
    tensor P;
    if (medium->method.scheme == &fx_springs) /* whose samples are the nodes */
        P = fx_springs_stress(medium, state->u, sample);
    else
        medium->law->stress(&medium->moduli, (const double *)&H, (const double *)&R, (double *)&P);
    if (state->model->problem.body.plane_stress)
        P.m[2][2] = 0;
    if (!medium->method.alignment->turns)
        return tensor_scale(young_factor, P);
    const tensor F = tensor_shift(H, 1);
    const double volume = tensor_det(F) * fx_sheet_of(state->model, H, R).thickness;
    return tensor_scale(young_factor / volume, tensor_mul(P, tensor_transpose(F)));
}

tensor *fx_sample_field(const flexy_state *state, flexy_quantity quantity, fx_pool *pool) {
    const flexy_method *method = &state->model->medium.method;
    const fx_grid *grid = fx_state_grid(state);
    flexy_lattice lattice = sample_lattice(grid, pool);
    double *mass = FX_TAKE(pool, lattice.count, double);
    tensor *H = FX_TAKE(pool, lattice.count, tensor), *R = FX_TAKE(pool, lattice.count, tensor);
    tensor *field = FX_TAKE(pool, fx_blend_room(method, lattice.count), tensor);
    if (pool->failed)
        return NULL;

    FX_EACH_INDEX(sample, FX_ORIGIN, grid->sample_shape) {
        const size_t s = fx_index_flat(sample, grid->sample_shape);
        const fx_index regular = regular_sample(grid, sample);
        const size_t node = fx_grid_node(grid, fx_sample_node(grid, regular));
        const tensor G = fx_sample_basis(grid, regular);
        H[s] = tensor_mul(fx_sample_slopes(grid, regular, state->u), tensor_inverse(G));
        mass[s] = fx_sample_weight(grid, sample) * fabs(tensor_det(fx_sample_basis(grid, sample))) *
                  grid->mass[node] / grid->volume[node];
    }
    lattice.mass = mass;
    /* Remembered frames live at the scheme's points, not here. */
    const flexy_extractor *extractor = method->rotation->remembers ? &fx_polar : method->rotation;
    fx_align(grid->dim, method, extractor, &lattice, H, field, R);
    if (quantity == FLEXY_ROTATION)
        return R;
    const double young_factor = fx_young_factor(state);
    for (size_t s = 0; s < lattice.count; s++)
        field[s] = quantity == FLEXY_STRAIN ? tensor_green(H[s])
                                            : cauchy_stress(state, young_factor, s, H[s], R[s]);
    return field;
}

flexy_status flexy_nodal_field(const flexy_state *state, flexy_quantity quantity, double *values,
                               flexy_error *error) {
    const fx_grid *grid = fx_state_grid(state);
    fx_pool pool = {0};
    const tensor *field = fx_sample_field(state, quantity, &pool);
    double *sides = FX_TAKE(&pool, grid->nodes, double);
    if (pool.failed) {
        fx_pool_free(&pool);
        return FX_NO_MEMORY(error, "a field");
    }
    memset(values, 0, 9 * grid->nodes * sizeof *values);
    FX_EACH_INDEX(sample, FX_ORIGIN, grid->sample_shape) {
        const size_t node = fx_grid_node(grid, fx_sample_node(grid, sample));
        array_step(9, values + 9 * node, 1, (const double *)field++);
        sides[node]++;
    }
    for (size_t node = 0; node < grid->nodes; node++) {
        double *value = values + 9 * node;
        const tensor mean = tensor_scale(1 / sides[node], tensor_load(value));
        if (quantity == FLEXY_ROTATION) /* a mean of rotations is not one */
            fx_polar.extract(grid->dim, 1, (const double *)&mean, value,
                             &state->model->medium.method);
        else
            tensor_store(value, mean);
    }
    fx_pool_free(&pool);
    return FLEXY_OK;
}
