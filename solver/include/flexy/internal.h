/* What Flexy's own programs need beyond the public interface. Neither installed nor promised. */
#ifndef FLEXY_INTERNAL_H
#define FLEXY_INTERNAL_H

#include "flexy/element.h"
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
double flexy_boundary_area(const flexy_model *model);
size_t flexy_piece_count(const flexy_model *model);

/* Materials are numbered as in the problem's list, from 0. */
size_t flexy_material_count(const flexy_model *model);
const flexy_material *flexy_model_material(const flexy_model *model, size_t number);
size_t flexy_element_material(const flexy_model *model, size_t element);
flexy_element flexy_element_kind(const flexy_model *model, size_t element);

/* As flexy_nodal_field, from one material's elements alone. It is NaN at any other node. */
flexy_status flexy_material_field(const flexy_state *state, flexy_quantity quantity,
                                  size_t material, double *values, flexy_error *error);

/* Finds where rest positions lie. NULL if there is no memory. */
typedef struct flexy_locator flexy_locator;
flexy_locator *flexy_locator_new(const flexy_model *model);
void flexy_locator_free(flexy_locator *locator);

/* Gives the element and the reference coordinates of about the nearest point, and returns its
 * distance; or infinity, if none is near. Under `simplex` the element is the uncut cell. */
double flexy_locate(const flexy_locator *locator, const double x[3], size_t *element, double at[3]);

/* Whether its quadrilaterals or hexahedra are mirror images of the reference element. */
bool flexy_is_left_handed(const flexy_model *model);

/* The triangles and quadrilaterals that can be seen: the outer facets in 3D, and the cells in 2D.
 * Their nodes are ordered as an element's, along two axes that turn anticlockwise as seen from
 * outside. */
size_t flexy_facet_count(const flexy_model *model);
flexy_shape flexy_facet_shape(const flexy_model *model, size_t facet);
size_t flexy_facet_element(const flexy_model *model, size_t facet);
size_t flexy_facet_nodes(const flexy_model *model, size_t facet,
                         size_t *nodes); /* returns their number */

/* Whether the supports left a rigid motion free, at the last equilibrium. */
bool flexy_is_unconstrained(const flexy_state *state);

/* How many rigid motions they leave free now. */
int flexy_rigid_motions(const flexy_state *state);

/* Since the state was made: multigrid's cycles, and how often it has given way to factors. */
typedef struct {
    uint64_t cycles, stalls;
} flexy_multigrid_work;

flexy_multigrid_work flexy_multigrid_work_done(const flexy_state *state);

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
