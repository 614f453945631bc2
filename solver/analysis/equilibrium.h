/* One attempt by Newton's method at the equilibrium for the state's time. */
#ifndef FX_EQUILIBRIUM_H
#define FX_EQUILIBRIUM_H

#include "analysis/mixed.h"
#include "analysis/newton.h"

#include <signal.h>

typedef struct {
    double tolerance;
    int most_iterations;
    /* It gives up after so many iterations without a smallest update: in the mixed form, which
     * converges steadily if at all, and in the plain one. 0 never does. */
    int mixed_patience, plain_patience;
    bool follows_branch; /* its first update is then the exact tangent's, as a prediction */
    bool keeps_stable;   /* the mixed form gives up at an indefinite tangent, too */
    const volatile sig_atomic_t *interrupt;
    double start;      /* the time of the last equilibrium */
    double *predicted; /* the caller's nodal vector, for the displacement after the first update */
    /* What it finds. */
    int iterations;
    bool unstable;         /* known to be */
    bool is_unconstrained; /* the supports leave a rigid motion free */
    bool is_damped;        /* the first updates were held back, so they predict little */
    bool is_hopeless;      /* it failed, and no shorter step can help */
} fx_attempt;

/* `newton` must be prepared. On failure the state is left wherever the iteration was. */
flexy_status fx_equilibrate(fx_newton *newton, const fx_mixed *mixed, fx_attempt *attempt,
                            flexy_error *error);

#endif
