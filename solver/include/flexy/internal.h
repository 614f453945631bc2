/* What Flexy's own programs need beyond the public interface. Neither installed nor promised. */
#ifndef FLEXY_INTERNAL_H
#define FLEXY_INTERNAL_H

#include "flexy/flexy.h"

/* The problem as the model holds it, with the method's defaults resolved. */
const flexy_problem *flexy_model_problem(const flexy_model *model);

/* The change of the internal force and the loads along a nodal vector, by the assembled tangent,
 * when the displacement changes by `by_displacement` times it and the velocity by `by_velocity`
 * times it. */
flexy_status flexy_force_variation(flexy_state *state, const double *direction,
                                   double by_displacement, double by_velocity, double *change,
                                   flexy_error *error);

/* The nodal forces of all the loads, a floor's included. */
void flexy_load_force(const flexy_state *state, double *force);

/* Stress, strain or rotation at every node, nine values each: the mean of the cells around it. */
flexy_status flexy_nodal_field(const flexy_state *state, flexy_quantity quantity, double *values,
                               flexy_error *error);

/* Roughly the bytes that a run will take, erring on the low side. Statics, modes and implicit
 * integrators solve equations. The problem need not be valid, but must have a scheme. */
double flexy_memory_needed(const flexy_problem *problem, bool solves_equations);

/* Whether the supports left a rigid motion free, at the last equilibrium. */
bool flexy_is_loose(const flexy_state *state);

/* How many rigid motions they leave free now. */
int flexy_rigid_motions(const flexy_state *state);

/* Adds a warning, unless the state has one of that kind. The kind must outlive the state. */
__attribute__((format(printf, 4, 5))) void flexy_warn(flexy_state *state, const char *kind,
                                                      double time, const char *format, ...);

/* How much the stress jumps between cells and wavers within them, over its own size, both as root
 * mean squares. NaN for a scheme that has no cells. */
double flexy_stress_roughness(const flexy_state *state);

/* A state is audited unless this turns that off, as a measurement of the audit's cost must. */
void flexy_set_audit(flexy_state *state, bool audits);

/* Whether the integrator solves equations. */
bool flexy_is_implicit(const flexy_integrator *integrator);

/* The paths that this processor can run, the fastest first and "scalar" last; then NULL. */
const char *flexy_path_offered(int rank);

/* The first of them, unless the environment's FLEXY_PATH names another. A state keeps the path that
 * it was made under. NULL if the one named is not offered, and then no state can be made. */
const char *flexy_path(void);

/* The arithmetic in one force evaluation on a vector path, with one iteration for each rotation.
 * Counted for variational in 3D, with hooke, local and no damping; 0 for anything else. */
double flexy_force_flops(const flexy_model *model);

/* Runs multiply-adds as fast as the path can, and returns their flops: time it to find the peak. */
double flexy_arithmetic_burst(size_t rounds);

#endif
