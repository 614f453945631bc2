/* Bodies under loads and supports that vary in space or in time. */
#ifndef REFERENCE_LOADED_H
#define REFERENCE_LOADED_H

#include "linear.h"

/* The bar 0 <= x <= length, with nu = 0, whose density falls as 1/(1 + taper x)^4. */
typedef struct {
    double length, young, density, taper;
} graded_bar;

double bar_density(const graded_bar *bar, double x);

/* The far end's displacement when the bar is held at x = 0, under unit gravity along it. */
double bar_sag(const graded_bar *bar);

/* The shape of a steady vibration at an angular frequency. */
typedef struct {
    double displacement, strain;
} bar_section;

/* With the end x = 0 moved by a unit amplitude, and the other free. */
bar_section shaken_bar(const graded_bar *bar, double omega, double x);

/* With the end x = 0 held, and a traction of unit amplitude on the other. */
bar_section driven_bar(const graded_bar *bar, double omega, double x);

/* The uniform stretch of Hooke's law in the aligned frame, under a pressure per current area. */
double pressed_stretch(int dim, lame_constants c, double pressure);

#endif
