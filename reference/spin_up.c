/* With x from 0 to 1 and the deflection L q_k x^(k + 2), per unit of the beam's mass,
 *
 *     M q'' + (K + omega^2 (T - M)) q = -omega' b,
 *
 * where T comes from the tension (1 - x^2) / 2. Along the beam it is the integral of that times the
 * slopes. Along a straight line of slope a.q it is the side load x a.q, and so T = b a^T. */
#include "spin_up.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_odeiv2.h>

enum { TERMS = 6 };

static double phase(const spun_beam *beam, double time) {
    return 2 * M_PI * fmin(time / beam->ramp, 1);
}

double hub_angle(const spun_beam *beam, double time) {
    const double p = phase(beam, time);
    return beam->speed *
           (beam->ramp * (p * p / 2 + cos(p) - 1) / (4 * M_PI * M_PI) + fmax(time - beam->ramp, 0));
}

typedef struct {
    const spun_beam *beam;
    double mass_factors[TERMS][TERMS], stiffness[TERMS][TERMS], spin[TERMS][TERMS];
} ritz_system;

static double tension_entry(tension_line line, double p, double q) {
    return line == ALONG_BEAM        ? p * q / ((p + q - 1) * (p + q + 1))
           : line == ALONG_CHORD     ? 1 / (p + 2)
           : line == ALONG_MEAN_AXIS ? 6 * q / ((p + 2) * (q + 1) * (q + 2))
                                     : 0;
}

static int slope(double time, const double y[], double dydt[], void *context) {
    const ritz_system *system = context;
    const spun_beam *beam = system->beam;
    const double p = phase(beam, time), rate = beam->speed * (p - sin(p)) / (2 * M_PI);
    for (int i = 0; i < TERMS; i++) {
        dydt[i] = y[TERMS + i];
        dydt[TERMS + i] = -beam->speed * (1 - cos(p)) / beam->ramp / (i + 4);
        for (int j = 0; j < TERMS; j++)
            dydt[TERMS + i] -= (system->stiffness[i][j] + rate * rate * system->spin[i][j]) * y[j];
    }
    const gsl_matrix_const_view mass =
        gsl_matrix_const_view_array((const double *)system->mass_factors, TERMS, TERMS);
    gsl_vector_view acceleration = gsl_vector_view_array(dydt + TERMS, TERMS);
    return gsl_linalg_cholesky_svx(&mass.matrix, &acceleration.vector);
}

static double squared_rate(const spun_beam *beam) {
    return beam->bending_stiffness / (beam->mass * gsl_pow_4(beam->length));
}

bool spin_up_lag(const spun_beam *beam, tension_line line, double interval, int count,
                 double *lag) {
    ritz_system system = {beam};
    for (int i = 0; i < TERMS; i++) {
        for (int j = 0; j < TERMS; j++) {
            const double p = i + 2, q = j + 2;
            system.mass_factors[i][j] = 1 / (p + q + 1);
            system.stiffness[i][j] = squared_rate(beam) * p * (p - 1) * q * (q - 1) / (p + q - 3);
            system.spin[i][j] = tension_entry(line, p, q) - 1 / (p + q + 1);
        }
    }
    gsl_matrix_view mass = gsl_matrix_view_array((double *)system.mass_factors, TERMS, TERMS);
    const gsl_odeiv2_system equations = {slope, NULL, (size_t)2 * TERMS, &system};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&equations, gsl_odeiv2_step_rkck, 1e-4, 1e-7, 1e-7);
    bool good = driver && gsl_linalg_cholesky_decomp1(&mass.matrix) == GSL_SUCCESS;
    double y[2 * TERMS] = {0}, time = 0;
    for (int k = 0; good && k < count; k++) {
        good = k == 0 || gsl_odeiv2_driver_apply(driver, &time, k * interval, y) == GSL_SUCCESS;
        lag[k] = 0;
        for (int i = 0; i < TERMS; i++)
            lag[k] -= beam->length * y[i];
    }
    if (driver)
        gsl_odeiv2_driver_free(driver);
    return good;
}

double steady_extension(const spun_beam *beam) {
    return beam->mass * gsl_pow_2(beam->speed) * gsl_pow_3(beam->length) /
           (3 * beam->axial_stiffness);
}

/* The first root of cos k cosh k = -1, squared. */
double divergence_speed(const spun_beam *beam) {
    return gsl_pow_2(1.875104068711961) * sqrt(squared_rate(beam));
}
