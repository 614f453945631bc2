#include "rivals.h"

#include <gsl/gsl_poly.h>
#include <math.h>

double error_after_quaternion_sweep(int dim, double error) {
    return error - 2 * sin(error) / fabs(dim - 2 + 2 * cos(error));
}

recurrence symplectic_euler_recurrence(double z) {
    return (recurrence){2, {1, z * z - 2, 1}};
}

/* (3 x^2 - 4 x + 1)^2 / 4 + z^2 x^4 */
recurrence bdf2_recurrence(double z) {
    return (recurrence){4, {0.25, -2, 5.5, -6, 2.25 + z * z}};
}

/* With r the radius, Chung and Hulbert's parameters give
 * ((2 - r) x + 2 r - 1) (x - 1)^2 + z^2 (x + r)^3 / (1 + r)^2, whose roots all tend to -r. */
recurrence generalised_alpha_recurrence(double z, double radius_at_infinity) {
    const double r = radius_at_infinity, a = 2 - r, b = 2 * r - 1, s = pow(z / (1 + r), 2);
    return (recurrence){
        3, {b + s * r * r * r, a - 2 * b + 3 * s * r * r, b - 2 * a + 3 * s * r, a + s}};
}

double recurrence_radius(recurrence steps) {
    const size_t size = (size_t)steps.degree + 1;
    double root[8], largest = NAN;
    gsl_poly_complex_workspace *space = gsl_poly_complex_workspace_alloc(size);
    if (space && gsl_poly_complex_solve(steps.c, size, space, root) == 0)
        for (size_t k = 0; k + 1 < size; k++)
            largest = fmax(largest, hypot(root[2 * k], root[2 * k + 1]));
    gsl_poly_complex_workspace_free(space);
    return largest;
}

/* The links sum y^2 by the trapezium rule; each corner is sheared by k h / 2; and each line along
 * the strip bends at its inner nodes, the two outer ones with half the width. */
double particle_bending_ratio(int along, int across, double shear_modulus) {
    const double h = 1.0 / across;
    const double lines = (across - 1 + 0.25) * h * h * h * (along - 1) / along;
    return 1 + 2 * h * h + 3 * shear_modulus * h * h + lines;
}

/* In a frame turned by a, the beam is w = p cos a (x^2 / 2 - x^3 / 6) - x sin a. The axes are the
 * mean ones if w has no moment about the middle, which gives tan a = 7 p / 20. */
elastica_point mean_axes_tip(double load) {
    const double a = atan(7 * load / 20), w = load * cos(a) / 3 - sin(a);
    return (elastica_point){cos(a) - w * sin(a), sin(a) + w * cos(a)};
}

/* Twice the mean of (1 - cos a)^2. */
double one_rotation_energy(double sector) {
    return 3 - 8 * sin(sector / 2) / sector + sin(sector) / sector;
}
