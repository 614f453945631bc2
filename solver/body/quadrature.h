/* Integrates a function that may jump or peak, against the shape functions of one cell of a place.
 * It works one direction at a time: a panel is cut at a jump, or halved, until it is smooth. */
#ifndef FX_QUADRATURE_H
#define FX_QUADRATURE_H

#include "body/place.h"

enum { FX_COMPONENTS = 4, FX_CELL_NODES = FX_MAX_POINTS * FX_MAX_POINTS * FX_MAX_POINTS };

typedef struct {
    double v[FX_COMPONENTS];
} fx_integral;

/* Per unit of the place's free box coordinates, along which the basis has its columns. */
typedef fx_integral fx_integrand(const flexy_point *point, tensor basis, void *context);

typedef struct {
    const fx_grid *grid;
    const flexy_place *place;
    const fx_span *span;
    double time;
    int resolution; /* samples lie no more than its inverse apart, in the box */
    fx_integrand *integrand;
    void *context;
    int judged;    /* how many of the first components the panels must resolve */
    bool has_hats; /* takes broken lines between the nodes, which are never negative, as shapes */
    bool has_jump; /* is set once one has been found, inside a cell or on its boundary */
    /* Filled in at the first cell: the rule on a panel, and what gives its two highest terms. */
    fx_rule panel;
    double highest[2][FX_MAX_POINTS];
    double
        peak[3]; /* the largest value so far, after integrating over none, one and two directions */
} fx_quadrature;

/* How many cells the place has along each axis: one where it is pinned. */
fx_index fx_place_cells(const fx_grid *grid, const flexy_place *place);

/* The samples of one of those cells. */
fx_span fx_cell_span(const fx_grid *grid, const flexy_place *place, const fx_span *span,
                     fx_index cell);

/* Writes an integral for each of the cell's samples, the first axis fastest. */
void fx_integrate_cell(fx_quadrature *rule, fx_index cell, fx_integral *integrals);

/* The point of the grid at box coordinates. */
flexy_point fx_point_at(const fx_grid *grid, const double box[3]);

#endif
