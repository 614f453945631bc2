#ifndef FX_MODEL_H
#define FX_MODEL_H

#include "flexy/internal.h"
#include "load/loads.h"
#include "load/support.h"
#include "scheme/scheme.h"

struct flexy_model {
    fx_pool pool;
    flexy_problem problem; /* with its own copies of the supports, loads and stiffness */
    fx_discretisation discrete;
    fx_supports supports;
    fx_loads loads;
    double *inertia; /* each node's mass, with that of its periodic images */
    /* What methods of the user's own bring with them: see plugin.h. */
    struct fx_plugins *plugins;
    double noise;     /* the worst accuracy that they state, or 0 */
    bool unsymmetric; /* their force is not known to be a gradient, or is noisy */
};

/* Refuses what makes no sense, and resolves the method's defaults. */
flexy_status fx_problem_resolve(flexy_problem *problem, flexy_error *error);

/* Whether its forces are known to be linear in the displacement. */
bool fx_model_is_linear(const flexy_model *model);

/* Without its mesh, its moduli or any plug-in's wrapper. */
fx_discretisation fx_discretisation_of(const flexy_problem *problem);

/* Whether its forces are known to keep momentum, angular momentum and energy. */
bool fx_model_keeps_balances(const flexy_model *model);

/* Whether the internal force may do work that is not stored, or that has no known energy. */
bool fx_model_dissipates(const flexy_model *model);

/* The material's stiffness along a pressure wave. */
static inline double fx_stiffest_modulus(const flexy_model *model) {
    return model->discrete.moduli.lambda + 2 * model->discrete.moduli.mu;
}

/* The time that a pressure wave takes to cover a length. */
double fx_crossing_time(const flexy_model *model, double length);

#endif
