/* The elastic and viscous stress at one point, for schemes that integrate it. */
#ifndef FX_STRESS_H
#define FX_STRESS_H

#include "scheme/scheme.h"

/* P; or, given dR, its change when the rotations change by that, and H by any gap. */
tensor fx_point_stress(const fx_discretisation *discrete, const fx_kinematics *now,
                       const tensor *dR, size_t point);

/* The change of the elastic part of P; here and in the next, with a projected pressure held. */
tensor fx_elastic_variation(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point, tensor dH, tensor dR);

/* change[k][b] is the change of P along e_k (x) row b of `duals`. */
void fx_point_tangent(const fx_discretisation *discrete, const fx_kinematics *now, size_t point,
                      fx_coefficients by, tensor duals, tensor change[3][3]);

/* For a material whose change of volume is projected: theta before that, or its change as above. */
double fx_point_dilatation(const fx_discretisation *discrete, const fx_kinematics *now,
                           const tensor *dR, size_t point);

/* The stress of a unit pressure, G; and theta's gradient, where a pointwise R follows F. */
tensor fx_pressure_direction(const fx_discretisation *discrete, const fx_kinematics *now,
                             size_t point);
tensor fx_dilatation_gradient(const fx_discretisation *discrete, const fx_kinematics *now,
                              size_t point);

#endif
