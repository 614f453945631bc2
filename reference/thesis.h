/* The thesis's elastic force, transcribed in its own index notation from (5.42) to (5.44), (6.19)
 * to (6.36) and (6.54), with each of its choices beside the correct one. */
#ifndef REFERENCE_THESIS_H
#define REFERENCE_THESIS_H

#include "linear.h"

#include <stdbool.h>
#include <stddef.h>

/* The Christoffel terms in U^i|jk = U^i,jk + U^l,j Gamma^i_lk - U^i,l Gamma^l_jk. */
typedef enum {
    ONE_CHRISTOFFEL_TERM, /* the last alone, which is right for components in the centre's basis */
    BOTH_CHRISTOFFEL_TERMS,
    NO_CHRISTOFFEL_TERM,
    BOTH_TERMS_LOWERED /* in covariant components, as (5.44) has them; (6.30) is contravariant */
} christoffel_terms;

/* All zero is the consistent scheme, locally aligned. */
typedef struct {
    int dim;
    lame_constants constants;
    double damping;
    bool unaligned;
    bool simplified; /* inside the body, (5.30) in place of the stress's divergence */
    bool forward;    /* (6.28) and (6.31) in place of central differences */
    bool plain;      /* (6.54): across a face, nothing but the jump in traction */
    christoffel_terms christoffel;
    bool extra_term_on_faces; /* where U^i|jj is left out across a face, its extra term stays */
} thesis_scheme;

/* A vector field's partial derivatives along the box coordinates: [j] and [j][k]. */
typedef struct {
    double first[3][3], second[3][3][3];
} partials;

/* By differences of fourth order, good to about 1e-9. */
typedef void box_field(int dim, const double box[3], double value[3]);
partials partials_of(box_field *field, int dim, const double box[3]);

/* Per rest volume, inside an undamped body. It is the limit of thesis_nodal_force(), given
 * the exact derivatives of the rest and the current position. */
void thesis_interior_force(const thesis_scheme *scheme, const partials *rest, const partials *now,
                           double force[3]);

/* Nodes are numbered with the first index fastest, and evenly spaced in the unit box, with three or
 * more along each axis. */
typedef struct {
    int shape[3];
    const double *rest, *displacement, *velocity; /* dim values a node */
} node_grid;

typedef struct {
    double force[3]; /* elastic and viscous, without any traction */
    double volume;
    double area[3]; /* its share of the face across each axis; 0 if it is not on one */
} node_balance;

node_balance thesis_nodal_force(const thesis_scheme *scheme, const node_grid *grid, size_t node);

/* Lame's ring as the continuous equations have it, unaligned, not simplified and not lowered. */
double thesis_ring_displacement(const pressed_ring *ring, christoffel_terms christoffel,
                                double radius);

#endif
