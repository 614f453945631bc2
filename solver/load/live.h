/* Loads that depend on where the body is and how it moves: pressure that follows, wind, a floor. */
#ifndef FX_LIVE_H
#define FX_LIVE_H

#include "body/matrix.h"
#include "load/patch.h"

typedef struct {
    const fx_grid *grid;
    fx_patch *faces, *floors;
    size_t face_count, floor_count;
    double penalty; /* the floor's stiffness, per volume of a node */
    bool follows;   /* some pressure or wind turns with the surface */
    bool floor_moves;
} fx_live_loads;

static inline bool fx_load_is_live(const flexy_load *load) {
    return load->kind == FLEXY_FOLLOWING_PRESSURE || load->kind == FLEXY_WIND ||
           load->kind == FLEXY_FLOOR;
}

/* `modulus` is the material's stiffness along a pressure wave. */
flexy_status fx_live_loads_build(fx_live_loads *loads, fx_pool *pool, const fx_grid *grid,
                                 const flexy_problem *problem, double modulus, flexy_error *error);

/* What acts per current area: pressure, wind and friction. */
void fx_surface_add(const fx_live_loads *loads, fx_pose pose, double *f);

/* Adds minus its derivative, given a direction's shares in displacement and in velocity. */
void fx_surface_tangent(const fx_live_loads *loads, fx_pose pose, double by_displacement,
                        double by_velocity, fx_matrix *K);

/* The floor's push: its forces, minus their derivative, and the energy that it stores. */
void fx_floor_add(const fx_live_loads *loads, fx_pose pose, double *f);
void fx_floor_tangent(const fx_live_loads *loads, fx_pose pose, double by_displacement,
                      fx_matrix *K);
double fx_floor_energy(const fx_live_loads *loads, fx_pose pose);

/* Marks the upright component of each node that touches a floor, and returns the greatest depth:
 * minus the gap, if none does. */
double fx_floor_contacts(const fx_live_loads *loads, fx_pose pose, bool *touching);

#endif
