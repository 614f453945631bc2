#include "analysis/failure_location.h"

static size_t worst_of(size_t count, const double *values) {
    size_t worst = 0;
    for (size_t i = 0; i < count && isfinite(values[worst]); i++)
        if (!(fabs(values[i]) <= fabs(values[worst])))
            worst = i;
    return worst;
}

fx_location fx_failure_location(flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    size_t dof = worst_of(mesh->dofs, state->u);
    if (isfinite(state->u[dof])) {
        fx_net_force(state, state->scratch.net_force);
        dof = worst_of(mesh->dofs, state->scratch.net_force);
    }
    return fx_name_dof(mesh, dof);
}
