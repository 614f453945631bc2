#include "frozen.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <math.h>

/* The radius obeys (lambda + 2 mu) r'' + (lambda + mu) k r' - mu k^2 r = 0, so that
 * r = A exp(-kY) + B exp(skY) with s = mu / (lambda + 2 mu). The faces are free of traction:
 * (lambda + 2 mu) r' + lambda k r = 2 (lambda + mu). */
void frozen_roll_up_position(const rolled_strip *strip, double curvature, const double rest[2],
                             double x[2]) {
    if (curvature == 0) {
        roll_up_position(strip, 0, rest, x);
        return;
    }
    const double k = curvature, lambda = strip->constants.lambda, mu = strip->constants.mu;
    const double s = mu / (lambda + 2 * mu), c = k * strip->depth / 2;
    const double A = -(lambda + mu) / (mu * k) * sinh(s * c) / sinh((1 + s) * c);
    const double B = 2 / k * sinh(c) / sinh((1 + s) * c);
    const double r = A * exp(-k * rest[1]) + B * exp(s * k * rest[1]);
    x[0] = r * sin(k * rest[0]);
    x[1] = r * cos(k * rest[0]) - 1 / k;
}

enum { ALONG, ACROSS, SLOPE, CURVATURE, SHEAR, TENSION, UNKNOWNS };

/* With a the frame's angle, a fixed rotation loses the force tr(sigma)/2 (-a,Y, a,X) per volume.
 * Sum that over a section, with EI = 1, curvature k, shear force Q and tension N. Across the rod
 * it is k (N - k^2/2)/2, where -k^2/2 is the sum of the stress that holds the curved fibres
 * together. Along it, shear turns the frame through the depth, which gives -k Q/2. */
static int rod(double s, const double y[], double slope[], void *lost) {
    (void)s;
    const double share = *(const double *)lost;
    slope[ALONG] = cos(y[SLOPE]);
    slope[ACROSS] = sin(y[SLOPE]);
    slope[SLOPE] = y[CURVATURE];
    slope[CURVATURE] = -y[SHEAR];
    slope[SHEAR] = -(1 - share) * y[CURVATURE] * (y[TENSION] + share * pow(y[CURVATURE], 2));
    slope[TENSION] = (1 + share) * y[CURVATURE] * y[SHEAR];
    return GSL_SUCCESS;
}

/* Shoots from the tip, and bisects its slope until that at the clamp is zero. */
elastica_point frozen_elastica_tip(double load, double lost) {
    const gsl_odeiv2_system system = {rod, NULL, UNKNOWNS, &lost};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, -0.1, 1e-12, 0);
    elastica_point tip = {NAN, NAN};
    double slope = M_PI_4;
    for (int halvings = 1; driver && halvings <= 40; halvings++) {
        double s = 1, y[UNKNOWNS] = {0, 0, slope, 0, load * cos(slope), load * sin(slope)};
        gsl_odeiv2_driver_reset(driver);
        gsl_odeiv2_driver_apply(driver, &s, 0, y);
        tip = (elastica_point){-y[ALONG], -y[ACROSS]};
        slope -= copysign(ldexp(M_PI_4, -halvings), y[SLOPE]);
    }
    gsl_odeiv2_driver_free(driver);
    return tip;
}
