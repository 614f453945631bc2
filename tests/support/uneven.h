/* A body with no symmetry, in a known motion. It is curved, tapered, sheared and graded, lies off
 * the origin, and varies in density, so that no two components, weights or nodes can be mistaken
 * for each other. Elements of degree 4 hold its map and its motion exactly. Nothing here uses the
 * solver. */
#ifndef TESTS_UNEVEN_H
#define TESTS_UNEVEN_H

#include "reference/matrix.h"
#include "tests/support/shell.h"

typedef struct {
    int dim;
    int hand; /* -1 for its mirror image in y */
} uneven_body;

enum { UNEVEN_BODIES = 4, UNEVEN_DEGREE = 4 };
extern const uneven_body UNEVEN[UNEVEN_BODIES];
extern const int UNEVEN_CELLS[3];

/* Box coordinates; ANY leaves one free, and so names an edge, a face or the whole body. */
enum { ANY = -1 };
typedef struct {
    double at[3];
} box_place;

/* One point of the body at t = 0. Areas are outward, and per area of the box's face. */
typedef struct {
    uneven_body body;
    double rest[3], position[3], velocity[3], density;
    double measure, rest_area[3], area[3];
    matrix F;
} uneven_point;

/* The point at a box coordinate, with the measure and the areas of a place through it. */
uneven_point uneven_at(uneven_body body, box_place point, box_place on);

/* Up to nine components. */
typedef struct {
    double of[9];
} components;

typedef components uneven_field(const uneven_point *point);

/* By rest measure, with Gauss's rule. At a point, both are the value there. */
components uneven_integral(uneven_body body, box_place on, uneven_field *field);
components uneven_mean(uneven_body body, box_place on, uneven_field *field);

/* Cauchy's stress is that of the scene's law, which is St Venant and Kirchhoff's. */
uneven_field uneven_displacement, uneven_position, uneven_velocity, uneven_strain, uneven_stress,
    uneven_density;
extern const double UNEVEN_LAMBDA, UNEVEN_MU;

/* Pieces of a scene. They last until the test ends. */
const char *uneven_scene(uneven_body body); /* the blocks body, material and method */
const char *uneven_start(uneven_body body, bool moving);
const char *place_text(int dim, box_place place);
const char *vector_text(int dim, const char *x, const char *y, const char *z);

/* A formula that is both C and a scene's. */
#define FORMULA(expression) FORMULA_TEXT(expression)
#define FORMULA_TEXT(expression) #expression

#endif
