/* One step of a path, between two equilibria, and the critical points on it. */
#ifndef FX_ARC_H
#define FX_ARC_H

#include "analysis/continuation.h"

typedef struct {
    flexy_critical kind;
    double *x;
    int multiplicity;
    bool is_repeat;   /* of the one before it */
    bool is_unstable; /* on both sides */
} fx_critical_point;

enum { FX_MOST_CRITICAL = FX_MOST_NEGATIVE + 1 };

typedef struct {
    fx_continuation *path;
    fx_path_point from, to;
    double *chord;
    double length;
    bool has_corner; /* the tangent jumps on it, as where a node meets a floor */
    fx_critical_point critical[FX_MOST_CRITICAL];
    int critical_count;
    double *across; /* at the last of those: the way to the other path */
    fx_path_point low, high, trial;
    double *guess;
} fx_arc;

/* Check the pool after. */
fx_arc fx_arc_make(fx_continuation *path);

/* Finds the chord and its length, and gives the tangents unit length, in the present scales. */
void fx_arc_measure(fx_arc *arc);

/* The angle between the chord and a direction. */
double fx_arc_angle(const fx_arc *arc, const double *direction);

/* Hermite's cubic, at a share of the way. */
void fx_arc_interpolate(const fx_arc *arc, double share, double *x);

/* Whether the factor turns back on it; and whether that cubic has it do so twice. */
bool fx_arc_turns_back(const fx_arc *arc);
bool fx_arc_hides_limits(const fx_arc *arc);

bool fx_is_unstable_point(const fx_path_point *point);

/* Lists them, but no more than so many bifurcations. It fails if the two ends prove to lie on
 * different branches. */
flexy_status fx_locate_critical_points(fx_arc *arc, int most_bifurcations, flexy_error *error);

/* A branch that meets another path at right angles turns back there, and its eigenvalue only
 * touches zero. This lists that point, on a short arc. */
void fx_locate_junction(fx_arc *arc);

#endif
