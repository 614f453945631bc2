#include "elastica.h"

#include <gsl/gsl_roots.h>
#include <gsl/gsl_sf_ellint.h>
#include <gsl/gsl_sf_elljac.h>
#include <math.h>

/* The slope theta obeys 1 + sin(theta) = 2 k^2 sin^2(phi), and phi runs from here to pi/2. */
static double phase_at_clamp(double k) {
    return asin(fmin(1, M_SQRT1_2 / k));
}

static double excess_length(double k, void *load) {
    return gsl_sf_ellint_Kcomp(k, GSL_PREC_DOUBLE) -
           gsl_sf_ellint_F(phase_at_clamp(k), k, GSL_PREC_DOUBLE) - sqrt(*(const double *)load);
}

static double modulus_for(double load) {
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    if (!solver)
        return NAN;
    gsl_function function = {excess_length, &load};
    gsl_root_fsolver_set(solver, &function, M_SQRT1_2, 1 - 1e-12);
    for (int i = 0; i < 200 && solver->x_upper - solver->x_lower > 2e-16; i++)
        gsl_root_fsolver_iterate(solver);
    const double k = gsl_root_fsolver_root(solver);
    gsl_root_fsolver_free(solver);
    return k;
}

elastica_point elastica_at(double load, double s) {
    if (!(load >= 1e-3 && load <= 100))
        return (elastica_point){NAN, NAN};
    const double k = modulus_for(load), root = sqrt(load), clamp = phase_at_clamp(k);
    double sine, cosine, delta;
    gsl_sf_elljac_e(gsl_sf_ellint_F(clamp, k, GSL_PREC_DOUBLE) + s * root, k * k, &sine, &cosine,
                    &delta);
    const double arc = gsl_sf_ellint_E(atan2(sine, cosine), k, GSL_PREC_DOUBLE) -
                       gsl_sf_ellint_E(clamp, k, GSL_PREC_DOUBLE);
    return (elastica_point){2 * k / root * (cos(clamp) - cosine), s - 2 * arc / root};
}

/* In a frame turned by a, the clamp has the slope -sin a, and the load across the beam adds a mean
 * slope of (load/3) cos a. These cancel, and the tip then lies on the frame's axis. */
elastica_point one_frame_tip(double load) {
    const double a = atan(load / 3);
    return (elastica_point){cos(a), sin(a)};
}
