/* One load on one place of the grid. */
#ifndef FX_PATCH_H
#define FX_PATCH_H

#include "body/place.h"
#include "load/clock.h"

typedef struct fx_patch {
    const flexy_load *load;
    flexy_place place;
    fx_span span;
    const flexy_material *material; /* whose density gravity needs */
    size_t number;                  /* of its integrals in a pose */
} fx_patch;

/* The body at one instant. */
typedef struct {
    fx_clock clock;
    const double *u, *v;
    struct fx_integrals *integrals; /* the state's, which an evaluation brings up to date */
} fx_pose;

/* The load's value at a node. Statics does not raise a floor with the other loads. */
static inline vector fx_patch_value(const fx_grid *grid, const fx_patch *patch, fx_clock clock,
                                    size_t node) {
    const flexy_field *field = &patch->load->value;
    const flexy_point point =
        field->function ? fx_grid_point(grid, node, clock.time) : (flexy_point){{0}};
    const double ramp = patch->load->kind == FLEXY_FLOOR ? 1 : fx_clock_ramp(clock, field);
    return vector_scale(ramp, fx_field_at(field, &point));
}

/* How far a node lies under a floor of that height. */
static inline double fx_depth_under(const fx_grid *grid, fx_pose pose, size_t node, double height) {
    const size_t upright = (node + 1) * (size_t)grid->dim - 1;
    return (height - grid->rest[upright]) - pose.u[upright];
}

#endif
