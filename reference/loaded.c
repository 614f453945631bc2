#include "loaded.h"

#include <math.h>

double bar_density(const graded_bar *bar, double x) {
    return bar->density / pow(1 + bar->taper * x, 4);
}

/* The integral of density times x, over E. */
double bar_sag(const graded_bar *bar) {
    const double L = bar->length, y = 1 + bar->taper * L;
    return bar->density * L * L * (y + 2) / (6 * bar->young * pow(y, 3));
}

/* With y = 1 + taper x, a wave takes the time x/(c y) to reach x, and its amplitude grows as y. */
static bar_section standing_wave(const graded_bar *bar, double omega, double phase, double x) {
    const double y = 1 + bar->taper * x, k = omega * sqrt(bar->density / bar->young);
    const double angle = k * x / y + phase;
    return (bar_section){y * sin(angle), bar->taper * sin(angle) + k / y * cos(angle)};
}

bar_section driven_bar(const graded_bar *bar, double omega, double x) {
    const double traction = bar->young * standing_wave(bar, omega, 0, bar->length).strain;
    const bar_section at = standing_wave(bar, omega, 0, x);
    return (bar_section){at.displacement / traction, at.strain / traction};
}

/* The wave that moves x = 0, less the driven one that takes its traction off the far end. */
bar_section shaken_bar(const graded_bar *bar, double omega, double x) {
    const double traction = bar->young * standing_wave(bar, omega, M_PI_2, bar->length).strain;
    const bar_section at = standing_wave(bar, omega, M_PI_2, x), less = driven_bar(bar, omega, x);
    return (bar_section){at.displacement - traction * less.displacement,
                         at.strain - traction * less.strain};
}

/* (dim lambda + 2 mu)(s - 1) = -pressure s^(dim - 1) */
double pressed_stretch(int dim, lame_constants c, double pressure) {
    const double q = pressure / (dim * c.lambda + 2 * c.mu);
    return dim == 2 ? 1 / (1 + q) : 2 / (1 + sqrt(1 + 4 * q));
}
