/* Factors for a narrow mesh: Cholesky's, or LAPACK's LU where that does not serve. */
#ifndef FX_BAND_H
#define FX_BAND_H

#include "linear/equations.h"
#include "linear/matrix.h"
#include "math/profile.h"

typedef struct {
    const fx_equations *equations;
    fx_profile profile;
    fx_cholesky *cholesky; /* a vector kernel; NULL leaves it to LAPACK */
    int *pivot;
    bool is_cholesky;
    bool is_zero_outside; /* the profile, so that only the profile need be cleared */
} fx_band;

/* Finds the profile of equations that are numbered for a band. Check the pool after. */
fx_band fx_band_make(fx_pool *pool, const fx_equations *equations, fx_cholesky *cholesky);

/* Of Cholesky's method within that profile. */
double fx_band_flops(const fx_band *band);

flexy_status fx_band_reserve(fx_band *band, fx_pool *pool, flexy_error *error);

/* Clears its storage for assembly: one triangle for Cholesky's method, or both for LU. */
fx_matrix fx_band_matrix(fx_band *band, bool is_cholesky);

/* Each factors that in place, and returns false if it is not positive definite, or is singular. */
bool fx_band_cholesky(fx_band *band);
bool fx_band_lu(fx_band *band, bool *negative_determinant);

/* In place, with the last factors. */
void fx_band_solve(const fx_band *band, double *x);

#endif
