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
