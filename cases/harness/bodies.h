/* The shapes that cases use. Each must outlive the problem that is made from it. */
#ifndef CASES_BODIES_H
#define CASES_BODIES_H

#include "cases/output/variant.h"

typedef struct {
    double low[3], high[3];
} box_shape;

/* u runs anticlockwise from the x axis, v outward, and w along z. */
typedef struct {
    double inner, outer, thickness;
} quarter_ring;

typedef struct {
    int dim, count[3];
} cells;

/* With Flexy's default material; a 2D body is in plane stress. */
flexy_problem box_problem(const box_shape *shape, cells grid, const variant *method);
flexy_problem ring_problem(const quarter_ring *shape, cells grid, const variant *method);

/* The box on a grid that is curved and uneven, except on the faces u, v, w = 1. */
flexy_problem distorted_problem(const box_shape *shape, cells grid, const variant *method);

/* Where u and v are as given: a point in 2D, and an edge in 3D. */
flexy_place place_at(double u, double v);

/* Attaches arrays, which must outlive the making of the model. */
#define SUPPORT(problem, array)                                                                    \
    ((problem).supports = (array), (problem).support_count = sizeof(array) / sizeof *(array))
#define LOAD(problem, array)                                                                       \
    ((problem).loads = (array), (problem).load_count = sizeof(array) / sizeof *(array))

#endif
