/* A slender cantilever under a dead load P along its axis, and a small one across its tip.
 *
 * Loads are fractions of Euler's. The deflection obeys EI w'''' + share P w'' = 0 along the beam,
 * and the tip feels all of P. A share of 1 is beam theory. */
#ifndef REFERENCE_COLUMN_H
#define REFERENCE_COLUMN_H

#include "elastica.h"

double euler_load(double bending_stiffness, double length);

/* How many times the axial load multiplies the tip's deflection. */
double column_amplification(double load, double share);

/* The load at which that becomes infinite. */
double column_critical_load(double share);

/* The tip of the inextensible column without a side load, past Euler's load. */
elastica_point buckled_column_tip(double load);

#endif
