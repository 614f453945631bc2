/* A load that varies in space, integrated against the shape functions. Its values at the nodes
 * would give a patch between two of them no weight at all. */
#ifndef FX_INTEGRALS_H
#define FX_INTEGRALS_H

#include "load/term.h"
#include "mesh/quadrature.h"

typedef struct fx_integrals {
    /* For each nodal point of the place; NULL where the nodes' values always serve. The first three
     * components are a dead load's force, or a live load's value times rest area. */
    fx_integral *at_point;
    bool is_used; /* at this time */
    double time;
    int resolution;
    vector factor;        /* on those components */
    flexy_point greatest; /* where the last integration met the largest value */
    /* Each component may be a pattern in space times a function of time. The pattern is then
     * integrated once, at the time of its reference, and the function is read at that point. */
    bool is_separable;
    flexy_point reference[3];
    double peak[3];
} fx_integrals;

/* Check the pool after. */
fx_integrals fx_integrals_make(fx_pool *pool, const fx_term *term);

/* Brings them up to that time. Returns whether they are to be used, rather than nodal values. */
bool fx_integrals_update(fx_integrals *integrals, const fx_term *term, double time);

static inline vector fx_integrals_at(const fx_integrals *integrals, size_t point) {
    const double *own = integrals->at_point[point].v, *factor = integrals->factor.v;
    return (vector){{factor[0] * own[0], factor[1] * own[1], factor[2] * own[2]}};
}

/* Forgets what the next two have settled, so that each time is integrated in full. */
void fx_integrals_reset(fx_integrals *integrals, const fx_term *term);

/* For a load that is known to be separable, with each component's largest value at its reference.
 */
void fx_integrals_separate(fx_integrals *integrals, const fx_term *term,
                           const flexy_point reference[3]);

/* For any other: lowers the resolution as far as the resultants at those times allow. */
void fx_integrals_coarsen(fx_integrals *integrals, const fx_term *term, int count,
                          const double *times);

#endif
