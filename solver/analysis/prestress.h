/* The tangent at rest, K, and the stiffness G that a unit of the loads takes from it: through the
 * stress of the linear solution, and through their own change with the shape. */
#ifndef FX_PRESTRESS_H
#define FX_PRESTRESS_H

#include "analysis/newton.h"
#include "analysis/stressed.h"

typedef struct {
    fx_operator base; /* K - shift G, only to be factored */
    double shift;
    fx_newton newton;
    fx_pool pool;
    double *linear;            /* the solution */
    tensor *stress;            /* NULL for a scheme that integrates none, */
    fx_stressed_copies copies; /* which has these */
    int free_modes;            /* as in newton.rigid */
    double load;               /* the sum of the sizes of the loads and the reactions */
    double greatest_strain;    /* of any component; or its stress over 2 mu, where that is more */
} fx_prestress;

/* Solves the linear problem for the state's instant, and leaves K factored. The state must be at
 * rest. Start from a zeroed one, and do not move it afterwards. */
flexy_status fx_prestress_prepare(fx_prestress *prestress, flexy_state *state, flexy_error *error);
void fx_prestress_free(fx_prestress *prestress);

/* Factors K - shift G. False if that is singular, or known to have a negative eigenvalue. */
bool fx_prestress_factor(fx_prestress *prestress, double shift);

/* y = K x, and y = G x */
void fx_rest_product(const fx_prestress *prestress, const double *x, double *y);
void fx_prestress_product(const fx_prestress *prestress, const double *x, double *y);

#endif
