#include "solve/spot.h"

static size_t worst_of(size_t count, const double *values) {
    size_t worst = 0;
    for (size_t i = 0; i < count && isfinite(values[worst]); i++)
        if (!(fabs(values[i]) <= fabs(values[worst])))
            worst = i;
    return worst;
}

fx_box_name fx_trouble_spot(flexy_state *state) {
    const fx_grid *grid = fx_state_grid(state);
    size_t dof = worst_of(grid->dofs, state->u);
    if (isfinite(state->u[dof])) {
        fx_net_force(state, state->scratch.force);
        dof = worst_of(grid->dofs, state->scratch.force);
    }
    return fx_name_dof(grid, dof);
}
