/* Locking shows in the stress: as jumps from cell to cell, and as a large highest term within each.
 */
#include "model/fields.h"

#include <gsl/gsl_sf_legendre.h>

/* The square of that term along an axis, or of the jump to the cell before, at a cell's first
 * sample.
 */
static double roughness_along(const fx_grid *grid, const tensor *field, fx_index sample, int a) {
    const fx_axis *axis = &grid->axis[a];
    const int p = axis->degree;
    const tensor *first = field + fx_index_flat(sample, grid->sample_shape);
    fx_index next = FX_ORIGIN;
    next.i[a] = 1;
    const ptrdiff_t stride = (ptrdiff_t)fx_index_flat(next, grid->sample_shape);
    tensor highest = ZERO_TENSOR;
    for (int k = 0; k <= p; k++)
        highest = tensor_step(
            highest, p * axis->cell.weight[k] * gsl_sf_legendre_Pl(p, 2 * axis->cell.point[k] - 1),
            first[k * stride]);
    const tensor jump = sample.i[a] > 0 ? tensor_sub(first[0], first[-stride]) : ZERO_TENSOR;
    /* At degree 1 that term is the stress's whole slope, which bending has by right. */
    return (p > 1 ? tensor_dot(highest, highest) : 0) + tensor_dot(jump, jump) / 4;
}

double flexy_stress_roughness(const flexy_state *state) {
    const fx_grid *grid = fx_state_grid(state);
    if (grid->axis[0].slopes != FX_WITHIN_CELLS)
        return NAN;
    fx_pool pool = {0};
    const tensor *field = fx_sample_field(state, FLEXY_STRESS, &pool);
    const fx_index end = field ? grid->sample_shape : FX_ORIGIN;
    const int per_cell = grid->axis[0].degree + 1;
    double rough = 0, whole = 0;
    FX_EACH_INDEX(sample, FX_ORIGIN, end) {
        const tensor stress = field[fx_index_flat(sample, grid->sample_shape)];
        const double weight = fx_sample_weight(grid, sample);
        whole += weight * tensor_dot(stress, stress);
        for (int a = 0; a < grid->dim; a++)
            if (sample.i[a] % per_cell == 0)
                rough +=
                    weight / grid->axis[a].cell.weight[0] * roughness_along(grid, field, sample, a);
    }
    fx_pool_free(&pool);
    return whole > 0 ? sqrt(rough / whole) : 0;
}
