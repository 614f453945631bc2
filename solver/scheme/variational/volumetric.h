/* Under `volumetric: projected` the energy's term (lambda / 2) theta^2 takes theta's projection.
 * With the pressure p = lambda (Pi theta), its stress is p G, and that changes by
 *
 *     p dG + lambda (Pi dtheta) G.
 *
 * The first part is each point's own, and scheme/stress.c adds it to the law's, which it takes
 * without lambda. The second couples the points of an element. Each function here does nothing
 * unless the method projects. */
#ifndef FX_VOLUMETRIC_H
#define FX_VOLUMETRIC_H

#include "scheme/variational/element.h"

static inline double fx_projected_lambda(const fx_discretisation *discrete,
                                         const fx_kinematics *now, size_t material) {
    return now->young_factors[material] * discrete->materials[material].moduli.lambda;
}

/* Writes the pressure at each point that fx_point_stress needs, given the same dR. Here a pressure
 * is positive in tension. */
void fx_find_pressure(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                      double *pressure);

/* The energy of those pressures. */
double fx_pressure_energy(const fx_discretisation *discrete, const fx_kinematics *now);

/* Adds the second part to a tangent, `by` times; and the doubles that it needs for a block. */
void fx_add_pressure_coupling(const fx_discretisation *discrete, const fx_kinematics *now,
                              double by, double *scratch, const fx_matrix *K);
size_t fx_coupling_scratch(const fx_elements *all);

#endif
