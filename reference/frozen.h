/* Exact solutions of the equations that result when the aligning rotation is held fixed while the
 * stress is differentiated. They are what the nodal scheme tends to. */
#ifndef REFERENCE_FROZEN_H
#define REFERENCE_FROZEN_H

#include "aligned.h"
#include "elastica.h"

/* As roll_up_position. */
void frozen_roll_up_position(const rolled_strip *strip, double curvature, const double rest[2],
                             double x[2]);

/* The tip of elastica_at()'s beam with nu = 0, when that share of the stress x curvature term is
 * lost: 1/2 with the rotation held fixed, and 0 in mechanics. The load is from 0.1 to 5. */
elastica_point frozen_elastica_tip(double load, double lost);

#endif
