/* The points of a path of equilibria, and Newton's method for one of them. A vector along the path
 * is a nodal vector, and then the load factor. */
#ifndef FX_CONTINUATION_H
#define FX_CONTINUATION_H

#include "analysis/mixed.h"
#include "analysis/spectrum.h"
#include "analysis/stability.h"
#include "flexy/path.h"

typedef struct {
    double *x, *tangent; /* which points onward */
    double *mode;        /* the softest */
    fx_eigenvalues stiffness;
    double precise_stiffness; /* that mode's, without the matrix's round-off; or NaN */
    uint64_t contacts;        /* a hash of the nodes that touch a floor */
} fx_path_point;

typedef enum { FX_FORCES, FX_MOVES, FX_DRIVES } fx_drive;

typedef struct {
    flexy_state *state;
    const flexy_path_options *options;
    size_t dofs;
    fx_pool pool;
    fx_newton newton;
    fx_mixed mixed;
    fx_spectrum spectrum;
    bool is_timed; /* something depends on time, and so may not be linear in the factor */
    double greatest_drive[FX_DRIVES], *ends; /* if so, for the search for peaks */
    double tolerance;
    /* Of the last point that was examined. */
    bool was_indefinite, has_too_many_modes;
    /* Of the last tangent. */
    bool is_symmetric, has_factors;
    int free_modes;
    double *factored_at;
    /* Lengths along the path are in these units. */
    double displacement_scale, factor_scale;
    /* With the factor: the change of the forces, of the supports, and of the equilibrium. */
    double *load_rate, *move_rate, *rate;
    double *work;
} fx_continuation;

/* Start from a zeroed one, and do not move it afterwards. */
flexy_status fx_continuation_prepare(fx_continuation *path, flexy_state *state,
                                     const flexy_path_options *options, flexy_error *error);
void fx_continuation_free(fx_continuation *path);

/* Check the pool after. */
double *fx_path_vector(fx_continuation *path);
fx_path_point fx_path_point_make(fx_continuation *path);

void fx_path_copy(const fx_continuation *path, double *to, const double *from);
void fx_path_point_copy(const fx_continuation *path, fx_path_point *to, const fx_path_point *from);

/* to = a - b */
void fx_path_subtract(const fx_continuation *path, double *to, const double *a, const double *b);

double fx_path_dot(const fx_continuation *path, const double *a, const double *b);
double fx_path_norm(const fx_continuation *path, const double *a);

/* Of the displacement alone, over the body's volume, in its own units. */
double fx_root_mean_square(const fx_continuation *path, const double *a);

/* Puts the state there. */
void fx_path_visit(const fx_continuation *path, const double *x);

/* The same, and returns a hash of the nodes that touch a floor. */
uint64_t fx_contacts_at(const fx_continuation *path, const double *x);

/* Moves x to an equilibrium, at right angles to `normal`. `origin`, unless NULL, is the equilibrium
 * from which x was predicted along a straight line. It leaves the state at x. */
flexy_status fx_correct(fx_continuation *path, const double *origin, const double *normal,
                        double *x, flexy_error *error);

/* Fills in the rest of a point from its x, and leaves the tangent stiffness factored there. Its
 * tangent has a factor of 1. */
flexy_status fx_examine(fx_continuation *path, fx_path_point *point, flexy_error *error);

/* Scales the tangent to unit length, and to the side of a direction. */
void fx_orient(const fx_continuation *path, fx_path_point *point, const double *onward);

/* Rigid motions that the supports leave free are held still, which is right only if the loads are
 * indifferent to them. This fails if they are not, at the point that was last examined. */
flexy_status fx_require_indifference(fx_continuation *path, const double *x, flexy_error *error);

#endif
