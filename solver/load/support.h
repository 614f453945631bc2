/* Supports: the Dirichlet conditions. */
#ifndef FX_SUPPORT_H
#define FX_SUPPORT_H

#include "load/rollers.h"
#include "load/stage.h"

typedef struct {
    const fx_mesh *mesh;
    const fx_staging *stage;
    size_t count;
    const flexy_support *support;
    fx_place *place;
    fx_rollers rollers;
    bool moving; /* some support's displacement depends on time */
} fx_supports;

flexy_status fx_supports_build(fx_supports *supports, fx_pool *pool, const fx_mesh *mesh,
                               const flexy_problem *problem, const fx_staging *stage,
                               flexy_error *error);

static inline bool fx_support_holds(const flexy_support *support, double time) {
    return support->until == 0 || time < support->until;
}

/* Marks the components that are constrained at that time, but none of a node on a roller. */
void fx_supports_mask(const fx_supports *supports, double time, bool *constrained);

/* Adds to that mask those nodes' constraints, as components along their own axes. */
void fx_mark_rollers(const fx_supports *supports, double time, bool *constrained);

/* The part of a node's vector along the directions that are held, given the first mask. */
static inline vector fx_held_part(const fx_supports *supports, double time, const bool *constrained,
                                  size_t node, vector a) {
    const fx_rolling_node *rolling = fx_rolling_at(&supports->rollers, node);
    const int dim = supports->mesh->dim;
    vector held = {{0}};
    for (int i = 0; i < dim; i++)
        held.v[i] = constrained[node * (size_t)dim + (size_t)i] ? a.v[i] : 0;
    for (int k = rolling ? fx_held_axes(rolling, time) : 0; k-- > 0;)
        held = vector_axpy(held, vector_dot(a, tensor_row(rolling->axes, k)),
                           tensor_row(rolling->axes, k));
    return held;
}

/* Takes out of a nodal vector what the nodes on rollers have along their held axes. */
void fx_project_rollers(const fx_supports *supports, double time, double *field);

/* Writes the constrained components of a displacement. Where supports overlap, the later one
 * counts. */
void fx_supports_displace(const fx_supports *supports, fx_instant instant, double *u);

/* Writes their first or second derivative in time: see fx_field_rate. */
void fx_supports_rate(const fx_supports *supports, fx_instant instant, int derivative,
                      double interval, double *rate);

/* The first release after that time; infinite if there is none. */
double fx_supports_next_release(const fx_supports *supports, double time);

#endif
