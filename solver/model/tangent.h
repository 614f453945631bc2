/* Minus the net force's derivative, plus a multiple of the mass, as a linear operator. */
#ifndef FX_TANGENT_H
#define FX_TANGENT_H

#include "linear/operator.h"
#include "model/state.h"

/* It reads the kinematics in the state's scratch space each time that it is used. A rotation that
 * is blended from afar makes its remainder. */
typedef struct {
    fx_operator base;
    const flexy_state *state;
    fx_coefficients by;
    double by_mass;
    bool omits_loads;
    const tensor *prestress; /* unless NULL, its geometric stiffness stands for the material's */
} fx_tangent;

/* The most that Newton's method takes by default with a warped tangent, which makes it linear. */
enum { FX_WARPED_ITERATIONS = 300 };

flexy_status fx_reserve_tangent(flexy_state *state, flexy_error *error);

/* The state must not have changed since its force or its kinematics were evaluated. */
fx_tangent fx_linearise(flexy_state *state, fx_coefficients by);

#endif
