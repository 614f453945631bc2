/* A state, and the forces on it. */
#ifndef FX_STATE_H
#define FX_STATE_H

#include "load/integrals.h"
#include "model/model.h"
#include "model/record.h"
#include "simd/backend.h"

/* Space for evaluating forces. It says nothing about the state, and is allocated once. */
typedef struct {
    fx_kinematics now;   /* of the last evaluation */
    bool has_kinematics; /* that filled the tensors of `now`, as a fused force does not */
    /* For reactions and balances, and for the power of loads. */
    double *net_force, *load_force;
    bool *constrained;
    /* Only for tangents, and so taken on first use. */
    double *element;
    tensor *dH, *dR;
    double *predicted_pressure; /* see pressure.h */
    bool predicts_pressure;
} fx_scratch;

struct flexy_state {
    const flexy_model *model;
    const fx_backend *backend;
    fx_passes passes;
    fx_pool pool;
    fx_extract *extract; /* the method's, or the back end's kernel for it */
    fx_instant instant;
    double *u, *v;
    tensor *frames;                  /* of the last accepted step, if the extractor remembers */
    double rate_interval;            /* over which the supports' velocity is differenced */
    double span;                     /* of the last motion */
    bool unstable, is_unconstrained; /* of the last equilibrium */
    const flexy_field *predictor;    /* see flexy_set_predictor; may be NULL */
    flexy_work work;
    flexy_multigrid_work multigrid_work;
    fx_record audit;
    fx_scratch scratch;
    fx_integrals *integrals;        /* for each of the model's force terms */
    struct fx_probed_place *probed; /* the places that probes have selected */
};

static inline const fx_mesh *fx_state_mesh(const flexy_state *state) {
    return &state->model->discrete.mesh;
}

static inline fx_configuration fx_state_configuration(const flexy_state *state) {
    return (fx_configuration){state->instant, state->u, state->v, state->integrals};
}

/* Of each material, at the state's time. */
void fx_find_young_factors(const flexy_state *state, double *factors);

/* Fills all of scratch.now but its tensors. */
fx_kinematics *fx_begin_evaluation(flexy_state *state);

/* Fills scratch.now with the state's gradients and rotations. */
void fx_update_kinematics(flexy_state *state);

/* Makes the state's rotations the ones that a remembering extractor starts from. */
void fx_accept_frames(flexy_state *state);

/* Puts the constrained components where the supports are, and gives them the supports' velocity. */
void fx_impose_supports(flexy_state *state);

/* Moves the nodes to the predictor's displacement at the state's time, if there is one. */
void fx_predict(flexy_state *state);

/* Internal force and loads together. */
void fx_net_force(flexy_state *state, double *f);

/* The power of the internal force, where the model dissipates; and that of the loads which have no
 * potential and of the supports, less what goes into the motion of the nodes that they hold. */
enum { FX_INTERNAL, FX_EXTERNAL, FX_POWERS };

/* The net force again, less what rollers take, with those. It overwrites scratch.load_force. */
void fx_net_force_and_power(flexy_state *state, const bool *constrained, double *f,
                            double power[FX_POWERS]);

/* Writes the loads' nodal forces, a floor's aside, and returns the sum of their sizes. */
double fx_applied_loads(const flexy_state *state, double *f);

/* The constrained components' acceleration, and 0 for the others. */
void fx_support_acceleration(const flexy_state *state, double *acceleration);

fx_strain fx_measure_strain(flexy_state *state);

/* The strain that is lost in the displacement's last digits, or in a method's noise. */
double fx_strain_noise(const flexy_state *state);

/* Of the motion that is held, given the supports' mask; or of all if that is NULL. */
double fx_kinetic_energy(const flexy_state *state, const bool *among);

/* Where one of the scheme's points lies; or a node, if it has no points. */
fx_location fx_name_scheme_point(const fx_discretisation *discrete, size_t point);

/* The net force in statics, with each point's stress linearised about H, from which the
 * displacement's gradient lies `gap` away. It leaves those in scratch.now. */
void fx_net_force_about(flexy_state *state, const tensor *H, const tensor *gap, double *f);

#endif
