/* Supports: the Dirichlet conditions. */
#ifndef FX_SUPPORT_H
#define FX_SUPPORT_H

#include "load/instant.h"
#include "mesh/place.h"

typedef struct {
    const fx_mesh *mesh;
    size_t count;
    const flexy_support *support;
    fx_place *place;
    bool moving; /* some support's displacement depends on time */
} fx_supports;

flexy_status fx_supports_build(fx_supports *supports, fx_pool *pool, const fx_mesh *mesh,
                               const flexy_problem *problem, flexy_error *error);

/* Marks the components that are constrained at that time. */
void fx_supports_mask(const fx_supports *supports, double time, bool *constrained);

/* Writes the constrained components of a displacement. Where supports overlap, the later one
 * counts. */
void fx_supports_displace(const fx_supports *supports, fx_instant instant, double *u);

/* Writes their first or second derivative in time, by differences over `interval`. For the second
 * it tries shorter ones too, down to a ten-thousandth of that, and takes the most accurate. */
void fx_supports_rate(const fx_supports *supports, fx_instant instant, int derivative,
                      double interval, double *rate);

/* The first release after that time; infinite if there is none. */
double fx_supports_next_release(const fx_supports *supports, double time);

#endif
