#include "column.h"

#include <gsl/gsl_sf_ellint.h>
#include <math.h>

double euler_load(double bending_stiffness, double length) {
    return M_PI * M_PI * bending_stiffness / (4 * length * length);
}

/* The beam is an ordinary one under share P. The rest of P, times the tip's slope, adds to the
 * side load. */
double column_amplification(double load, double share) {
    const double u = M_PI_2 * sqrt(share * load);
    const double ordinary = u < 1e-3 ? 1 + 0.4 * u * u : 3 * (tan(u) - u) / (u * u * u);
    return ordinary / (1 - (1 - share) / share * (1 / cos(u) - 1));
}

double column_critical_load(double share) {
    return pow(acos(1 - share) / M_PI_2, 2) / share;
}

/* The load is (2 K / pi)^2, where the modulus k is the sine of half of the tip's angle. */
elastica_point buckled_column_tip(double load) {
    double low = 0, high = 1;
    for (int halving = 0; halving < 50; halving++) {
        const double k = (low + high) / 2;
        *(gsl_sf_ellint_Kcomp(k, GSL_PREC_DOUBLE) < M_PI_2 * sqrt(load) ? &low : &high) = k;
    }
    const double K = gsl_sf_ellint_Kcomp(low, GSL_PREC_DOUBLE);
    return (elastica_point){2 * gsl_sf_ellint_Ecomp(low, GSL_PREC_DOUBLE) / K - 1, 2 * low / K};
}
