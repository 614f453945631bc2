/* The parts of Newton's method that statics, modes and implicit steps share. */
#ifndef FX_NEWTON_H
#define FX_NEWTON_H

#include "model/product.h"
#include "solve/system.h"

typedef struct {
    flexy_state *state;
    fx_system system;
    fx_shares shares;
    double next_release; /* until which the equations stand */
    double numbered_at;
    double shift; /* of the factors */
    double
        round_off; /* the share by which it may change the softest mode's stiffness; 0 if slight */
    bool has_been_measured;
    bool is_refined; /* the factors only precondition solves on the product */
    fx_product product;
    fx_pool pool;
    double *krylov, *hessenberg; /* only then, or under an alignment that blends */
} fx_newton;

/* Makes ready for the supports of the state's epoch. Start from a zeroed one; call it freely. */
flexy_status fx_newton_prepare(fx_newton *newton, flexy_state *state, flexy_error *error);
void fx_newton_free(fx_newton *newton);

/* Assembles the tangent at the last force evaluation. */
void fx_newton_assemble(fx_newton *newton, fx_shares shares);

/* Factors it, plus a multiple of the mass. Returns false if that is singular. */
bool fx_newton_factor(fx_newton *newton, double shift);

/* The same for an undamped tangent, whose round-off it measures. If that is more than the given
 * share, this and all later solves are refined, as far as the scheme allows. */
bool fx_newton_factor_with_care(fx_newton *newton, double shift, double most_round_off);

/* A nodal vector with entries between -1 and 1, the same for the same seed. */
void fx_random_vector(const fx_grid *grid, int seed, double *x);

/* Replaces a nodal force by the update that balances it. */
void fx_newton_solve(fx_newton *newton, double *x);

/* Judges by the size of the update, since round-off can hold a thin body's residual high.
 * It must be below the tolerance, or have stopped shrinking at the level of round-off. */
static inline bool fx_has_converged(double update, double previous, double tolerance,
                                    double round_off) {
    const double tiny = 1e-300; /* among the subnormals, neither test could be met */
    return update <= fmax(tolerance, tiny) || (update <= round_off && update > 0.7 * previous);
}

#endif
