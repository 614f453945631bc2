#include "arch.h"

#include <math.h>

/* The thrust is (rise^2 - height^2) / 4 of Euler's load for a pinned bar. */
double arch_load(double rise, double height) {
    return rise - height + height * (rise * rise - height * height) / 4;
}

/* A whole wave buckles at four times Euler's load, and then holds the thrust there. */
double arch_branch_load(double rise, double height) {
    return rise - height + 4 * height;
}

double arch_limit_height(double rise) {
    return sqrt((rise * rise - 4) / 3);
}

double arch_bifurcation_height(double rise) {
    return sqrt(rise * rise - 16);
}
