/* Integrates a function that may jump or peak, against the shape functions of one part of an
 * element. It works one direction at a time: a panel is cut at a jump, or halved, until it is
 * smooth. */
#ifndef FX_QUADRATURE_H
#define FX_QUADRATURE_H

#include "mesh/nodal_rule.h"

enum { FX_COMPONENTS = 4 };

typedef struct {
    double v[FX_COMPONENTS];
} fx_integral;

/* Per rest length, area or volume. The outward normal is zero unless the part is a facet. */
typedef fx_integral fx_integrand(const fx_part *part, const flexy_point *point, vector normal,
                                 void *context);

typedef struct {
    const fx_mesh *mesh;
    double time;
    int resolution; /* samples lie no more than its inverse apart, as a share of the body; on a mesh
                       of arrays, 0 takes Gauss's rule */
    fx_integrand *integrand;
    void *context;
    int judged;    /* how many of the first components the panels must resolve */
    bool has_hats; /* takes broken lines between the nodes, which are never negative, as shapes */
    bool has_jump; /* is set once one has been found, inside a part or on its boundary */
    /* Filled in at the first part: the rule on a panel, and what gives its two highest terms. */
    fx_rule panel;
    double highest[2][FX_MAX_POINTS];
    double
        peak[3]; /* the largest value so far, after integrating over none, one and two directions */
} fx_quadrature;

/* Writes an integral for each of the part's nodes. */
void fx_integrate_part(fx_quadrature *rule, const fx_part *part, fx_integral *integrals);

/* Roughly how many such parts would span the body along one of their own axes. */
double fx_parts_across(const fx_mesh *mesh, const fx_part *part, int axis);

#endif
