/* A model is a discretised problem, and constant. A state is one motion of it.
 *
 * A mapped box's nodes are numbered with u fastest. A mesh of arrays gets nodes of the method's
 * degree, and new numbers for its nodes and elements. A nodal vector holds dim doubles a node. */
#ifndef FLEXY_MODEL_H
#define FLEXY_MODEL_H

#include "flexy/problem.h"
#include "flexy/status.h"

#include <stdint.h>

typedef struct flexy_model flexy_model;
typedef struct flexy_state flexy_state;

flexy_status flexy_model_new(const flexy_problem *problem, flexy_model **model, flexy_error *error);
void flexy_model_free(flexy_model *model);

/* The number of nodes; `shape`, unless NULL, receives their number along each box axis, or zeros
 * for a mesh of arrays. */
size_t flexy_node_count(const flexy_model *model, int shape[3]);
flexy_point flexy_node_point(const flexy_model *model, size_t node);
double flexy_node_mass(const flexy_model *model, size_t node);

/* The node that an element's corner in the arrays has become. SIZE_MAX for their other nodes, and
 * for all if they were refined. */
size_t flexy_corner_node(const flexy_model *model, size_t given);

/* The connectivity, as flexy_block orders it, but with each edge's nodes at Lobatto's points. The
 * second returns the element's number of nodes, which is at most (FLEXY_MAX_DEGREE + 1)^3, and
 * fills in `shape` and `nodes` unless they are NULL. Under `simplex` the elements are triangles or
 * tetrahedra, of either orientation. */
size_t flexy_element_count(const flexy_model *model);
size_t flexy_element_nodes(const flexy_model *model, size_t element, flexy_shape *shape,
                           size_t *nodes);

/* Roughly the bytes that a run will take, erring on the low side, before any is allocated. Statics,
 * modes and implicit integrators solve equations. The problem need not be valid. */
double flexy_memory_needed(const flexy_problem *problem, bool solves_equations);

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

/* The nodal forces of all the loads, a floor's included. */
void flexy_load_force(const flexy_state *state, double *force);

/* The tangent's product with a nodal vector: the change of those two forces together, when the
 * displacement changes by `by_displacement` times it and the velocity by `by_velocity` times it. */
flexy_status flexy_force_variation(flexy_state *state, const double *direction,
                                   double by_displacement, double by_velocity, double *change,
                                   flexy_error *error);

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
    /* Kinetic; elastic; that stored in a floor; the potential of the steady floor and dead loads;
       and the total. */
    FLEXY_ENERGY,
    /* At a place. */
    FLEXY_VON_MISES /* of the mean stress there */
} flexy_quantity;

/* Interpolates at a point, and takes the mean by rest measure over anything larger. A NULL place
 * is the whole body. */
flexy_status flexy_probe(flexy_state *state, flexy_quantity quantity, const flexy_place *place,
                         double value[9], flexy_error *error);

/* The same, with the place narrowed by a selection. Either may be NULL. */
flexy_status flexy_probe_selection(flexy_state *state, flexy_quantity quantity,
                                   const flexy_place *place, const flexy_selection *selection,
                                   double value[9], flexy_error *error);

/* Stress, strain or rotation at every node, nine values each: the mean of the elements around it,
 * within the first of their materials.
 */
flexy_status flexy_nodal_field(const flexy_state *state, flexy_quantity quantity, double *values,
                               flexy_error *error);

/* Exact counts of the work spent on a state since it was made. */
typedef struct {
    uint64_t forces, tangents, factorisations, iterations, steps, rejected_steps;
} flexy_work;

flexy_work flexy_work_done(const flexy_state *state);

#endif
