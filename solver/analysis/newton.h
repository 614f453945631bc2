/* Newton's method: the factored tangent, and the one loop that statics and implicit steps share. */
#ifndef FX_NEWTON_H
#define FX_NEWTON_H

#include "analysis/rigid.h"
#include "linear/solver.h"
#include "model/tangent.h"

/* How many solves a tangent will serve, which tells whether multigrid is worth its while. */
typedef enum { FX_NEEDS_FACTORS, FX_FEW_SOLVES, FX_MANY_SOLVES } fx_tangent_use;

typedef struct {
    fx_tangent_use use; /* set it before it is prepared */
    flexy_state *state;
    fx_pool pool;
    bool *constrained;
    double numbered_at, next_release; /* between which those stand */
    fx_rigid_modes *rigid;            /* room for those of each piece */
    fx_tangent tangent;
    fx_solver solver;
    double *residual; /* the loop's nodal vector */
    double *lag;      /* of the constrained components behind their supports */
    double *work;     /* two nodal vectors, of which no call keeps anything */
    double
        round_off; /* the share by which it may change the softest mode's stiffness; 0 if slight */
    bool has_been_measured;
} fx_newton;

/* Makes ready for the supports of the state's epoch. Start from a zeroed one; call it freely. */
flexy_status fx_newton_prepare(fx_newton *newton, flexy_state *state, flexy_error *error);
void fx_newton_free(fx_newton *newton);

/* Takes the tangent at the last force evaluation. */
void fx_newton_linearise(fx_newton *newton, fx_coefficients by);

/* Its trace over the body's mass: the scale of its eigenvalues. */
double fx_newton_mean_eigenvalue(fx_newton *newton);

/* Factors it, plus a multiple of the mass. Returns false if that is singular. */
bool fx_newton_factor(fx_newton *newton, double shift);

/* The same for an undamped tangent, whose round-off it measures. If that is more than the given
 * share, this and all later solves are refined, as far as the scheme allows. */
bool fx_newton_factor_with_care(fx_newton *newton, double shift, double most_round_off);

/* A nodal vector with entries between -1 and 1, the same for the same seed. */
void fx_random_vector(const fx_mesh *mesh, int seed, double *x);

/* Convergence is judged by the update, since round-off can hold a thin body's residual high. Its
 * size must be within the tolerance; or within the round-off, and hardly shrink; or within a
 * method's noise, and not shrink at all. */
typedef struct {
    double size, tolerance, round_off, noise;
} fx_update;

typedef enum { FX_REFACTOR_ALWAYS, FX_REFACTOR_WHEN_SLOW, FX_REFACTOR_NEVER } fx_refactoring;

/* A system of equations. Each function is handed the context. */
typedef struct {
    void *context;
    flexy_status (*evaluate)(void *context, double *residual, flexy_error *error);
    bool (*factor)(void *context);                /* the tangent of that evaluation */
    fx_update (*solve)(void *context, double *x); /* replaces the residual by the update */
    void (*move)(void *context, const double *update);
    bool (*finish)(void *context,
                   fx_update last); /* unless NULL, tries to end without new factors */
    fx_refactoring refactoring;
    bool has_factors; /* from an earlier solve */
    int most_iterations;
    int patience; /* it gives up after so many iterations without a smallest update; 0 never does */
} fx_nonlinear_system;

/* Adds to `iterations` as it goes. The caller words FLEXY_NOT_FINITE and FLEXY_NOT_CONVERGED. */
flexy_status fx_newton_iterate(fx_newton *newton, const fx_nonlinear_system *system,
                               int *iterations, flexy_error *error);

#endif
