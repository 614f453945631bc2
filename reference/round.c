#include "round.h"

#include <math.h>

void holed_plate_displacement(const holed_plate *plate, const double at[2], double u[2]) {
    const lame_constants c = plate->constants;
    const double kappa = (c.lambda + 3 * c.mu) / (c.lambda + c.mu), angle = atan2(at[1], at[0]);
    const double r = hypot(at[0], at[1]) / plate->radius,
                 scale = plate->tension * plate->radius / (4 * c.mu);
    const double radial = scale * ((kappa - 1) * r / 2 + 1 / r +
                                   (r + (kappa + 1) / r - 1 / (r * r * r)) * cos(2 * angle));
    const double around = -scale * (r + (kappa - 1) / r + 1 / (r * r * r)) * sin(2 * angle);
    u[0] = radial * cos(angle) - around * sin(angle);
    u[1] = radial * sin(angle) + around * cos(angle);
}

/* Of one tube, with a pressure on each face. */
static double lame_displacement(lame_constants c, const double face[2], double inside,
                                double outside, double r) {
    const double a2 = face[0] * face[0], b2 = face[1] * face[1];
    return ((inside * a2 - outside * b2) * r / (c.lambda + c.mu) +
            (inside - outside) * a2 * b2 / (c.mu * r)) /
           (2 * (b2 - a2));
}

double tube_displacement(const pressed_tube *tube, double radius) {
    return lame_displacement(tube->constants, tube->radius, tube->pressure, 0, radius);
}

/* The radial and the hoop stress are mean (1 -+ b^2 / r^2), and the axial one is 2 nu mean. */
matrix tube_stress(const pressed_tube *tube, const double at[2]) {
    const lame_constants c = tube->constants;
    const double a2 = tube->radius[0] * tube->radius[0], b2 = tube->radius[1] * tube->radius[1];
    const double x = at[0], y = at[1], r2 = x * x + y * y;
    const double mean = tube->pressure * a2 / (b2 - a2), shear = mean * b2 / (r2 * r2);
    return (matrix){{{mean - shear * (x * x - y * y), -2 * shear * x * y, 0},
                     {-2 * shear * x * y, mean + shear * (x * x - y * y), 0},
                     {0, 0, mean * c.lambda / (c.lambda + c.mu)}}};
}

double compound_tube_displacement(const compound_tube *tube, double radius) {
    const lame_constants *c = tube->constants;
    const double *face = tube->radius, bond = face[1];
    /* The pressure between them closes the gap that the inner one would open alone. */
    const double between =
        lame_displacement(c[0], face, tube->pressure, 0, bond) /
        (lame_displacement(c[1], face + 1, 1, 0, bond) - lame_displacement(c[0], face, 0, 1, bond));
    return radius < bond ? lame_displacement(c[0], face, tube->pressure, between, radius)
                         : lame_displacement(c[1], face + 1, between, 0, radius);
}
