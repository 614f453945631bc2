/* Loads that do not depend on how the body moves. They are lumped at the nodes by the grid's own
 * quadrature, which is what the mass uses and what the nodal schemes' traction term amounts to;
 * or, where they vary in space, integrated as integrals.h says. */
#ifndef FX_DEAD_H
#define FX_DEAD_H

#include "load/patch.h"

typedef struct {
    fx_patch patch;
    struct fx_site *sites;
    size_t count;
} fx_spread;

typedef struct {
    const fx_grid *grid;
    double *steady; /* the nodal forces of all that do not change in time */
    fx_spread *timed;
    size_t timed_count;
} fx_dead_loads;

flexy_status fx_dead_loads_build(fx_dead_loads *loads, fx_pool *pool, const fx_grid *grid,
                                 const flexy_problem *problem, flexy_error *error);

void fx_dead_loads_add(const fx_dead_loads *loads, fx_pose pose, double *f);

/* Those alone that change in time. */
void fx_timed_loads_add(const fx_dead_loads *loads, fx_pose pose, double *f);

#endif
