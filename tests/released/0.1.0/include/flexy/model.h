/* A model is a discretised problem, and constant. A state is one motion of it.
 *
 * Nodes are numbered with u fastest. A nodal vector holds dim doubles a node. */
#ifndef FLEXY_MODEL_H
#define FLEXY_MODEL_H

#include "flexy/problem.h"
#include "flexy/status.h"

#include <stdint.h>

typedef struct flexy_model flexy_model;
typedef struct flexy_state flexy_state;

flexy_status flexy_model_new(const flexy_problem *problem, flexy_model **model, flexy_error *error);
void flexy_model_free(flexy_model *model);

/* The number of nodes; `shape`, unless NULL, receives their number along each box axis. */
size_t flexy_node_count(const flexy_model *model, int shape[3]);
flexy_point flexy_node_point(const flexy_model *model, size_t node);
double flexy_node_mass(const flexy_model *model, size_t node);

/* The problem's initial state. The model must outlive it; use it on one thread at a time. */
flexy_status flexy_state_new(const flexy_model *model, flexy_state **state, flexy_error *error);
void flexy_state_free(flexy_state *state);

double flexy_time(const flexy_state *state);
const double *flexy_displacement(const flexy_state *state);
const double *flexy_velocity(const flexy_state *state);

/* Replaces the nodal vectors that are not NULL, and aligns the frames afresh. */
void flexy_state_set(flexy_state *state, const double *displacement, const double *velocity);

/* The elastic and viscous force on each node. */
void flexy_internal_force(flexy_state *state, double *force);

typedef enum {
    /* At a place. Vectors have three components and tensors nine, in 2D too. */
    FLEXY_DISPLACEMENT,
    FLEXY_POSITION,
    FLEXY_VELOCITY,
    FLEXY_STRESS, /* Cauchy's, without the viscous part */
    FLEXY_STRAIN, /* Green's */
    FLEXY_ROTATION,
    FLEXY_REACTION, /* summed over the nodes there */
    /* Of the whole body. */
    FLEXY_CENTRE,
    FLEXY_MOMENTUM,
    FLEXY_ANGULAR_MOMENTUM, /* about the origin */
    FLEXY_ENERGY            /* kinetic, elastic, and that stored in a floor */
} flexy_quantity;

/* Interpolates at a point, and takes the mean by rest measure over anything larger. A NULL place
 * is the whole body. */
flexy_status flexy_probe(flexy_state *state, flexy_quantity quantity, const flexy_place *place,
                         double value[9], flexy_error *error);

/* Exact counts of the work spent on a state since it was made. */
typedef struct {
    uint64_t forces, tangents, factorisations, iterations, steps, rejected_steps;
} flexy_work;

flexy_work flexy_work_done(const flexy_state *state);

#endif
