/* Chooses a few points at which to follow, in time, a field that may vary in space too. */
#ifndef FX_WITNESS_H
#define FX_WITNESS_H

#include "load/integrals.h"

enum { FX_MOST_WITNESSES = 43, FX_LOOKOUTS = 10007 };

/* A point at which the search looks, and the field's first value there. */
typedef struct {
    flexy_point point;
    vector first;
} fx_lookout;

typedef struct {
    double start, span;
    int instants;         /* the search looks at so many, evenly spaced */
    bool expects_pulses;  /* a load that is never seen is then integrated in full */
    fx_lookout *lookouts; /* room for FX_LOOKOUTS */
} fx_period;

typedef struct {
    int count;
    flexy_point point[FX_MOST_WITNESSES];
    bool is_unseen;    /* it varies in space, and was never seen to change */
    bool is_separable; /* see fx_integrals */
    flexy_point reference[3];
} fx_witnesses;

/* For a field that is read at a span's nodes alone. */
fx_witnesses fx_witness_nodes(const fx_grid *grid, const fx_span *span, const flexy_field *field,
                              fx_period period);

/* It also makes the load's integrals cheap to bring up to date within that period. */
fx_witnesses fx_witness_load(const fx_grid *grid, const fx_patch *patch, fx_integrals *integrals,
                             fx_period period);

#endif
