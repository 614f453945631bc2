/* What Flexy's own programs need beyond the public interface. Neither installed nor promised. */
#ifndef FLEXY_INTERNAL_H
#define FLEXY_INTERNAL_H

#include "flexy/flexy.h"

/* The problem as the model holds it, with the method's defaults resolved. */
const flexy_problem *flexy_model_problem(const flexy_model *model);

/* The method and the law as the model calls them, with those of the user's own started and wrapped.
 * Hand the law moduli that have the `state` of the model's. */
const flexy_method *flexy_model_method(const flexy_model *model);
const flexy_law *flexy_model_law(const flexy_model *model, flexy_moduli *moduli);

/* A law's functions for `count` points at once, where each call is dear. An extractor that has
 * these, which may be empty, is differenced at all points at once. Such a model serves one thread.
 */
struct flexy_array_calls {
    void (*energy)(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                   double *W);
    void (*stress)(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                   double *P);
    void (*variation)(const flexy_moduli *moduli, size_t count, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP);
};

/* Says at which points the model's law is about to be called, so that such a law takes them
 * together. */
void flexy_expect_points(const flexy_model *model, size_t count, const double *H, const double *R);

typedef enum {
    FLEXY_CALL_START,
    FLEXY_CALL_STOP,
    FLEXY_CALL_EXTRACT,
    FLEXY_CALL_BLEND,
    FLEXY_CALL_ENERGY,
    FLEXY_CALL_STRESS,
    FLEXY_CALL_FORCE,
    FLEXY_CALL_VARIATION,
    FLEXY_CALL_STEP
} flexy_callback;

/* A force routine's deformations cannot be seen, but those of its first call count as ordinary. */
typedef enum {
    FLEXY_FINITE,
    FLEXY_NAN_WHEN_ORDINARY,
    FLEXY_NAN_WHEN_EXTREME,
    FLEXY_NAN_WHEN_UNKNOWN
} flexy_answer;

/* Sees each call to a method of the user's own, in the whole process. `name` is its descriptor's.
 */
typedef struct {
    void (*enter)(const char *name, flexy_callback callback);
    void (*leave)(flexy_answer answer);
} flexy_plugin_monitor;

void flexy_set_plugin_monitor(const flexy_plugin_monitor *monitor);

double flexy_rest_volume(const flexy_model *model);

/* Whether its quadrilaterals or hexahedra are mirror images of the reference element. */
bool flexy_is_left_handed(const flexy_model *model);

/* The quadrilaterals that can be seen: the outer facets in 3D, and the cells in 2D. Each has
 * (degree + 1)^2 nodes, along two axes that turn anticlockwise as seen from outside. */
size_t flexy_facet_count(const flexy_model *model);
void flexy_facet_nodes(const flexy_model *model, size_t facet, size_t *nodes);

/* Whether the supports left a rigid motion free, at the last equilibrium. */
bool flexy_is_unconstrained(const flexy_state *state);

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

/* The back ends that this processor can run, the fastest first and "scalar" last; then NULL. */
const char *flexy_backend_offered(int rank);

/* The first of them, unless the environment's FLEXY_PATH names another. A state keeps the back end
 * that it was made under. NULL if the one named is not offered, and then no state can be made. */
const char *flexy_backend(void);

/* The arithmetic in one force evaluation on a SIMD back end, with one iteration for each rotation.
 * Counted for variational in 3D, with hooke, local and no damping; 0 for anything else. */
double flexy_force_flops(const flexy_model *model);

/* Runs multiply-adds as fast as the back end can, and returns their flops: time it to find the
 * peak. */
double flexy_arithmetic_burst(size_t rounds);

#endif
