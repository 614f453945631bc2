/* Chooses a few points at which to follow, in time, a field that may vary in space too. */
#ifndef FX_TRACKING_H
#define FX_TRACKING_H

#include "load/integrals.h"

enum { FX_MOST_TRACKED = 43, FX_SEARCH_POINTS = 10007 };

/* A point at which the search looks, and the field's first value there. */
typedef struct {
    flexy_point point;
    vector first;
} fx_search_point;

typedef struct {
    double start, span;
    int instants;                   /* the search looks at so many, evenly spaced */
    bool expects_pulses;            /* a load that is never seen is then integrated in full */
    fx_search_point *search_points; /* room for FX_SEARCH_POINTS */
} fx_period;

typedef struct {
    int count;
    flexy_point point[FX_MOST_TRACKED];
    bool is_unseen;    /* it varies in space, and was never seen to change */
    bool is_separable; /* see fx_integrals */
    flexy_point reference[3];
} fx_tracked_points;

/* For a field that is read at a place's nodes alone. */
fx_tracked_points fx_track_nodes(const fx_place *place, const flexy_field *field, fx_period period);

/* It also makes the load's integrals cheap to bring up to date within that period. */
fx_tracked_points fx_track_load(const fx_term *term, fx_integrals *integrals, fx_period period);

#endif
