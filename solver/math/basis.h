/* Quadrature rules and Lagrange polynomials on [0, 1]. */
#ifndef FX_BASIS_H
#define FX_BASIS_H

#include "flexy/method.h"

enum { FX_MAX_POINTS = FLEXY_MAX_DEGREE + 1 };

typedef struct {
    int count;
    double point[FX_MAX_POINTS], weight[FX_MAX_POINTS];
} fx_rule;

/* Exact to degree 2 count - 1. */
fx_rule fx_gauss(int count);
void fx_gauss_points(int count, double *point, double *weight); /* the same, of any count */

/* Includes both ends; exact to degree 2 count - 3. */
fx_rule fx_lobatto(int count);

/* The value and slope at x of each Lagrange polynomial on the rule's points. */
void fx_lagrange(const fx_rule *nodes, double x, double *value, double *slope);

#endif
