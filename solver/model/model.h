#ifndef FX_MODEL_H
#define FX_MODEL_H

#include "flexy/internal.h"
#include "load/loads.h"
#include "load/support.h"
#include "mesh/materials.h"
#include "scheme/scheme.h"

struct flexy_model {
    fx_pool pool;
    flexy_problem problem; /* with its own copies of the supports, loads and materials, of which it
                              counts at least one */
    fx_discretisation discrete;
    fx_staging stage;
    fx_supports supports;
    fx_loads loads;
    double *inertia; /* each node's mass, with that of its periodic images */
    bool has_timed_modulus;
    fx_stair stair;
    /* What methods of the user's own bring with them: see plugin.h. */
    struct fx_plugins *plugins;
    double noise;     /* the worst accuracy that they state, or 0 */
    bool unsymmetric; /* their force is not known to be a gradient, or is noisy */
};

/* Refuses what makes no sense, and resolves the method's defaults. */
flexy_status fx_problem_resolve(flexy_problem *problem, flexy_error *error);

/* Of a model that has its resolved problem and its stage, and is otherwise zero. */
flexy_status fx_model_build(flexy_model *model, flexy_error *error);

/* Whether its forces are known to be linear in the displacement. */
bool fx_model_is_linear(const flexy_model *model);

/* Without its mesh, its materials or any plug-in's wrapper. */
fx_discretisation fx_discretisation_of(const flexy_problem *problem);

/* Whether its forces are known to keep momentum, angular momentum and energy. */
bool fx_model_keeps_balances(const flexy_model *model);

/* Whether the internal force may do work that is not stored, or that has no known energy. */
bool fx_model_dissipates(const flexy_model *model);

#define FX_EACH_MATERIAL(own, model)                                                               \
    for (const fx_material *(own) = (model)->discrete.materials;                                   \
         (own) < (model)->discrete.materials + (model)->discrete.material_count; (own)++)

/* Among the materials: the greatest stiffness along a pressure wave, the least in shear, and the
 * greatest damping. */
double fx_stiffest_modulus(const flexy_model *model);
double fx_softest_modulus(const flexy_model *model);
double fx_most_damping(const flexy_model *model);

/* Turns a subject such as "material.young" into that of an item in a list of several. Returns the
 * status. */
flexy_status fx_blame_material(const flexy_problem *problem, size_t number, flexy_status status,
                               flexy_error *error);

/* The time that a pressure wave takes to cover a length. */
double fx_crossing_time(const flexy_model *model, double length);

#endif
