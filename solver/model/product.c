#include "model/product.h"

#include "align/align.h"
#include "math/array.h"

fx_product fx_product_make(fx_pool *pool, const flexy_model *model) {
    const size_t points = model->medium.points.count;
    const bool has_loads = model->live_loads.face_count + model->live_loads.floor_count > 0;
    return (fx_product){FX_TAKE(pool, points, tensor), FX_TAKE(pool, points, tensor),
                        has_loads ? fx_matrix_make(pool, &model->medium.grid) : (fx_matrix){0}};
}

void fx_add_product(const flexy_state *state, const fx_product *product, double shift,
                    const double *x, double *y) {
    const fx_medium *medium = &state->model->medium;
    const fx_grid *grid = &medium->grid;
    fx_kinematics now = state->scratch.now;
    state->passes.gradient(medium, x, product->dH);
    array_scale(9 * medium->points.count, (double *)product->dH, -1); /* K is minus a derivative */
    if (medium->method.alignment->turns) {
        memcpy(product->dR, product->dH, medium->points.count * sizeof(tensor));
        fx_align_variation(grid->dim, &medium->method, &medium->points, now.blend, now.R,
                           product->dR);
    }
    now.gap = product->dH;
    state->passes.force(medium, &now, product->dR, y);
    if (product->loads.value)
        fx_matrix_apply(&product->loads, 1, x, y);
    for (size_t dof = 0; dof < grid->dofs; dof++)
        y[dof] += shift * grid->mass[dof / (size_t)grid->dim] * x[dof];
}
